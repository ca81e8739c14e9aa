// Turns the keys of a clip into tracks on a pose.
import { memoize } from "../../base/memoize.js";
import type { AttachmentSpec, BoneSpec } from "../../model/skeleton-spec.js";
import type { AnimationSpec } from "../../model/spec.js";
import type {
  BoneKeysSpec,
  ConstraintKeysSpec,
  DeformKeySpec,
  KeySpec,
  SlotKeysSpec,
  StepKeySpec,
  TimelineSpec,
} from "../../model/timeline-spec.js";
import type { Block } from "./block.js";
import { addCurve, addPoint, type Polyline, polylineOf } from "./polyline.js";
import {
  ANGLE_CHANNELS,
  BLENDS,
  COLOR_CHANNELS,
  CONSTRAINT_VALUES,
  IK_FLAGS,
  INHERITS,
  type KeyedAttachment,
  LINEAR_CHANNELS,
  type PoseLayout,
} from "./pose-layout.js";
import type { SkeletonIndex } from "./skeleton-index.js";
import { type VectorTrack, withSegments, writeClip } from "./write-clip.js";

/** How closely straight pieces follow a curve of pixels or degrees, and one of scales, colours or mixes. */
const COARSE = 0.04;
const FINE = 0.0004;
/** Degrees. A bone that turns through more in one clip counts as spinning. */
const WIDEST_SWING = 300;
const MOST_HALVINGS = 7;
/** Data with very many keys follows its curves less closely, so that all its clips come to no more pieces than this. */
const MOST_PIECES = 2 ** 22;

const keysIn = /* @__PURE__ */ memoize(
  ({ bones = {}, slots = {}, constraints = {}, attachments = [] }: TimelineSpec): number =>
    [bones, slots, constraints, attachments]
      .flatMap((parts) => Object.values<object>(parts))
      .flatMap((part) => Object.values(part))
      .reduce((sum, keys) => sum + (Array.isArray(keys) ? keys.length : 0), 0),
);

/** How often the curves of some data may be halved. */
export function halvingsFor({ clips, nested = {} }: AnimationSpec): number {
  const keyCount = [
    ...clips.flatMap(({ timeline }) => timeline ?? []),
    ...Object.values(nested).flatMap((each) => Object.values(each.clips ?? {})),
  ].reduce((sum, timeline) => sum + keysIn(timeline), 1);
  return Math.min(Math.floor(Math.log2(MOST_PIECES / keyCount)), MOST_HALVINGS);
}

/** A part that the skeleton lacks is passed over, as for a clip that fades out after an edit. */
export function compileTimeline(
  spec: TimelineSpec,
  index: SkeletonIndex,
  layout: PoseLayout,
  halvings: number,
): Block {
  const builder = new TrackBuilder(index, layout, halvings);
  const each = <Keys>(
    named: Record<string, Keys> | undefined,
    numbers: ReadonlyMap<string, number>,
    add: (number: number, keys: Keys) => void,
  ): void => {
    for (const [name, keys] of Object.entries(named ?? {})) {
      if (numbers.has(name)) add.call(builder, numbers.get(name) as number, keys);
    }
  };
  each(spec.bones, index.boneNumbers, builder.addBone);
  each(spec.slots, index.slotNumbers, builder.addSlot);
  each(spec.constraints, index.constraintNumbers, builder.addConstraint);
  const deforms: VectorTrack[] = [];
  for (const { skin, slot, name, deform, frame } of spec.attachments ?? []) {
    const keyed = layout.keyed.get(index.attachment(skin, slot, name) as AttachmentSpec);
    if (keyed?.frame) builder.addSteps(keyed.frame, frame, Number);
    if (keyed?.deform && deform) deforms.push(builder.deformTrack(keyed, deform));
  }
  const orders = spec.order ? [builder.orderTrack(spec.order)] : [];
  return writeClip(spec.duration, [...builder.tracks.values()], deforms, orders);
}

/** The tracks that a bone's keys last came to, so that an edit compiles only the bones that it changes. */
const BONE_TRACKS = /* @__PURE__ */ new WeakMap<
  BoneKeysSpec,
  { readonly spec: BoneSpec; readonly halvings: number; readonly tracks: (VectorTrack | undefined)[] }
>();

class TrackBuilder {
  /** By their targets. */
  readonly tracks = new Map<number, VectorTrack>();

  constructor(
    private readonly index: SkeletonIndex,
    private readonly layout: PoseLayout,
    private readonly halvings: number,
  ) {}

  addBone(bone: number, keys: BoneKeysSpec): void {
    const { layout, halvings } = this;
    const [spec, targets] = [this.index.bones[bone], [4 * bone, layout.angles + 4 * bone]];
    let known = BONE_TRACKS.get(keys);
    if (known?.spec !== spec || known.halvings !== halvings) {
      this.addTransform(bone, keys);
      const tracks = targets.map((target) => this.tracks.get(target));
      known = { spec, halvings, tracks: tracks.map((track) => track && withSegments(track)) };
      BONE_TRACKS.set(keys, known);
    }
    known.tracks.forEach((track, at) => {
      if (track) this.tracks.set(targets[at], { ...track, target: targets[at] });
    });
    this.addSteps(layout.discrete + bone, keys.inherit, (inherit) => INHERITS.indexOf(inherit));
  }

  private addTransform(bone: number, keys: BoneKeysSpec): void {
    const { setup, angles } = this.layout;
    LINEAR_CHANNELS.forEach((channel, lane) => {
      const own = setup[4 * bone + lane];
      this.add(4 * bone + lane, keys[channel], lane < 2 ? COARSE : FINE, (value) =>
        lane < 2 ? own + value : own * value,
      );
    });
    ANGLE_CHANNELS.forEach((channel, lane) => {
      const place = angles + 4 * bone + lane;
      this.add(place, keys[channel], COARSE, (value) => setup[place] + value);
    });
    const lanes = this.tracks.get(angles + 4 * bone)?.lanes;
    if (lanes?.[0] !== undefined) {
      lanes[3] = centreOf(lanes[0]);
    }
  }

  addSlot(slot: number, keys: SlotKeysSpec): void {
    const { colors, slots } = this.layout;
    COLOR_CHANNELS.forEach((channel, lane) => {
      this.add(colors + 8 * slot + lane, keys[channel], 4 * FINE, Number);
    });
    this.addSteps(slots + 2 * slot, keys.attachment, (name) => this.index.nameNumber(slot, name));
    this.addSteps(slots + 2 * slot + 1, keys.blend, (blend) => BLENDS.indexOf(blend));
  }

  addConstraint(constraint: number, keys: ConstraintKeysSpec): void {
    const { values, flags } = this.layout;
    Object.keys(CONSTRAINT_VALUES[this.index.constraints[constraint].type]).forEach((field, lane) => {
      if (field === "bend") {
        this.addSteps(values + 8 * constraint + lane, keys.bend, Number);
        return;
      }
      // A position may be a fraction of a long path.
      this.add(
        values + 8 * constraint + lane,
        Reflect.get(keys, field),
        field === "position" ? FINE / 8 : FINE,
        Number,
      );
    });
    Object.keys(IK_FLAGS).forEach((field, lane) => {
      this.addSteps(flags + 4 * constraint + lane, Reflect.get(keys, field), Number);
    });
  }

  addSteps<Value>(
    place: number,
    keys: readonly StepKeySpec<Value>[] | undefined,
    toNumber: (value: Value) => number,
  ): void {
    this.add(
      place,
      keys?.map(({ at, value }) => ({ at, value: toNumber(value), ease: "step" })),
      0,
      Number,
    );
  }

  deformTrack({ deform, weights }: KeyedAttachment, keys: readonly DeformKeySpec[]): VectorTrack {
    const rows = [{ value: [], from: 0 }, ...keys].map(({ value, from = 0 }) =>
      Float32Array.from(
        { length: 2 * weights.length },
        (_, at) => (value[at - from] ?? 0) * weights[at >> 1],
      ),
    );
    const progress: Polyline = { times: [0], values: [0] };
    keys.forEach((key, index) => {
      addPoint(progress, key.at, 0);
      if (index + 1 < keys.length) {
        addCurve(progress, { ...key, value: 0 }, keys[index + 1].at, 1, {
          tolerance: FINE,
          halvings: this.halvings,
        });
      }
    });
    return { target: deform, lanes: [keyNumbers(keys), progress], rows };
  }

  orderTrack(keys: NonNullable<TimelineSpec["order"]>): VectorTrack {
    const rows = [{}, ...keys.map(({ value }) => value)].map((shifts) => drawOrderOf(shifts, this.index));
    return { target: this.layout.order, lanes: [keyNumbers(keys)], rows };
  }

  private add(
    place: number,
    keys: readonly KeySpec[] | undefined,
    tolerance: number,
    toPose: (value: number) => number,
  ): void {
    if (keys !== undefined) {
      const target = place & ~3;
      const track = this.tracks.get(target) ?? { target, lanes: [] };
      const inPose = keys.map((key) => ({ ...key, value: toPose(key.value) }));
      track.lanes[place & 3] = polylineOf(inPose, this.layout.setup[place], {
        tolerance,
        halvings: this.halvings,
      });
      this.tracks.set(target, track);
    }
  }
}

/** The middle of a rotation's range. A bone that spins has none, and its rotation stands in for it. */
function centreOf(rotation: Polyline): Polyline {
  const shown = rotation.values.slice(rotation.times.lastIndexOf(0));
  const [least, most] = [Math.min, Math.max].map((pick) => shown.reduce((best, value) => pick(best, value)));
  return most - least > WIDEST_SWING ? rotation : { times: [0], values: [(least + most) / 2] };
}

/** Counts keys from 1, and is 0 before the first. */
function keyNumbers(keys: readonly { at: number }[]): Polyline {
  return polylineOf(
    keys.map(({ at }, index) => ({ at, value: index + 1, ease: "step" })),
    0,
    { tolerance: 0, halvings: 0 },
  );
}

/** The slots, bottom first. Those that are not shifted fill the places that are left. */
function drawOrderOf(
  shifts: Readonly<Record<string, number>>,
  { slots, slotNumbers }: SkeletonIndex,
): Int32Array {
  const order = new Int32Array(slots.length).fill(-1);
  const placed = new Set<number>();
  for (const [name, shift] of Object.entries(shifts)) {
    const slot = slotNumbers.get(name) ?? NaN;
    if (order[slot + shift] === -1) {
      order[slot + shift] = slot;
      placed.add(slot);
    }
  }
  let next = 0;
  return order.map((slot) => {
    while (slot < 0 && placed.has(next)) {
      next++;
    }
    return slot < 0 ? next++ : slot;
  });
}
