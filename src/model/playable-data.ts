import { CelworkError } from "../base/errors.js";
import type { Json } from "../time/events.js";
import type { ReadyAnimation } from "./ready-animation.js";

/** The names in some data. For compiled art, each is the union of those that exist, so that a wrong one is a type error. */
export interface AnimationNames {
  /** Clips and their aliases. */
  readonly clip: string;
  /** The names that listeners to "event" hear. */
  readonly event: string;
  /** What `socket` and `attach` take. */
  readonly socket: string;
  /** What `box` and `onOverlap` take. */
  readonly box: string;
  /** Layers, and a skeleton's slots. */
  readonly layer: string;
  /** A skeleton's skins. */
  readonly skin: string;
}

/**
 * Where players find the latest version of some data.
 * @internal
 */
export interface Versions {
  readonly resolved: ReadyAnimation;
  /** What stays the same for a clip from version to version, if the data can be edited. */
  readonly handles?: WeakMap<object, object>;
  checkAlive(): void;
  dispose(): void;
}

/**
 * Counts the new versions of all data, so that a stage can tell at a glance that there have been none. `watchers` are
 * for what has no updates in which to look.
 * @internal
 */
export const edits = { count: 0, watchers: /* @__PURE__ */ new Set<() => void>() };

/** @internal */
export function noteEdit(): void {
  edits.count++;
  for (const watcher of edits.watchers) watcher();
}

const NO_ANIMATION: ReadyAnimation = {
  spec: { celwork: 1, clips: [] },
  library: {
    images: /* @__PURE__ */ new Map(),
    sprites: /* @__PURE__ */ new Map(),
    spriteOf: () => undefined,
  },
  clips: [],
  index: /* @__PURE__ */ new Map(),
};

/** @internal */
export function disposedError(): CelworkError {
  return new CelworkError("disposed", "this animation data was disposed; load it again");
}

/**
 * The versions of data that cannot be edited, only replaced whole. By default it has no clips.
 * @internal
 */
export class FixedVersions implements Versions {
  private latest: { readonly resolved: ReadyAnimation } | undefined;

  constructor(latest = { resolved: NO_ANIMATION }) {
    this.latest = latest;
  }

  get resolved(): ReadyAnimation {
    return this.latest?.resolved ?? NO_ANIMATION;
  }

  checkAlive(): void {
    if (this.latest === undefined) {
      throw disposedError();
    }
  }

  dispose(): void {
    this.latest = undefined;
    noteEdit();
  }
}

/**
 * What a `Player` shows: compiled art, as `load` from "celwork/runtime" gives it, or an `AnimationData`, which can also
 * be edited and saved. Any number of players share it.
 */
export class PlayableData<Names extends AnimationNames = AnimationNames> {
  /** It only carries the type. */
  declare protected readonly names?: Names;
  /** @internal */
  readonly document: Versions;
  /**
   * The stage keeps its tables here, so that all players share them.
   * @internal
   */
  compiled: object | undefined = undefined;

  /** @internal */
  constructor(document: Versions) {
    this.document = document;
  }

  /** @internal */
  get resolved(): ReadyAnimation {
    return this.document.resolved;
  }

  /** The kind of file that it came from. */
  get format(): string {
    return "compiled";
  }

  /** The width and height of the canvas that it was made for, if it has one. */
  get size(): readonly [number, number] | undefined {
    return this.resolved.spec.size;
  }

  /** The point of clip space that a player puts at its `x, y`. Default `[0, 0]`. */
  get anchor(): readonly [number, number] {
    return this.resolved.spec.anchor ?? [0, 0];
  }

  /** Add-ins' own values, by their names. */
  get extensions(): Readonly<Record<string, Json>> | undefined {
    return this.resolved.spec.extensions;
  }

  /** Lets go of its clips and pixels. Its players show nothing from their next update, and further use throws. */
  dispose(): void {
    this.document.dispose();
    this.compiled = undefined;
  }
}
