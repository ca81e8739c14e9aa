import type { PackedColor } from "../../base/color.js";
import type { Point, Rect } from "../../base/geometry.js";
import { COLOR_WORD, type DrawList } from "../../draw/draw-list.js";
import type { Picture } from "../../draw/picture.js";
import type { Mesh } from "../../draw/shapes.js";
import { type Affine, product } from "./affine.js";
import { type Cutout, cutoutOf } from "./cutout.js";
import type { Page } from "./texture-store.js";

/** The colour of a layer that is neither tinted nor faded, as a draw list holds it. */
export const WHITE: PackedColor = -1;

/** So many layers are kept for each picture: enough for both facings, with and without a flash. */
const KEPT_LAYERS = 4;

/** A layer or a run of triangles, and those above it. */
export interface Part<Frame> {
  readonly shown: PagedPicture<Frame>;
  readonly tint: PackedColor;
  readonly next: Part<Frame> | undefined;
}

/**
 * One picture of a sprite, with the matrix from its pixels to the sprite's space, and the layers above it. It never
 * changes, so sprites that look the same share it, and a host that draws thousands finds it in the processor's cache.
 */
export class Layer<Frame> implements Affine, Part<Frame> {
  readonly tint: PackedColor;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;

  /** From the item that starts at word `at` of a list. */
  constructor(
    readonly shown: PagedPicture<Frame>,
    { floats, words }: DrawList,
    at: number,
    readonly next: Layer<Frame> | undefined,
  ) {
    this.tint = words[at + COLOR_WORD];
    this.a = floats[at];
    this.b = floats[at + 1];
    this.c = floats[at + 2];
    this.d = floats[at + 3];
    this.tx = floats[at + 4];
    this.ty = floats[at + 5];
  }

  isPlacedAs({ floats, words }: DrawList, at: number): boolean {
    return (
      this.tx === floats[at + 4] &&
      this.ty === floats[at + 5] &&
      this.a === floats[at] &&
      this.b === floats[at + 1] &&
      this.c === floats[at + 2] &&
      this.d === floats[at + 3] &&
      this.tint === words[at + COLOR_WORD]
    );
  }
}

/** A picture on a page, and what the host draws it with. */
export class PagedPicture<Frame> {
  /** The latest that were made, the oldest being next to go. */
  private readonly layers: Layer<Frame>[] = [];
  private oldest = 0;
  private cutouts: WeakMap<Mesh | Picture, Cutout> | undefined = undefined;
  /** Most pictures are on one mesh or on none, which spares a look-up. */
  private latestMesh: Mesh | undefined = undefined;
  private latestCutout: Cutout | undefined = undefined;

  constructor(
    readonly picture: Picture,
    readonly page: Page<Frame>,
    readonly frame: Frame,
    private readonly origin: Point,
  ) {}

  /** Its triangles on a mesh, or without one as a whole. */
  cutoutFor(mesh: Mesh | undefined): Cutout {
    if (this.latestCutout === undefined || mesh !== this.latestMesh) {
      const { picture, page, origin } = this;
      this.cutouts ??= new WeakMap();
      this.latestMesh = mesh;
      this.latestCutout = this.cutouts.get(mesh ?? picture) ?? cutoutOf(picture, mesh, page, origin);
      this.cutouts.set(mesh ?? picture, this.latestCutout);
    }
    return this.latestCutout;
  }

  /** The layer for an item that shows this picture. */
  layerFor(list: DrawList, at: number, next: Layer<Frame> | undefined): Layer<Frame> {
    const { layers } = this;
    for (let index = 0; index < layers.length; index++) {
      if (layers[index].next === next && layers[index].isPlacedAs(list, at)) {
        return layers[index];
      }
    }
    const layer = new Layer(this, list, at, next);
    layers[this.oldest] = layer;
    this.oldest = (this.oldest + 1) % KEPT_LAYERS;
    return layer;
  }
}

/** The upright rectangle around some layers' pictures once they are mapped, not rounded to pixels. */
export function extentOf(first: Layer<unknown> | undefined, matrix?: Affine): Rect {
  if (first === undefined) {
    return { x: matrix?.tx ?? 0, y: matrix?.ty ?? 0, width: 0, height: 0 };
  }
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let layer: Layer<unknown> | undefined = first; layer !== undefined; layer = layer.next) {
    const { width, height } = layer.shown.picture;
    const { a, b, c, d, tx, ty } = matrix === undefined ? layer : product(matrix, layer);
    left = Math.min(left, tx + Math.min(a * width, 0) + Math.min(c * height, 0));
    top = Math.min(top, ty + Math.min(b * width, 0) + Math.min(d * height, 0));
    right = Math.max(right, tx + Math.max(a * width, 0) + Math.max(c * height, 0));
    bottom = Math.max(bottom, ty + Math.max(b * width, 0) + Math.max(d * height, 0));
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
