import { finite, knownOptions, oneOf, refuse } from "../../base/arguments.js";
import { clamp } from "../../base/geometry.js";
import { FIRST_OWN_SLOT, STOPPED } from "../../time/playhead.js";
import type { Skeleton } from "../data/skeleton.js";
import type { BoneKey } from "../data/spec.js";
import { StepKind } from "../kernel/poser.js";
import { atLeastZero, REST_RECIPE } from "./recipe.js";
import type { Repertoire } from "./repertoire.js";
import { RigPlayback } from "./rig-playback.js";
import type { RootMotion } from "./root-motion.js";
import type { Sampling } from "./sampler.js";

/** How a layer changes the pose beneath it. */
export interface RigLayerOptions {
  /** "override" (the default) replaces what its clip animates. "additive" adds how its clip differs from `reference`. */
  readonly mode?: "override" | "additive";
  /** For an additive layer: the "start" of its clip (the default), or the "rest" pose. */
  readonly reference?: "start" | "rest";
  /**
   * The bones that it affects, each with all below it: a list, or a weight from 0 to 1 for each name, where a
   * lower bone's own weight wins. Default: all.
   */
  readonly mask?: readonly BoneKey[] | Readonly<Record<string, number>>;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

const WEIGHT = FIRST_OWN_SLOT;

/** A playhead of its own that changes a character's pose, or a part of it. While it is stopped it has no effect. */
export class RigLayer extends RigPlayback {
  private sampling: Sampling;
  /** A weight for each bone; undefined for all of them. */
  private readonly mask: readonly number[] | undefined;
  private readonly leave: (layer: RigLayer) => void;

  /** @internal */
  constructor(repertoire: Repertoire, options: RigLayerOptions, leave: (layer: RigLayer) => void) {
    super(repertoire, [1]);
    knownOptions(options, ["mode", "reference", "mask", "weight"]);
    const { mode = "override", reference = "start", mask, weight = 1 } = options;
    const kind =
      oneOf(mode, ["override", "additive"], "the mode") === "additive"
        ? StepKind.Difference
        : StepKind.Override;
    this.sampling = {
      kind,
      fromRest: oneOf(reference, ["start", "rest"], "the reference") === "rest",
      root: undefined,
    };
    this.mask = mask === undefined ? undefined : boneWeights(mask, repertoire.rig.skeleton);
    repertoire.dropStaleTables();
    this.weight = weight;
    this.leave = leave;
  }

  /** How strongly it applies. It is kept within 0..1. */
  get weight(): number {
    return this.numbers[WEIGHT];
  }

  set weight(weight: number) {
    this.numbers[WEIGHT] = clamp(finite(weight, "weight"), 0, 1);
    this.touch();
  }

  /** Lets go of the pose over some milliseconds. `play` with a `crossfade` takes hold again. */
  fadeOut(duration: number): void {
    this.perform({ clips: [], crossfade: atLeastZero(duration, "the duration") }, {});
  }

  /** Takes the layer off its character. */
  override dispose(): void {
    this.leave(this);
    super.dispose();
  }

  /**
   * With a `root`, its clips play in place too, though they add nothing to the character's travel.
   * @internal
   */
  addSteps(root: RootMotion | undefined): void {
    if (this.flags & STOPPED || this.numbers[WEIGHT] === 0) {
      return;
    }
    if (this.sampling.root !== root) {
      this.sampling = { ...this.sampling, root };
    }
    const { poser } = this.repertoire;
    const { cursor } = poser;
    this.addOwnSamples(this.sampling);
    cursor.weight = this.numbers[WEIGHT];
    poser.addStep(
      this.sampling.kind === StepKind.Override ? StepKind.ApplyOverride : StepKind.ApplyAdditive,
      this.mask === undefined ? 0 : poser.maskOf(this.mask),
    );
    if (root !== undefined) {
      const share = cursor.weight * (this.mask === undefined ? 1 : this.mask[root.bone]);
      cursor.x *= share;
      cursor.y *= share;
      cursor.z *= share;
      poser.addShift(root.bone);
    }
  }

  /** @internal */
  protected override get shownSchedule(): RigLayer["schedule"] {
    return this.flags & STOPPED ? this.scheduleFor([{ name: REST_RECIPE, loops: 1 }], 0) : this.schedule;
  }
}

function boneWeights(mask: NonNullable<RigLayerOptions["mask"]>, skeleton: Skeleton): number[] {
  if (typeof mask !== "object" || mask === null || (Symbol.iterator in mask && !isList(mask))) {
    refuse("the mask", "a list of bones, or a weight for each", mask);
  }
  const listed: [BoneKey, number][] = isList(mask) ? mask.map((bone) => [bone, 1]) : Object.entries(mask);
  const given = new Map(
    listed.map(([bone, weight]) => [skeleton.indexOf(bone), clamp(finite(weight, "a bone's weight"), 0, 1)]),
  );
  const weights: number[] = [];
  for (const bone of skeleton.order) {
    weights[bone] = given.get(bone) ?? weights[skeleton.bones[bone].parent] ?? 0;
  }
  return weights;
}

function isList(mask: unknown): mask is readonly BoneKey[] {
  return Array.isArray(mask);
}
