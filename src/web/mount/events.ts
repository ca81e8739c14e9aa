import { oneOf, refuse } from "../../base/arguments.js";
import type { Damage } from "../../stage/damage.js";
import type { Player } from "../../stage/player.js";

/** What a pointer did on a mounted stage. */
export interface StagePointerEvent<Target extends Player | undefined = Player | undefined> {
  /** The topmost `pickable` player that draws the pixel under the pointer. For "leave", the one that did until now. */
  readonly player: Target;
  /** In the stage's pixels, with fractions. A drag may take them outside the stage. */
  readonly x: number;
  readonly y: number;
  /** The DOM's number for the pointer, which tells fingers apart. */
  readonly pointerId: number;
  /** The DOM's event. If a player moved and the pointer did not, this is the pointer's latest one. */
  readonly source: PointerEvent;
}

/** What a listener of a mounted stage receives, by the type of event that it listens to. */
export interface MountEvents {
  /** The stage is about to be updated to `time`, which is `delta` after the last. Both are milliseconds. */
  frame: { readonly time: number; readonly delta: number };
  /** The canvas is in sight, and now shows the update. `damage` is empty if nothing changed. */
  draw: { readonly damage: Damage };
  /** A pointer came onto a player, or a player moved under a pointer. */
  enter: StagePointerEvent<Player>;
  /** A pointer left a player, or that player moved away or went. */
  leave: StagePointerEvent<Player>;
  /** A button, a finger or a pen went down. Until "up", the pointer is followed outside the canvas too. */
  down: StagePointerEvent;
  /** It came up, or the browser took the pointer over; `source.type` is then "pointercancel". */
  up: StagePointerEvent;
  /** A pointer moved. */
  move: StagePointerEvent;
  /** The main button, a finger or a pen went down and up on the same player, with no drag between. */
  click: StagePointerEvent<Player>;
}

export type MountEventType = keyof MountEvents;

const TYPES: readonly MountEventType[] = ["frame", "draw", "enter", "leave", "down", "up", "move", "click"];

interface Subscription {
  readonly type: MountEventType;
  readonly listener: (event: never) => void;
}

export class Emitter {
  readonly subscriptions = new Set<Subscription>();

  constructor(private readonly onError: (error: unknown) => void) {}

  on(type: MountEventType, listener: (event: never) => void): () => void {
    oneOf(type, TYPES, "the event type");
    if (typeof listener !== "function") {
      refuse("a listener", "a function", listener);
    }
    const subscription = { type, listener };
    this.subscriptions.add(subscription);
    return () => {
      this.subscriptions.delete(subscription);
    };
  }

  has(...types: MountEventType[]): boolean {
    return [...this.subscriptions].some(({ type }) => types.includes(type));
  }

  /** A listener that is added meanwhile waits for the next event, and one that is removed is not called. */
  emit<Type extends MountEventType>(type: Type, event: MountEvents[Type]): void {
    for (const subscription of [...this.subscriptions]) {
      if (subscription.type === type && this.subscriptions.has(subscription)) {
        this.attempt(() => (subscription.listener as (event: MountEvents[Type]) => void)(event));
      }
    }
  }

  /** Reports a failure, and goes on. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      // Not as a method: `reportError` refuses any `this` but the global one.
      const { onError } = this;
      onError(error);
    }
  }
}
