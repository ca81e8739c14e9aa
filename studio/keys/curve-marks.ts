// What can be taken hold of in the curve editor, in the graph's pixels.
import type { Curve, CurveGraph } from "./graph.js";
import { type CurvePoint, curvePointOf, handleOf, isLinked, SIDES, type Side } from "./handles.js";
import { indexAt, takesEasing } from "./key.js";

export interface CurveMark {
  readonly curve: Curve;
  readonly index: number;
  readonly x: number;
  readonly y: number;
}

export interface HandleMark extends CurveMark {
  readonly side: Side;
  readonly key: CurveMark;
  readonly isLinked: boolean;
}

/** CSS pixels. A shorter handle is drawn this long, so that its key does not hide it. */
const LEAST_HANDLE = 13;
/** With more keys selected, handles would hide the curves. */
const MOST_HANDLED_KEYS = 200;

/** The keys that are in view. */
export function keyMarks(graph: CurveGraph): CurveMark[] {
  const { axis } = graph.keys;
  return graph.curves.value.flatMap((curve) => {
    const heightOf = graph.heightOf(curve.unit);
    const first = Math.max(indexAt(curve.keys, axis.from.value - 1), 0);
    return curve.keys.slice(first, indexAt(curve.keys, axis.to.value) + 2).map((key, place) => ({
      curve,
      index: first + place,
      x: axis.x(key.at),
      y: heightOf(curvePointOf(key, curve.axis).value),
    }));
  });
}

/** Both handles of each selected key among `marks`, and the handle that faces it from the next key. */
export function handleMarks(graph: CurveGraph, marks: readonly CurveMark[]): HandleMark[] {
  const { axis, selectedIndices } = graph.keys;
  const isSelected = ({ id }: Curve, index: number): boolean =>
    selectedIndices.value.get(id)?.has(index) ?? false;
  const eased = marks.filter(({ curve }) => takesEasing(curve.track));
  if (eased.filter(({ curve, index }) => isSelected(curve, index)).length > MOST_HANDLED_KEYS) {
    return [];
  }
  return eased.flatMap((key) => {
    const { curve, index } = key;
    const sides = SIDES.filter(
      (side) => isSelected(curve, index) || (side < 0 && isSelected(curve, index - 1)),
    );
    return sides.flatMap((side) => {
      const own = handleOf(curve.keys, index, side, curve.axis);
      const facing = handleOf(curve.keys, index + side, -side as Side, curve.axis);
      if (own === undefined || facing === undefined) {
        return [];
      }
      const offsetOf = ({ at, value }: CurvePoint): number[] => [
        axis.x(at) - key.x,
        graph.heightOf(curve.unit)(value) - key.y,
      ];
      const length = Math.hypot(...offsetOf(own));
      // With no length, the curve leaves the key toward the other handle.
      const [across, down] = offsetOf(length > 1e-6 ? own : facing);
      const stretch = Math.max(length, LEAST_HANDLE) / (Math.hypot(across, down) || 1);
      const [x, y] = [key.x + across * stretch, key.y + down * stretch];
      return [{ curve, index, side, key, x, y, isLinked: isLinked(curve.keys, index, curve.axis) }];
    });
  });
}
