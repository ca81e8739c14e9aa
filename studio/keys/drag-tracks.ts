import { batch } from "@preact/signals";
import { drag } from "../ui/drag.js";
import type { KeySelection } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";

/** What a drag has made of the selected tracks so far. They are asked for only when the hint changes. */
export interface Dragged {
  readonly hint: string;
  tracks(): KeySelection;
}

/** Compiling more tracks than this at each move would hold the pointer up. */
const MOST_LIVE_TRACKS = 8;
/** Milliseconds. */
const REST = 150;

/**
 * Makes a drag of the selected keys one step that can be undone. `move` is given the milliseconds that the pointer has
 * covered. With many tracks the dope sheet follows at once, and the data whenever the pointer rests.
 */
export function dragTracks(
  keys: KeySheet,
  press: PointerEvent,
  label: string,
  move: (shift: number, event: PointerEvent) => Dragged,
): void {
  const { axis, sheet, preview } = keys;
  const isLive = keys.isCurves.peek() || keys.selection.peek().length <= MOST_LIVE_TRACKS;
  const [gesture, start] = [keys.editor.begin(label), axis.timeAt(press.clientX)];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failure: unknown;
  const store = (tracks: KeySelection | undefined): void =>
    batch(() => {
      clearTimeout(timer);
      preview.value = undefined;
      try {
        if (tracks !== undefined) {
          gesture.update(keys.editsOf(tracks));
          failure = undefined;
        }
      } catch (error) {
        failure = error;
      }
    });
  drag(press, {
    move: (_across, _down, event) =>
      batch(() => {
        axis.scrollToward(event, false);
        const { hint, tracks } = move(axis.timeAt(event.clientX) - start, event);
        const isNew = hint !== sheet.hint.peek()?.text;
        sheet.hint.value = { text: hint, x: event.clientX, y: event.clientY };
        if (isNew && isLive) {
          store(tracks());
        } else if (isNew) {
          preview.value = tracks();
          clearTimeout(timer);
          timer = setTimeout(() => store(preview.peek()), REST);
        }
      }),
    end: () => {
      store(preview.peek());
      gesture.finish();
      sheet.hint.value = undefined;
      if (failure !== undefined) {
        sheet.studio.notices.fail(failure);
      }
    },
    cancel: () => {
      store(undefined);
      gesture.cancel();
      sheet.hint.value = undefined;
    },
  });
}
