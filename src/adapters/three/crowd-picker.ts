import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type Intersection,
  Matrix4,
  Mesh,
  type Raycaster,
  Sphere,
  Vector3,
} from "three";
import type { RigPlayer } from "../../rig/rig-player.js";
import type { CrowdPoses } from "./crowd-poses.js";
import type { PartSource } from "./part-source.js";

/** Bounds and raycasts for one mesh of a crowd. It poses and skins only the characters near a ray. */
export class CrowdPicker {
  private readonly pairs: string[][];
  /** Morphs the vertices at rest by one character's weights. */
  private readonly morphed: Mesh;
  private readonly posed = new Mesh(new BufferGeometry());
  private readonly matrix = new Matrix4();
  /** The pose of the character at hand. */
  private skinMatrices: Float32Array = new Float32Array(0);
  private morphWeights: number[] = [];

  constructor(
    private readonly mesh: Mesh,
    private readonly source: PartSource,
    private readonly poses: CrowdPoses,
  ) {
    const { geometry } = mesh;
    this.pairs = source.pairs.map((_, set) => [`crowdJoints${set}`, `crowdShares${set}`]);
    this.morphed = new Mesh(geometry);
    const { position, uv } = geometry.attributes;
    const attributes = {
      ...(uv && { uv }),
      position: new BufferAttribute(new Float32Array(position.count * 3), 3),
    };
    const { index, groups, drawRange } = geometry;
    Object.assign(this.posed.geometry, { attributes, index, groups, drawRange });
  }

  /** Around every character, in the mesh's own space. It may be larger than they are. */
  bounds(): Box3 {
    return this.poses.crowd.players.reduce((all, player) => all.union(this.take(player)), new Box3());
  }

  raycast(raycaster: Raycaster, found: Intersection[]): void {
    const { mesh, posed } = this;
    const { crowd, table, changes } = this.poses;
    const ray = raycaster.ray.clone().applyMatrix4(this.matrix.copy(mesh.matrixWorld).invert());
    const sphere = new Sphere();
    posed.material = mesh.material;
    posed.matrixWorld.copy(mesh.matrixWorld);
    for (const player of crowd.players) {
      const { index } = player;
      sphere.center.fromArray(table.spheres, index * 4);
      // The sphere of a character that has changed since the mesh's update says nothing.
      sphere.radius = changes[index] === 0 ? table.spheres[index * 4 + 3] : Infinity;
      if (ray.intersectsSphere(sphere) && ray.intersectsBox(this.take(player))) {
        const hits: Intersection[] = [];
        this.skin();
        posed.raycast(raycaster, hits);
        found.push(...hits.map((hit) => ({ ...hit, object: mesh, instanceId: index })));
      }
    }
  }

  /** Poses a character, and returns a box around this mesh of it. */
  private take(player: RigPlayer): Box3 {
    const { skinMatrices, morphWeights } = player.pose();
    const { firstMorph } = this.source.layout;
    const shared = this.mesh.morphTargetInfluences ?? [];
    this.skinMatrices = skinMatrices;
    this.morphWeights =
      firstMorph === undefined ? shared : shared.map((_, at) => morphWeights[firstMorph + at]);
    return this.source.boxes.bound((joint) => this.matrixOf(joint), this.morphWeights, new Box3());
  }

  private matrixOf(joint: number): Matrix4 {
    const { firstMatrix, local } = this.source.layout;
    return this.matrix.fromArray(this.skinMatrices, (firstMatrix + joint) * 16).multiply(local);
  }

  private skin(): void {
    const { attributes } = this.mesh.geometry;
    const { position } = this.posed.geometry.attributes;
    const [rest, moved, sum] = [new Vector3(), new Vector3(), new Vector3()];
    const add = (joint: number, weight: number): Vector3 =>
      sum.addScaledVector(moved.copy(rest).applyMatrix4(this.matrixOf(joint)), weight);
    this.morphed.morphTargetInfluences = this.morphWeights;
    for (let vertex = 0; vertex < position.count; vertex++) {
      this.morphed.getVertexPosition(vertex, rest);
      sum.set(0, 0, 0);
      // The first pair of attributes shares what the later ones leave.
      let left = 1;
      for (let set = this.pairs.length - 1; set >= 0; set--) {
        const [joints, weights] = this.pairs[set];
        const share = set === 0 ? left : 1;
        for (let at = 0; at < 4; at++) {
          const weight = attributes[weights].getComponent(vertex, at) * share;
          if (weight > 0) {
            add(attributes[joints].getComponent(vertex, at), weight);
            left -= weight;
          }
        }
      }
      const { x, y, z } = this.pairs.length > 0 ? sum : add(0, 1);
      position.setXYZ(vertex, x, y, z);
    }
    this.posed.geometry.computeBoundingSphere();
  }
}
