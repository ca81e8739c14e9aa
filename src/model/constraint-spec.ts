// The constraints of a skeleton. A mix is how much of an effect applies: 0 is none, and 1 is all.

/** A rule that moves bones after the keys have. */
export type ConstraintSpec =
  IkConstraintSpec | TransformConstraintSpec | PathConstraintSpec | PhysicsConstraintSpec;

/** Turns one bone, or a bone and its child, so that the far end of the last reaches for a target. */
export interface IkConstraintSpec {
  type: "ik";
  /** No two constraints have the same. */
  name: string;
  bones: string[];
  /** A bone. */
  target: string;
  /** Default 1. */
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
  type: "transform";
  name: string;
  bones: string[];
  /** A bone. */
  target: string;
  /** These six are added to the target's. Default 0. */
  x?: number;
  y?: number;
  rotation?: number;
  scaleX?: number;
  scaleY?: number;
  shearY?: number;
  /** These six default to 1. */
  mixX?: number;
  mixY?: number;
  mixRotation?: number;
  mixScaleX?: number;
  mixScaleY?: number;
  mixShearY?: number;
  /** Copies the transform within each one's parent, and not that in clip space. Default false. */
  local?: boolean;
  /** Adds the target's transform to the bones' own. Default false. */
  relative?: boolean;
}

/** Lays bones along a path. */
export interface PathConstraintSpec {
  type: "path";
  name: string;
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
  /** Added to each bone's angle. Default 0. */
  rotation?: number;
  /** These three default to 1. */
  mixX?: number;
  mixY?: number;
  mixRotation?: number;
}

/** Makes a bone lag and swing on a spring. */
export interface PhysicsConstraintSpec {
  type: "physics";
  name: string;
  bone: string;
  /** How much the spring affects each of these five. Default 0. */
  x?: number;
  y?: number;
  rotation?: number;
  scaleX?: number;
  shearX?: number;
  /** How much of the bone's movement it lags by. Default 1. */
  inertia?: number;
  /** The spring's pull. Default 100. */
  strength?: number;
  /** The share of its speed that is left after a 60th of a second. Default 1. */
  damping?: number;
  /** Default 1. */
  mass?: number;
  /** Steady forces, to the right and down. Default 0. */
  wind?: number;
  gravity?: number;
  /** Pixels a second. Faster movement adds no more lag. Default 5000. */
  limit?: number;
  /** Steps a second. Default 60. */
  rate?: number;
  /** Default 1. */
  mix?: number;
}
