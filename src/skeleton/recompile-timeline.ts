// After an edit, the tracks of the bones that it left alone are copied from the timeline's last tables.
import type { BoneKeysSpec, TimelineSpec } from "../model/timeline-spec.js";
import { own } from "./own.js";
import type { Block } from "./tables/block.js";
import { compileTimeline } from "./tables/compile-timeline.js";
import type { PoseLayout } from "./tables/pose-layout.js";
import type { SkeletonIndex } from "./tables/skeleton-index.js";
import { HEADER_BYTES, SEGMENT_DOUBLES, TRACK_BYTES, type VectorTrack } from "./tables/write-clip.js";

interface Compiled {
  readonly spec: TimelineSpec;
  readonly index: SkeletonIndex;
  readonly layout: PoseLayout;
  readonly halvings: number;
  readonly block: Block;
}

/** All versions of a timeline share one entry through their bones' keys, so an undo history holds no tables. */
const ENTRIES = new WeakMap<BoneKeysSpec, { latest?: Compiled }>();

/** Gives what `compileTimeline` does. */
export function recompileTimeline(
  spec: TimelineSpec,
  index: SkeletonIndex,
  layout: PoseLayout,
  halvings: number,
): Block {
  const keyed = Object.values(spec.bones ?? {});
  const entry = keyed.map((keys) => ENTRIES.get(keys)).find(Boolean) ?? {};
  const { latest } = entry;
  const kept = latest?.halvings === halvings ? keptTracks(latest, spec, index, layout) : undefined;
  const block = compileTimeline(spec, index, layout, halvings, kept);
  entry.latest = { spec, index, layout, halvings, block };
  for (const keys of keyed) {
    ENTRIES.set(keys, entry);
  }
  return block;
}

/** By the numbers of the bones that have the same keys and the same set-up pose as before. */
function keptTracks(
  earlier: Compiled,
  spec: TimelineSpec,
  index: SkeletonIndex,
  layout: PoseLayout,
): Map<number, VectorTrack[]> {
  const written = readTracks(earlier.block);
  const kept = new Map<number, VectorTrack[]>();
  index.bones.forEach((bone, number) => {
    const was = earlier.index.bone(bone.name);
    const hasSameKeys = own(spec.bones, bone.name) === own(earlier.spec.bones, bone.name);
    if (hasSameKeys && earlier.index.bones[was] === bone) {
      const moved = (from: number, to: number): VectorTrack[] => {
        const track = written.get(from + 4 * was);
        return track ? [{ ...track, target: to + 4 * number }] : [];
      };
      kept.set(number, [...moved(0, 0), ...moved(earlier.layout.angles, layout.angles)]);
    }
  });
  return kept;
}

/** The tracks that `writeClip` laid out, by their targets. */
function readTracks({ words }: Block): Map<number, VectorTrack> {
  const doubles = new Float64Array(words.buffer);
  const [firstBucket, count] = [words[3] / 4, words[4] / 4];
  const tracks = new Map<number, VectorTrack>();
  for (let track = 0; track < count; track++) {
    const record = (HEADER_BYTES + track * TRACK_BYTES) / 4;
    const start = words[firstBucket + track] / 8;
    let end = start;
    while (doubles[end] < Infinity) {
      end += SEGMENT_DOUBLES;
    }
    const target = words[record + 4] / 4;
    const lanes = [0, 1, 2, 3].map((lane) => (words[record + lane] ? { times: [], values: [] } : undefined));
    tracks.set(target, { target, lanes, segments: doubles.subarray(start, end + 1) });
  }
  return tracks;
}
