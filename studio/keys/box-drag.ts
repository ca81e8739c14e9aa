import { extendsSelection } from "../state/selection.js";
import { HEAD_WIDTH, TOP_HEIGHT } from "../timeline/lanes.js";
import { drag } from "../ui/drag.js";
import { joined, type KeySelection } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";

/** A box by its times, and by the heights that `heightOf` gives. */
export interface Box {
  readonly from: number;
  readonly to: number;
  readonly top: number;
  readonly bottom: number;
}

/** Selects the keys that `inside` finds in a box. A click selects none. */
export function dragBox(
  keys: KeySheet,
  press: PointerEvent,
  heightOf: (clientY: number) => number,
  inside: (box: Box) => KeySelection,
): void {
  const { axis, marquee } = keys;
  const before = keys.selection.peek();
  const kept = extendsSelection(press) ? before : [];
  const [time, height] = [axis.timeAt(press.clientX), heightOf(press.clientY)];
  const view = (press.target as Element).closest(".sheet")?.getBoundingClientRect() ?? new DOMRect();
  keys.select(kept);
  drag(press, {
    move: (_across, _down, event) => {
      axis.scrollToward(event, !keys.isCurves.peek());
      const [now, here] = [axis.timeAt(event.clientX), heightOf(event.clientY)];
      const xs = [event.clientX, event.clientX + (time - now) * axis.scale.peek()];
      const ys = [event.clientY, event.clientY + height - here];
      const [left, top] = [
        Math.max(Math.min(...xs), view.left + HEAD_WIDTH),
        Math.max(Math.min(...ys), view.top + TOP_HEIGHT),
      ];
      const [right, bottom] = [Math.min(Math.max(...xs), view.right), Math.min(Math.max(...ys), view.bottom)];
      marquee.value = { left, top, width: right - left, height: bottom - top };
      const [from, to] = [Math.min(time, now), Math.max(time, now)];
      keys.select(
        joined(kept, inside({ from, to, top: Math.min(height, here), bottom: Math.max(height, here) })),
      );
    },
    end: (hasMoved) => {
      marquee.value = undefined;
      if (hasMoved) {
        keys.selectOwners();
      }
    },
    cancel: () => {
      marquee.value = undefined;
      keys.select(before);
    },
  });
}
