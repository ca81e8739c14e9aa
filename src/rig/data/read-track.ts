import { describeValue } from "../../base/arguments.js";
import { suggest } from "../../base/suggest.js";
import { checkFields, checkList, checkNumbers, fault, lengthOf, RIG_LIMITS } from "./checks.js";
import type { Skeleton } from "./skeleton.js";
import type { Numbers, TrackSpec } from "./spec.js";
import { type Property, Track } from "./track.js";
import { checkMatrix, decompose, unitRotation } from "./transforms.js";

const PROPERTIES = ["translation", "rotation", "scale", "matrix", "morphWeights"];
const INTERPOLATIONS = ["linear", "step", "cubic"];

export function checkTrackForm(spec: TrackSpec, place: string): void {
  checkFields(spec, ["bone", "property", "times", "values", "interpolation"], place);
  const { property, interpolation = "linear" } = spec;
  for (const [field, value, known] of [
    ["property", property, PROPERTIES],
    ["interpolation", interpolation, INTERPOLATIONS],
  ] as const) {
    if (!known.includes(value)) {
      fault(`${place}.${field}`, `${describeValue(value)} is unknown; ${suggest(String(value), known)}`);
    }
  }
}

/** The tracks for the slots that a spec animates: several for a matrix, or for more than three morph weights. */
export function readTrack(spec: TrackSpec, bone: number, skeleton: Skeleton, place: string): Track[] {
  const { property, interpolation = "linear" } = spec;
  const times = readTimes(spec.times, `${place}.times`);
  const morphs = skeleton.bones[bone].morphWeights.length;
  const width = { translation: 3, rotation: 4, scale: 3, matrix: 16, morphWeights: morphs }[property];
  const rows = times.length * (interpolation === "cubic" ? 3 : 1);
  const valuesPlace = `${place}.values`;
  const numbers = checkNumbers(
    flatten(spec.values, valuesPlace, width, interpolation === "cubic"),
    valuesPlace,
    rows * width,
  );

  const trackOf = (slot: number, target: Property, read: (row: number, axis: number) => number): Track => {
    const values = new Float32Array(rows * 4);
    for (let at = 0; at < values.length; at++) {
      values[at] = at % 4 < 3 || target === "rotation" ? read(at >> 2, at % 4) : 0;
    }
    for (let row = 0; target === "rotation" && row < rows; row++) {
      const isTangent = interpolation === "cubic" && row % 3 !== 1;
      const at = row * 4;
      const length = Math.sqrt(
        values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2 + values[at + 3] ** 2,
      );
      // A cubic curve is normalised after it is sampled, so its values only have to be usable.
      if (!isTangent && Math.abs(length - 1) > 2e-7) {
        const rotation = values.subarray(at, at + 4);
        const unit = unitRotation(rotation, `${valuesPlace}[${row}]`);
        rotation.set(interpolation === "cubic" ? rotation : unit);
      }
    }
    return new Track(slot, target, interpolation, times, values);
  };

  if (property === "morphWeights") {
    return Array.from({ length: Math.ceil(morphs / 3) }, (_, group) => {
      const read = (row: number, axis: number): number =>
        group * 3 + axis < morphs ? numbers[row * morphs + group * 3 + axis] : 0;
      return trackOf(skeleton.morphSlots[bone] + group, "translation", read);
    });
  }
  if (property !== "matrix") {
    return [trackOf(bone, property, (row, axis) => numbers[row * width + axis])];
  }
  if (interpolation === "cubic") {
    fault(`${place}.interpolation`, "cannot be cubic for matrices; give translation, rotation and scale");
  }
  const all = Array.from(numbers);
  const keys = Array.from(times, (_, key) =>
    decompose(checkMatrix(all.slice(key * 16, key * 16 + 16), `${valuesPlace}[${key}]`)),
  );
  return (["translation", "rotation", "scale"] as const).map((part) =>
    trackOf(bone, part, (row, axis) => keys[row][part][axis]),
  );
}

function readTimes(given: Numbers, place: string): Float64Array {
  const count = lengthOf(given, place);
  if (count === 0 || count > RIG_LIMITS.keys) {
    fault(
      place,
      `must have from 1 to ${RIG_LIMITS.keys} keys`,
      count === 0 ? "invalid-data" : "limit-exceeded",
    );
  }
  const times = new Float64Array(checkNumbers(given, place, count));
  const fall = times.findIndex((time, key) => time < (key === 0 ? 0 : times[key - 1]));
  if (fall >= 0) {
    fault(
      `${place}[${fall}]`,
      `keys must be sorted and not negative, but ${times[fall]} ms follows ${times[fall - 1] ?? 0} ms`,
    );
  }
  return times;
}

/** What is no list at all counts as flat, and is refused when its numbers are checked. */
function isFlat(values: TrackSpec["values"]): values is Numbers {
  return typeof values?.[0] !== "object";
}

function flatten(values: TrackSpec["values"], place: string, width: number, isCubic: boolean): Numbers {
  if (isFlat(values)) {
    return values;
  }
  // A cubic key is three lists, or one that holds all three.
  const count = isCubic && values[0]?.length === width * 3 ? width * 3 : width;
  return checkList(values, place, RIG_LIMITS.keys * 3).flatMap((key, index) =>
    Array.from(checkNumbers(key, `${place}[${index}]`, count)),
  );
}
