// The keys that move a skeleton in one clip. Times are milliseconds.
import type { Blend } from "../base/color.js";
import type { Json } from "../time/events.js";
import type { Inherit, SkeletonSpec, TransformSpec } from "./skeleton-spec.js";

/** A value that holds until the next key. Keys are in the order of time, and before the first the set-up value holds. */
export interface StepKeySpec<Value> {
  /** Milliseconds from the start of the pass. */
  at: number;
  /** What the field is at that time. */
  value: Value;
}

/** A value that moves on to that of the next key. Of two keys at one time, the first is arrived at and the second is left from. */
export interface KeySpec<Value = number> extends StepKeySpec<Value> {
  /** "step" holds the value, and four numbers are a curve as in CSS's `cubic-bezier`. Default: a straight line. */
  ease?: "step" | [number, number, number, number];
  /** Plays the curve as this many straight pieces of equal time, as some editors do. Default: smoothly. */
  segments?: number;
}

/** Offsets that are added to vertices: `x, y` for each one, or for a weighted attachment for each bone of each one. */
export interface DeformKeySpec extends KeySpec<number[]> {
  /** The index of the first number that `value` holds. The rest are 0. Default 0. */
  from?: number;
}

/**
 * The keys of one bone, for any field of its transform. The scales multiply those of the set-up pose, and the other
 * numbers add to it.
 */
export interface BoneKeysSpec extends Partial<Record<keyof TransformSpec, KeySpec[]>> {
  /** Replaces the bone's own. */
  inherit?: StepKeySpec<Inherit>[];
}

/**
 * The keys of one slot. The channels of its colour and its dark colour run from 0 to 1, and replace those of the set-up
 * pose.
 */
export interface SlotKeysSpec
  extends Partial<
    Record<"red" | "green" | "blue" | "alpha" | "darkRed" | "darkGreen" | "darkBlue", KeySpec[]>
  > {
  /** `null` shows nothing. */
  attachment?: StepKeySpec<string | null>[];
  /** Replaces the slot's own. */
  blend?: StepKeySpec<Blend>[];
  /** Starts a clip of the nested skeleton that the slot shows. */
  play?: StepKeySpec<string>[];
}

/** The keys of one attachment. */
export interface AttachmentKeysSpec {
  /** Default "default". */
  skin?: string;
  /** The name of its slot. */
  slot: string;
  /** Its name in that slot. */
  name: string;
  /** Offsets for its vertices, in pixels. */
  deform?: DeformKeySpec[];
  /** An index into its `sequence`. */
  frame?: StepKeySpec<number>[];
}

/** Keys replace the constraint's field of the same name, which its type must have. */
export interface ConstraintKeysSpec
  extends Partial<
    Record<
      | "mix"
      | "softness"
      | "mixX"
      | "mixY"
      | "mixRotation"
      | "mixScaleX"
      | "mixScaleY"
      | "mixShearY"
      | "position"
      | "spacing"
      | "inertia"
      | "strength"
      | "damping"
      | "mass"
      | "wind"
      | "gravity",
      KeySpec[]
    >
  > {
  /** For IK: 1 or -1. */
  bend?: StepKeySpec<number>[];
  /** For IK. */
  stretch?: StepKeySpec<boolean>[];
  /** For IK. */
  compress?: StepKeySpec<boolean>[];
  /** The times at which a spring is put to rest. */
  reset?: number[];
}

/** How a clip moves the skeleton. */
export interface TimelineSpec {
  /** Milliseconds for one pass. 0 makes it a single pose. */
  duration: number;
  /** The number of passes. Default: it repeats forever. */
  repeat?: number;
  /** By the name of the bone. */
  bones?: Record<string, BoneKeysSpec>;
  /** By the name of the slot. */
  slots?: Record<string, SlotKeysSpec>;
  /** By the name of the constraint. */
  constraints?: Record<string, ConstraintKeysSpec>;
  /** One entry for each attachment that has keys. */
  attachments?: AttachmentKeysSpec[];
  /**
   * The draw order: by how many places each named slot moves up. The others keep their order, and no two may end in one
   * place.
   */
  order?: StepKeySpec<Record<string, number>>[];
  /** Each lies within the pass, at `at` milliseconds, and comes in every pass. */
  events?: { at: number; name: string; userData?: Json }[];
}

/** A skeleton that attachments show. */
export interface NestedSkeletonSpec extends SkeletonSpec {
  /** By their names. */
  clips?: Record<string, TimelineSpec>;
}
