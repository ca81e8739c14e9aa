// Lays out tracks as the kernel's `Clip`.
import { type Block, BlockWriter } from "./block.js";
import type { Polyline } from "./polyline.js";

/** Up to four numbers that lie in one vector of a pose. A deform or an order has the values of its keys in `rows`. */
export interface VectorTrack {
  /** In floats. */
  readonly target: number;
  readonly lanes: (Polyline | undefined)[];
  readonly rows?: readonly (Float32Array | Int32Array)[];
}

const HEADER_BYTES = 48;
const TRACK_BYTES = 28;
const SEGMENT_BYTES = 40;
/** Few pieces are shorter than this many milliseconds, so a bucket of that length seldom has more than one edge. */
const SHORTEST_BUCKET = 4;
const MOST_BUCKETS_PER_SEGMENT = 8;

export function writeClip(
  duration: number,
  poses: readonly VectorTrack[],
  deforms: readonly VectorTrack[],
  orders: readonly VectorTrack[],
): Block {
  const writer = new BlockWriter();
  const tracks = [...poses, ...deforms, ...orders];
  const starts = tracks.map(({ lanes }) =>
    Float64Array.from(new Set(lanes.flatMap((lane) => lane?.times ?? []))).sort(),
  );
  const meanSegments = starts.reduce((sum, { length }) => sum + length, 0) / (tracks.length || 1);
  const bucketCount =
    Math.ceil(Math.min(duration / SHORTEST_BUCKET, meanSegments * MOST_BUCKETS_PER_SEGMENT)) || 1;
  const buckets = new Int32Array(bucketCount * tracks.length);
  writer.reserve(HEADER_BYTES);
  const first = writer.reserve(tracks.length * TRACK_BYTES);

  tracks.forEach(({ target, lanes, rows = [] }, index) => {
    const segments = writeSegments(writer, lanes, starts[index]);
    for (let bucket = 0, segment = 0; bucket < bucketCount; bucket++) {
      // Stopping just short keeps clear of the kernel's rounding.
      while (starts[index][segment + 1] <= ((bucket * duration) / bucketCount) * (1 - 1e-12)) {
        segment++;
      }
      buckets[bucket * tracks.length + index] = segments + segment * SEGMENT_BYTES;
    }
    const keys = rows.map((row) => (row instanceof Int32Array ? writer.words(row) : writer.floats(row)));
    const mask = [0, 1, 2, 3].map((lane) => (lanes[lane] ? -1 : 0));
    const keyBytes = Math.ceil((rows[0]?.length ?? 0) / 4) * 16;
    writer.words([...mask, 4 * target, keys[0] ?? 0, keyBytes], first + index * TRACK_BYTES);
  });

  const runs = [0, poses.length, poses.length + deforms.length, tracks.length];
  writer.words(
    [
      bucketCount - 1,
      writer.words(buckets),
      4 * tracks.length,
      ...runs.map((count) => first + count * TRACK_BYTES),
    ],
    8,
  );
  writer.view.setFloat64(0, duration > 0 ? bucketCount / duration : 0, true);
  return writer.finish();
}

/** One segment for each start, and then one that never starts. */
function writeSegments(writer: BlockWriter, lanes: VectorTrack["lanes"], starts: Float64Array): number {
  const offset = writer.reserve(starts.length * SEGMENT_BYTES + 8);
  const { view } = writer;
  for (let segment = 0; segment <= starts.length; segment++) {
    view.setFloat64(offset + segment * SEGMENT_BYTES, starts[segment] ?? Infinity, true);
  }
  lanes.forEach((line, lane) => {
    for (let segment = 0, point = 0; line !== undefined && segment < starts.length; segment++) {
      const { times, values } = line;
      while (times[point + 1] <= starts[segment]) {
        point++;
      }
      const span = times[point + 1] - times[point];
      // A piece too short to be sampled would only have a huge slope.
      const slope = span > 1e-4 ? (values[point + 1] - values[point]) / span : 0;
      const at = offset + segment * SEGMENT_BYTES + 4 * lane;
      view.setFloat32(at + 8, values[point] + slope * (starts[segment] - times[point]), true);
      view.setFloat32(at + 24, slope, true);
    }
  });
  return offset;
}
