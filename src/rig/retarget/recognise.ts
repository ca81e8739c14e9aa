import { type HumanoidBones, SIDES } from "../data/humanoid-map.js";
import { rolesByName } from "./by-name.js";
import { rolesByShape } from "./by-shape.js";
import type { Hierarchy } from "./hierarchy.js";

/** The bones that were found, and the names of those that a humanoid needs but were not. */
export interface Recognition {
  readonly roles: HumanoidBones;
  readonly missing: readonly string[];
}

/** Tries the rig's own map, its names and its shape, in turn. `given` overrules each. */
export function recognise(tree: Hierarchy, given: HumanoidBones = {}): Recognition {
  const withGiven = (found: HumanoidBones): Recognition => {
    const roles = merge(merge(found, tree.rig.givenHumanoid), given);
    return { roles, missing: missingFrom(roles, tree) };
  };
  const attempts = [() => ({}), rolesByName, rolesByShape].map((find) => () => withGiven(find(tree)));
  // A map in the rig's own file is whole, while a user's may only correct a name or two.
  const tried = missingFrom(tree.rig.givenHumanoid, tree).length === 0 ? attempts : attempts.slice(1);
  const first = tried[0]();
  const second = first.missing.length > 0 ? tried[1]() : first;
  return second.missing.length > 0 ? first : second;
}

/** No bone keeps two roles. */
function merge(found: HumanoidBones, given: HumanoidBones): HumanoidBones {
  const taken = new Set([undefined, ...Object.values(given)]);
  const isFree = ([, bone]: [string, number | undefined]): boolean =>
    !taken.has(bone) && Boolean(taken.add(bone));
  return { ...Object.fromEntries(Object.entries(found).filter(isFree)), ...given };
}

function missingFrom(roles: HumanoidBones, tree: Hierarchy): string[] {
  const uppers: number[] = [];
  const missing = SIDES.flatMap((side) =>
    [
      ["UpperArm", "LowerArm", "Hand"],
      ["UpperLeg", "LowerLeg", "Foot"],
    ].flatMap((limb) => {
      const names = limb.map((name) => side + name);
      const [upper, lower, end] = names.map((name) => roles[name]);
      if (
        upper === undefined ||
        uppers.some((other) => tree.isBelow(upper, other) || tree.isBelow(other, upper))
      ) {
        return names.filter((name, at) => at === 0 || roles[name] === undefined);
      }
      uppers.push(upper);
      // A limb may be a single bone, with at most a marker at its end.
      const isWhole =
        lower === undefined
          ? tree.subtree(upper).length < 3 && (end === undefined || tree.isBelow(end, upper))
          : tree.isBelow(lower, upper);
      return isWhole ? [] : names.slice(1).filter((name, at) => at === 0 || roles[name] === undefined);
    }),
  );
  return missing.length === 0 && tree.commonAncestor(uppers) < 0 ? ["hips"] : missing;
}
