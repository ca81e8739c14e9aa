// An easing may be any function, so the shader gets each track as straight pieces that were sampled from it.
import * as Value from "../../tables/layer-table.js";
import { Cursor, EPSILON } from "../../time/cursor.js";
import { sampleTracks, type Track } from "../../time/track.js";

/** Part of a track's cycle, in phases from 0 to 1. */
export interface Piece {
  readonly start: number;
  end: number;
  readonly from: readonly number[];
  readonly to: readonly number[];
}

/** How far each value of a pose may be off: pixels, degrees, and factors. */
const TOLERANCES: Readonly<Record<number, number>> = {
  [Value.PATH_X]: 2e-3,
  [Value.PATH_Y]: 2e-3,
  [Value.PATH_ANGLE]: 1e-3,
  [Value.ROTATION]: 1e-3,
  [Value.SCALE_X]: 2e-5,
  [Value.SCALE_Y]: 2e-5,
  [Value.OPACITY]: 2e-4,
};
/** Where a piece is compared with the track. They are uneven, so that no staircase passes for a slope. */
const PROBES = [0.21, 0.5, 0.77];
/** In cycles. A piece that is this short and not yet straight holds a jump. */
const SHORTEST = 2 ** -22;
/** An eased stretch starts as so many pieces. */
const EASED_PIECES = 16;
const MOST_PIECES = 2 ** 14;

/** One cycle of an endless track. Undefined if that would take too many pieces. */
export function piecesOf(track: Track): Piece[] | undefined {
  const { target, width, period } = track;
  const pieces: Piece[] = [];
  const cursor = new Cursor();
  const pose = new Float64Array(Value.CELL + 1);
  const valuesAt = (phase: number): number[] => {
    // The second cycle, since the first may open in a way of its own.
    cursor.time = (1 + phase) * period;
    sampleTracks([track], cursor, pose);
    return Array.from(pose.subarray(target, target + width));
  };
  const isStraight = ({ start, end, from, to }: Piece): boolean =>
    PROBES.every((share) =>
      valuesAt(start + share * (end - start)).every(
        (value, axis) =>
          Math.abs(from[axis] + share * (to[axis] - from[axis]) - value) <= (TOLERANCES[target + axis] ?? 0),
      ),
    );
  const add = (piece: Piece): void => {
    const { start, end, from, to } = piece;
    const last = pieces.at(-1);
    if (end - start > SHORTEST && pieces.length <= MOST_PIECES && !isStraight(piece)) {
      const middle = (start + end) / 2;
      const values = valuesAt(middle);
      add({ start, end: middle, from, to: values });
      add({ start: middle, end, from: values, to });
    } else if (last !== undefined && [last.from, last.to, from].every((values) => areEqual(values, to))) {
      last.end = end;
    } else if (end - start <= SHORTEST && !areEqual(from, to)) {
      add({ ...piece, from: to });
    } else {
      pieces.push(piece);
    }
  };

  // On an edge itself, the track has the values of either side.
  const inset = (4 * EPSILON) / period;
  let start = 0;
  for (const end of edgesOf(track)) {
    if (end - start > 2 * inset && pieces.length <= MOST_PIECES) {
      add({ start, end, from: valuesAt(start + inset), to: valuesAt(end - inset) });
      start = end;
    }
  }
  return pieces.length > 0 && pieces.length <= MOST_PIECES ? pieces : undefined;
}

function areEqual(first: readonly number[], second: readonly number[]): boolean {
  return first.every((value, axis) => value === second[axis]);
}

/** Rising phases that end with 1: those of its keys, and more where it is eased. */
function edgesOf({ steps, shape, evenKeys, period }: Track): number[] {
  if (shape === undefined) {
    return steps ? Array.from(steps.ends, (end) => end / period) : evenShares(evenKeys);
  }
  const { starts, easing, easings, passes } = shape;
  const keys = [...starts.positions, 1];
  const withinStretch = (start: number, key: number): number[] =>
    evenShares(easings?.[key] ? EASED_PIECES : 1).map((share) => start + share * (keys[key + 1] - start));
  const forth = easing
    ? evenShares(EASED_PIECES + 2 * keys.length)
    : keys.slice(0, -1).flatMap(withinStretch);
  const back = [...forth.map((share) => 1 - share).reverse(), 1];
  const ways = (passes.firstWay ? [back, forth] : [forth, back]).slice(0, 1 + passes.turns);
  return ways.flatMap((shares, pass) => shares.map((share) => (pass + share) / ways.length));
}

function evenShares(count: number): number[] {
  return Array.from({ length: count }, (_, index) => (index + 1) / count);
}
