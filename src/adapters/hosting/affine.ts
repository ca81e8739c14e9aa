import type { Matrix } from "../../base/matrix.js";

/** The fields that the matrices of PixiJS and Phaser have in common. */
export interface Affine {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;
}

export const UNMOVED: Affine = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };

/** Maps by `inner`, and then by `outer`. */
export function product(outer: Affine, inner: Affine): Affine {
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    tx: outer.a * inner.tx + outer.c * inner.ty + outer.tx,
    ty: outer.b * inner.tx + outer.d * inner.ty + outer.ty,
  };
}

export function copyAffine({ a, b, c, d, tx, ty }: Affine, matrix: Matrix): Matrix {
  return Object.assign(matrix, { a, b, c, d, e: tx, f: ty });
}
