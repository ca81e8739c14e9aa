import { vec3 } from "gl-matrix";
import { FINGERS, fingerRoles, type HumanoidBones, SIDES } from "../data/humanoid-map.js";
import type { Hierarchy } from "./hierarchy.js";

/** Words for controls, helpers and the tips of chains, which are not the body's own bones. */
const HELPER = /^(ik|fk|mch|ctrl|control|pole|target|twist|roll|end|leaf|nub|tip|site|metacarpal|slot)$/;
const FILLER = /^(l|r|left|right|joint|jnt|bone|bind|jj|base|b|j|x|\d+)$/;

interface Named {
  readonly bone: number;
  /** "left", "right" or "". */
  readonly side: string;
  /** Its words in lower case, joined, less its side and numbers: "DEF-upper_arm.L" gives "defupperarm". */
  readonly stem: string;
}

function parse(name: string, bone: number): Named[] {
  const words: string[] =
    name
      .replace(/^.*[:|]/, "")
      // A 3ds Max biped numbers its fingers from the thumb.
      .replace(/(?<=bip.*[ _][lr][ _])finger([0-4])/i, (_, finger) => FINGERS[finger])
      .replace(/left|right/i, (side) => `_${side.toLowerCase()}_`)
      .match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)
      ?.map((word) => word.toLowerCase()) ?? [];
  const side = SIDES.find((each) => words.includes(each) || words.includes(each[0])) ?? "";
  const isHelper =
    words.some((word) => HELPER.test(word)) && !(words.includes("thumb") && words.includes("metacarpal"));
  const stem = words.filter((word) => !FILLER.test(word)).join("");
  return isHelper ? [] : [{ bone, side, stem }];
}

/** Finds the bones of a humanoid by the names that rigging tools give them. */
export function rolesByName(tree: Hierarchy): HumanoidBones {
  const { bones } = tree.rig.skeleton;
  const isDeforming = (bone: number): number =>
    Number(tree.joints.has(bone)) + Number(bones[bone].name.startsWith("DEF"));
  const named = tree
    .subtree(-1)
    .slice(1)
    .flatMap((bone) => parse(bones[bone].name, bone))
    .sort((first, second) => isDeforming(second.bone) - isDeforming(first.bone));
  const all = (side: string, pattern: RegExp, top?: number): number[] =>
    named
      .filter((each) => each.side === side && pattern.test(each.stem))
      .map(({ bone }) => bone)
      .filter((bone) => top === undefined || tree.isBelow(bone, top));

  const roles: Record<string, number | undefined> = {
    hips: all("", /(hips?|pelvis)$/)[0],
    head: all("", /head$/)[0],
  };
  for (const side of SIDES) {
    const first = (pattern: RegExp, top?: number): number | undefined => all(side, pattern, top)[0];
    // "Leg" is the thigh in one scheme and the shin in another, and "shoulder" may be the upper arm.
    const knee = first(/(lowe?r?leg|leglower|shin|calf|knee)$/);
    const legs = all(side, /leg$/).filter((bone) => bone !== knee);
    const upperLeg = first(/(upp?e?r?leg|legupper|thigh)$/) ?? legs[0] ?? first(/hip$/);
    const lowerLeg = [knee, ...legs].find((bone) => tree.isBelow(bone ?? -1, upperLeg ?? -1));
    const elbow = first(/(lowe?r?arm|armlower|forearm|elbow)$/);
    const arms = all(side, /(arm|armupper)$/).filter(
      (bone) => bone !== elbow && !tree.isBelow(bone, elbow ?? -1),
    );
    const upperArm = arms[0] ?? first(/(shoulder|shldr)$/);
    const lowerArm = [elbow, ...arms].find((bone) => tree.isBelow(bone ?? -1, upperArm ?? -1));
    const shoulder = all(side, /(shoulder|clavicle|collar)$/).find((bone) =>
      tree.isBelow(upperArm ?? -1, bone),
    );
    // A hand or a foot may hang from a control, and not from its limb.
    const foot = first(/(ankle|foot)$/, lowerLeg) ?? first(/(ankle|foot)$/);
    const [palm, otherPalm] = all(side, /palm$/, lowerArm);
    const hand =
      first(/(?<!middle)hand$/, lowerArm) ??
      first(/wrist$/, lowerArm) ??
      (otherPalm === undefined ? palm : undefined) ??
      first(/(hand|wrist)$/);
    const own = { Shoulder: shoulder, UpperArm: upperArm, LowerArm: lowerArm, Hand: hand };
    const [child, ...siblings] = foot === undefined ? [] : tree.childrenOf(foot);
    const toes =
      first(/(toes?|ball)$/, foot ?? -1) ??
      (siblings.length === 0 && tree.joints.has(child) ? child : undefined);
    for (const [role, bone] of Object.entries({
      ...own,
      UpperLeg: upperLeg,
      LowerLeg: lowerLeg,
      Foot: foot,
      Toes: toes,
    })) {
      roles[side + role] = bone;
    }
    const chains = FINGERS.map((finger) => {
      const pattern = new RegExp(
        `${finger.replace("Little", "(little|pinky?)").replace("Ring", "ring(?!pink)")}`,
        "i",
      );
      return all(side, pattern, hand ?? lowerArm ?? -1).sort(
        (a, b) => tree.pathTo(a).length - tree.pathTo(b).length,
      );
    });
    chains.forEach((chain, finger) => {
      // A finger's chain that starts where the thumb does begins with a bone of the palm.
      const [start, thumb] = [chain[0], chains[0][0]].map((bone) => tree.positions[bone]);
      const skip = Number(
        finger > 0 && start !== undefined && thumb !== undefined && vec3.equals(start, thumb),
      );
      fingerRoles(FINGERS[finger]).forEach((role, at) => {
        roles[side + role] = chain.length > 1 ? chain[at + skip] : undefined;
      });
    });
  }
  return roles;
}
