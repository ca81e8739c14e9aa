import type { Point } from "../base/geometry.js";

/** A point of the world. An object is read at each update, so a pointer can be followed, or a player or a group wherever it is held. */
export type AimTarget = Point | readonly [number, number];

/** How a bone reaches for a point. */
export interface IkOptions {
  /** The bone whose origin is to reach the target, such as a hand. */
  readonly bone: string;
  /** The point of the world to reach for. */
  readonly target: AimTarget;
  /** How many bones above `bone` turn. Default 2, or 1 if there are no more. */
  readonly chain?: number;
  /**
   * True makes the bone's far end reach the target, so that the bone is itself the last to turn, as for a forearm that
   * has no hand. Default false.
   */
  readonly tip?: boolean;
  /**
   * 1 bends the second of two bones clockwise from the first, and -1 the other way. Default: as in the set-up pose, or
   * 1 if that is straight.
   */
  readonly bend?: 1 | -1;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** How a bone turns towards a point. */
export interface LookAtOptions {
  /** The name of the bone that turns, such as a head. */
  readonly bone: string;
  /** The point of the world to look at. */
  readonly target: AimTarget;
  /**
   * The direction in the bone that looks, in degrees clockwise from its x axis: 90 for a head bone that points up.
   * Default 0.
   */
  readonly angle?: number;
  /** The most degrees by which it turns from where the clips have it. Default 180. */
  readonly limit?: number;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** What turns some bones of one player after its clips and the data's constraints. */
interface Aim {
  /** The point of the world that it aims at. */
  target: AimTarget;
  /** How strongly it applies. It is kept within 0..1. */
  weight: number;
  /** Gives the bones back to the clips. */
  dispose(): void;
}

/** What `addIk` gives. Its fields can be set on every frame. */
export interface Ik extends Aim {
  /** 1 bends the second of two bones clockwise from the first, and -1 the other way. */
  bend: 1 | -1;
}

/** What `addLookAt` gives. Its fields can be set on every frame. */
export interface LookAt extends Aim {
  /** The most degrees by which it turns from where the clips have it. */
  limit: number;
}
