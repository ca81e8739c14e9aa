// The records that the kernel reads. `src/skeleton/tables` writes them, from data that has been checked. A place within
// a record's own block is an offset, so that blocks can be put anywhere.

/**
 * A pose is a list of floats in three parts, which blend in three ways.
 * - Linear: `x, y, scaleX, scaleY` for each bone, two colours for each slot, eight numbers for each constraint, and deforms.
 * - Angles: `rotation, shearX, shearY` for each bone, and the centre of the range through which its clip turns it.
 * - Discrete: each bone's inherit mode, `attachment, blend` for each slot, flags of constraints, frames, and the draw order.
 */
@unmanaged
export class Skeleton {
  /** The address of the binding that is being posed. */
  binding: usize;
  hasPins: bool;
  // Offsets in a pose.
  poseBytes: usize;
  colorsAt: usize;
  anglesAt: usize;
  discreteAt: usize;
  slotsAt: usize;
  /** Holds the address of a draw order, or 0 for that of the set-up pose. */
  orderAt: usize;
  boneCount: i32;
  slotCount: i32;
  // Offsets in its block.
  setup: usize;
  bones: usize;
  /** For each slot, its bone. */
  slots: usize;
  constraints: usize;
  /** Pairs of an operation and its bone or constraint, which take a pose to clip space. */
  program: usize;
  programEnd: usize;
  /** Four poses of scratch: the result, the layer being built, the latest sample, and the result before constraints. */
  pose: usize;
  layer: usize;
  sample: usize;
  saved: usize;
  /** `a, b, c, d, x, y, 0, 0` for each bone. The identity comes before the first. */
  worlds: usize;
  /** For each bone, whether the game has aimed it. */
  pins: usize;
  items: usize;
  vertices: usize;
  /** Room for the vertices and the measures of one path, or the angles of one chain. */
  work: usize;
}

export const WORLD_BYTES: usize = 32;

@unmanaged
export class Bone {
  /** -1 for none. */
  parent: i32;
  length: f32;
}

export const INHERIT_POSITION = 1;
export const INHERIT_NO_ROTATION = 2;
export const INHERIT_NO_ROTATION_OR_REFLECTION = 3;
export const INHERIT_NO_SCALE = 4;
export const INHERIT_NO_SCALE_OR_REFLECTION = 5;
export const INHERIT_ANGLE = 6;
export const INHERIT_ANGLE_NO_REFLECTION = 7;

export const PLACE = 0;
export const CONSTRAIN = 1;
/** Takes a bone that a constraint has moved in clip space back into the pose. */
export const UNPLACE = 2;

export const IK = 0;
export const TRANSFORM = 1;
export const PATH = 2;

@unmanaged
export class Constraint {
  type: i32;
  /** The offsets in a pose of its eight numbers, and of its four flags. */
  valuesAt: usize;
  flagsAt: usize;
  /** A bone, or for a path a slot. */
  target: i32;
  boneCount: i32;
  bones: usize;
  /** The offset of numbers that no key changes. */
  settings: usize;
}

export const PICTURE = 1;
export const MESH = 2;
export const NESTED = 3;
export const CLIPPING = 4;
export const BOX = 5;
export const CURVES = 6;

@unmanaged
export class Attachment {
  red: f32;
  green: f32;
  blue: f32;
  alpha: f32;
  /** From the picture's pixels, or a nested skeleton's clip space, to the slot's bone. */
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;
  kind: i32;
  /** Offsets in a pose, or 0 if no clip has such keys for it. A deform has `x, y` times the weight for each influence. */
  frameAt: usize;
  deformAt: usize;
  vertexCount: i32;
  influences: usize;
  /** For clipping, the last slot. For curves, whether they are closed. */
  end: i32;
  /** For curves: the offset of their given lengths, or 0. */
  lengths: usize;
}

/** One bone's share of a vertex. */
@unmanaged
export class Influence {
  /** Each times the weight, twice over. */
  x: f32;
  sameX: f32;
  y: f32;
  sameY: f32;
  weight: f32;
  /** The offset of the bone's world matrix, plus 1 if this is the vertex's last. */
  bone: usize;
}

/** A slot that shows something, or the end of a clipping. It is laid out like an item of a draw list. */
@unmanaged
export class Item {
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;
  color: u32;
  /** The index of the slot's attachment name, if it shows that one's usual picture with no dark colour. Else -1. */
  plainName: i32;
}

/** The rest of an item. These lie as far apart as items, after room for two of those for each slot. A plain item has only `vertices`. */
@unmanaged
export class Details {
  /** -1 for the end of a clipping. */
  name: i32;
  dark: u32;
  /** The address of its vertices, which are in clip space. */
  vertices: usize;
  /** -1 for the attachment's own. */
  frame: i32;
  blend: i32;
}

/** Tracks come in three runs: those of poses, those of deforms, and at most one for the draw order. */
@unmanaged
export class Clip {
  bucketsPerMillisecond: f64;
  lastBucket: i32;
  /** For each bucket of time, and in it for each track, the offset of the segment in which the bucket starts. */
  buckets: usize;
  bucketBytes: usize;
  tracks: usize;
  deforms: usize;
  orders: usize;
  tracksEnd: usize;
}

/** Animates one vector of a pose. One for deforms or orders gives the number of a key, and the way on to the next. */
@unmanaged
export class Track {
  /** All ones in each lane that it animates. */
  maskLow: u64;
  maskHigh: u64;
  target: usize;
  /** For deforms and orders: the offset of the keys' values, and the size of each. */
  keys: usize;
  keyBytes: usize;
}

/** A straight piece of a track: its start as a double, its value there, and its change in a millisecond. */
export const SEGMENT_BYTES: usize = 40;
