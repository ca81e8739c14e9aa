// The game's vectors. They may change between poses, so each is checked whenever it is read.
import { refuse } from "../../base/arguments.js";
import { isUsable } from "../data/checks.js";
import type { Numbers } from "../data/spec.js";
import type { RigRotation, RigTarget, RigVector } from "./options.js";

/** What a target needs of a `RigPlayer`. */
interface Placed {
  readonly parent: object | undefined;
  placement(reader?: object): Numbers;
}

/** Takes the numbers of a vector that is only checked. */
const DISCARDED = new Float64Array(4);

/** Checks a vector, copies its numbers to `out`, and returns it. `name` says in an error what it is. */
export function readVector<Given extends RigVector | RigRotation>(
  given: Given,
  name: string,
  out = DISCARDED,
  at = 0,
  size: 3 | 4 = 3,
): Given {
  const length = typeof given === "object" && given !== null ? (given as Numbers).length : 0;
  if (length === size) {
    for (let axis = 0; axis < size; axis++) {
      const value = (given as Numbers)[axis];
      out[at + axis] = isUsable(value) ? value : refuseNumber(name, axis, value);
    }
  } else if (typeof length === "number") {
    refuse(name, size === 3 ? "[x, y, z] or { x, y, z }" : "[x, y, z, w] or { x, y, z, w }", given);
  } else {
    const { x, y, z, w } = given as Exclude<RigRotation, Numbers>;
    out[at] = isUsable(x) ? x : refuseNumber(name, 0, x);
    out[at + 1] = isUsable(y) ? y : refuseNumber(name, 1, y);
    out[at + 2] = isUsable(z) ? z : refuseNumber(name, 2, z);
    out[at + 3] = size === 3 ? 0 : isUsable(w) ? w : refuseNumber(name, 3, w);
  }
  return given;
}

export function readRotation(given: RigRotation, out = DISCARDED, at = 0): RigRotation {
  readVector(given, "the rotation", out, at, 4);
  if (out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2 < 1e-18) {
    refuse("the rotation's length", "above 0, as in [0, 0, 0, 1] for no turn", 0);
  }
  return given;
}

export function readScale(given: RigVector | number, out = DISCARDED, at = 0): RigVector | number {
  if (typeof given === "number") {
    out.fill(
      isUsable(given) ? given : refuse("the scale", "a finite number within ±1e12", given),
      at,
      at + 3,
    );
    return given;
  }
  return readVector(given, "the scale", out, at);
}

export function checkTarget(target: RigTarget, name: string): RigTarget {
  return isPlayer(target) ? target : readVector(target as RigVector, name);
}

/** Reads a player's origin too. `reader` is the constraint that asks. */
export function readTarget(
  target: RigTarget,
  name: string,
  out: Float64Array<ArrayBuffer>,
  at: number,
  reader: object,
): void {
  if (isPlayer(target)) {
    const matrix = target.placement(reader);
    out[at] = matrix[12];
    out[at + 1] = matrix[13];
    out[at + 2] = matrix[14];
  } else {
    readVector(target as RigVector, name, out, at);
  }
}

/** Whether a target is a player on a socket, whose place depends on a pose. */
export function isHeld(target: RigTarget | undefined): boolean {
  return isPlayer(target) && target.parent !== undefined;
}

export function writeVector(floats: Float32Array, at: number, vector: readonly number[]): void {
  floats[at] = vector[0];
  floats[at + 1] = vector[1];
  floats[at + 2] = vector[2];
  floats[at + 3] = 0;
}

/** Writes a point that was read, as seen from the origin of a character's matrix. */
export function writePoint(
  floats: Float32Array,
  at: number,
  inputs: Float64Array,
  from: number,
  matrix: Numbers,
): void {
  floats[at] = inputs[from] - matrix[12];
  floats[at + 1] = inputs[from + 1] - matrix[13];
  floats[at + 2] = inputs[from + 2] - matrix[14];
  floats[at + 3] = 0;
}

function isPlayer(target: unknown): target is Placed {
  return typeof (target as Placed | undefined)?.placement === "function";
}

function refuseNumber(name: string, axis: number, value: unknown): never {
  return refuse(`${name}'s ${"xyzw"[axis]}`, "a finite number within ±1e12", value);
}
