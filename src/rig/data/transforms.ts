import { mat3, mat4, quat, vec3 } from "gl-matrix";
import { checkFields, checkNumbers, fault, isUsable, strict } from "./checks.js";
import type { Numbers, RigTransform } from "./spec.js";

export const TRANSFORM_FIELDS = ["translation", "rotation", "scale", "matrix"];

export const IDENTITY: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const NO_ROTATION: readonly number[] = [0, 0, 0, 1];

export interface Parts {
  readonly translation: number[];
  readonly rotation: number[];
  readonly scale: number[];
}

/** A matrix of doubles. */
export function identity(): number[] {
  return IDENTITY.slice();
}

export function product(outer: Numbers, inner: Numbers): number[] {
  const result = identity();
  mat4.multiply(result, Array.from(outer), Array.from(inner));
  return result;
}

/** The identity, for a matrix that flattens space, or nearly, and so has no inverse. */
export function inverseOf(matrix: Numbers): number[] {
  const result = identity();
  mat4.invert(result, Array.from(matrix));
  return result.every(isUsable) ? result : identity();
}

export function compose({ translation, rotation, scale }: Parts): number[] {
  const result = identity();
  mat4.fromRotationTranslationScale(result, rotation, translation, scale);
  return result;
}

/** A mirror becomes a negative scale in x. Shear is lost. */
export function decompose(matrix: Numbers): Parts {
  const columns = [0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const scale = columns.map((column) => vec3.length(column));
  scale[0] *= mat3.determinant(columns.flat()) < 0 ? -1 : 1;
  const axes = columns.map((column, axis) => column.map((value) => value / scale[axis]));
  // An axis of no length has no direction of its own. Where only one is left, any at right angles to it will do.
  if (scale.filter((size) => size !== 0).length === 1) {
    const kept = scale.findIndex((size) => size !== 0);
    const across = vec3.cross([], axes[kept], Math.abs(axes[kept][0]) < 0.5 ? [1, 0, 0] : [0, 1, 0]);
    axes[(kept + 1) % 3] = [...vec3.normalize(across, across)];
  }
  const whole = axes.map((direction, axis) =>
    direction.some(Number.isNaN)
      ? [...vec3.cross([], axes[(axis + 1) % 3], axes[(axis + 2) % 3])]
      : direction,
  );
  const rotation = [0, 0, 0, 1];
  quat.normalize(rotation, quat.fromMat3(rotation, whole.flat()));
  const translation = [matrix[12], matrix[13], matrix[14]];
  return { translation, rotation: rotation.every(Number.isFinite) ? rotation : [0, 0, 0, 1], scale };
}

export function checkMatrix(matrix: Numbers, place: string, report = strict): number[] {
  const numbers = Array.from(checkNumbers(matrix, place, 16, report, IDENTITY));
  if ([3, 7, 11, 15].some((at) => Math.abs(numbers[at] - IDENTITY[at]) > 1e-4)) {
    const problem =
      "must end each column with 0, 0, 0 and 1; matrices are column-major, with the translation at 12 to 14";
    report(place, problem, "it is read as if it did");
  }
  [numbers[3], numbers[7], numbers[11], numbers[15]] = [0, 0, 0, 1];
  return numbers;
}

export const ZERO_ROTATION = "is a rotation of length 0; no turn is [0, 0, 0, 1]";

export function unitRotation(given: Numbers, place: string, report = strict): number[] {
  const rotation = checkNumbers(given, place, 4, report, NO_ROTATION);
  const length = Math.hypot(rotation[0], rotation[1], rotation[2], rotation[3]);
  if (length > 1e-9) {
    return Array.from(rotation, (value) => value / length);
  }
  report(place, ZERO_ROTATION, "it is read as that");
  return [...NO_ROTATION];
}

export function partsOf(transform: RigTransform, place: string, report = strict): Parts {
  const { translation, rotation, scale, matrix } = transform;
  if (matrix !== undefined) {
    if ((translation ?? rotation ?? scale) !== undefined) {
      fault(place, "takes either a matrix, or translation, rotation and scale");
    }
    return decompose(checkMatrix(matrix, `${place}.matrix`, report));
  }
  const sizes = typeof scale === "number" ? [scale, scale, scale] : (scale ?? [1, 1, 1]);
  return {
    translation: Array.from(checkNumbers(translation ?? [0, 0, 0], `${place}.translation`, 3, report)),
    rotation: unitRotation(rotation ?? NO_ROTATION, `${place}.rotation`, report),
    scale: Array.from(checkNumbers(sizes, `${place}.scale`, 3, report, [1])),
  };
}

/** Takes a matrix itself, too. */
export function matrixOf(transform: RigTransform | Numbers, place: string): number[] {
  if (typeof transform !== "object" || transform === null || "length" in transform) {
    return checkMatrix(transform, place);
  }
  checkFields(transform, TRANSFORM_FIELDS, place);
  const parts = partsOf(transform, place);
  return transform.matrix === undefined ? compose(parts) : checkMatrix(transform.matrix, place);
}
