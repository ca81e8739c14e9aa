import { CelworkError, grouped, invalidData } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { quote, suggest } from "../base/suggest.js";
import type { Bitmap } from "../image/bitmap.js";
import type { Image, Region } from "../image/region.js";
import { regionOf, resolveImage, sourceOf } from "./image-spec.js";
import { isObject } from "./schema/parts.js";
import type { Scope } from "./scope.js";
import type { AnimationSpec, FrameSpec } from "./spec.js";

/** A region, and the pixel of it that is placed at a frame's offset. */
export interface Sprite {
  readonly region: Region;
  readonly pivot: readonly [number, number];
}

/** The pictures that a skeleton can name. */
export interface SpriteLibrary {
  readonly images: ReadonlyMap<string, unknown>;
  readonly sprites: ReadonlyMap<string, Sprite | undefined>;
  spriteOf(frame: Pick<FrameSpec, "image" | "sprite">): Sprite | undefined;
}

/** The images and sprites that frames can name. One that has a fault is known, but undefined. */
export class ImageLibrary implements SpriteLibrary {
  readonly images = new Map<string, Image | undefined>();
  readonly sprites = new Map<string, Sprite | undefined>();
  private readonly isComplete: boolean;

  /**
   * `bitmaps` has the pixels of each image, by the image's name. What is unchanged since an `earlier` library is
   * taken over from it, so that the layers that show it can be kept.
   */
  constructor(
    private readonly spec: AnimationSpec,
    bitmaps: ReadonlyMap<string, Bitmap>,
    scope: Scope,
    earlier?: ImageLibrary,
  ) {
    this.isComplete = scope.at("images").hasShape && scope.at("sprites").hasShape;
    for (const [name, image] of entriesOf(spec.images, scope.at("images"))) {
      const place = scope.at("images", name);
      const bitmap = bitmaps.get(name);
      if (bitmap === undefined && place.isSound) {
        place.fault(`no pixels were given for ${quote(sourceOf(image))}`, "file-not-found");
      }
      const known = earlier?.spec.images?.[name] === image ? earlier?.images.get(name) : undefined;
      const isKept = known?.bitmap === bitmap;
      this.images.set(name, isKept ? known : bitmap && place.attempt(() => resolveImage(image, bitmap)));
    }
    const total = [...new Set(bitmaps.values())].reduce((sum, bitmap) => sum + bitmap.heldPixels, 0);
    scope.at("images").attempt(() => checkTotalPixels(total));

    for (const [name, sprite] of entriesOf(spec.sprites, scope.at("sprites"))) {
      const resolved = scope.at("sprites", name).attempt((): Sprite | undefined => {
        const image = this.find(this.images, "image", sprite.image);
        const known = earlier?.spec.sprites?.[name] === sprite ? earlier?.sprites.get(name) : undefined;
        const isKept = known?.region.image === image;
        return isKept ? known : image && { region: regionOf(image, sprite), pivot: sprite.pivot ?? [0, 0] };
      });
      this.sprites.set(name, resolved);
    }
  }

  /** What a frame shows; undefined if that has a fault of its own. Throws the frame's fault. */
  spriteOf({ image, rect, sprite }: FrameSpec): Sprite | undefined {
    if (sprite !== undefined && image === undefined && rect === undefined) {
      return this.find(this.sprites, "sprite", sprite);
    }
    if (image === undefined || sprite !== undefined) {
      throw invalidData('needs either "image", with an optional "rect", or "sprite"');
    }
    const found = this.find(this.images, "image", image);
    return found && { region: regionOf(found, { rect }), pivot: [0, 0] };
  }

  private find<Part>(
    parts: ReadonlyMap<string, Part | undefined>,
    kind: string,
    name: string,
  ): Part | undefined {
    if (!parts.has(name) && this.isComplete) {
      const mend = parts.size > 0 ? suggest(name, parts.keys()) : `list it under "${kind}s" first`;
      const reason = `"${kind}s" has no entry ${quote(name)}; ${mend}`;
      throw invalidData(reason, kind);
    }
    return parts.get(name);
  }
}

/** None if the schema refused the record at `place` as a whole. */
export function entriesOf<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  place: Scope,
): [string, Value][] {
  return isObject(record) && place.hasShape ? Object.entries(record) : [];
}

export function checkTotalPixels(total: number): void {
  if (total > LIMITS.totalPixels) {
    const limit = grouped(LIMITS.totalPixels);
    throw new CelworkError("limit-exceeded", `the images hold more than the limit of ${limit} pixels in all`);
  }
}
