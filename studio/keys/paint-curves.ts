import { roundStep } from "../timeline/format-time.js";
import { tidy } from "../ui/fields/numbers.js";
import { handleMarks, keyMarks } from "./curve-marks.js";
import type { Curve, CurveGraph } from "./graph.js";
import { glyphOf, paintKey, paintTimeGrid } from "./plot.js";
import { toneOf } from "./track-names.js";

/** CSS pixels between two lines of the grid at least, and between two samples of a curve at most. */
const [LINE_ROOM, SAMPLE_ROOM] = [26, 3];

/** The lines across the graph, in the unit of the first curve that has a selected key. */
export function valueLines(graph: CurveGraph): { text: string; y: number }[] {
  const curves = graph.curves.value;
  const unit = (curves.find(({ id }) => graph.keys.selectedIndices.value.has(id)) ?? curves.at(0))?.unit;
  if (unit === undefined) {
    return [];
  }
  const step = roundStep(LINE_ROOM * graph.perPixel(unit), 1e-6);
  const [first, last] = [graph.height.value, 0].map((y) => Math.floor(graph.valueAt(unit, y) / step));
  return Array.from({ length: last - first }, (_, line) => tidy((first + 1 + line) * step)).map((value) => ({
    text: `${value}${unit.replace("px", " px")}`,
    y: Math.round(graph.heightOf(unit)(value)),
  }));
}

export function paintCurves(context: CanvasRenderingContext2D, graph: CurveGraph): void {
  const { axis, selectedIndices } = graph.keys;
  paintTimeGrid(context, axis, 0, graph.height.value);
  for (const { text, y } of valueLines(graph)) {
    context.fillStyle = Number.parseFloat(text) === 0 ? "#ffffff26" : "#ffffff0b";
    context.fillRect(0, y, axis.length.value, 1);
  }
  for (const curve of graph.curves.value) {
    context.globalAlpha = selectedIndices.value.size === 0 || selectedIndices.value.has(curve.id) ? 1 : 0.5;
    context.strokeStyle = toneOf(curve.track, curve.axis);
    context.lineWidth = 1.5;
    trace(context, graph, curve);
  }
  Object.assign(context, { globalAlpha: 1, lineWidth: 1, strokeStyle: "#e6e8ee" });
  const marks = keyMarks(graph);
  for (const { x, y, key, isLinked } of handleMarks(graph, marks)) {
    context.stroke(new Path2D(`M${key.x} ${key.y}L${x} ${y}`));
    context.fillStyle = isLinked ? "#e6e8ee" : "#14161b";
    context.beginPath();
    context.arc(x, y, 3, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
  for (const { curve, index, x, y } of marks) {
    const selected = Number(selectedIndices.value.get(curve.id)?.has(index) ?? false);
    paintKey(context, x, y, glyphOf(curve.keys[index], true), toneOf(curve.track, curve.axis), selected);
  }
}

/** It is sampled at even steps, and on both sides of each key, where it may jump. */
function trace(context: CanvasRenderingContext2D, graph: CurveGraph, { keys, unit, valueAt }: Curve): void {
  const { axis, editor } = graph.keys;
  const [from, to] = [axis.from.value, Math.min(axis.to.value, editor.clock.span.value)];
  const step = SAMPLE_ROOM / axis.scale.value;
  const corners = keys.filter(({ at }) => at > from && at <= to).flatMap(({ at }) => [at - 1e-3, at]);
  const even = Array.from(
    { length: Math.max(Math.ceil((to - from) / step), 0) },
    (_, index) => from + index * step,
  );
  const heightOf = graph.heightOf(unit);
  context.beginPath();
  for (const time of Float64Array.from([...even, ...corners, to]).sort()) {
    context.lineTo(axis.x(time), heightOf(valueAt(time)));
  }
  context.stroke();
}
