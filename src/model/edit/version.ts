import type { Bitmap } from "../../image/bitmap.js";
import { withLeastVersion } from "../format-version.js";
import type { ResolvedAnimation } from "../resolve-animation.js";
import type { AddedEasings } from "../resolve-channels.js";
import { ANIMATION_ENTRIES } from "../schema/animation.js";
import { deepFreeze, inOrder } from "../schema/tidy.js";
import type { AnimationSpec, ImageSpec, SpriteSpec } from "../spec.js";
import { NameTable } from "./name-table.js";

export interface Contents {
  /** The fields of the file but for `images` and `sprites`. */
  readonly fields: Omit<AnimationSpec, "images" | "sprites">;
  readonly images: NameTable<string | ImageSpec>;
  readonly sprites: NameTable<SpriteSpec>;
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: NameTable<Bitmap>;
  readonly easings: AddedEasings | undefined;
}

/** The contents of some data at one moment. What takes a pass over all of them waits until it is asked for. */
export class Version {
  /** Set by the document. */
  resolved: ResolvedAnimation | undefined = undefined;
  private knownSpec: AnimationSpec | undefined = undefined;

  constructor(readonly contents: Contents) {}

  static of(resolved: ResolvedAnimation): Version {
    const { spec, bitmaps, easings } = resolved;
    const { images, sprites, ...fields } = spec;
    const version = new Version({
      fields,
      images: NameTable.of(images),
      sprites: NameTable.of(sprites),
      bitmaps: new NameTable(bitmaps),
      easings,
    });
    version.resolved = resolved;
    version.knownSpec = spec;
    return version;
  }

  get spec(): AnimationSpec {
    const { fields, images, sprites } = this.contents;
    this.knownSpec ??= deepFreeze(
      withLeastVersion(
        inOrder({ ...fields, images: images.record, sprites: sprites.record }, ANIMATION_ENTRIES),
      ),
    );
    return this.knownSpec;
  }
}
