import { checkFields, fault, type Report } from "./checks.js";
import type { Skeleton } from "./skeleton.js";
import type { BoneKey } from "./spec.js";

/** The index of a bone for each of VRM 1.0's bone names that a rig has, such as `hips` and `leftUpperArm`. */
export type HumanoidBones = Readonly<Partial<Record<string, number>>>;

export const SIDES = ["left", "right"];
export const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Little"];

/** The three bones of a finger, from the hand outward, without their side. */
export function fingerRoles(finger: string): string[] {
  const parts = finger === "Thumb" ? "Metacarpal Proximal Distal" : "Proximal Intermediate Distal";
  return parts.split(" ").map((part) => finger + part);
}

/** VRM 1.0's bone names, each after the one that it hangs from. */
export function humanoidRoles(): string[] {
  const limbs = "Eye UpperLeg LowerLeg Foot Toes Shoulder UpperArm LowerArm Hand".split(" ");
  const paired = [...limbs, ...FINGERS.flatMap(fingerRoles)];
  const middle = "hips spine chest upperChest neck head jaw".split(" ");
  return [...middle, ...SIDES.flatMap((side) => paired.map((role) => side + role))];
}

export function readHumanoid(
  spec: Readonly<Partial<Record<string, BoneKey>>>,
  skeleton: Skeleton,
  report: Report,
): HumanoidBones {
  checkFields(spec, humanoidRoles(), "humanoid");
  const roles = new Map<number, string>();
  for (const [role, key] of Object.entries(spec).filter(([, key]) => key !== undefined)) {
    const bone = skeleton.indexOf(key ?? fault(`humanoid.${role}`, "must name a bone"), `humanoid.${role}`);
    if (roles.has(bone)) {
      report(`humanoid.${role}`, `names the same bone as ${roles.get(bone)}`, "it is left out");
    } else {
      roles.set(bone, role);
    }
  }
  return Object.fromEntries([...roles].map(([bone, role]) => [role, bone]));
}
