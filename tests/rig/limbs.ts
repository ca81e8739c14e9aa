// Rigs and geometry for the tests of constraints. three.js's vectors are the reference.
import { loadRig } from "celwork/node";
import { RigData, RigPlayer } from "celwork/rig";
import { MathUtils, Matrix4, Vector3 } from "three";
import { unit } from "./reference.js";

export const vector = (...numbers) => new Vector3(...numbers.flat());
export const matrixOf = (player, bone) => new Matrix4().fromArray(player.boneMatrix(bone));
export const at = (player, bone) => vector().setFromMatrixPosition(matrixOf(player, bone));
export const pointing = (player, bone, axis) => vector(axis).transformDirection(matrixOf(player, bone));
export const degrees = (first, second) =>
  MathUtils.radToDeg(Math.atan2(first.clone().cross(second).length(), first.dot(second)));
export const gap = (a, b) => a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);

/** The angle by which the middle one of three joints is bent. */
export function bendOf(player, ...joints) {
  const [first, second, third] = joints.map((bone) => at(player, bone));
  return degrees(second.clone().sub(first), third.sub(second));
}

/** "b0" and so on, straight along x from the origin. The last is the end. */
export function rod(lengths, clips = []) {
  const bones = [0, ...lengths].map((length, index) => ({
    name: `b${index}`,
    parent: index - 1,
    translation: [length, 0, 0],
  }));
  return new RigData({ bones, clips });
}

/** A chain like `rod`'s, in any pose, under a parent and a transform that may scale unevenly and mirror. */
export function crookedChain({ fraction, vector: numbers, pick, list }, count) {
  const size = () => pick([1, -1]) * (0.6 + fraction());
  const units = pick([1, 100, 0.01]);
  const bones = list(count + 1, (index) => ({
    name: `b${index}`,
    parent: index === 0 ? "base" : `b${index - 1}`,
    translation: unit(numbers(3)).map((value) => value * units * (0.8 + 0.4 * fraction())),
    rotation: unit(numbers(4)),
    scale: pick([1, 1, [-1, 1, 1], 1.1]),
  }));
  const base = { name: "base", rotation: unit(numbers(4)), scale: list(3, () => size() / units) };
  const transform = { translation: numbers(3), rotation: unit(numbers(4)), scale: list(3, size) };
  return new RigPlayer(new RigData({ bones: [...bones, base] }), { transform });
}

export const loadKnight = (file = "knight") =>
  loadRig(new URL(`../../examples/knight/${file}.glb`, import.meta.url));

export function playing(rig, clip, time) {
  const player = new RigPlayer(rig);
  player.play(clip, { startTime: 0 });
  player.update(time);
  return player;
}

/** A humanoid without a mesh, in centimetres under a parent that scales it, with a twist bone in each limb. */
export function mannequin({ yaw = 0, looseFeet = false } = {}) {
  const bone = (name, parent, ...translation) => ({ name, parent, translation });
  const half = (yaw * Math.PI) / 360;
  const side = (name, sign) => [
    bone(`${name}UpLeg`, "Hips", sign * 10, -5, 0),
    bone(`${name}Leg`, `${name}UpLeg`, 0, -43, 0),
    bone(`${name}LegTwist`, `${name}Leg`, 0, -20, 0),
    looseFeet
      ? bone(`${name}Foot`, "Armature", sign * 10, 10, 0)
      : bone(`${name}Foot`, `${name}LegTwist`, 0, -22, 0),
    bone(`${name}Arm`, "Spine", sign * 20, 35, 0),
    bone(`${name}ForeArm`, `${name}Arm`, sign * 30, 0, 0),
    bone(`${name}ForeArmTwist`, `${name}ForeArm`, sign * 15, 0, 0),
    bone(`${name}Hand`, `${name}ForeArmTwist`, sign * 15, 0, 0),
  ];
  return new RigData({
    bones: [
      { name: "Armature", scale: 0.01, rotation: [0, Math.sin(half), 0, Math.cos(half)] },
      bone("Hips", "Armature", 0, 100, 0),
      bone("Spine", "Hips", 0, 10, 0),
      bone("Neck", "Spine", 0, 40, 0),
      // Its own axes say nothing of where it looks.
      { ...bone("Head", "Neck", 0, 10, 0), rotation: [0.5, 0.5, 0.5, 0.5] },
      ...side("Left", 1),
      ...side("Right", -1),
    ],
  });
}
