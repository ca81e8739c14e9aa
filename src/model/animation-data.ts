import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { Bitmap } from "../image/bitmap.js";
import { useAllFeatures } from "../runtime/all-features.js";
// biome-ignore lint/style/noRestrictedImports: only the type, so none of its code is loaded.
import type { Skeleton } from "../skeleton/edit/skeleton.js";
import type { Json } from "../time/events.js";
import { BitmapPool } from "./edit/bitmap-pool.js";
import { type Clip, clipList } from "./edit/clip.js";
import { Document, foundEasingsOf } from "./edit/document.js";
import { Machines } from "./edit/machines.js";
import { Images, Sprites } from "./edit/named-parts.js";
import type { Given } from "./edit/part.js";
import type { PartList } from "./edit/part-list.js";
import { fieldSlot, parseChanges, type Slot } from "./edit/slot.js";
import { Version } from "./edit/version.js";
import { sourceOf } from "./image-spec.js";
import { PlayableData } from "./playable-data.js";
import { parseAnimation, type ResolvedAnimation, resolveAnimation } from "./resolve-animation.js";
import { entriesOf } from "./resolve-images.js";
import { ANIMATION_ENTRIES, CLIP_ENTRIES } from "./schema/animation.js";
import { isObject } from "./schema/parts.js";
import { deepFreeze, inOrder } from "./schema/tidy.js";
import { Scope } from "./scope.js";
import type { SkeletonSpec } from "./skeleton-spec.js";
import { skeletonSupport } from "./skeleton-support.js";
import { type AnimationSpec, type ClipSpec, PLAIN_VERSION } from "./spec.js";
import { subsetOf } from "./subset.js";

/** The contents of some data at one moment, as `checkpoint` gives them for `restore`. It never changes. */
export interface Checkpoint {
  /** What a `.cel.json` file would hold, frozen. */
  readonly spec: Readonly<AnimationSpec>;
}

/** Two numbers: `[x, y]`, or `[width, height]`. */
type Pair = readonly [number, number];

/**
 * Clips and their images, shared by any number of players. It usually comes from `load`. It can be edited at any
 * time: a bad edit throws and changes nothing, and players take a good one up at their next update.
 *
 * @example
 * const data = new AnimationData();
 * data.images.set("dot", imageData);
 * const pulse = data.clips.add({ name: "pulse", layers: [{ frames: [{ image: "dot" }] }] });
 * pulse.layers.get(0).set("fade", { values: [1, 0, 1], duration: 800 });
 */
export class AnimationData extends PlayableData {
  /** The default one is named or aliased "default", or else is the first. */
  readonly clips: PartList<ClipSpec, Clip>;
  /** The images that frames and sprites name. */
  readonly images: Images;
  /** The named parts of images that frames can show. */
  readonly sprites: Sprites;
  /** The graphs that it stores for `StateMachine`. */
  readonly machines: Machines;
  /** @internal */
  declare readonly document: Document;
  private readonly root: Slot<AnimationSpec>;
  private skeletonView: Skeleton | undefined = undefined;
  private sourceFormat = "celwork";
  private fileWarnings: readonly string[] = [];

  /**
   * Empty data, or else what a `.cel.json` file holds, with the pixels for each `src` in it. Both are copied.
   * @example new AnimationData(spec, { "coin.png": imageData })
   */
  constructor(
    spec: Exclude<Given<AnimationSpec>, string> = { celwork: PLAIN_VERSION, clips: [] },
    images: Readonly<Record<string, RgbaImage>> = {},
  ) {
    const document = new Document(resolveGiven(spec, images));
    super(document);
    useAllFeatures();
    const root: Slot<AnimationSpec> = {
      document,
      path: () => [],
      read: () => document.contents.fields,
      write: (fields) => document.change({ fields }),
    };
    this.root = root;
    this.clips = clipList(fieldSlot(root, ANIMATION_ENTRIES, "clips"));
    this.images = new Images(document);
    this.sprites = new Sprites(document);
    this.machines = new Machines(document);
  }

  /** @internal */
  static from(resolved: ResolvedAnimation, format: string, fileWarnings: readonly string[]): AnimationData {
    const data = new AnimationData();
    data.document.adopt(resolved);
    data.sourceFormat = format;
    data.fileWarnings = fileWarnings;
    return data;
  }

  /** @internal */
  override get resolved(): ResolvedAnimation {
    return this.document.resolved;
  }

  /** The version of the file format that it is saved in: the oldest that can hold it. */
  get version(): number {
    return this.document.spec.celwork;
  }

  /** The kind of file that it came from: "celwork", "aseprite-json", "png" and so on. */
  override get format(): string {
    return this.sourceFormat;
  }

  /** What was odd about the file but did not stop it from loading, and what is odd about the data now. */
  get warnings(): readonly string[] {
    return [...this.fileWarnings, ...this.resolved.warnings];
  }

  /** The width and height of the canvas that it was made for, if it has one. */
  override get size(): Pair | undefined {
    return deepFreeze(this.document.contents.fields.size);
  }

  override set size(size: Pair | string | undefined) {
    this.update({ size });
  }

  /** The point of clip space that a player puts at its `x, y`. Default `[0, 0]`. */
  override get anchor(): Pair {
    return deepFreeze(this.document.contents.fields.anchor) ?? [0, 0];
  }

  override set anchor(anchor: Pair | string | undefined) {
    this.update({ anchor });
  }

  /** Milliseconds to which time is rounded down. Default 0, for none. */
  get tick(): number {
    return this.document.contents.fields.tick ?? 0;
  }

  set tick(tick: number | string | undefined) {
    this.update({ tick });
  }

  /** Add-ins' own values, by their names. Saving keeps them. */
  override get extensions(): Readonly<Record<string, Json>> | undefined {
    return deepFreeze(this.document.contents.fields.extensions);
  }

  override set extensions(extensions: Readonly<Record<string, Json>> | string | undefined) {
    this.update({ extensions });
  }

  /** Its bones, slots, skins and constraints, if it has a skeleton. */
  get skeleton(): Skeleton | undefined {
    const { skeleton } = this.root.read();
    this.skeletonView ??= skeleton && (skeletonSupport().viewSkeleton(this.root, this.clips) as Skeleton);
    return skeleton && this.skeletonView;
  }

  /** Gives it a skeleton, if it has none. First call `enableSkeletons` from "celwork/skeleton". */
  addSkeleton(skeleton: Given<SkeletonSpec>): Skeleton {
    if (this.skeleton !== undefined) {
      throw new CelworkError("invalid-argument", "the data has a skeleton already; edit or remove that one");
    }
    this.update({ skeleton: skeleton ?? null });
    return this.skeleton as Skeleton | undefined as Skeleton;
  }

  /** Removes the skeleton, those nested in it and all timelines. Throws while a layer has a bone as its parent. */
  removeSkeleton(): void {
    this.batch(() => {
      this.update({ skeleton: undefined, nested: undefined });
      this.clips.revise((clip) =>
        clip.timeline ? inOrder({ ...clip, timeline: undefined }, CLIP_ENTRIES) : clip,
      );
    });
  }

  /**
   * Makes several edits as one. The rules that span parts are checked only at the end,
   * and if anything throws, none of the edits is kept.
   */
  batch<Result>(edits: () => Result): Result {
    return this.document.batch(edits);
  }

  /**
   * The contents as they are now, for `restore`. It copies nothing, is the same object until the next edit, and shares
   * with the next checkpoint all that the edit leaves alone.
   * @example const before = data.checkpoint();
   */
  checkpoint(): Checkpoint {
    this.document.checkAlive();
    return this.document.version;
  }

  /** Goes back, or forward, to a checkpoint, as one edit. That is all that undo needs. */
  restore(checkpoint: Checkpoint): void {
    if (!(checkpoint instanceof Version)) {
      refuse("the checkpoint", "what `checkpoint` gave", checkpoint);
    }
    this.document.restore(checkpoint);
  }

  /**
   * New data with the clips whose names start with a prefix, under the rest of their names: "hero/walk" and "hero_idle"
   * become "walk" and "idle". It shares pixels and textures with this data, but no later edits.
   * @example new Player(atlas.subset("hero")).play("walk");
   */
  subset(prefix: string): AnimationData {
    const easings = foundEasingsOf(this.document.contents);
    return AnimationData.from(subsetOf(this.resolved, prefix, easings), this.format, []);
  }

  /** A copy of what a `.cel.json` file would hold, without the images' pixels. */
  toJSON(): AnimationSpec {
    return structuredClone(this.document.spec);
  }

  private update(changes: object): void {
    const spec = { ...this.document.contents.fields, ...parseChanges([], ANIMATION_ENTRIES, changes) };
    this.document.change({ fields: inOrder(spec, ANIMATION_ENTRIES) });
  }
}

function resolveGiven(given: unknown, images: Readonly<Record<string, RgbaImage>>): ResolvedAnimation {
  if (!isObject(images)) {
    refuse("the images", "an object with the pixels for each src", images);
  }
  const scope = Scope.root();
  const spec = parseAnimation(given, scope);
  const pool = new BitmapPool();
  const bitmaps = new Map<string, Bitmap>();
  for (const [name, image] of entriesOf(spec.images, scope.at("images"))) {
    scope.at("images", name).attempt(() => {
      if (Object.hasOwn(images, sourceOf(image))) {
        bitmaps.set(name, pool.share(Bitmap.copyOf(images[sourceOf(image)])));
      }
    });
  }
  return resolveAnimation(spec, bitmaps, scope);
}
