import {
  BackSide,
  BufferGeometry,
  type Camera,
  DoubleSide,
  FrontSide,
  InstancedBufferGeometry,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Side,
  Vector4,
  VSMShadowMap,
  type WebGLRenderer,
} from "three";
import type { CrowdCuller } from "./crowd-culler.js";
import { CrowdPicker } from "./crowd-picker.js";
import type { CrowdPoses } from "./crowd-poses.js";
import { patchMaterial, type Variant } from "./crowd-shader.js";
import { determinantOf } from "./model-bounds.js";
import type { PartSource } from "./part-source.js";

type Sides = Pick<Material, "side" | "shadowSide">;

/** One of a model's meshes, drawn for every character at once. Its geometry and materials are copies. */
export class CrowdPart {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private readonly variant: Variant;
  private readonly materials: Material[];
  private readonly shadowMaterials: Material[];
  /** What the materials had before mirrored characters made them two-sided. */
  private sides: Sides[] = [];
  private readonly keptSides: { value: number }[];
  private readonly firstMatrix: number;
  /** Below 0 if the mesh is mirrored on its bone. */
  private readonly localDeterminant: number;
  private hasMirroredPose = false;

  constructor(
    part: PartSource,
    private readonly poses: CrowdPoses,
    private readonly culler: CrowdCuller,
  ) {
    const { mesh: source, pairs } = part;
    const sources = [source.material].flat();
    const { firstMatrix, firstMorph, local } = part.layout;
    this.firstMatrix = firstMatrix;
    this.localDeterminant = local.determinant();
    const morphs = source.geometry.morphTargetsRelative ? "relative" : "absolute";
    this.variant = {
      sets: pairs.length,
      morphs: firstMorph === undefined ? "none" : morphs,
      hasMirrors: false,
    };
    const uniforms = {
      crowdList: culler.list,
      crowdCharacters: poses.table.texture,
      crowdSamples: poses.clips.texture,
      crowdExactPoses: poses.exact.texture,
      crowdTime: poses.time,
      crowdLayout: {
        value: new Vector4(poses.crowd.rig.matrixCount, firstMatrix, poses.clips.stride, firstMorph ?? 0),
      },
      crowdLocal: { value: local },
    };
    const copy = (material: Material, crowdSide: { value: number }): Material => {
      const own = material.clone();
      own.defines = material.defines && { ...material.defines };
      patchMaterial(own, material, { ...uniforms, crowdSide }, this.variant);
      return own;
    };
    const shadowSide = { value: 0 };
    this.keptSides = sources.map(() => ({ value: 0 }));
    this.materials = sources.map((material, index) => copy(material, this.keptSides[index]));
    for (const material of this.materials) {
      material.onBeforeRender = (renderer, _scene, camera) => this.prepare(renderer, camera);
    }
    this.shadowMaterials = [
      copy(source.customDepthMaterial ?? new MeshDepthMaterial(), shadowSide),
      copy(source.customDistanceMaterial ?? new MeshDistanceMaterial(), shadowSide),
    ];

    const geometry = copyGeometry(source.geometry, pairs);
    const mesh = new Mesh(geometry, Array.isArray(source.material) ? this.materials : this.materials[0]);
    const { name, castShadow, receiveShadow, renderOrder } = source;
    Object.assign(mesh, {
      name,
      castShadow,
      receiveShadow,
      renderOrder,
      visible: part.isVisible,
      frustumCulled: false,
    });
    [mesh.customDepthMaterial, mesh.customDistanceMaterial] = this.shadowMaterials;
    mesh.layers.mask = source.layers.mask;
    mesh.morphTargetInfluences = source.morphTargetInfluences?.slice();
    // The geometry is at rest at the origin, where no character need be, so three.js cannot bound or pick it.
    let made: CrowdPicker | undefined;
    const picker = (): CrowdPicker => (made ??= new CrowdPicker(mesh, part, poses));
    mesh.raycast = (raycaster, found) => picker().raycast(raycaster, found);
    Object.defineProperty(mesh, "boundingBox", { get: () => picker().bounds() });
    mesh.onBeforeShadow = (renderer, _object, _camera, lightCamera, _geometry, _material, group) => {
      this.prepare(renderer, lightCamera);
      // The types of three.js call this a `Group`, but it is one of the geometry's groups, or null.
      const index = (group as { materialIndex?: number } | null)?.materialIndex ?? 0;
      const { side, shadowSide: given } = this.sides[index] ?? this.materials[index];
      const turn = renderer.shadowMap.type === VSMShadowMap ? 1 : -1;
      shadowSide.value = given === null ? signOf(side) * turn : signOf(given);
    };
    this.mesh = mesh;
  }

  notePose(skinMatrices: Float32Array): void {
    this.hasMirroredPose ||= determinantOf(skinMatrices, this.firstMatrix * 16) * this.localDeterminant < 0;
  }

  /** Dropping back faces in the shader costs time, so it starts with the first mirrored character. */
  allowForMirrors(): void {
    if (!this.variant.hasMirrors && (this.hasMirroredPose || this.poses.table.hasMirrors)) {
      this.variant.hasMirrors = true;
      this.sides = this.materials.map(({ side, shadowSide }) => ({ side, shadowSide }));
      this.materials.forEach((material, index) => {
        this.keptSides[index].value = signOf(material.side);
        Object.assign(material, { side: DoubleSide, shadowSide: DoubleSide, forceSinglePass: true });
      });
      for (const material of [...this.materials, ...this.shadowMaterials]) {
        material.needsUpdate = true;
      }
    }
  }

  dispose(): void {
    for (const owned of [this.mesh.geometry, ...this.materials, ...this.shadowMaterials]) {
      owned.dispose();
    }
  }

  /** Chooses the characters for the draw that follows. */
  private prepare(renderer: WebGLRenderer, camera: Camera): void {
    const { mesh } = this;
    // Attributes that a program has added for each character are in the order of `index`, with no one left out.
    const isCulled =
      mesh.parent?.frustumCulled && !Object.values(mesh.geometry.attributes).some(isPerInstance);
    mesh.geometry.instanceCount = this.culler.select(mesh, isCulled ? camera : undefined);
    // Otherwise three.js would not send the uniforms again for the next face of a light.
    renderer.state.useProgram(null as unknown as WebGLProgram);
  }
}

function isPerInstance(attribute: BufferGeometry["attributes"][string]): boolean {
  return "meshPerAttribute" in ("data" in attribute ? attribute.data : attribute);
}

function signOf(side: Side): number {
  return side === FrontSide ? 1 : side === BackSide ? -1 : 0;
}

function copyGeometry(source: BufferGeometry, pairs: readonly string[][]): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  BufferGeometry.prototype.copy.call(geometry, source);
  pairs.forEach(([joints, weights], set) => {
    geometry.setAttribute(`crowdJoints${set}`, geometry.attributes[joints]).deleteAttribute(joints);
    geometry.setAttribute(`crowdShares${set}`, geometry.attributes[weights]).deleteAttribute(weights);
  });
  return geometry;
}
