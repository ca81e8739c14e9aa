import { mat4 } from "gl-matrix";
import { isUsable, RIG_LIMITS } from "../../rig/data/checks.js";
import type { Numbers, SkinSpec } from "../../rig/data/spec.js";
import { inverseOf, product } from "../../rig/data/transforms.js";
import { numbersOf } from "./document.js";
import { type FbxNode, placeOf } from "./read-nodes.js";
import type { FbxScene } from "./scene.js";
import { matrixOfSpace, type Space } from "./spaces.js";

/** One joint's hold on a mesh. */
interface Cluster {
  readonly joint: FbxNode;
  /** From the mesh node's coordinates in the file to the joint's bone. */
  readonly toJoint: number[];
  /** The joint's matrix in the file's world when it was bound. */
  readonly bound: number[] | undefined;
  readonly points: Numbers;
  readonly weights: Numbers;
}

/** How a mesh follows a skin. */
export interface Binding {
  readonly skin: number;
  /** From the mesh node's coordinates in the file to the rig's world, as it was bound. */
  readonly toWorld: number[];
  /** How many joints and weights each point has. */
  readonly width: number;
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

/** FBX has a skin for each mesh. Meshes that were bound in one pose share one here, so that a joint is posed once. */
export class Skins {
  /** Each skin's joints by their bones' indices, with their places and their inverse bind matrices. */
  private readonly skins: Map<number, { place: number; inverseBind: number[] }>[] = [];

  constructor(
    private readonly scene: FbxScene,
    private readonly nodes: ReadonlyMap<number, FbxNode>,
    private readonly world: Space,
  ) {}

  get specs(): SkinSpec[] {
    return this.skins.map((skin) => ({
      joints: [...skin.keys()],
      inverseBindMatrices: [...skin.values()].flatMap(({ inverseBind }) => inverseBind),
    }));
  }

  /** Undefined if the geometry has no skin. */
  bind(mesh: FbxNode, geometry: number, pointCount: number): Binding | undefined {
    const clusters = this.clustersOf(mesh, geometry);
    const counts = new Uint32Array(pointCount);
    for (const { points, weights } of clusters) {
      this.scene.budget.spend("meshNumbers", points.length);
      for (let at = 0; at < points.length; at++) {
        if (weights[at] > 0) counts[points[at]]++;
      }
    }
    const most = counts.reduce((greatest, count) => Math.max(greatest, count), 0);
    if (most === 0) {
      return undefined;
    }
    const toWorld = this.bindPoseOf(mesh, clusters);
    const loose = counts.includes(0) ? [...counts.keys()].filter((point) => counts[point] === 0) : [];
    if (loose.length > 0) {
      // A point that no joint holds moves with the mesh's node.
      const [toJoint, weights] = [matrixOfSpace(mesh.space), loose.map(() => 1)];
      clusters.push({ joint: mesh, toJoint, bound: undefined, points: loose, weights });
    }
    const places = this.join(clusters, inverseOf(toWorld));
    const width = Math.min(most, RIG_LIMITS.influences);
    this.scene.budget.spend("meshNumbers", pointCount * width * 2);
    return {
      skin: this.skins.length - 1,
      toWorld,
      width,
      ...influencesOf(clusters, places, pointCount, width),
    };
  }

  private clustersOf(mesh: FbxNode, geometry: number): Cluster[] {
    const { scene } = this;
    const [skin] = scene.children(geometry, "Deformer", "Skin");
    return (skin ? scene.children(skin.id, "Deformer", "Cluster") : []).flatMap(({ id, node }) => {
      const joint = this.nodes.get(scene.children(id, "Model")[0]?.id);
      if (joint === undefined) {
        scene.file.warnOnce(
          `${placeOf(mesh.name)}: its skin names a joint that is not in the file, which is left out`,
        );
        return [];
      }
      scene.budget.spend("meshNumbers", 256);
      // The file's "Transform" leads from the mesh to the joint. Without it, the mesh is bound as it rests.
      const given = matrixOf(numbersOf(node, "Transform"));
      const toJoint = given
        ? product(matrixOfSpace(joint.space), given)
        : product(inverseOf(joint.world), restOf(mesh));
      const bound = given && matrixOf(numbersOf(node, "TransformLink"));
      return {
        joint,
        toJoint,
        bound,
        points: numbersOf(node, "Indexes"),
        weights: numbersOf(node, "Weights"),
      };
    });
  }

  private bindPoseOf(mesh: FbxNode, [{ joint, bound, toJoint }]: readonly Cluster[]): number[] {
    const fromJoint = bound && product(bound, inverseOf(matrixOfSpace(joint.space)));
    const toWorld = fromJoint && product(matrixOfSpace(this.world), product(fromJoint, toJoint));
    const isSound = (matrix: number[]): boolean => Math.abs(mat4.determinant(matrix)) > 1e-24;
    return [toWorld ?? restOf(mesh)].find(isSound) ?? matrixOfSpace(mesh.space);
  }

  /** Adds the joints to the latest skin if they agree with it, and else to a new one. Returns their places. */
  private join(clusters: readonly Cluster[], fromWorld: readonly number[]): number[] {
    const inverseBinds = clusters.map(({ toJoint }) => product(toJoint, fromWorld));
    const latest = this.skins.at(-1);
    const agrees = ({ joint }: Cluster, at: number): boolean =>
      latest
        ?.get(joint.index)
        ?.inverseBind.every((value, part) => Math.abs(value - inverseBinds[at][part]) < 1e-5) ?? true;
    if (latest === undefined || !clusters.every(agrees)) {
      this.skins.push(new Map());
    }
    const skin = this.skins[this.skins.length - 1];
    return clusters.map(({ joint }, at) => {
      const entry = skin.get(joint.index) ?? { place: skin.size, inverseBind: inverseBinds[at] };
      skin.set(joint.index, entry);
      return entry.place;
    });
  }
}

function restOf({ world, space }: FbxNode): number[] {
  return product(world, matrixOfSpace(space));
}

function matrixOf(numbers: Numbers): number[] | undefined {
  const matrix = numbers.length === 16 ? Array.from(numbers) : undefined;
  return matrix?.every(isUsable) ? matrix : undefined;
}

/** Keeps the heaviest `width` of each point, the heaviest first. */
function influencesOf(
  clusters: readonly Cluster[],
  places: readonly number[],
  pointCount: number,
  width: number,
): Pick<Binding, "joints" | "weights"> {
  const [joints, weights] = [new Uint16Array(pointCount * width), new Float32Array(pointCount * width)];
  clusters.forEach(({ points, weights: given }, cluster) => {
    for (let at = 0; at < points.length; at++) {
      const first = Math.floor(points[at]) * width;
      let slot = first + width - 1;
      if (given[at] > weights[slot]) {
        for (; slot > first && weights[slot - 1] < given[at]; slot--) {
          weights[slot] = weights[slot - 1];
          joints[slot] = joints[slot - 1];
        }
        weights[slot] = given[at];
        joints[slot] = places[cluster];
      }
    }
  });
  return { joints, weights };
}
