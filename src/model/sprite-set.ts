import { knownOptions, positive, refuse, whole } from "../base/arguments.js";
import { CelworkError, plural } from "../base/errors.js";
import type { Rect } from "../base/geometry.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { Bitmap } from "../image/bitmap.js";
import { AnimationData } from "./animation-data.js";
import type { Clip } from "./edit/clip.js";
import { parseAnimation, resolveAnimation } from "./resolve-animation.js";
import { Scope } from "./scope.js";
import { checkGridOptions, cutGrid, GRID_OPTIONS, type GridOptions } from "./sheet-grid.js";
import { type ImageSpec, PLAIN_VERSION } from "./spec.js";

/** A clip that steps through some sprites of a `SpriteSet`. */
export interface PlaylistOptions {
  /** The sprites to show, by their numbers. Default: all in turn. */
  readonly sequence?: readonly number[];
  /** Milliseconds for each step. Default 100. */
  readonly frameDuration?: number;
  /** Without it, the clip plays once and keeps its last sprite. Default true. */
  readonly loop?: boolean;
}

/** Where the sprites are, by `cell`, `grid` or `rects`, and the play list of the clip "default". */
export interface SpriteSetOptions extends GridOptions, PlaylistOptions {
  /** For each sprite, `[x, y, width, height]` or an object with those. */
  readonly rects?: readonly (readonly [number, number, number, number] | Rect)[];
}

const IMAGE = "sheet";
const PLAYLIST_OPTIONS = ["sequence", "frameDuration", "loop"];

/**
 * Data made by cutting one image into sprites, which are numbered from 0, row by row.
 *
 * @example
 * const ninja = new SpriteSet(await load("ninja.png"), { cell: [16, 16], sequence: [0, 4, 8, 12] });
 * ninja.addPlaylist("strike", { sequence: [16, 17], frameDuration: 60, loop: false });
 */
export class SpriteSet extends AnimationData {
  /** The number of sprites that it was cut into. */
  readonly count: number;

  /** `sheet` is pixels, or loaded data with one image, whose colour key and filter carry over. */
  constructor(sheet: AnimationData | RgbaImage, options: SpriteSetOptions) {
    super();
    knownOptions(options, [...GRID_OPTIONS, ...PLAYLIST_OPTIONS, "rects"]);
    checkGridOptions(options);
    const { cell, grid, rects: listed, sequence, frameDuration, loop } = options;
    const hasGrid = cell !== undefined || grid !== undefined;
    const hasRects = Array.isArray(listed) && listed.length > 0;
    if (hasGrid ? listed !== undefined : !hasRects) {
      throw new CelworkError("invalid-argument", "a sprite set needs one of cell, grid and a list of rects");
    }
    const [image, bitmap] = imageOf(sheet);
    const rects = listed?.map(asList) ?? cutGrid(bitmap, options).rects;
    const sprites = Object.fromEntries(rects.map((rect, number) => [number, { image: IMAGE, rect }]));

    const scope = Scope.root();
    const spec = parseAnimation(
      { celwork: PLAIN_VERSION, images: { [IMAGE]: image }, sprites, clips: [] },
      scope,
    );
    this.document.adopt(resolveAnimation(spec, new Map([[IMAGE, bitmap]]), scope));
    this.count = rects.length;
    this.addPlaylist("default", { sequence, frameDuration, loop });
  }

  /** Where a sprite lies in the image, and so its size. */
  rectOf(sprite: number): Rect {
    const { width, height } = this.images.get(IMAGE);
    const [x, y, ...size] = this.sprites.get(this.nameOf(sprite)).rect ?? [0, 0, width, height];
    return { x, y, width: size[0], height: size[1] };
  }

  /** Adds a clip that steps through some of the sprites. */
  addPlaylist(name: string, options: PlaylistOptions = {}): Clip {
    knownOptions(options, PLAYLIST_OPTIONS);
    const { sequence = [...new Array(this.count).keys()], frameDuration: duration, loop = true } = options;
    const numbers = Array.isArray(sequence)
      ? sequence
      : refuse("sequence", "a list of sprite numbers", sequence);
    positive(duration ?? 1, "frameDuration");
    whole(numbers.length, "the length of the sequence", 1);
    const frames = numbers.map((sprite) => ({ sprite: this.nameOf(sprite), duration }));
    return this.clips.add({ name, layers: [{ frames, playlist: { repeat: loop ? undefined : 1 } }] });
  }

  private nameOf(sprite: number): string {
    return String(whole(sprite, "a sprite's number", 0, this.count - 1));
  }
}

function imageOf(sheet: AnimationData | RgbaImage): [string | ImageSpec, Bitmap] {
  if (!(sheet instanceof AnimationData)) {
    return [`${IMAGE}.png`, Bitmap.copyOf(sheet)];
  }
  const images = Object.values(sheet.document.spec.images ?? {});
  const [bitmap] = sheet.document.bitmaps.values();
  if (images.length !== 1) {
    throw new CelworkError(
      "invalid-argument",
      `a sprite set is cut from one image, but this data has ${plural(images.length, "image")}`,
    );
  }
  return [images[0], bitmap];
}

function asList(rect: readonly number[] | Rect): unknown {
  return typeof rect === "object" && rect !== null && "width" in rect
    ? [rect.x, rect.y, rect.width, rect.height]
    : rect;
}
