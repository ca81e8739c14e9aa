import type { BoneKey, Numbers } from "../data/spec.js";

/** `[x, y, z]`, or an object such as a three.js `Vector3`. It is kept, and read again for each pose. */
export type RigVector = Numbers | { readonly x: number; readonly y: number; readonly z: number };

/** `[x, y, z, w]`, or an object such as a three.js `Quaternion`. It is kept, and read again for each pose. */
export type RigRotation =
  Numbers | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** A point of the world, or a `RigPlayer`, which stands for its origin wherever it is held. */
export type RigTarget = RigVector | { readonly transform: Numbers; readonly rootMotion: boolean };

/** How a bone reaches for a point. */
export interface RigIkOptions {
  /** The bone whose origin is to reach the target, such as a hand. It keeps its angle to its parent. */
  readonly bone: BoneKey;
  /** The point of the world to reach for. */
  readonly target: RigTarget;
  /** The point that the elbow or knee points to. Default: it points as in the clips. */
  readonly pole?: RigTarget;
  /**
   * How many bones above `bone` turn, up to 64. Default 2, or 1 if there are no more. For a humanoid's hand or foot, 2
   * means its limb, and twist or wrist bones stay in line.
   */
  readonly chain?: number;
  /**
   * True makes the bone's far end reach the target, so that the bone is itself the last to turn. That end is its
   * farthest child, or else the end of its vertices. Default false.
   */
  readonly tip?: boolean;
  /**
   * The share of the chain's length, from 0 to 0.5, over which it eases into being straight, so that a knee does not
   * pop. A target at just full reach is missed by a quarter of that, and 0 is exact. Default 0.02.
   */
  readonly soft?: number;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** How a bone turns towards a point. */
export interface RigLookAtOptions {
  /** The bone that looks, from its own origin. It does not roll to the side. */
  readonly bone: BoneKey;
  /** The point of the world to look at. */
  readonly target: RigTarget;
  /**
   * The direction in the bone that looks. Default: the one that points forwards at rest. A humanoid's facing is found,
   * and any other rig is taken to face +z.
   */
  readonly axis?: RigVector;
  /** How many bones share the turn evenly, up to 64: this one, and those above it. Default 1. */
  readonly chain?: number;
  /** The most degrees by which it looks away from where the clips have it. Default 180. */
  readonly limit?: number;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/**
 * The ground's height at a place of the world, or undefined or null where there is none. `y` is the height of the
 * ankle in the clips, for a world that has several floors.
 */
export type Ground = (x: number, z: number, y: number) => number | undefined | null;

/** How feet follow the ground. */
export interface FootPlacementOptions {
  /** The ground's height at each place. */
  readonly ground: Ground;
  /** Up to 16 bones, each at an ankle. The two bones above each turn. Default: a humanoid's two feet. */
  readonly feet?: readonly BoneKey[];
  /** The bone that is lowered. Default: the lowest that carries all of the legs and the body. */
  readonly hips?: BoneKey;
  /** How far above or below the character's origin the ground is followed, as a share of a leg's length. Default 0.5. */
  readonly reach?: number;
  /** The most degrees by which a foot tilts, up to 80. Default 40. */
  readonly limit?: number;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** How one bone is set or offset. A part that is not given stays as the clips have it. */
export interface BonePoseOptions {
  /** The bone that is changed. */
  readonly bone: BoneKey;
  /** In its parent's space. */
  readonly translation?: RigVector;
  /** A quaternion. In the additive mode, it turns about the bone's own axes. */
  readonly rotation?: RigRotation;
  /** One factor, or one for each axis. */
  readonly scale?: RigVector | number;
  /**
   * "override" (the default) replaces what the clips give. "additive" adds the translation, turns about the bone's own
   * axes, and multiplies the scale.
   */
  readonly mode?: "override" | "additive";
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** What changes one character's pose after its clips and layers. Its fields can be set on every frame. */
export interface RigConstraint {
  /** It is kept within 0..1. */
  weight: number;
  /** Gives the bones back to the clips. */
  dispose(): void;
}

/** What `addIk` gives. */
export interface RigIk extends RigConstraint {
  /** The point of the world that it reaches for. */
  target: RigTarget;
  /** The point that the elbow or knee points to. Undefined leaves that to the clips. */
  pole: RigTarget | undefined;
  /** The share of the chain's length, from 0 to 0.5, over which it eases into being straight. */
  soft: number;
}

/** What `addLookAt` gives. */
export interface RigLookAt extends RigConstraint {
  /** The point of the world that it looks at. */
  target: RigTarget;
  /** The most degrees by which it looks away from where the clips have it. */
  limit: number;
}

/** What `addFootPlacement` gives. */
export interface FootPlacement extends RigConstraint {
  /** The ground's height at each place. */
  ground: Ground;
  /** How far above or below the character's origin the ground is followed, as a share of a leg's length. */
  reach: number;
  /** The most degrees by which a foot tilts, up to 80. */
  limit: number;
}

/** What `addBonePose` gives. */
export interface BonePose extends RigConstraint {
  /** In its parent's space. Undefined leaves it to the clips. */
  translation: RigVector | undefined;
  /** A quaternion. Undefined leaves it to the clips. */
  rotation: RigRotation | undefined;
  /** One factor, or one for each axis. Undefined leaves it to the clips. */
  scale: RigVector | number | undefined;
}
