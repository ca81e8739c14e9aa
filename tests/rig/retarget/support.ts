import { RigData } from "celwork/rig";
import { Humanoid } from "../../../bench/humanoid.js";
import { randomOf } from "../support.js";

const capital = (text) => text.replace(/^./, (letter) => letter.toUpperCase());
const renamed = (part, names) => names[part] ?? part;
const SPLIT = {
  UpperArm: "upper_arm",
  LowerArm: "forearm",
  UpperLeg: "thigh",
  LowerLeg: "shin",
  Toes: "toe",
};
const UNREAL = { Hips: "pelvis", Shoulder: "clavicle", UpperLeg: "thigh", LowerLeg: "calf", Toes: "ball" };
const MIXAMO = { UpperArm: "Arm", LowerArm: "ForeArm", UpperLeg: "UpLeg", LowerLeg: "Leg", Toes: "ToeBase" };
const SPOKEN = { UpperArm: "arm", LowerArm: "elbow", UpperLeg: "leg", LowerLeg: "knee", Foot: "ankle" };
const BIPED = {
  Hips: "Pelvis",
  Shoulder: "Clavicle",
  LowerArm: "Forearm",
  UpperLeg: "Thigh",
  LowerLeg: "Calf",
  Toes: "Toe0",
};
const FINGER_NUMBERS = { Thumb: 0, Index: 1, Middle: 2, Ring: 3, Little: 4 };
const mixamo = (part, side) =>
  capital(side) + renamed(part, MIXAMO).replace(/^(?=Thumb|Index|Middle|Ring|Little)/, "Hand");
const biped = (part) =>
  renamed(part, BIPED).replace(
    /(Thumb|Index|Middle|Ring|Little)(\d)/,
    (_, finger, at) => `Finger${FINGER_NUMBERS[finger]}${at - 1 || ""}`,
  );

export const SCHEMES = {
  rigify: (part, side) => `DEF-${renamed(part, SPLIT).toLowerCase()}${side && `.${capital(side)[0]}`}`,
  dotted: (part, side) => part.toLowerCase() + (side && `.${side[0]}`),
  unreal: (part, side) => renamed(part, UNREAL).toLowerCase() + (side && `_${side[0]}`),
  blender: (part, side) => part + (side && `.${capital(side)[0]}`),
  mixamo: (part, side) => `mixamorig:${mixamo(part, side)}`,
  sanitised: (part, side) => `mixamorig${mixamo(part, side)}`,
  capture: mixamo,
  spoken: (part, side) => capital(`${side} ${renamed(part, SPOKEN).toLowerCase()}`.trim()),
  biped: (part, side) => `Bip01 ${side && `${capital(side)[0]} `}${biped(part)}`,
  vroid: (part, side) => `J_Bip_${capital(side || "c")[0]}_${part}`,
};

/** A humanoid in a style that the seed picks, less what `style` sets. `edit` may change its spec. */
export function humanoid(seed, style = {}, edit = (spec) => spec) {
  const { fraction, pick, below } = randomOf(seed);
  const whole = {
    name: pick(Object.values(SCHEMES)),
    yaw: pick([0, 180, 90, -90, 37]),
    armDrop: pick([0, 30, 45, 80]),
    size: pick([1, 0.3, 100]),
    units: pick([1, 0.01, 100, -1]),
    spines: 1 + below(5),
    hasExtras: below(3) === 0,
    hasLooseFeet: below(4) === 0,
    random: fraction,
    ...style,
  };
  const body = new Humanoid(whole);
  const limbs = (parts) => ["left", "right"].map((side) => parts.map((part) => body.indexOf(part, side)));
  const walks = [body.walk("walk"), body.walk("stride", 1000, 1.5)];
  return {
    body,
    style: whole,
    yaw: whole.yaw,
    arms: limbs(["UpperArm", "LowerArm", whole.hasExtras ? "Wrist" : "Hand"]),
    legs: limbs(["UpperLeg", "LowerLeg", "Foot"]),
    rig: new RigData(edit(body.spec(walks))),
    clip: "walk",
  };
}

export const withoutClips = (spec) => ({ ...spec, clips: [] });
export const withoutSkin = (spec) => ({ ...spec, skins: [], meshes: [] });
