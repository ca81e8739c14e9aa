import type { Player } from "../../stage/player.js";
import type { Stage } from "../../stage/stage.js";
import type { Emitter, StagePointerEvent } from "./events.js";
import type { Viewport } from "./viewport.js";

/** A mouse, a finger or a pen that is on the canvas, or dragging from it. */
interface Pointer {
  place: Omit<StagePointerEvent, "player">;
  over?: Player;
  /** Where its main button went down. */
  pressed?: Player;
}

const DOM_TYPES = [
  "pointerenter",
  "pointermove",
  "pointerdown",
  "pointerup",
  "pointercancel",
  "pointerleave",
] as const;

/** Turns the DOM's pointer events into the stage's. */
export class Pointers {
  private readonly known = new Map<number, Pointer>();

  constructor(
    private readonly viewport: Viewport,
    private readonly stage: Stage,
    private readonly events: Emitter,
    signal: AbortSignal,
  ) {
    for (const type of DOM_TYPES) {
      viewport.canvas.addEventListener(type, (source) => this.handle(source), { signal });
    }
  }

  /** Looks under each pointer again, after the picture has changed. */
  refresh(): void {
    if (this.known.size > 0 && this.events.has("enter", "leave")) {
      for (const pointer of this.known.values()) {
        this.hover(pointer, this.pick(pointer));
      }
    }
  }

  private handle(source: PointerEvent): void {
    const { known, events, viewport } = this;
    const { type, pointerId } = source;
    const located = { ...viewport.locate(source), pointerId, source };
    const pointer: Pointer = known.get(pointerId) ?? { place: located };
    // These two have no place of their own when the browser takes a touch over.
    const isGone = type === "pointerleave" || type === "pointercancel";
    pointer.place = isGone && source.pointerType === "touch" ? { ...pointer.place, source } : located;
    known.set(pointerId, pointer);
    const player = isGone ? undefined : this.pick(pointer);
    const event = { ...pointer.place, player };
    this.hover(pointer, player);

    if (type === "pointermove") {
      events.emit("move", event);
    } else if (type === "pointerdown") {
      pointer.pressed = source.button === 0 ? player : undefined;
      // An event that a script made has no pointer to capture, and a locked pointer cannot be captured.
      if (source.isTrusted && viewport.canvas.isConnected && !document.pointerLockElement) {
        viewport.canvas.setPointerCapture(pointerId);
      }
      events.emit("down", event);
    } else if (type === "pointerleave") {
      known.delete(pointerId);
    } else if (type !== "pointerenter") {
      const isClick = player !== undefined && player === pointer.pressed;
      pointer.pressed = undefined;
      events.emit("up", event);
      if (isClick) {
        events.emit("click", { ...event, player });
      }
    }
  }

  /** A canvas that has no size has no points. */
  private pick({ place: { x, y } }: Pointer): Player | undefined {
    return Number.isFinite(x + y) ? this.stage.pick(x, y) : undefined;
  }

  private hover(pointer: Pointer, player: Player | undefined): void {
    const { over, place } = pointer;
    pointer.over = player;
    if (over !== undefined && over !== player) {
      this.events.emit("leave", { ...place, player: over });
    }
    if (player !== undefined && over !== player) {
      this.events.emit("enter", { ...place, player });
    }
  }
}
