import { extendsSelection, type Part } from "../state/selection.js";
import { drag } from "../ui/drag.js";
import type { Sheet } from "./sheet.js";
import { stepsBetween, TIME_EPSILON } from "./steps.js";

/** Selects the frames in the box that the pointer draws. A click selects the clip. */
export function dragFrameMarquee(sheet: Sheet, start: PointerEvent): void {
  const { axis, editor, marquee } = sheet;
  const before = editor.selection.peek();
  const kept = extendsSelection(start) ? editor.parts.peek() : [];
  const [time, depth] = [axis.timeAt(start.clientX), axis.depthAt(start.clientY)];
  drag(start, {
    move(_across, _down, { clientX, clientY }) {
      const [from, to] = [time, axis.timeAt(clientX)].sort((one, other) => one - other);
      const [top, bottom] = [depth, axis.depthAt(clientY)].sort((one, other) => one - other);
      const crossed = sheet.lanes
        .peek()
        .filter((lane) => !lane.channel && lane.top < bottom && lane.top + lane.height > top);
      marquee.value = { ...axis.place(Math.max(from, 0), to), top, height: bottom - top };
      editor.pick([...kept, ...crossed.flatMap(({ layer }) => framesBetween(sheet, layer, from, to))]);
    },
    end(hasMoved) {
      marquee.value = undefined;
      if (!hasMoved) {
        editor.pick(kept);
      }
    },
    cancel() {
      marquee.value = undefined;
      editor.select(before);
    },
  });
}

function framesBetween(sheet: Sheet, layer: number, from: number, to: number): Part[] {
  const { delay, life, channels } = sheet.track(layer);
  const { playlist } = channels;
  const [start, end] = [Math.max(from - delay, 0), Math.min(to - delay, life)];
  if (playlist === undefined) {
    return start < end ? [{ layer, frame: 0 }] : [];
  }
  const steps = stepsBetween(
    playlist,
    start,
    Math.min(end, playlist.end, start + playlist.period),
    TIME_EPSILON,
  );
  return steps.map(({ item }) => ({ layer, frame: item }));
}
