/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** What every event of a player has. */
interface Timed {
  /** The exact time at which it was due, on the clock that `update` is given. */
  readonly time: number;
  /** The name of the clip that was playing. */
  readonly clip: string;
}

/** What the events of a layer's steps have in common. */
interface Stepped extends Timed {
  /** The index of the layer. */
  readonly layer: number;
  /** The channel that stepped. */
  readonly channel: "playlist" | "cells";
  /** The index of the frame that the layer has reached, before any `override`. */
  readonly frame: number;
  /** Likewise, the number of the cell. */
  readonly cell: number;
}

/** What a listener receives, by the type of event that it listens to. For a `Player`, `Followed` is `Motion`. */
export interface PlayerEvents<Followed = unknown, Name extends string = string> {
  /** A clip's or a frame's named event. `layer` and `frame` are present for a frame's. */
  event: Timed & {
    readonly type: "event";
    readonly name: Name;
    readonly userData: Json;
    readonly layer?: number;
    readonly frame?: number;
  };
  /** A layer's play list or cells took a step. The start of a clip is not one. */
  frame: Stepped & { readonly type: "frame" };
  /** A layer's play list or cells began another pass, or a skeleton's timeline did, for which `layer` is -1. */
  loop: Omit<Stepped, "channel"> & {
    readonly type: "loop";
    readonly channel: Stepped["channel"] | "timeline";
  };
  /** A clip reached its length, or its start when running backwards. */
  end: Timed & { readonly type: "end" };
  /** The path that it follows ended, or its mover reached the target that it chases. */
  arrive: Timed & { readonly type: "arrive"; readonly motion: Followed };
  /** More than 10,000 events of the types that have listeners came due in one update, and `count` of them were left out. */
  skipped: Timed & { readonly type: "skipped"; readonly count: number };
}

/** What a rig player's listener receives. A rig has no frames, and follows nothing. */
export interface RigEvents extends Omit<PlayerEvents, "frame" | "loop" | "arrive"> {
  /** The clip began another pass. */
  loop: Timed & { readonly type: "loop" };
}

/** "event", "frame", "loop", "end", "arrive" or "skipped". */
export type EventType = keyof PlayerEvents;
export type PlayerEvent = PlayerEvents[EventType] | RigEvents["loop"];

export const EVENT_TYPES: readonly EventType[] = ["event", "frame", "loop", "end", "skipped", "arrive"];

/** A bit for each type, in the order of `EVENT_TYPES`. */
export const EVENT_BITS: Readonly<Record<EventType, number>> = {
  event: 1,
  frame: 2,
  loop: 4,
  end: 8,
  skipped: 16,
  arrive: 32,
};
