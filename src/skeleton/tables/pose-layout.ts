// Where each number lies in a pose, counted in floats. `kernels/skeleton/records.ts` describes its three parts.
import { type Blend, parseColor } from "../../base/color.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { AttachmentSpec, Inherit } from "../../model/skeleton-spec.js";
import type { TimelineSpec } from "../../model/timeline-spec.js";
import type { SkeletonIndex } from "./skeleton-index.js";

export const INHERITS: readonly Inherit[] = [
  "all",
  "position",
  "noRotation",
  "noRotationOrReflection",
  "noScale",
  "noScaleOrReflection",
  "angle",
  "angleNoReflection",
];
export const BLENDS: readonly Blend[] = ["normal", "copy", "add", "multiply", "screen"];
export const LINEAR_CHANNELS = ["x", "y", "scaleX", "scaleY"] as const;
export const ANGLE_CHANNELS = ["rotation", "shearX", "shearY"] as const;
/** The dark colour has no alpha. */
export const COLOR_CHANNELS = ["red", "green", "blue", "alpha", "darkRed", "darkGreen", "darkBlue"] as const;

/** The fields of each type of constraint that keys change, in the kernel's order, with their defaults. */
export const CONSTRAINT_VALUES: Readonly<Record<ConstraintSpec["type"], Readonly<Record<string, number>>>> = {
  ik: { mix: 1, softness: 0, bend: 1 },
  transform: { mixX: 1, mixY: 1, mixScaleX: 1, mixScaleY: 1, mixRotation: 1, mixShearY: 1 },
  path: { mixX: 1, mixY: 1, mixRotation: 1, position: 0, spacing: 0 },
  physics: { mix: 1, inertia: 1, strength: 100, damping: 1, mass: 1, wind: 0, gravity: 0 },
};
/** Likewise for those that do not blend. */
export const IK_FLAGS: Readonly<Record<string, number>> = { stretch: 0, compress: 0 };

/** An attachment that some clip has keys for. */
export interface KeyedAttachment {
  readonly slot: number;
  /** 0 if it has no such keys. */
  deform: number;
  frame: number;
  /** The weight of each of its influences. */
  readonly weights: readonly number[];
}

const inVectors = (floats: number): number => Math.ceil(floats / 4) * 4;

export class PoseLayout {
  readonly colors: number;
  readonly values: number;
  readonly angles: number;
  readonly discrete: number;
  readonly slots: number;
  readonly flags: number;
  readonly order: number;
  readonly length: number;
  readonly keyed = new Map<AttachmentSpec, KeyedAttachment>();
  readonly setup: Float32Array;

  constructor(
    private readonly index: SkeletonIndex,
    timelines: readonly TimelineSpec[],
  ) {
    const { bones, slots, constraints } = index;
    const keys = timelines.flatMap(({ attachments = [] }) => attachments);
    this.colors = 4 * bones.length;
    this.values = this.colors + 8 * slots.length;
    let end = this.values + 8 * constraints.length;
    for (const keyed of keys.filter(({ deform }) => deform).map((each) => this.add(each))) {
      if (keyed.deform === 0) {
        keyed.deform = end;
        end += inVectors(2 * keyed.weights.length);
      }
    }
    this.angles = end;
    this.discrete = this.angles + 4 * bones.length;
    this.slots = this.discrete + inVectors(bones.length);
    this.flags = this.slots + inVectors(2 * slots.length);
    end = this.flags + 4 * constraints.length;
    for (const keyed of keys.filter(({ frame }) => frame).map((each) => this.add(each))) {
      keyed.frame ||= end++;
    }
    this.order = inVectors(end);
    this.length = this.order + 4;
    this.setup = this.setupPose();
  }

  /** Whether it has room for the keys of these. */
  suits(timelines: readonly TimelineSpec[]): boolean {
    return timelines.every(({ attachments = [] }) =>
      attachments.every(({ skin, slot, name, deform, frame }) => {
        const keyed = this.keyed.get(this.index.attachment(skin, slot, name) as AttachmentSpec);
        return (!deform || keyed?.deform) && (!frame || keyed?.frame);
      }),
    );
  }

  /** A weight for each number of a pose, from one for each bone. The draw order goes with the heaviest. */
  maskOf(weights: readonly number[]): Float32Array {
    const { index } = this;
    const mask = new Float32Array(this.length);
    const fill = (start: number, count: number, bone: number): void => {
      mask.fill(weights[bone], start, start + count);
    };
    weights.forEach((_, bone) => {
      fill(4 * bone, 4, bone);
      fill(this.angles + 4 * bone, 4, bone);
      fill(this.discrete + bone, 1, bone);
    });
    index.slots.forEach((_, slot) => {
      fill(this.colors + 8 * slot, 8, index.boneOfSlot(slot));
      fill(this.slots + 2 * slot, 2, index.boneOfSlot(slot));
    });
    index.constraints.forEach((spec, constraint) => {
      fill(this.values + 8 * constraint, 8, index.constrainedBones(spec)[0]);
      fill(this.flags + 4 * constraint, 4, index.constrainedBones(spec)[0]);
    });
    for (const { slot, deform, frame, weights: influences } of this.keyed.values()) {
      fill(deform, deform && 2 * influences.length, index.boneOfSlot(slot));
      fill(frame, frame && 1, index.boneOfSlot(slot));
    }
    mask[this.order] = weights.reduce((most, weight) => Math.max(most, weight), 0);
    return mask;
  }

  private add({
    skin,
    slot: slotName,
    name,
  }: {
    skin?: string;
    slot: string;
    name: string;
  }): KeyedAttachment {
    const { index } = this;
    const spec = index.attachment(skin, slotName, name) as AttachmentSpec;
    const slot = index.slot(slotName);
    const keyed = this.keyed.get(spec) ?? {
      slot,
      deform: 0,
      frame: 0,
      weights: index.influencesOf(spec, slot).flatMap((vertex) => vertex.filter((_, at) => at % 4 === 3)),
    };
    this.keyed.set(spec, keyed);
    return keyed;
  }

  private setupPose(): Float32Array {
    const { index } = this;
    const pose = new Float32Array(this.length);
    index.bones.forEach((spec, bone) => {
      const { x = 0, y = 0, scaleX = 1, scaleY = 1, inherit = "all" } = spec;
      pose.set([x, y, scaleX, scaleY], 4 * bone);
      pose.set(
        [...ANGLE_CHANNELS, "rotation" as const].map((channel) => spec[channel] ?? 0),
        this.angles + 4 * bone,
      );
      pose[this.discrete + bone] = INHERITS.indexOf(inherit);
    });
    index.slots.forEach(({ color, dark = "#000", attachment, blend = "normal" }, slot) => {
      pose.set([...channelsOf(color), ...channelsOf(dark).slice(0, 3)], this.colors + 8 * slot);
      pose.set([index.nameNumber(slot, attachment), BLENDS.indexOf(blend)], this.slots + 2 * slot);
    });
    index.constraints.forEach((spec, constraint) => {
      pose.set(fieldsOf(spec, CONSTRAINT_VALUES[spec.type]), this.values + 8 * constraint);
      pose.set(fieldsOf(spec, IK_FLAGS), this.flags + 4 * constraint);
    });
    for (const { frame } of this.keyed.values()) {
      pose.fill(-1, frame, frame && frame + 1);
    }
    return pose;
  }
}

/** The numbers of some fields of a constraint, in the order of their defaults. */
export function fieldsOf(spec: object, defaults: Readonly<Record<string, number>>): number[] {
  return Object.entries(defaults).map(([field, value]) => Number(Reflect.get(spec, field) ?? value));
}

/** Red, green, blue and alpha, from 0 to 1. */
export function channelsOf(color = "#fff"): number[] {
  const packed = parseColor(color) ?? 0;
  return [0, 8, 16, 24].map((shift) => ((packed >>> shift) & 255) / 255);
}
