// The records that the kernels read. The files of `src/rig/kernel` write them, and check every index first.

// A pose is stored four bones to a group, one vector for each of these, so that four bones are worked on at once.
export const TRANSLATION: usize = 0;
export const ROTATION: usize = 48;
export const SCALE: usize = 112;
export const GROUP_BYTES: usize = 160;
/** Likewise, four local matrices. */
export const AFFINE_GROUP_BYTES: usize = 192;

export const MATRIX_BYTES: usize = 64;

@unmanaged
export class Rig {
  poseBytes: usize;
  /** Three poses of scratch: the result, the layer being built, and the latest sample. */
  pose: usize;
  layer: usize;
  sample: usize;
  /** Twelve vectors for each group: three columns and a translation. */
  locals: usize;
  /** Depth first. */
  joints: usize;
  jointsEnd: usize;
  /** For each morph weight, its address in the pose. */
  morphs: usize;
  morphCount: i32;
  /** For each bone, its parent's index or -1. */
  parents: usize;
  /** The character's own matrix. */
  placement: usize;
  /** For poses in bind space, three vectors for each group: the point about which each bone turns. Otherwise 0. */
  pivots: usize;
}

/**
 * The addresses for `world = parent × local` and `skin = world × inverseBind`. The matrices on the right are affine,
 * and four to a group. A bone with several skin matrices has a record for each.
 */
@unmanaged
export class Joint {
  /** 0 if that is the world matrix of the record before. */
  parent: usize;
  /** 0 in all but a bone's first record. */
  local: usize;
  world: usize;
  /** 0 if the bone has no skin matrix. */
  inverseBind: usize;
  skin: usize;
}

/** Blends a sample into the pose. */
export const STEP_BASE = 0;
/** Blends a sample into the layer. What its clip does not animate comes from the pose. */
export const STEP_OVERRIDE = 1;
/** Blends into the layer how a sample differs from the pose at `other`. */
export const STEP_DIFFERENCE = 2;
/** These two take the layer into the pose, with a weight for each bone at `other`. */
export const STEP_APPLY_OVERRIDE = 3;
export const STEP_APPLY_ADDITIVE = 4;
/** Adds `x, y, z` to the translation at offset `other` of the pose. */
export const STEP_SHIFT = 5;

/** One step in making a character's pose. */
@unmanaged
export class Step {
  time: f64;
  kind: i32;
  weight: f32;
  other: usize;
  clip: Clip;
  /** The keys on either side of `time`, and how far it is between them. */
  from: usize;
  to: usize;
  x: f32;
  y: f32;
  z: f32;
  fraction: f32;
}

/**
 * In a key, four rotations are followed by their dot products with the next key's, less 1. No key is more than an
 * eighth of a turn from the next.
 */
export const KEY_ROTATION_BYTES: usize = 80;

@unmanaged
export class Clip {
  /** Its pose at time 0. */
  start: usize;
  /**
   * The offsets in a pose of what each key holds, in that order: the groups' translations and scales that move, and
   * then their rotations that do.
   */
  vectors: usize;
  rotations: usize;
  rotationsEnd: usize;
  /** Laid out like a pose: all ones where the clip has a track. */
  animated: usize;
  /** The tracks that the shared keys cannot hold exactly. */
  tracks: usize;
  tracksEnd: usize;
}

export const INTERPOLATION_STEP = 1;
export const INTERPOLATION_CUBIC = 2;

@unmanaged
export class Track {
  /** Its offset in a pose. */
  target: usize;
  isRotation: i32;
  interpolation: i32;
  keyCount: i32;
  /** Doubles. */
  times: usize;
  /** A vector for each key, or three if it is cubic: the tangent in, the value, and the tangent out. */
  values: usize;
}

/** A position and a normal, three numbers each. */
export const VERTEX_BYTES: usize = 24;

/** Vertices, at least one, that the same matrices move. Its two lists follow it in memory. */
@unmanaged
export class Run {
  count: usize;
  influences: usize;

  /** For each influence, the offset of its matrix. */
  @inline get matrices(): usize {
    return changetype<usize>(this) + offsetof<Run>();
  }

  /**
   * For each vertex, its offset in the output, and then a number for each influence but the first: its weight
   * over the sum of the weights up to it.
   */
  @inline get shares(): usize {
    return this.matrices + (this.influences << 2);
  }

  @inline get end(): usize {
    return this.shares + this.count * (this.influences << 2);
  }
}
