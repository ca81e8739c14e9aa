import type { RigData } from "celwork/rig";
import type { Key } from "./mentions.js";

export function boneName({ bones }: RigData, bone: number): string {
  return bones[bone].name || `node ${bone}`;
}

/** The bone that settings mean. Among namesakes, that is a joint of a skin. */
export function boneIndex({ bones, skins }: RigData, key: Key): number | undefined {
  if (typeof key === "number") {
    return key < bones.length ? key : undefined;
  }
  const namesakes = [...bones.keys()].filter((bone) => bones[bone].name === key);
  return namesakes.find((bone) => skins.some(({ joints }) => joints.includes(bone))) ?? namesakes.at(0);
}

/** Its name, which outlasts a new export of the model; or its index, where the name would mean another. */
export function boneKey(rig: RigData, bone: number): Key {
  const { name } = rig.bones[bone];
  return name !== "" && boneIndex(rig, name) === bone ? name : bone;
}

/** A namespace such as "mixamorig:" is left off, so that the part which differs fits in a narrow field. */
export function boneChoices(rig: RigData): { value: number; label: string }[] {
  const names = rig.bones.map((_, bone) => boneName(rig, bone));
  const short = names.map((name) => name.replace(/^.*:(?=.)/s, ""));
  const labels = new Set(short).size === new Set(names).size ? short : names;
  return labels.map((label, value) => ({ value, label }));
}
