import { formatTime, roundStep } from "../timeline/format-time.js";
import type { CurveMark, HandleMark } from "./curve-marks.js";
import { dragTracks } from "./drag-tracks.js";
import { curveText, isBezier } from "./easing.js";
import type { CurveGraph } from "./graph.js";
import { curvePointOf, keptLinked, type Side, slopeOf, withHandle, withSlope } from "./handles.js";
import { numbersOf, takesEasing } from "./key.js";
import { shifted } from "./key-commands.js";
import { snapper } from "./key-drags.js";
import { changed } from "./key-edits.js";
import { type Picked, rangeOf } from "./key-selection.js";
import { formatValue, unitOf } from "./track-names.js";
import { fitted } from "./tracks.js";

/** CSS pixels that a drag along time may stray without changing values. */
const SLACK = 3;

/** Moves the selected keys in time and in value. Shift keeps to one of the two, and with Alt copies move. */
export function dragCurveKeys(graph: CurveGraph, press: PointerEvent, { curve, index }: CurveMark): void {
  const { keys } = graph;
  const selection = keys.selection.peek();
  const origin = curvePointOf(curve.keys[index], curve.axis);
  const [snap, least] = [snapper(keys, origin.at), origin.at - rangeOf(selection)[0]];
  const perPixel = graph.perPixel(curve.unit);
  dragTracks(keys, press, press.altKey ? "copy keys" : "move keys", (shift, event) => {
    const [across, up] = [event.clientX - press.clientX, press.clientY - event.clientY];
    const isAlong = Math.abs(across) > Math.abs(up);
    const time = event.shiftKey && !isAlong ? origin.at : Math.max(snap(origin.at + shift, event), least);
    const grid = roundStep(perPixel / 2, 1e-6);
    const isLevel = (event.shiftKey && isAlong) || Math.abs(up) < SLACK;
    const rise = isLevel ? 0 : Math.round((origin.value + up * perPixel) / grid) * grid - origin.value;
    const raised = (picked: Picked): Picked => {
      const { track } = picked;
      const amount = (rise * graph.perPixel(unitOf(track))) / perPixel;
      // Of a pair, only the number that is held moves.
      const moves = (axis: number, count: number): boolean =>
        count === 1 ||
        axis === curve.axis ||
        graph.curves.peek().some(({ id, isBoth }) => id === picked.id && isBoth);
      return changed(picked, ({ value }) => {
        const numbers = numbersOf(value).map(
          (each, axis, all) => each + (moves(axis, all.length) ? amount : 0),
        );
        return { value: fitted(track, typeof value === "number" ? numbers[0] : numbers) };
      });
    };
    const isCopy = event.altKey && time !== origin.at;
    return {
      hint: `${isCopy ? "Copy to " : ""}${formatTime(time)}, ${formatValue(curve.track, numbersOf(fitted(curve.track, origin.value + rise))[0])}`,
      tracks: () =>
        shifted(keys, selection, time - origin.at, isCopy).map((picked, place) => {
          const result = rise === 0 ? picked : raised(picked);
          const isChanged = result !== selection[place] && takesEasing(picked.track);
          return isChanged ? keptLinked(selection[place], result, 0) : result;
        }),
    };
  });
}

/** A linked handle turns the opposite one too, unless Alt breaks them. Shift keeps it level. */
export function dragHandle(
  graph: CurveGraph,
  press: PointerEvent,
  mark: HandleMark,
  heightOf: (clientY: number) => number,
): void {
  const { keys } = graph;
  const { curve, index, side } = mark;
  const selection = keys.selection.peek();
  const own = curvePointOf(curve.keys[index], curve.axis);
  dragTracks(keys, press, "shape curve", (_, event) => {
    const value = event.shiftKey ? own.value : graph.valueAt(curve.unit, heightOf(event.clientY));
    let shaped = withHandle(curve.keys, index, side, curve.axis, {
      at: keys.axis.timeAt(event.clientX),
      value,
    });
    const isLinked = mark.isLinked && !event.altKey;
    if (isLinked) {
      shaped = withSlope(shaped, index, -side as Side, curve.axis, slopeOf(shaped, index, side, curve.axis));
    }
    const { ease } = shaped[side > 0 ? index : index - 1];
    return {
      hint: `${isBezier(ease) ? curveText(ease) : ""}${mark.isLinked && !isLinked ? ", broken" : ""}`,
      tracks: () =>
        selection.map((picked) => (picked.id === curve.id ? { ...picked, keys: shaped } : picked)),
    };
  });
}
