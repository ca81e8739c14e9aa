// VRM's names for the bones of a humanoid, which a bone map may use on either side.

const bothSides = (parts: readonly string[]): string[] =>
  ["left", "right"].flatMap((side) => parts.map((part) => side + part));

const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Little"].flatMap((finger) =>
  (finger === "Thumb" ? ["Metacarpal", "Proximal", "Distal"] : ["Proximal", "Intermediate", "Distal"]).map(
    (part) => finger + part,
  ),
);

export const ROLE_GROUPS = {
  Body: ["hips", "head"],
  Arms: bothSides(["Shoulder", "UpperArm", "LowerArm", "Hand"]),
  Legs: bothSides(["UpperLeg", "LowerLeg", "Foot", "Toes"]),
  Fingers: bothSides(FINGERS),
  Face: ["jaw", ...bothSides(["Eye"])],
};

/** The spine and the neck are the bones between the others, so they need no rows. */
export const ROLES = [...Object.values(ROLE_GROUPS).flat(), "spine", "chest", "upperChest", "neck"];

/** "left upper arm" for "leftUpperArm". */
export function wordsOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
