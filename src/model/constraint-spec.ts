// The constraints of a skeleton. A mix is how much of an effect applies: 0 is none, and 1 is all.

/** A rule that moves bones after the keys have. */
export type ConstraintSpec =
  IkConstraintSpec | TransformConstraintSpec | PathConstraintSpec | PhysicsConstraintSpec;

/** Turns one bone, or a bone and its child, so that the far end of the last reaches for a target. */
export interface IkConstraintSpec {
  /** The kind of constraint. */
  type: "ik";
  /** No two constraints have the same. */
  name: string;
  /** The name of one bone, or those of a bone and its child. */
  bones: string[];
  /** A bone. */
  target: string;
  /** How much of it applies: 0 is none, and 1 is all. Default 1. */
  mix?: number;
  /** 1, the default, bends the second bone clockwise from the first, and -1 the other way. */
  bend?: number;
  /** Pixels short of the full reach from which two bones straighten more slowly. Default 0. */
  softness?: number;
  /** Whether the first bone grows to reach a far target. Default false. */
  stretch?: boolean;
  /** Whether a single bone shrinks to a near one. Default false. */
  compress?: boolean;
  /** Whether those two scale both axes. Default false. */
  uniform?: boolean;
  /** Turns the bones in clip space, so that a squashed parent does not change their shape. It cannot soften or scale them. Default false. */
  rigid?: boolean;
}

/** Copies the transform of a target to some bones. */
export interface TransformConstraintSpec {
  /** The kind of constraint. */
  type: "transform";
  /** No two constraints have the same. */
  name: string;
  /** The names of the bones that it moves. */
  bones: string[];
  /** A bone. */
  target: string;
  /** Pixels that are added to the target's. Default 0. */
  x?: number;
  /** Pixels that are added to the target's. Default 0. */
  y?: number;
  /** Degrees that are added to the target's. Default 0. */
  rotation?: number;
  /** Added to the target's. Default 0. */
  scaleX?: number;
  /** Added to the target's. Default 0. */
  scaleY?: number;
  /** Degrees that are added to the target's. Default 0. */
  shearY?: number;
  /** How much of the target's `x` is copied: 0 is none, and 1 is all. Default 1. */
  mixX?: number;
  /** The same for `y`. Default 1. */
  mixY?: number;
  /** The same for `rotation`. Default 1. */
  mixRotation?: number;
  /** The same for `scaleX`. Default 1. */
  mixScaleX?: number;
  /** The same for `scaleY`. Default 1. */
  mixScaleY?: number;
  /** The same for `shearY`. Default 1. */
  mixShearY?: number;
  /** Copies the transform within each one's parent, and not that in clip space. Default false. */
  local?: boolean;
  /** Adds the target's transform to the bones' own. Default false. */
  relative?: boolean;
}

/** Lays bones along a path. */
export interface PathConstraintSpec {
  /** The kind of constraint. */
  type: "path";
  /** No two constraints have the same. */
  name: string;
  /** The names of the bones, in their order along the path. */
  bones: string[];
  /** The slot that shows the path. */
  slot: string;
  /** Where the first bone lies. Default 0. */
  position?: number;
  /** The unit of `position`: a "fraction" of the path (the default), or "pixels". */
  positionMode?: "fraction" | "pixels";
  /** From each bone to the next. Default 0. */
  spacing?: number;
  /**
   * What `spacing` is: pixels beyond each bone's "length" (the default), plain "pixels", a "fraction" of the path, or the
   * fraction that the bones fill together, "proportional" to their lengths.
   */
  spacingMode?: "length" | "pixels" | "fraction" | "proportional";
  /** Each bone points along the "tangent" (the default), or at the next as in a "chain", and with "chainScale" is scaled to reach it. */
  rotateMode?: "tangent" | "chain" | "chainScale";
  /** Degrees that are added to each bone's angle. Default 0. */
  rotation?: number;
  /** How much of the path's `x` applies: 0 is none, and 1 is all. Default 1. */
  mixX?: number;
  /** The same for `y`. Default 1. */
  mixY?: number;
  /** The same for the angle. Default 1. */
  mixRotation?: number;
}

/** Makes a bone lag and swing on a spring. */
export interface PhysicsConstraintSpec {
  /** The kind of constraint. */
  type: "physics";
  /** No two constraints have the same. */
  name: string;
  /** The name of the bone that swings. */
  bone: string;
  /** How much the spring affects the bone's `x`: 0 is not at all, and 1 is fully. Default 0. */
  x?: number;
  /** The same for `y`. Default 0. */
  y?: number;
  /** The same for `rotation`. Default 0. */
  rotation?: number;
  /** The same for `scaleX`. Default 0. */
  scaleX?: number;
  /** The same for `shearX`. Default 0. */
  shearX?: number;
  /** How much of the bone's movement it lags by. Default 1. */
  inertia?: number;
  /** The spring's pull. Default 100. */
  strength?: number;
  /** The share of its speed that is left after a 60th of a second. Default 1. */
  damping?: number;
  /** A heavier bone answers more slowly to the spring and to the forces. Default 1. */
  mass?: number;
  /** A steady force to the right. 1 speeds a mass of 1 up by 100 pixels a second in each second. Default 0. */
  wind?: number;
  /** The same, downwards. Default 0. */
  gravity?: number;
  /** Pixels a second. Faster movement adds no more lag. Default 5000. */
  limit?: number;
  /** Steps a second. Default 60. */
  rate?: number;
  /** How much of it applies: 0 is none, and 1 is all. Default 1. */
  mix?: number;
}
