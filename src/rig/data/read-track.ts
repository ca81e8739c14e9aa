import {
  checkChoice,
  checkFields,
  checkList,
  checkNumbers,
  fault,
  lengthOf,
  markBadNumbers,
  type Report,
  RIG_LIMITS,
} from "./checks.js";
import type { Skeleton } from "./skeleton.js";
import type { Numbers, TrackSpec } from "./spec.js";
import { type Property, Track } from "./track.js";
import { checkMatrix, decompose, ZERO_ROTATION } from "./transforms.js";

export function checkTrackForm(spec: TrackSpec, place: string): void {
  checkFields(spec, ["bone", "property", "times", "values", "interpolation"], place);
  const { property, interpolation = "linear" } = spec;
  checkChoice(property, ["translation", "rotation", "scale", "matrix", "morphWeights"], `${place}.property`);
  checkChoice(interpolation, ["linear", "step", "cubic"], `${place}.interpolation`);
}

/** The copy of each list of times that was found sound. Most tracks of a clip share theirs. */
export type SoundTimes = Map<Numbers, Float64Array>;

/** The tracks for the slots that a spec animates: several for a matrix, or for more than three morph weights. */
export function readTrack(
  spec: TrackSpec,
  skeleton: Skeleton,
  place: string,
  report: Report,
  sound: SoundTimes,
): Track[] {
  const { property, interpolation = "linear" } = spec;
  const bone = skeleton.indexOf(spec.bone, `${place}.bone`);
  const morphs = skeleton.bones[bone].morphWeights.length;
  const width = { translation: 3, rotation: 4, scale: 3, matrix: 16, morphWeights: morphs }[property];
  const { times, numbers } = readKeys(spec, width, place, report, sound);
  if (times.length === 0) {
    return [];
  }
  const trackOf = (slot: number, target: Property, rows: Numbers, stride: number, first = 0): Track => {
    const values = vectorsOf(rows, stride, first, target === "rotation" ? 4 : Math.min(stride - first, 3));
    // A cubic curve is normalised after it is sampled.
    if (target === "rotation" && interpolation !== "cubic") normalise(values);
    return new Track(slot, target, interpolation, times, values);
  };

  if (property === "morphWeights") {
    return Array.from({ length: Math.ceil(morphs / 3) }, (_, group) =>
      trackOf(skeleton.morphSlots[bone] + group, "translation", numbers, morphs, group * 3),
    );
  }
  if (property !== "matrix") {
    return [trackOf(bone, property, numbers, width)];
  }
  if (interpolation === "cubic") {
    fault(`${place}.interpolation`, "cannot be cubic for matrices; give translation, rotation and scale");
  }
  const all = Array.from(numbers);
  const keys = Array.from(times, (_, key) =>
    decompose(checkMatrix(all.slice(key * 16, key * 16 + 16), `${place}.values[${key}]`)),
  );
  return (["translation", "rotation", "scale"] as const).map((part) =>
    trackOf(
      bone,
      part,
      keys.flatMap((key) => Array.from(key[part])),
      part === "rotation" ? 4 : 3,
    ),
  );
}

/** A vector of four for each row of `stride` numbers: `count` of them from `first` on, and then zeros. */
function vectorsOf(rows: Numbers, stride: number, first: number, count: number): Float32Array {
  const values = new Float32Array((rows.length / stride) * 4);
  for (let at = 0, from = first; at < values.length; at += 4, from += stride) {
    for (let axis = 0; axis < count; axis++) values[at + axis] = rows[from + axis];
  }
  return values;
}

function normalise(rotations: Float32Array): void {
  for (let at = 0; at < rotations.length; at += 4) {
    const length = lengthAt(rotations, at);
    for (let axis = 0; axis < 4 && Math.abs(length - 1) > 2e-7; axis++) rotations[at + axis] /= length;
  }
}

/** A value has `width` numbers. A repair drops bad keys and sorts the others; those before time 0 still shape the curve. */
function readKeys(
  spec: TrackSpec,
  width: number,
  place: string,
  report: Report,
  sound: SoundTimes,
): { times: Float64Array; numbers: Numbers } {
  const count = lengthOf(spec.times, `${place}.times`);
  if (count === 0 || count > RIG_LIMITS.keys) {
    const code = count === 0 ? "invalid-data" : "limit-exceeded";
    fault(`${place}.times`, `must have from 1 to ${RIG_LIMITS.keys} keys`, code);
  }
  const rows = spec.interpolation === "cubic" ? 3 : 1;
  const repair = `each such key is left out${rows === 3 ? ", and each such tangent is read as 0" : ""}`;
  const known = sound.get(spec.times);
  const times =
    known ?? new Float64Array(markBadNumbers(spec.times, `${place}.times`, count, report, repair));
  const fall = known ? -1 : times.findIndex((time, key) => time < (key === 0 ? 0 : times[key - 1]));
  if (fall >= 0) {
    const problem = `is ${times[fall]} ms, after ${times[fall - 1] ?? 0} ms, but keys must be sorted and not negative`;
    report(`${place}.times[${fall}]`, problem, "they are sorted, and what lies before time 0 is not played");
  }
  const given = flatten(spec.values, `${place}.values`, width, rows === 3);
  const numbers = markBadNumbers(given, `${place}.values`, count * rows * width, report, repair);
  const rowOf = (key: number): number => key * rows + (rows >> 1);
  const isZero = (key: number): boolean =>
    spec.property === "rotation" && lengthAt(numbers, rowOf(key) * 4) <= 1e-9;
  const zero = spec.property === "rotation" ? times.findIndex((_, key) => isZero(key)) : -1;
  if (zero >= 0) {
    report(`${place}.values[${rowOf(zero)}]`, ZERO_ROTATION, "each such key is left out");
  } else if (fall < 0 && numbers === given && (known || !times.includes(NaN))) {
    sound.set(spec.times, times);
    return { times, numbers };
  }
  const rowsAt = (row: number, length: number): number[] =>
    Array.from({ length: length * width }, (_, at) => numbers[row * width + at]);
  const kept = [...times.keys()]
    .filter((key) => !isZero(key) && ![times[key], ...rowsAt(rowOf(key), 1)].includes(NaN))
    .sort((first, second) => times[first] - times[second]);
  return {
    times: Float64Array.from(kept, (key) => times[key]),
    numbers: kept.flatMap((key) => rowsAt(key * rows, rows).map((value) => value || 0)),
  };
}

/** The length of the quaternion that starts at `first`. */
function lengthAt(numbers: Numbers, first: number): number {
  let squared = 0;
  for (let at = first; at < first + 4; at++) squared += numbers[at] * numbers[at];
  return Math.sqrt(squared);
}

function flatten(values: TrackSpec["values"], place: string, width: number, isCubic: boolean): Numbers {
  // What is no list at all counts as flat, and is refused when its numbers are checked.
  if (typeof values?.[0] !== "object") {
    return values as Numbers;
  }
  // A cubic key is three lists, or one that holds all three.
  const count = isCubic && values[0]?.length === width * 3 ? width * 3 : width;
  return checkList(values as Numbers[], place, RIG_LIMITS.keys * 3).flatMap((key, index) =>
    Array.from(checkNumbers(key, `${place}[${index}]`, count)),
  );
}
