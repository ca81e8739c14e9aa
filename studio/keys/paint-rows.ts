import { indexAt, isInterpolated, type Key } from "./key.js";
import type { KeySheet } from "./key-sheet.js";
import { type Glyph, glyphOf, paintKey, paintTimeGrid } from "./plot.js";
import { ROW_HEIGHT, type Row } from "./rows.js";
import { PLAIN_TONE, toneOf } from "./track-names.js";

/** The keys of a row that lie on one pixel. */
interface Mark {
  glyph: Glyph;
  count: number;
  selected: number;
}

/** What each row of a canvas was last drawn from, by its place. */
const drawn = new WeakMap<CanvasRenderingContext2D, Map<number, readonly unknown[]>>();

/** Draws those of the rows from `first` up to `end` that have changed, each at its own height among the lanes. */
export function paintRows(
  context: CanvasRenderingContext2D,
  keys: KeySheet,
  [first, end]: readonly [number, number],
  isBlank: boolean,
): void {
  const earlier = (!isBlank && drawn.get(context)) || new Map<number, readonly unknown[]>();
  const selected = new Map(keys.selection.value.map(({ id, indices }) => [id, indices]));
  drawn.set(context, earlier);
  for (let place = first; place < end; place++) {
    const row = keys.rows.value.at(place);
    const sources = [
      row?.id,
      ...(row?.tracks ?? []).flatMap((each) => [each.keys, String(selected.get(each.id))]),
    ];
    const before = earlier.get(place);
    if (before?.length !== sources.length || sources.some((source, index) => source !== before[index])) {
      earlier.set(place, sources);
      paintTimeGrid(context, keys.axis, place * ROW_HEIGHT, ROW_HEIGHT);
      if (row !== undefined) {
        paintRow(context, keys, row, (place + 0.5) * ROW_HEIGHT);
      }
    }
  }
}

function paintRow(context: CanvasRenderingContext2D, keys: KeySheet, row: Row, y: number): void {
  const tone =
    row.tracks.length > 0 && (row.kind === "track" || row.kind === "events")
      ? toneOf(row.tracks[0].track)
      : PLAIN_TONE;
  if (row.kind === "track" && row.tracks.length > 0 && isInterpolated(row.tracks[0].track)) {
    context.fillStyle = `${tone}55`;
    paintMovements(context, keys, row.tracks[0].keys, y);
  }
  const marks = [...marksOf(keys, row)].sort(([, a], [, b]) => Math.sign(a.selected) - Math.sign(b.selected));
  for (const [x, { glyph, count, selected }] of marks) {
    paintKey(context, x, y, glyph, tone, selected / count);
  }
}

function marksOf({ axis, selectedIndices }: KeySheet, { tracks }: Row): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  const [from, to, origin, scale] = [axis.from.value, axis.to.value, axis.x(0), axis.scale.value];
  for (const { id, track, keys } of tracks) {
    const [selected, interpolates] = [selectedIndices.value.get(id), isInterpolated(track)];
    for (let index = Math.max(indexAt(keys, from - 1), 0); keys[index]?.at <= to; index++) {
      const x = Math.round(origin + keys[index].at * scale);
      const glyph = glyphOf(keys[index], interpolates);
      const mark = marks.get(x) ?? { glyph, count: 0, selected: 0 };
      // Of several easings, a curve shows before a straight line, and that before a step.
      mark.glyph = glyph === "circle" || mark.glyph === "square" ? glyph : mark.glyph;
      mark.count++;
      mark.selected += Number(selected?.has(index) ?? false);
      marks.set(x, mark);
    }
  }
  return marks;
}

/** A line joins two keys between which the value moves. */
function paintMovements(
  context: CanvasRenderingContext2D,
  { axis }: KeySheet,
  keys: readonly Key[],
  y: number,
): void {
  const to = axis.to.value;
  for (
    let index = Math.max(indexAt(keys, axis.from.value), 0);
    index + 1 < keys.length && keys[index].at < to;
    index++
  ) {
    const [key, next] = [keys[index], keys[index + 1]];
    if (key.ease !== "step" && String(key.value) !== String(next.value)) {
      const { left, width } = axis.place(key.at, next.at);
      context.fillRect(left, y - 1, width, 3);
    }
  }
}
