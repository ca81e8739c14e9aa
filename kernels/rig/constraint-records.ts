// The records of constraints, which `src/rig/constraints` writes just before each call. Places in the world count
// from the character's origin, and angles are radians.

@unmanaged
export class BonePose {
  translation: v128;
  rotation: v128;
  scale: v128;
  bone: i32;
  /** The weight of each part, which is 0 for one that is not given. */
  translationWeight: f32;
  rotationWeight: f32;
  scaleWeight: f32;
  isAdditive: i32;
}

@unmanaged
export class LookAt {
  target: v128;
  /** In the bone's space: the direction that looks, and the one that stays upright, which may be 0. */
  axis: v128;
  up: v128;
  bone: i32;
  /** How many bones share the turn: this one, and those above it. */
  count: i32;
  weight: f32;
  limit: f32;
  /** A target that is nearer than this, in the model's units, has no direction. */
  near: f32;
}

const LINK_BYTES: usize = 64;

/** A bone that IK turns. All but `bone` is the kernel's own. */
@unmanaged
export class Link {
  /** The next joint, in this bone's space. */
  next: v128;
  /** From this joint to the next, in the space of the chain's parent. */
  span: v128;
  /** Its rotation before the solve. */
  given: v128;
  bone: i32;
}

/** Its links follow it in memory, each below the one before. */
@unmanaged
export class Chain {
  target: v128;
  pole: v128;
  /** The point that is to reach the target, in the space of the bone `end`. */
  tip: v128;
  /** In the first link's space: the way in which the rest of the chain folds when it is straight. */
  fold: v128;
  end: i32;
  count: i32;
  hasPole: i32;
  weight: f32;
  /** The share of its length over which it eases into being straight. */
  soft: f32;

  @inline link(index: i32): Link {
    return changetype<Link>(changetype<usize>(this) + 96 + <usize>index * LINK_BYTES);
  }
}

/** The chain of its leg follows it in memory. */
@unmanaged
export class Foot {
  /** In the foot's space: one of the model's units forwards, and one upwards, as at rest. */
  ahead: v128;
  up: v128;
  /** Its outline, in the model's units from the ankle. The heel's is negative. */
  heel: f32;
  toe: f32;
  halfWidth: f32;
  bone: i32;
  // Then come four probes, at the heel, the toe and the two sides. The kernel writes their x and z, and reads the
  // ground's height from their y. The rest is the kernel's own.
  heelProbe: v128;
  toeProbe: v128;
  leftProbe: v128;
  rightProbe: v128;
  /** The world's x and z axes in the foot's space before the solve, and the turn that lays them on the ground. */
  levelX: v128;
  levelZ: v128;
  tilt: v128;

  @inline get leg(): Chain {
    return changetype<Chain>(changetype<usize>(this) + 160);
  }
}

const FOOT_BYTES: usize = 160 + 96 + 2 * LINK_BYTES;

/** Its feet follow it in memory. */
@unmanaged
export class Feet {
  /** The bone that carries the legs, or -1. */
  hips: i32;
  count: i32;
  weight: f32;
  /** As a share of a leg's length. */
  reach: f32;
  /** The steepest slope that a foot lies on, as rise over run. */
  steepest: f32;

  @inline foot(index: i32): Foot {
    return changetype<Foot>(changetype<usize>(this) + 32 + <usize>index * FOOT_BYTES);
  }
}
