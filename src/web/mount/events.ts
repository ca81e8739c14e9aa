import { oneOf } from "../../base/arguments.js";
import { Subscriptions } from "../../base/subscriptions.js";
import type { Damage } from "../../draw/damage.js";
import type { Player } from "../../stage/player.js";

/** What a pointer did on a mounted stage. */
export interface StagePointerEvent<Target extends Player | undefined = Player | undefined> {
  /**
   * The topmost `pickable` player that draws the pixel under the pointer, if any. For "leave", the one that did until
   * now.
   */
  readonly player: Target;
  /**
   * In the pixels of the stage's screen, with fractions, whatever the canvas's borders, padding, transforms, zoom or
   * centred `object-fit`. A drag may take it outside the stage.
   */
  readonly x: number;
  /** Likewise, down. */
  readonly y: number;
  /** The x of the world point that the camera shows there. */
  readonly worldX: number;
  /** The y of that point. */
  readonly worldY: number;
  /** The DOM's number for the pointer, which tells fingers apart. */
  readonly pointerId: number;
  /** The DOM's event. If a player moved and the pointer did not, this is the pointer's latest one. */
  readonly source: PointerEvent;
}

/** What a listener of a mounted stage receives, by the type of event that it listens to. */
export interface MountEvents {
  /**
   * The stage is about to be updated to `time`, which is `delta` after the last. Both are milliseconds. This is the
   * place for game logic.
   */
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
  /**
   * The main button, a finger or a pen went down and up on the same player, and never strayed over 5 CSS pixels, or 12
   * for a finger or a pen.
   */
  click: StagePointerEvent<Player>;
}

export type MountEventType = keyof MountEvents;

const TYPES: readonly MountEventType[] = ["frame", "draw", "enter", "leave", "down", "up", "move", "click"];

export class Emitter {
  readonly subscriptions = new Subscriptions<MountEventType>();

  constructor(private readonly onError: (error: unknown) => void) {}

  on(type: MountEventType, listener: (event: never) => void): () => void {
    return this.subscriptions.add(oneOf(type, TYPES, "the event type"), listener);
  }

  has(...types: MountEventType[]): boolean {
    return types.some((type) => this.subscriptions.has(type));
  }

  emit<Type extends MountEventType>(type: Type, event: MountEvents[Type]): void {
    const failures: unknown[] = [];
    this.subscriptions.emit(type, event, failures);
    for (const error of failures) {
      this.report(error);
    }
  }

  /** Reports a failure, and goes on. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(error);
    }
  }

  private report(error: unknown): void {
    // Not as a method: `reportError` refuses any `this` but the global one.
    const { onError } = this;
    onError(error);
  }
}
