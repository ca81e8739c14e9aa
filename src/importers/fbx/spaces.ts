import { eulerToQuat, type Vec3 } from "@babylonjs/loaders/FBX/interpreter/animationCurve.js";
import type { FBXNodeTransformData } from "@babylonjs/loaders/FBX/interpreter/nodeTransform.js";
import { mat3, quat, vec3 } from "gl-matrix";
import { compose, type Parts } from "../../rig/data/transforms.js";
import type { FbxScene } from "./scene.js";

/**
 * Takes a node's coordinates in the file to those of its bone in the rig: a scale, and then a turn. Units, axes and
 * the scales and tilts that exporters put on root objects all go into these, and so into keys and vertices.
 */
export interface Space {
  /** Metres for each unit. Negative in a left-handed file. */
  readonly unit: number;
  /** A quaternion. Undefined for no turn. */
  readonly turn?: number[];
}

export function matrixOfSpace({ unit, turn = [0, 0, 0, 1] }: Space): number[] {
  return compose({ translation: [0, 0, 0], rotation: turn, scale: [unit, unit, unit] });
}

/** The space of the file's world. */
export function sceneSpace(scene: FbxScene): Space {
  let rows = ["CoordAxis", "UpAxis", "FrontAxis"].map((name, usual) =>
    [0, 1, 2].map((axis) =>
      axis === scene.setting(name, usual) ? Math.sign(scene.setting(`${name}Sign`, 1)) : 0,
    ),
  );
  let centimetres = scene.setting("UnitScaleFactor", 1);
  if (Math.abs(mat3.determinant(rows.flat())) !== 1) {
    scene.file.warn("GlobalSettings: the three axes are not at right angles, so y is taken to be up");
    rows = [0, 1, 2].map((row) => [0, 1, 2].map((axis) => Number(axis === row)));
  }
  if (!(centimetres >= 1e-6 && centimetres <= 1e9)) {
    scene.file.warn(`GlobalSettings: the UnitScaleFactor is ${centimetres}, so it is read as centimetres`);
    centimetres = 1;
  }
  const hand = mat3.determinant(rows.flat());
  const turn = [0, 0, 0, 1];
  quat.fromMat3(
    turn,
    [0, 1, 2].flatMap((column) => rows.map((row) => row[column] * hand)),
  );
  return { unit: (hand * centimetres) / 100, turn: turn[3] === 1 ? undefined : turn };
}

/** A space for a node that rests at `rest`, in which it has no uniform scale, and if `mayTurn`, no quarter turn about x. */
export function levelledSpace(rest: Parts, parent: Space, mayTurn: boolean): Space {
  const [size] = rest.scale;
  if (!(size >= 1e-6 && size <= 1e6) || rest.scale.some((other) => Math.abs(other / size - 1) > 1e-5)) {
    return { unit: parent.unit };
  }
  const [x, y, z, w] = quat.multiply([], parent.turn ?? [0, 0, 0, 1], rest.rotation);
  const isTilted = Math.hypot(y, z, Math.abs(x) - Math.abs(w)) < 1e-4;
  const turn = mayTurn && isTilted ? [Math.sign(x * w) * Math.SQRT1_2, 0, 0, Math.SQRT1_2] : undefined;
  return { unit: parent.unit * size, turn };
}

/** Changes a node's transform in the file into that of its bone. */
export function convert(parts: Parts, parent: Space, own: Space): Parts {
  const { translation, rotation, scale } = parts;
  vec3.scale(translation, translation, parent.unit);
  vec3.scale(scale, scale, parent.unit / own.unit);
  if (parent.turn) {
    vec3.transformQuat(translation, translation, parent.turn);
    quat.multiply(rotation, parent.turn, rotation);
  }
  if (own.turn) {
    quat.multiply(rotation, rotation, quat.conjugate([], own.turn));
    [scale[1], scale[2]] = [scale[2], scale[1]];
  }
  return parts;
}

/** A node's transform from the values of its three animated properties. The rotation is in Euler degrees. */
export type Poser = (translation: Vec3, rotation: Vec3, scale: Vec3) => Parts;

/** Folds pivots, offsets, and pre- and post-rotations into a plain translation, rotation and scale. */
export function poserOf(node: FBXNodeTransformData): Poser {
  const { rotationPivot, rotationOffset, scalingPivot, scalingOffset, rotationOrder } = node;
  const before = eulerToQuat(node.preRotation, 0);
  const after = quat.conjugate([], eulerToQuat(node.postRotation, 0));
  return (moved, angles, scale) => {
    const rotation = eulerToQuat(angles, rotationOrder);
    quat.multiply(rotation, quat.multiply(rotation, before, rotation), after);
    // Where the node's origin lies from the rotation's pivot.
    const translation = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      translation[axis] = scalingOffset[axis] + scalingPivot[axis] * (1 - scale[axis]) - rotationPivot[axis];
    }
    vec3.transformQuat(translation, translation, rotation);
    for (let axis = 0; axis < 3; axis++) {
      translation[axis] += moved[axis] + rotationOffset[axis] + rotationPivot[axis];
    }
    return { translation, rotation, scale: [scale[0], scale[1], scale[2]] };
  };
}
