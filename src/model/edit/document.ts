import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import type { Bitmap } from "../bitmap.js";
import { type ResolvedAnimation, resolveAnimation } from "../resolve-animation.js";
import { deepFreeze } from "../schema/tidy.js";
import { Scope } from "../scope.js";
import { type AnimationSpec, FORMAT_VERSION } from "../spec.js";

/**
 * The changing contents of an `AnimationData`. An edit builds a new spec that shares all that it leaves alone,
 * and takes effect only once that spec has passed every check. So a bad edit changes nothing.
 */
export class Document {
  /** The latest version that passed. Players see only this. */
  resolved: ResolvedAnimation;
  /** The handle that stands for a clip, a layer or a frame, by each version of its spec. */
  readonly handles = new WeakMap<object, object>();
  /** Ahead of `resolved` during a batch. */
  private pending: Pick<ResolvedAnimation, "spec" | "bitmaps">;
  private isBatching = false;
  private isDisposed = false;

  constructor(resolved: ResolvedAnimation) {
    this.resolved = resolved;
    this.pending = resolved;
  }

  /** Replaces the contents with some that have passed every check already. */
  adopt(resolved: ResolvedAnimation): void {
    this.resolved = resolved;
    this.pending = resolved;
  }

  restore(resolved: ResolvedAnimation): void {
    this.checkAlive();
    if (this.isBatching) {
      throw new CelworkError("invalid-argument", "a batch cannot restore a checkpoint; do that before it");
    }
    this.adopt(resolved);
  }

  get spec(): AnimationSpec {
    this.checkAlive();
    return this.pending.spec;
  }

  get bitmaps(): ReadonlyMap<string, Bitmap> {
    return this.pending.bitmaps;
  }

  change(spec: AnimationSpec, bitmaps = this.bitmaps): void {
    this.batch(() => {
      this.pending = { spec: deepFreeze(spec), bitmaps };
    });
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
        this.resolved = resolveAnimation(this.spec, this.bitmaps, Scope.root(), this.resolved);
      }
      return result;
    } catch (error) {
      this.pending = this.isDisposed ? this.pending : before;
      throw error;
    } finally {
      this.isBatching = isNested;
    }
  }

  dispose(): void {
    this.adopt(resolveAnimation({ celwork: FORMAT_VERSION, clips: [] }, new Map(), Scope.root()));
    this.isDisposed = true;
  }

  checkAlive(): void {
    if (this.isDisposed) {
      throw new CelworkError("disposed", "this animation data was disposed; load it again");
    }
  }
}

function cannotWait(): CelworkError {
  return new CelworkError("invalid-argument", "a batch cannot wait; do the asynchronous work before it");
}
