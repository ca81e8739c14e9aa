// A bone's keys count along its parent's axes. These edits keep its movements when it gets other axes.
import type { AnimationData } from "celwork";
import { indexAt, type Key, type SkeletonTrack } from "../keys/key.js";
import { readSkeletonKeys, writeSkeletonKeys } from "../keys/skeleton-keys.js";
import { valueAmong } from "../keys/track-values.js";
import { rounded } from "./bone-space.js";

/** Milliseconds between the keys that stand in for two curves that cannot be mixed into one. */
const SAMPLE_TIME = 20;
/** Milliseconds before a key, at which its track still has the value that it arrives with. */
const INSTANT = 1e-4;
const NO_SHARE = 1e-5;

/** `shift` leads from the earlier parent's space to the new one's. With `isMirrored`, turns go the other way there. */
export function convertKeys(
  data: AnimationData,
  bone: string,
  shift: DOMMatrixReadOnly | undefined,
  isMirrored: boolean,
): void {
  const { a, b, c, d } = shift ?? new DOMMatrix();
  const keepsAxes = Math.hypot(a - 1, b, c, d - 1) < NO_SHARE;
  for (const { timeline } of data.clips) {
    if (timeline === undefined) {
      continue;
    }
    const [x, y] = (["x", "y"] as const).map((field) => readSkeletonKeys(timeline, { bone, field }));
    if (!keepsAxes && x.length + y.length > 0) {
      const track = { bone, field: "x" } as const;
      writeSkeletonKeys(timeline, track, mixed(data, track, [x, y], [a, c]));
      writeSkeletonKeys(timeline, { bone, field: "y" }, mixed(data, track, [x, y], [b, d]));
    }
    for (const field of isMirrored ? (["rotation", "shearX", "shearY"] as const) : []) {
      const keys = readSkeletonKeys(timeline, { bone, field });
      if (keys.length > 0) {
        writeSkeletonKeys(timeline, { bone, field }, mixed(data, { bone, field }, [keys], [-1]));
      }
    }
  }
}

/** The sum of some tracks, each times its share. Tracks that are timed alike keep their keys and their curves. */
function mixed(
  data: AnimationData,
  track: SkeletonTrack,
  tracks: readonly (readonly Key[])[],
  shares: readonly number[],
): Key[] {
  const parts = tracks
    .map((keys, at) => ({ keys, share: shares[at] }))
    .filter(({ keys, share }) => keys.length > 0 && Math.abs(share) > NO_SHARE);
  const sum = (read: (keys: readonly Key[]) => unknown): number =>
    rounded(parts.reduce((total, { keys, share }) => total + share * Number(read(keys)), 0));
  const timings = parts.map(({ keys }) =>
    JSON.stringify(keys.map((key) => [key.at, key.ease, key.segments])),
  );
  if (new Set(timings).size < 2) {
    return (parts.at(0)?.keys ?? []).map((key, at) => ({ ...key, value: sum((keys) => keys[at].value) }));
  }
  const valueAt = (time: number): number => sum((keys) => valueAmong(data, track, keys, time, 0));
  const times = [...new Set(parts.flatMap(({ keys }) => keys.map(({ at }) => at)))].sort((x, y) => x - y);
  return times.flatMap((at, index) => {
    const span = (times[index + 1] ?? at) - at;
    const isCurved = parts.some(({ keys }) => Array.isArray(keys[indexAt(keys, at)]?.ease));
    const count = isCurved ? Math.max(Math.ceil(span / SAMPLE_TIME), 1) : 1;
    const samples = Array.from({ length: count }, (_, step) => rounded(at + (span * step) / count, 6));
    const jumps = index > 0 && Math.abs(valueAt(at - INSTANT) - valueAt(at)) > 0.01;
    return [
      ...(jumps ? [{ at, value: valueAt(at - INSTANT) }] : []),
      ...samples.map((time) => ({ at: time, value: valueAt(time) })),
    ];
  });
}
