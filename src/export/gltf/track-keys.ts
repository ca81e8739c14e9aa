import { Track } from "../../rig/data/track.js";

/** A track as glTF allows it. */
export interface Keys {
  /** Rising, from 0 to the clip's duration at most. */
  readonly seconds: Float32Array;
  readonly interpolation: Track["interpolation"];
  /** Four numbers for each key, or three such rows if it is cubic. */
  readonly rows: readonly ArrayLike<number>[];
}

interface Key {
  time: number;
  readonly rows: ArrayLike<number>[];
}

const STILL = [0, 0, 0, 0];

/** Cuts off what lies outside the clip. `reachesEnd` holds the last value until `duration`. */
export function keysOf(track: Track, duration: number, reachesEnd: boolean): Keys {
  const { times, values, interpolation } = track;
  const count = interpolation === "cubic" ? 3 : 1;
  const rowAt = (row: number): Float32Array => values.subarray(row * 4, row * 4 + 4);
  const keys: Key[] = Array.from(times, (time, key) => ({
    time,
    rows: Array.from({ length: count }, (_, row) => rowAt(key * count + row)),
  })).filter(({ time }) => time >= 0 && time <= duration);
  if (times[0] < 0) {
    keys.unshift(keyAt(track, 0));
  }
  const last = keys.at(-1);
  if (times[times.length - 1] > duration) {
    keys.push(keyAt(track, duration));
  } else if (reachesEnd && last !== undefined) {
    const value = last.rows[count >> 1];
    last.rows.fill(STILL, 2);
    keys.push({ time: duration, rows: count === 3 ? [STILL, value, STILL] : [value] });
  }
  // Two keys at one time make a jump. The earlier moves back by the least step, and goes if there is no room.
  for (let key = keys.length - 1; key >= 0; key--) {
    const next = keys[key + 1]?.time ?? Infinity;
    const time = Math.fround(keys[key].time / 1000);
    keys[key].time = time < next ? time : next > 0 ? Math.fround(next * (1 - 2 ** -23)) : -1;
  }
  const kept = keys.filter(({ time }) => time >= 0);
  const isLone = kept.length === 1;
  const rows = kept.flatMap(({ rows }) => {
    const length = track.property === "rotation" && count === 3 ? Math.hypot(...Array.from(rows[1])) || 1 : 1;
    const scaled = length === 1 ? rows : rows.map((row) => Array.from(row, (value) => value / length));
    return isLone ? [scaled[count >> 1]] : scaled;
  });
  return {
    seconds: Float32Array.from(kept, ({ time }) => time),
    interpolation: isLone ? "linear" : interpolation,
    rows,
  };
}

/** A new key on the curve, with its slope there if it is cubic. */
function keyAt(track: Track, time: number): Key {
  if (track.interpolation !== "cubic") {
    return { time, rows: [track.valueAt(time, [])] };
  }
  // The curve itself, before a rotation is made unit.
  const curve = new Track(track.slot, "translation", "cubic", track.times, track.values);
  const [before, value, after] = [-0.01, 0, 0.01].map((step) => curve.valueAt(time + step, []));
  const slope = (from: number[], to: number[]): number[] => to.map((part, axis) => (part - from[axis]) * 1e5);
  return { time, rows: [slope(before, value), value, slope(value, after)] };
}
