import { Breakpoints, runningTotals } from "../../time/breakpoints.js";
import type { Track } from "../data/track.js";
import { planClip } from "./clip-plan.js";
import { type Heap, offsetOfSlot, PROPERTY_OFFSETS } from "./heap.js";

/**
 * A clip as the kernels read it: its first pose, the parts of that which move at each time of one shared axis, and the
 * tracks that do not fit that.
 */
export interface ClipTable {
  readonly axis: Breakpoints;
  /** The address of its pose at time 0. */
  readonly start: number;
  /** The address of the first key, and the size of each. */
  readonly keys: number;
  readonly keyBytes: number;
  /** The address of its `Clip` record. */
  readonly record: number;
}

const INTERPOLATION_CODES = { linear: 0, step: 1, cubic: 2 } as const;
/** What a key holds for four slots, as in `kernels/rig/records.ts`. */
const KEY_VECTOR_BYTES = 48;
const KEY_ROTATION_BYTES = 80;

/** `rest` is the address of the rest pose. */
export function writeClip(heap: Heap, tracks: readonly Track[], rest: number, poseBytes: number): ClipTable {
  const { times, shared, apart } = planClip(tracks, poseBytes);
  const rotations = partsOf(shared.filter(({ property }) => property === "rotation"));
  const vectors = partsOf(shared.filter(({ property }) => property !== "rotation"));
  const parts = [...vectors, ...rotations];
  const offsets = runningTotals([
    ...vectors.map(() => KEY_VECTOR_BYTES),
    ...rotations.map(() => KEY_ROTATION_BYTES),
  ]);
  const keyBytes = offsets[parts.length];
  const start = heap.allocate(poseBytes);
  const animated = heap.allocate(poseBytes);
  const keys = heap.allocate(times.length * keyBytes);
  const { floats, words } = heap.space;
  const value = [0, 0, 0, 0];
  const write = (address: number, track: Track, time: number): void => {
    track.valueAt(time, value);
    for (let axis = 0; axis < widthOf(track); axis++) {
      floats[(address + axis * 16) >> 2] = value[axis];
    }
  };

  floats.copyWithin(start >> 2, rest >> 2, (rest + poseBytes) >> 2);
  for (const track of tracks) {
    write(start + targetOf(track), track, 0);
    for (let axis = 0; axis < widthOf(track); axis++) {
      words[(animated + targetOf(track) + axis * 16) >> 2] = -1;
    }
  }
  parts.forEach((part, index) => {
    const end = start + part + (index < vectors.length ? 3 : 4) * 16;
    for (const key of times.keys()) {
      floats.copyWithin((keys + key * keyBytes + offsets[index]) >> 2, (start + part) >> 2, end >> 2);
    }
  });
  const indices = new Map(parts.map((part, index) => [part, index]));
  for (const track of shared) {
    const first = keys + offsets[indices.get(partOf(track)) as number] + (track.slot & 3) * 4;
    for (const [key, time] of times.entries()) {
      write(first + key * keyBytes, track, time);
    }
  }
  for (const offset of offsets.slice(vectors.length, -1)) {
    for (let key = 0; key + 1 < times.length; key++) {
      linkRotations(floats, (keys + key * keyBytes + offset) >> 2, keyBytes >> 2);
    }
  }

  const records = apart.flatMap((track) => [
    targetOf(track),
    Number(track.property === "rotation"),
    INTERPOLATION_CODES[track.interpolation],
    track.times.length,
    heap.put(track.times),
    heap.put(track.values),
  ]);
  const first = heap.putWords(records);
  const list = heap.putWords(parts);
  const record = heap.putWords([
    ...[start, list, list + vectors.length * 4, list + parts.length * 4],
    ...[animated, first, first + records.length * 4],
  ]);
  return { axis: new Breakpoints(times), start, keys, keyBytes, record };
}

/**
 * Gives the next key's four rotations the signs that are the shorter way from those at `first`, and notes how far that
 * is. Both numbers count floats.
 */
function linkRotations(floats: Float32Array, first: number, stride: number): void {
  for (let slot = first; slot < first + 4; slot++) {
    let dot = 0;
    for (let at = slot; at < slot + 16; at += 4) {
      dot += floats[at] * floats[at + stride];
    }
    for (let at = slot; dot < 0 && at < slot + 16; at += 4) {
      floats[at + stride] *= -1;
    }
    floats[slot + 16] = Math.abs(dot) - 1;
  }
}

function widthOf({ property }: Track): number {
  return property === "rotation" ? 4 : 3;
}

/** The offset in a pose of a track's property, for the whole group of four slots that it is in. */
function partOf({ slot, property }: Track): number {
  return offsetOfSlot(slot & ~3) + PROPERTY_OFFSETS[property];
}

function partsOf(tracks: readonly Track[]): number[] {
  return [...new Set(tracks.map(partOf))];
}

function targetOf({ slot, property }: Track): number {
  return offsetOfSlot(slot) + PROPERTY_OFFSETS[property];
}
