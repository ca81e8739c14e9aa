export interface DragHandlers {
  /** `across` and `down` are CSS pixels from where the pointer went down. */
  move(across: number, down: number, event: PointerEvent): void;
  /** `hasMoved` is false for a click. */
  end?(hasMoved: boolean): void;
  /** For Escape, or a pointer that the browser takes over. Default: `end`. */
  cancel?(): void;
}

/** CSS pixels that a click may wander. */
const SLACK = 3;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/**
 * Follows a pointer from its "pointerdown" until it is released, wherever it goes. Meanwhile no key does anything
 * else, since a command could take away what is being dragged.
 */
export function drag(start: PointerEvent, handlers: DragHandlers): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const stop = (isCancelled: boolean): void => {
    listening.abort();
    if (isCancelled && handlers.cancel !== undefined) {
      handlers.cancel();
    } else {
      handlers.end?.(hasMoved);
    }
  };
  const onMove = (event: PointerEvent): void => {
    if (event.pointerId === start.pointerId && event.buttons === 0) {
      // A menu or another window has taken the release.
      stop(false);
      return;
    }
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    hasMoved ||= Math.hypot(across, down) > SLACK;
    if (hasMoved && event.pointerId === start.pointerId) {
      handlers.move(across, down, event);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!MODIFIERS.includes(event.key)) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (event.key === "Escape") {
      stop(true);
    }
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", () => stop(false), options);
  window.addEventListener("pointercancel", () => stop(true), options);
  window.addEventListener("keydown", onKey, options);
}
