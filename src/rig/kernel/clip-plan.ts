import type { Track } from "../data/track.js";

/** Which of a clip's tracks move, and on which keys. */
export interface ClipPlan {
  readonly times: readonly number[];
  /** The tracks that move on those times, and those that keep their own. */
  readonly shared: readonly Track[];
  readonly apart: readonly Track[];
}

/** Keys this close, in milliseconds, are one key that was rounded twice. */
const SAME_KEY = 1e-4;
/** Past this, a clip's tracks are sampled one by one. */
const MOST_TABLE_BYTES = 2 ** 25;
/** A rotation's numbers, or a scale's over their size, that differ by no more than this differ only by rounding. */
const NOISE = 2e-6;
/** The dot products of rotations that are so far apart. The kernel takes at most an eighth from one key to the next. */
const EIGHTH_TURN = 0.92388;
const QUARTER_TURN = Math.SQRT1_2;

/** Putting more keys between a linear track's own leaves it as it is, so all of those can share their keys. */
export function planClip(tracks: readonly Track[], poseBytes: number): ClipPlan {
  const moving = tracks.filter((track) => !isStill(track));
  const linear = new Set(moving.filter((track) => track.interpolation === "linear" && !hasJump(track)));
  const all = new Set([0]);
  let longest = 0;
  for (const track of linear) {
    const times = track.property === "rotation" ? splitWideTurns(track) : track.times;
    longest = Math.max(longest, times.length);
    for (const time of times) {
      all.add(Math.max(time, 0));
    }
  }
  const sorted = [...Float64Array.from(all).sort()];
  const times = sorted.filter((time, index) => index === 0 || time - sorted[index - 1] > SAME_KEY);
  const fits = times.length <= longest * 8 + 256 && times.length * poseBytes <= MOST_TABLE_BYTES;
  return fits
    ? { times, shared: [...linear], apart: moving.filter((track) => !linear.has(track)) }
    : { times: [0], shared: [], apart: moving };
}

/** Exporters that bake a clip leave rounding errors in tracks that stand still. A translation has no size to judge those by. */
function isStill({ interpolation, property, values }: Track): boolean {
  const noiseOf = (first: number): number =>
    property === "translation" ? 0 : NOISE * (property === "scale" ? Math.abs(first) : 1);
  return (
    interpolation !== "cubic" &&
    values.every((value, index) => Math.abs(value - values[index % 4]) <= noiseOf(values[index % 4]))
  );
}

function hasJump({ times }: Track): boolean {
  return times.some((time, key) => key > 0 && time - times[key - 1] < 1000 * SAME_KEY);
}

/** A rotation track's times, with more between any two keys that turn by more than the kernel can take. */
function splitWideTurns({ times, values }: Track): number[] {
  const split = [times[0]];
  for (let key = 1; key < times.length; key++) {
    let dot = 0;
    for (let at = key * 4; at < key * 4 + 4; at++) {
      dot += values[at - 4] * values[at];
    }
    const pieces = Math.abs(dot) >= EIGHTH_TURN ? 1 : Math.abs(dot) >= QUARTER_TURN ? 2 : 4;
    for (let left = pieces - 1; left >= 0; left--) {
      split.push(times[key] - ((times[key] - times[key - 1]) * left) / pieces);
    }
  }
  return split;
}
