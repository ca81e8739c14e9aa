import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import type { Bitmap } from "../../image/bitmap.js";
import { disposedError, noteEdit, type Versions } from "../playable-data.js";
import { type ResolvedAnimation, resolveAnimation } from "../resolve-animation.js";
import { type AddedEasings, easingsFoundIn } from "../resolve-channels.js";
import { Scope } from "../scope.js";
import { type AnimationSpec, PLAIN_VERSION } from "../spec.js";
import { BitmapPool } from "./bitmap-pool.js";
import { Excerpts } from "./excerpts.js";
import { ListChanges } from "./list-changes.js";
import { type Contents, Version } from "./version.js";

/**
 * The changing contents of an `AnimationData`. An edit makes a new version that shares all that it leaves alone,
 * and takes effect only once that version has passed. So a bad edit changes nothing.
 */
export class Document implements Versions {
  /** The latest version that passed. Players see only this. */
  version: Version;
  /** The handle that stands for a clip, by each version of its spec. */
  readonly handles = new WeakMap<object, object>();
  readonly lists = new ListChanges();
  /** Ahead of `version` during a batch. */
  private pending: Version;
  /** The names of the images and sprites that the batch has changed. */
  private readonly changedNames = new Set<string>();
  /** The next version to be resolved takes over what it can from this. */
  private lastResolved: ResolvedAnimation;
  // These two follow the edits. They are dropped when the pictures or the skeleton jump, and made again when they are needed.
  private excerpts: Excerpts | undefined;
  private pool: BitmapPool | undefined;
  private isBatching = false;
  private isDisposed = false;

  constructor(resolved: ResolvedAnimation) {
    this.version = this.pending = Version.of(resolved);
    this.lastResolved = resolved;
  }

  /** Replaces the contents with some that have passed every check already. */
  adopt(resolved: ResolvedAnimation): void {
    this.restore(Version.of(resolved));
  }

  restore(version: Version): void {
    this.checkAlive();
    if (this.isBatching) {
      throw new CelworkError("invalid-argument", "a batch cannot restore a checkpoint; do that before it");
    }
    this.jumpTo(version);
  }

  /** The latest version that passed, with its timing worked out: once for any number of edits. */
  get resolved(): ResolvedAnimation {
    const { version } = this;
    return version.resolved ?? this.resolve(version, foundEasingsOf(version.contents));
  }

  get contents(): Contents {
    this.checkAlive();
    return this.pending.contents;
  }

  get spec(): AnimationSpec {
    this.checkAlive();
    return this.pending.spec;
  }

  get bitmaps(): ReadonlyMap<string, Bitmap> {
    return this.contents.bitmaps.map;
  }

  /** The indexes of the clips that have this value in that field. Most often the index can tell that none has. */
  clipsWith(field: "name" | "next", value: string): number[] {
    const { excerpts } = this;
    const hasNone = excerpts?.contents === this.pending.contents && !excerpts.clips.has(`${field}:${value}`);
    const clips = hasNone ? [] : this.contents.fields.clips;
    return [...clips.keys()].filter((index) => clips[index][field] === value);
  }

  /** `name` is that of the image or the sprite that changes, if one does. */
  change(changes: Partial<Contents>, name?: string): void {
    this.batch(() => {
      this.pending = new Version({ ...this.contents, ...changes });
      if (name !== undefined) {
        this.changedNames.add(name);
      }
    });
  }

  /** Gives an image its pixels, or takes them away. Equal pixels are held once. */
  changeBitmap(name: string, bitmap: Bitmap | undefined): void {
    const { bitmaps } = this.contents;
    this.pool ??= new BitmapPool(bitmaps.map.values());
    const [old, shared] = [bitmaps.get(name), bitmap && this.pool.share(bitmap)];
    if (old !== undefined) {
      this.pool.countUsers(old, -1);
    }
    this.change({ bitmaps: bitmaps.with(name, shared) }, name);
  }

  batch<Result>(edits: () => Result): Result {
    this.checkAlive();
    if (typeof edits !== "function") {
      refuse("a batch", "a function that makes the edits", edits);
    }
    if (edits.constructor.name === "AsyncFunction") {
      throw cannotWait();
    }
    const { pending: before, isBatching: isNested } = this;
    this.isBatching = true;
    try {
      const result = edits();
      if (result instanceof Promise) {
        throw cannotWait();
      }
      if (!isNested && this.pending !== before) {
        this.commit();
      }
      return result;
    } catch (error) {
      this.pool = this.pending.contents.bitmaps === before.contents.bitmaps ? this.pool : undefined;
      this.pending = this.isDisposed ? this.pending : before;
      throw error;
    } finally {
      this.isBatching = isNested;
      if (!isNested) {
        this.changedNames.clear();
        this.lists.clear();
      }
    }
  }

  dispose(): void {
    this.jumpTo(Version.of(resolveAnimation({ celwork: PLAIN_VERSION, clips: [] }, new Map(), Scope.root())));
    this.isDisposed = true;
  }

  checkAlive(): void {
    if (this.isDisposed) {
      throw disposedError();
    }
  }

  private jumpTo(version: Version): void {
    const [from, to] = [this.version.contents, version.contents];
    this.publish(version);
    this.lastResolved = version.resolved ?? this.lastResolved;
    // Otherwise the next edit's excerpt also takes in the clips that differ, which is all that a drag needs.
    if (
      from.bitmaps !== to.bitmaps ||
      from.sprites !== to.sprites ||
      from.easings !== to.easings ||
      !haveSameSkeleton(from, to)
    ) {
      this.excerpts = this.pool = undefined;
    }
  }

  private commit(): void {
    const { contents } = this;
    // Any clip may depend on the skeleton, so no excerpt can stand for a change to that.
    const excerpts = haveSameSkeleton(this.version.contents, contents)
      ? (this.excerpts ?? new Excerpts(this.version.contents, this.resolved, this.lists))
      : undefined;
    this.excerpts = undefined;
    if (excerpts?.passes(contents, [...this.changedNames])) {
      this.excerpts = excerpts;
    } else {
      this.resolve(this.pending, contents.easings);
    }
    this.publish(this.pending);
  }

  private publish(version: Version): void {
    this.version = this.pending = version;
    noteEdit();
  }

  /** Throws the faults that loading the version would. */
  private resolve(version: Version, easings: AddedEasings | undefined): ResolvedAnimation {
    const { spec, contents } = version;
    this.lastResolved = resolveAnimation(
      spec,
      contents.bitmaps.map,
      Scope.root(),
      this.lastResolved,
      easings,
    );
    version.resolved = this.lastResolved;
    return this.lastResolved;
  }
}

export function foundEasingsOf({ easings }: Contents): AddedEasings | undefined {
  return easings && (() => easingsFoundIn(easings));
}

function haveSameSkeleton({ fields: one }: Contents, { fields: other }: Contents): boolean {
  return one.skeleton === other.skeleton && one.nested === other.nested;
}

function cannotWait(): CelworkError {
  return new CelworkError("invalid-argument", "a batch cannot wait; do the asynchronous work before it");
}
