// Lays out tracks as the kernel's `Clip`.
import { aligned, Block, BlockWriter } from "./block.js";
import type { Polyline } from "./polyline.js";

/** Up to four numbers that lie in one vector of a pose. A deform or an order has the values of its keys in `rows`. */
export interface VectorTrack {
  /** In floats. */
  readonly target: number;
  readonly lanes: (Polyline | undefined)[];
  readonly rows?: readonly (Float32Array | Int32Array)[];
  /** What its lanes come to, if that is known. */
  readonly segments?: Float64Array;
}

const HEADER_BYTES = 48;
const TRACK_BYTES = 28;
/** A segment is its start, and then four values and four slopes as single floats. */
const SEGMENT_DOUBLES = 5;
/** Few pieces are shorter than this many milliseconds, so a bucket of that length seldom has more than one edge. */
const SHORTEST_BUCKET = 4;
const MOST_BUCKETS_PER_SEGMENT = 8;

export function writeClip(
  duration: number,
  poses: readonly VectorTrack[],
  deforms: readonly VectorTrack[],
  orders: readonly VectorTrack[],
): Block {
  const tracks = [...poses, ...deforms, ...orders];
  const all = tracks.map(({ lanes, segments }) => segments ?? segmentsOf(lanes));
  const doubles = all.reduce((sum, { length }) => sum + length, 0);
  const meanSegments = (doubles - tracks.length) / SEGMENT_DOUBLES / (tracks.length || 1);
  const bucketCount =
    Math.ceil(Math.min(duration / SHORTEST_BUCKET, meanSegments * MOST_BUCKETS_PER_SEGMENT)) || 1;
  const buckets = new Int32Array(bucketCount * tracks.length);
  // Stopping just short keeps clear of the kernel's rounding.
  const edges = new Float64Array(bucketCount).map((_, at) => ((at * duration) / bucketCount) * (1 - 1e-12));
  const rowSizes = tracks.flatMap(({ rows = [] }) => rows.map(({ byteLength }) => byteLength));
  // The segments follow all else.
  let offset = [tracks.length * TRACK_BYTES, buckets.byteLength, ...rowSizes].reduce(
    (sum, size) => sum + aligned(size),
    HEADER_BYTES,
  );
  const writer = new BlockWriter(offset);
  writer.reserve(HEADER_BYTES);
  const first = writer.reserve(tracks.length * TRACK_BYTES);

  tracks.forEach(({ target, lanes, rows = [] }, index) => {
    const segments = all[index];
    for (let bucket = 0, at = 0; bucket < bucketCount; bucket++) {
      while (segments[at + SEGMENT_DOUBLES] <= edges[bucket]) {
        at += SEGMENT_DOUBLES;
      }
      buckets[bucket * tracks.length + index] = offset + 8 * at;
    }
    offset += segments.byteLength;
    const keys = rows.map((row) => (row instanceof Int32Array ? writer.words(row) : writer.floats(row)));
    const mask = [0, 1, 2, 3].map((lane) => (lanes[lane] ? -1 : 0));
    const keyBytes = aligned(rows[0]?.byteLength ?? 0);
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
  return new Block(writer.finish().words, offset, all);
}

const NO_POINTS: Polyline = { times: [], values: [] };

/** The same track, with segments in place of its lanes' points. */
export function withSegments({ target, lanes }: VectorTrack): VectorTrack {
  return { target, lanes: lanes.map((lane) => lane && NO_POINTS), segments: segmentsOf(lanes) };
}

/** One segment for each time of any lane, and then one that never starts. */
function segmentsOf(lanes: VectorTrack["lanes"]): Float64Array {
  const starts = Float64Array.from(new Set(lanes.flatMap((lane) => lane?.times ?? []))).sort();
  const segments = new Float64Array(starts.length * SEGMENT_DOUBLES + 1);
  const floats = new Float32Array(segments.buffer);
  for (let segment = 0; segment <= starts.length; segment++) {
    segments[segment * SEGMENT_DOUBLES] = starts[segment] ?? Infinity;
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
      const at = 2 * segment * SEGMENT_DOUBLES + lane;
      floats[at + 2] = values[point] + slope * (starts[segment] - times[point]);
      floats[at + 6] = slope;
    }
  });
  return segments;
}
