import { vec3 } from "gl-matrix";
import { type HumanoidBones, SIDES } from "../data/humanoid-map.js";
import { best, type Hierarchy } from "./hierarchy.js";
import { across, cross, meanOf, minus, Y_AXIS } from "./vectors.js";

/** A limb's three joints, the bone after them, and its far end. */
interface Branch {
  readonly joints: readonly number[];
  readonly end: number;
  /** The lengths of its two long bones. */
  readonly lengths: readonly number[];
}

/**
 * Finds a standing humanoid whose names say nothing: a trunk that leads to the highest bone, with two equal legs
 * and, further up, two equal arms. Its feet say which way it faces. Gives no bones if there is any doubt.
 */
export function rolesByShape(tree: Hierarchy): HumanoidBones {
  const { positions } = tree;
  const distance = (a: number, b: number): number => vec3.distance(positions[a], positions[b]);
  const bones = tree.joints.size > 0 ? [...tree.joints] : tree.subtree(-1).slice(1);
  const trunk = tree.pathTo(best(bones, (bone) => positions[bone][1]) ?? -1);
  const branchFrom = (top: number): Branch[] => {
    const end = best(tree.subtree(top), (bone) => distance(bone, top)) ?? top;
    const chain = tree.chain(top, end);
    const limbs = chain.slice(2).map((_, at) => ({
      joints: chain.slice(at, at + 4),
      end,
      lengths: [at, at + 1].map((joint) => distance(chain[joint], chain[joint + 1])),
    }));
    const limb = best(limbs, ({ lengths }) => lengths[0] * lengths[1]);
    return limb ? [limb] : [];
  };
  const pairs = trunk.flatMap((bone, depth) => {
    const [one, other] = tree
      .childrenOf(bone)
      .filter((child) => child !== trunk[depth + 1])
      .flatMap(branchFrom)
      .sort((a, b) => b.lengths[0] + b.lengths[1] - a.lengths[0] - a.lengths[1]);
    const isPair = other?.lengths.every((length, at) => Math.abs(length - one.lengths[at]) < length * 0.1);
    return isPair ? [{ depth, limbs: [one, other] }] : [];
  });
  const [legs, arms] = pairs.slice(-2);
  if (arms === undefined) {
    return {};
  }
  const [hip, otherHip] = legs.limbs.map(({ joints }) => positions[joints[0]]);
  const toes = across(
    meanOf(legs.limbs.map(({ joints, end }) => minus(positions[end], positions[joints[2]]))),
    Y_AXIS,
  );
  const left = cross(Y_AXIS, toes);
  const isClear =
    vec3.length(toes) > legs.limbs[0].lengths[1] * 0.05 &&
    Math.abs(Math.cos(vec3.angle(left, minus(hip, otherHip)))) > 0.9;
  if (!isClear) {
    return {};
  }
  // The neck comes first, unless it is the only bone.
  const above = trunk.slice(arms.depth + 1);
  const roles: Record<string, number | undefined> = { head: above[1] ?? above[0] };
  for (const [{ limbs }, names] of [
    [legs, "UpperLeg LowerLeg Foot Toes"],
    [arms, "UpperArm LowerArm Hand"],
  ] as const) {
    limbs.sort((a, b) => vec3.dot(left, minus(positions[b.joints[0]], positions[a.joints[0]])));
    SIDES.forEach((side, index) => {
      for (const [at, name] of names.split(" ").entries()) roles[side + name] = limbs[index].joints[at];
      const clavicle = tree.chain(trunk[arms.depth], limbs[index].joints[0]).slice(1, -1);
      roles[`${side}Shoulder`] = clavicle.at(-1);
    });
  }
  return roles;
}
