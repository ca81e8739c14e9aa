import { quat } from "gl-matrix";

export type Vector = [number, number, number];

export function quaternionOf([x, y, z]: Readonly<Vector>): number[] {
  return Array.from(quat.fromEuler([0, 0, 0, 1], x, y, z));
}

/** A length that suits a grid or a step: the greatest 1, 2 or 5 times a power of ten that is no more than `most`. */
export function roundLength(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
}
