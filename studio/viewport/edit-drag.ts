import type { Edits } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import type { Point } from "./camera.js";
import type { ViewProps } from "./view-props.js";

export type Modifiers = Pick<MouseEvent, "shiftKey" | "altKey">;

/** The edits for the pointer at a point of clip space, and what to show beside it. */
export type Follow = (at: Point, keys: Modifiers) => { readonly edits: Edits; readonly readout?: string };

export interface PointerEdit {
  move(event: MouseEvent): void;
  end(): void;
  cancel(): void;
}

/** One undo step that follows the pointer. Shift and Alt take effect as soon as they are pressed. */
export function beginEdit(view: ViewProps, label: string, follow: Follow): PointerEdit {
  const { editor, camera, handling } = view;
  const gesture = editor.begin(label);
  const listening = new AbortController();
  let at: Point | undefined;
  const update = (keys: Modifiers): void => {
    try {
      if (at !== undefined) {
        const { edits, readout } = follow(at, keys);
        gesture.update(edits);
        handling.readout.value = readout;
      }
    } catch (error) {
      handling.fail(error);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Shift" || event.key === "Alt") {
      // Alt alone would open the browser's menu.
      event.preventDefault();
      update(event);
    }
  };
  window.addEventListener("keydown", onKey, listening);
  window.addEventListener("keyup", onKey, listening);
  const closing = (close: () => void) => (): void => {
    listening.abort();
    handling.endDrag();
    close();
  };
  return {
    move(event) {
      at = camera.toClip(camera.placeOf(event));
      update(event);
    },
    end: closing(gesture.finish),
    cancel: closing(gesture.cancel),
  };
}

/** Edits for as long as a press lasts, as one step. Escape cancels it. */
export function dragEdit(view: ViewProps, press: PointerEvent, label: string, follow: Follow): void {
  const { move, end, cancel } = beginEdit(view, label, follow);
  drag(press, { move: (_across, _down, event) => move(event), end, cancel });
}

/** Tells a click from a drag. `onDrag` may start a `drag` of its own from the same press. */
export function clickOrDrag(press: PointerEvent, onClick: () => void, onDrag: () => void): void {
  let isDrag = false;
  drag(press, {
    move(_across, _down, event) {
      if (!isDrag) {
        isDrag = true;
        onDrag();
        // A drag that starts only now would miss this move.
        window.dispatchEvent(new PointerEvent(event.type, event));
      }
    },
    end: (hasMoved) => hasMoved || onClick(),
    cancel() {},
  });
}
