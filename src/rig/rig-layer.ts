import { atLeastZero, finite } from "../base/arguments.js";
import { clamp } from "../base/geometry.js";
import { type Cue, cueOf } from "../playback/cue.js";
import { type LayerOptions, readLayerOptions } from "../playback/layer-options.js";
import { play } from "../playback/mixer.js";
import { Playback } from "../playback/playback.js";
import { type Crossfade, STOPPED, speedOf } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import type { RigEvents } from "../time/events.js";
import type { CompiledRig, PlayableClip } from "./compiled-rig.js";
import type { Skeleton } from "./data/skeleton.js";
import type { BoneKey } from "./data/spec.js";
import { StepKind } from "./kernel/poser.js";
import type { RigClock, RigMember } from "./rig-clock.js";
import type { RootMotion } from "./root-motion.js";

/** How a layer changes the pose beneath it. A bone is a name or an index. */
export type RigLayerOptions = LayerOptions<BoneKey>;

/** A playhead of its own that changes a character's pose, or a part of it. While it is stopped it has no effect. */
export class RigLayer extends Playback<RigEvents> {
  /** @internal */
  declare schedule: Schedule<PlayableClip>;
  /** @internal */
  crossfade: Crossfade<PlayableClip> | undefined = undefined;
  /** @internal */
  declare clock: RigClock | undefined;
  /** @internal */
  readonly compiled: CompiledRig;
  /** @internal */
  readonly isAdditive: boolean;
  private readonly character: RigMember;
  private readonly fromRest: boolean;
  /** A weight for each bone; undefined for all of them. */
  private readonly mask: readonly number[] | undefined;
  private readonly leave: (layer: RigLayer) => void;
  private ownWeight = 1;

  /** @internal */
  constructor(character: RigMember, options: RigLayerOptions, leave: (layer: RigLayer) => void) {
    const { compiled } = character;
    super(compiled.restSchedule);
    this.character = character;
    const { isAdditive, fromRest, mask, weight } = readLayerOptions(options);
    this.compiled = compiled;
    this.isAdditive = isAdditive;
    this.fromRest = fromRest;
    this.mask = mask === undefined ? undefined : boneWeights(mask, compiled.rig.skeleton);
    compiled.dropStaleTables();
    this.weight = weight;
    this.leave = leave;
  }

  /** How strongly it applies. It is kept within 0..1. */
  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = clamp(finite(weight, "weight"), 0, 1);
    this.clock?.touch(this.row);
  }

  /** Lets go of the pose over some milliseconds. `play` with a `crossfade` takes hold again. */
  fadeOut(duration: number): void {
    this.checkAlive();
    play(
      this,
      cueOf("", { crossfade: atLeastZero(duration, "the duration") * (Math.abs(speedOf(this)) || 1) }),
    );
  }

  /** Takes the layer off its character. */
  override dispose(): void {
    this.leave(this);
    this.clock?.remove(this);
    super.dispose();
  }

  /**
   * With a `root`, its clips play in place too, though they add nothing to the character's travel. Returns false if
   * the poser's space cannot hold them.
   * @internal
   */
  addSteps(root: RootMotion | undefined): boolean {
    if (this.flags & STOPPED || this.ownWeight === 0) {
      return true;
    }
    const { compiled, mask, isAdditive } = this;
    const { poser } = compiled;
    const { cursor } = poser;
    const fits = compiled.addSamples(
      this,
      isAdditive ? StepKind.Difference : StepKind.Override,
      this.fromRest,
      root,
    );
    cursor.weight = this.ownWeight;
    poser.addStep(
      isAdditive ? StepKind.ApplyAdditive : StepKind.ApplyOverride,
      mask === undefined ? 0 : poser.maskOf(mask),
    );
    if (root !== undefined) {
      const share = cursor.weight * (mask === undefined ? 1 : mask[root.bone]);
      cursor.x *= share;
      cursor.y *= share;
      cursor.z *= share;
      poser.addShift(root.bone);
    }
    return fits;
  }

  /**
   * Its character's.
   * @internal
   */
  get index(): number {
    return this.character.index;
  }

  /** @internal */
  override get outgoing(): Schedule<PlayableClip> {
    return this.flags & STOPPED ? this.compiled.restSchedule : this.schedule;
  }

  /** @internal */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<PlayableClip> {
    return this.compiled.schedules.get(cues, origin);
  }

  /** @internal */
  checkedName(clip: string | undefined): string {
    return this.compiled.checkName(clip);
  }
}

function boneWeights(mask: ReadonlyMap<BoneKey, number>, skeleton: Skeleton): number[] {
  const given = new Map([...mask].map(([bone, weight]) => [skeleton.indexOf(bone), weight]));
  const weights: number[] = [];
  for (const bone of skeleton.order) {
    weights[bone] = given.get(bone) ?? weights[skeleton.bones[bone].parent] ?? 0;
  }
  return weights;
}
