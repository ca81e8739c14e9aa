// Writes and reads the meshes, masks and dark colours of a draw list's items. An item's picture word is written first.
import { type PackedColor, RGB_MASK } from "../base/color.js";
import type { DrawList } from "./draw-list.js";
import type { Affine, Polygon } from "./polygon.js";
import { DARK, MASK, rowFor, type ShapeTable, shapesOf, VERTICES } from "./shape-table.js";
import type { Mesh } from "./shapes.js";

/** Makes an item a mesh. The `x, y` pairs are copied from `source[from]` on, and the item's matrix maps them to the stage. */
export function setMesh(list: DrawList, index: number, mesh: Mesh, source: Float32Array, from: number): void {
  const row = rowFor(list, index);
  const shapes = shapesOf(list);
  const vertices = shapes.addVertices(mesh, source, from);
  shapes.floats[4 * row + VERTICES] = vertices;
}

/** Gives an item a dark colour. A texel `t` becomes `t * tint + (1 - t) * dark`. */
export function setDark(list: DrawList, index: number, color: PackedColor): void {
  const row = rowFor(list, index);
  shapesOf(list).words[4 * row + DARK] = color & RGB_MASK;
}

/**
 * Masks the items from `first` to the latest with a polygon of `x, y` pairs, which `matrix` maps to the stage.
 * It may be concave. An item with several masks shows where all of them overlap.
 */
export function maskItems(list: DrawList, first: number, matrix: Affine, polygon: ArrayLike<number>): void {
  const shapes = shapesOf(list);
  // Neighbours that shared a mask go on sharing one.
  for (let index = first, inner = -1, mask = 0; index < list.count; index++) {
    const at = 4 * rowFor(list, index) + MASK;
    if (shapes.floats[at] !== inner) {
      inner = shapes.floats[at];
      mask = shapes.addMask(inner, matrix, polygon);
    }
    shapes.floats[at] = mask;
  }
}

export function meshAt(list: DrawList, index: number): Mesh | undefined {
  const vertices = fieldAt(list, index, VERTICES);
  return vertices === 0 ? undefined : shapesOf(list).meshAt(vertices);
}

/** Where the `x, y` pairs of an item's mesh start in the `floats` of the list's shapes. */
export function verticesAt(list: DrawList, index: number): number {
  return 4 * fieldAt(list, index, VERTICES) + 4;
}

/** 0 for an item with no mask. Neighbours with the same masks have the same number. */
export function maskAt(list: DrawList, index: number): number {
  return fieldAt(list, index, MASK);
}

/** An item's masks, on the canvas. By the even-odd rule, each lets through the pixels whose centres it contains. */
export function polygonsAt(list: DrawList, index: number): Polygon[] {
  const mask = maskAt(list, index);
  return mask === 0 ? [] : shapesOf(list).polygonsAt(mask, list.view);
}

/** Red, green and blue; 0 for none. */
export function darkAt(list: DrawList, index: number): PackedColor {
  const row = list.shapeAt(index);
  return row === 0 ? 0 : (list.shapes as ShapeTable).words[4 * row + DARK];
}

function fieldAt(list: DrawList, index: number, field: number): number {
  const row = list.shapeAt(index);
  return row === 0 ? 0 : shapesOf(list).floats[4 * row + field] | 0;
}
