import { ContentMap } from "../base/content-map.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { Bitmap } from "./bitmap.js";
import { sourceOf } from "./region.js";
import { parseAnimation, type ResolvedAnimation, resolveAnimation } from "./resolve-animation.js";
import { entriesOf } from "./resolve-images.js";
import { type AnimationSpec, FORMAT_VERSION } from "./schema/animation.js";
import { Scope } from "./scope.js";

/**
 * Clips and their images: checked once, and shared by any number of players. It usually comes from `load`.
 *
 * @example
 * const dot = new AnimationData(
 *   { celwork: 1, images: { dot: "dot.png" }, clips: [{ name: "idle", layers: [{ frames: [{ image: "dot" }] }] }] },
 *   { "dot.png": imageData },
 * );
 */
export class AnimationData {
  /** @internal */
  resolved: ResolvedAnimation;
  /**
   * The stage keeps its tables here, so that all players share them.
   * @internal
   */
  compiled: object | undefined;
  private sourceFormat = "celwork";

  /** `spec` is what a `.cel.json` file holds, and `images` has the pixels for each `src` in it. Both are copied. */
  constructor(
    spec: AnimationSpec = { celwork: FORMAT_VERSION, clips: [] },
    images: Readonly<Record<string, RgbaImage>> = {},
  ) {
    const scope = Scope.root();
    const parsed = parseAnimation(spec, scope);
    const distinct = new ContentMap<Bitmap>();
    const bitmaps = new Map<string, Bitmap>();
    for (const [name, image] of entriesOf(parsed.images, scope.at("images"))) {
      scope.at("images", name).attempt(() => {
        if (Object.hasOwn(images, sourceOf(image))) {
          const copy = Bitmap.copyOf(images[sourceOf(image)]);
          bitmaps.set(
            name,
            distinct.obtain(copy.data, () => copy, String(copy.width)),
          );
        }
      });
    }
    this.resolved = resolveAnimation(parsed, bitmaps, scope);
  }

  /** @internal */
  static from(resolved: ResolvedAnimation, format: string): AnimationData {
    const data = new AnimationData();
    data.resolved = resolved;
    data.sourceFormat = format;
    return data;
  }

  /** The kind of file that it came from: "celwork", "aseprite-json", "png" and so on. */
  get format(): string {
    return this.sourceFormat;
  }

  /** What was odd about the file, but did not stop it from loading. */
  get warnings(): readonly string[] {
    return this.resolved.warnings;
  }

  /** The width and height of the canvas that it was made for, if it has one. */
  get size(): readonly [number, number] | undefined {
    return this.resolved.spec.size;
  }

  /** The point of clip space that a player puts at its `x, y`. */
  get anchor(): readonly [number, number] {
    return this.resolved.spec.anchor ?? [0, 0];
  }

  /** Milliseconds to which time is rounded down; 0 for none. */
  get tick(): number {
    return this.resolved.spec.tick ?? 0;
  }
}
