import { knownOptions, refuse, unknownName } from "../../base/arguments.js";
import { CelworkError, plural } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { Bitmap } from "../../image/bitmap.js";
import { inLongForm } from "../image-spec.js";
import { IMAGE_ENTRIES, imageSchema, spriteSchema } from "../schema/animation.js";
import { deepFreeze } from "../schema/tidy.js";
import type { ImageSpec, SpriteSpec } from "../spec.js";
import type { Document } from "./document.js";
import type { NameTable } from "./name-table.js";
import type { Given } from "./part.js";
import { parseAt, parseChanges } from "./slot.js";

/** Parts that frames refer to by name. */
export abstract class NamedParts<Spec> {
  /** @internal */
  protected readonly document: Document;
  private readonly noun: "image" | "sprite";
  private readonly most: number;

  /** @internal */
  constructor(document: Document, noun: "image" | "sprite", most: number) {
    this.document = document;
    this.noun = noun;
    this.most = most;
  }

  /** In the order of the file. */
  get names(): string[] {
    return Object.keys(this.table.record ?? {});
  }

  /** Whether there is one of that name. */
  has(name: string): boolean {
    return this.table.get(String(name)) !== undefined;
  }

  /** Throws while anything still refers to it. */
  remove(name: string): void {
    this.specOf(name);
    this.store(String(name), undefined);
  }

  /** @internal */
  protected specOf(name: string): Spec {
    const spec = this.table.get(String(name));
    if (spec === undefined) {
      throw unknownName(this.noun, name, this.names);
    }
    return spec;
  }

  /** @internal */
  protected put(name: string, spec: Spec): void {
    if (typeof name !== "string" || name === "") {
      refuse(`the name of the ${this.noun}`, "some text", name);
    }
    if (this.table.size >= this.most && !this.has(name)) {
      throw new CelworkError("limit-exceeded", `the data may have at most ${plural(this.most, this.noun)}`);
    }
    this.store(name, deepFreeze(spec));
  }

  private get table(): NameTable<Spec> {
    return this.document.contents[`${this.noun}s`] as NameTable<Spec>;
  }

  private store(name: string, spec: Spec | undefined): void {
    this.document.change({ [`${this.noun}s`]: this.table.with(name, spec) }, name);
  }
}

/** The named parts of an atlas. */
export class Sprites extends NamedParts<SpriteSpec> {
  /** @internal */
  constructor(document: Document) {
    super(document, "sprite", LIMITS.steps);
  }

  /** Its fields as a file holds them, frozen. */
  get(name: string): Readonly<SpriteSpec> {
    return this.specOf(name);
  }

  /** Adds or replaces a sprite. */
  set(name: string, sprite: Given<SpriteSpec>): void {
    this.put(name, parseAt(["sprites", String(name)], spriteSchema, sprite));
  }
}

type ImageView = Readonly<ImageSpec> & RgbaImage;

function viewOf(bitmap: Bitmap, settings: ImageSpec): ImageView {
  return Object.freeze({
    ...settings,
    width: bitmap.width,
    height: bitmap.height,
    get data() {
      return bitmap.data;
    },
  });
}

/** The images of some data. Equal pixels are held once. */
export class Images extends NamedParts<string | ImageSpec> {
  private readonly views = new WeakMap<Bitmap, Map<string, ImageView>>();

  /** @internal */
  constructor(document: Document) {
    super(document, "image", LIMITS.images);
  }

  /**
   * Its settings and its pixels, as the same object until either changes. `data` is shared, so do not write to it.
   * Reading it decodes a frame of an animated image.
   */
  get(name: string): Readonly<ImageSpec> & RgbaImage {
    const [bitmap, settings] = [this.bitmapOf(name), this.settingsOf(name)];
    const views = this.views.get(bitmap) ?? new Map<string, ImageView>();
    const key = JSON.stringify(settings);
    const view = views.get(key) ?? viewOf(bitmap, settings);
    this.views.set(bitmap, views.set(key, view));
    return view;
  }

  /**
   * Adds an image, or replaces its pixels and keeps the settings that are not given. The pixels are copied.
   * `src` is the file that it is saved as: by default its name, as a PNG.
   */
  set(name: string, image: RgbaImage, settings: Partial<ImageSpec> = {}): void {
    const copy = Bitmap.copyOf(image);
    this.document.batch(() => {
      this.write(name, this.has(name) ? this.settingsOf(name) : { src: `${name}.png` }, settings);
      this.document.changeBitmap(name, copy);
    });
  }

  /** Changes some of its settings. `undefined` resets one. */
  update(name: string, settings: Partial<ImageSpec> | string): void {
    this.write(name, this.settingsOf(name), parseChanges(["images", String(name)], IMAGE_ENTRIES, settings));
  }

  /** Throws while a frame, a sprite or an attachment still refers to it. */
  override remove(name: string): void {
    this.document.batch(() => {
      super.remove(name);
      this.document.changeBitmap(String(name), undefined);
    });
  }

  private write(name: string, current: ImageSpec, changes: Partial<ImageSpec>): void {
    knownOptions(changes, ["src", "colorKey", "filter"]);
    const settings = { ...current, ...changes, src: changes.src ?? current.src };
    const isPlain = settings.colorKey === undefined && settings.filter === undefined;
    this.put(name, parseAt(["images", String(name)], imageSchema, isPlain ? settings.src : settings));
  }

  private settingsOf(name: string): ImageSpec {
    return inLongForm(this.specOf(name));
  }

  private bitmapOf(name: string): Bitmap {
    this.specOf(name);
    return this.document.contents.bitmaps.get(String(name)) as Bitmap;
  }
}
