import { groupBy } from "../../base/group-by.js";
import type { RigParts } from "../data/rig-parts.js";
import type { Vector } from "./vectors.js";

/** Questions about a rig's tree of bones, at rest. */
export class Hierarchy {
  /** Each bone's place in the model's space. */
  readonly positions: readonly Vector[];
  /** The bones that some skin follows. */
  readonly joints: ReadonlySet<number>;
  private readonly children: Map<number, number[]>;

  constructor(readonly rig: RigParts) {
    const { bones, restWorlds } = rig.skeleton;
    this.positions = restWorlds.map((world) => world.slice(12, 15));
    this.joints = new Set(rig.skins.flatMap((skin) => skin.joints));
    const carriers = new Set(this.joints.size > 0 ? rig.meshes.map((mesh) => mesh.bone) : []);
    const parents = new Set(bones.map((bone) => bone.parent));
    const isBone = (bone: number): boolean =>
      !carriers.has(bone) || this.joints.has(bone) || parents.has(bone);
    this.children = groupBy([...bones.keys()].filter(isBone), (bone) => bones[bone].parent);
  }

  /** In a rig with a skin, this leaves out nodes that only carry a mesh. -1 gives the roots. */
  childrenOf(bone: number): number[] {
    return this.children.get(bone) ?? [];
  }

  /** A bone and all below it, parents first. */
  subtree(bone: number): number[] {
    const bones = [bone];
    for (const each of bones) bones.push(...this.childrenOf(each));
    return bones;
  }

  /** From a root down to the bone itself. */
  pathTo(bone: number): number[] {
    const path: number[] = [];
    for (let at = bone; at >= 0; at = this.rig.skeleton.bones[at].parent) path.push(at);
    return path.reverse();
  }

  /** From `top` down to `bone`, with both. Empty if `top` is not on the way. */
  chain(top: number, bone: number): number[] {
    const path = this.pathTo(bone);
    return path.includes(top) ? path.slice(path.indexOf(top)) : [];
  }

  isBelow(bone: number, top: number): boolean {
    return this.chain(top, bone).length > 1;
  }

  /** The lowest bone that is, or is above, each of these. -1 if there is none. */
  commonAncestor(bones: readonly number[]): number {
    const paths = bones.map((bone) => this.pathTo(bone));
    return paths[0].findLast((bone, depth) => paths.every((path) => path[depth] === bone)) ?? -1;
  }
}

/** The first item with the greatest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((most, each) => Math.max(most, each), -Infinity))];
}
