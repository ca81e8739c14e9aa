// What the stage needs of `src/skeleton`, which is loaded only with data that has bones.
import type { Point } from "../base/geometry.js";
import { Matrix } from "../base/matrix.js";
import type { OwnClip } from "../compile/compiled-animation.js";
import type { SkeletonMarks } from "../compile/features.js";
import type { DrawList } from "../draw/draw-list.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import type { LayerSettings } from "../playback/layer-options.js";
import type { Playhead } from "../playback/playhead.js";
import type { MarkKind } from "../tables/layer-table.js";
import type { AimTarget, Ik, IkOptions, LookAt, LookAtOptions } from "./aims.js";
import type { LayerOverride, Overrides } from "./overrides.js";
import type { ShownBone, ShownSlot } from "./shown-skeleton.js";
import type { Springs } from "./springs.js";

/** A socket or a box that was found. */
export class Mark {
  /** From the space that `numbers` are in. */
  readonly matrix = new Matrix();
  /** The opacity of what has it. */
  alpha = 1;
  /** `[x, y, degrees?]`, or `[x, y, width, height]`. */
  numbers: readonly number[] = [];
  /** For a slot's box, the shape that `numbers` lie around. */
  polygon: readonly Point[] | undefined = undefined;
}

/** A playhead that applies over a player's own. */
export interface PoseLayer extends Playhead<OwnClip> {
  readonly settings: LayerSettings<string>;
  readonly weight: number;
}

/** One player's skins, swapped slots and aims. Only the skeleton looks inside. */
export type SkeletonChanges = object;

export interface SkeletalParts {
  skeleton: SkeletonChanges | undefined;
  readonly springs: Springs | undefined;
  readonly visible: boolean;
  readonly layers: readonly PoseLayer[] | undefined;
  readonly overrides: Overrides | undefined;
}

export interface SkeletalSprite extends Playhead<OwnClip> {
  readonly extras: SkeletalParts | undefined;
}

/** What a timeline does to the bones and the boxes in one pass. */
export interface TimelineChanges {
  /** The times after its start at which one may jump, appear or disappear, in rising order. */
  readonly jumps: Float64Array;
  /** Whether any moves in between. */
  readonly moves: boolean;
}

/** The skeleton that all players of some data share. It holds one pose at a time. */
export interface Skeletal extends SkeletonMarks {
  /** Poses it for a sprite, at the time of its clock. The next five members are about that pose. */
  pose(sprite: SkeletalSprite): void;
  /** Whether the pose changes as the sprite's own playhead moves on. */
  readonly isMoving: boolean;
  /** The latest time of the clock for which the sprite's springs and aims leave it as it is. */
  readonly until: number;
  /** Sets the mark, in clip space. Returns false if it has none of that name, or does not show it. */
  findMark(kind: MarkKind, name: string, mark: Mark, overrides?: Overrides): boolean;
  /** Readies its items, for a matrix from clip space and an opacity. Returns how many there may be. */
  listItems(sprite: SkeletalSprite, matrix: Matrix, alpha: number): number;
  /** Adds those items at the list's `count`. */
  draw(list: DrawList): void;

  describe(sprite: SkeletalSprite): { bones: ShownBone[]; slots: ShownSlot[] };
  /** Pixels from the origin of clip space that hold all that it may show, and anything that reaches `margin` from a bone. */
  reachOf(sprite: SkeletalSprite, margin: number): number;
  /** New ones, if it has physics constraints. */
  springsFor(sprite: SkeletalSprite): Springs | undefined;
  changesOf(timeline: TimelineSpec): TimelineChanges;
  aimsOf(parts: SkeletalParts | undefined): readonly { readonly target: AimTarget }[];
  hasSlot(name: string): boolean;
  /** Throws unless it has a bone of that name. */
  checkBone(name: string): void;
  skinOf(parts: SkeletalParts | undefined): string | readonly string[];
  wear(parts: SkeletalParts, skin: string | readonly string[] | undefined): void;
  /** Takes what concerns the attachment, and gives `setRest` the other fields. If that throws, nothing changes. */
  override(
    parts: SkeletalParts,
    slot: string,
    override: LayerOverride | null,
    setRest: (rest: LayerOverride | null) => void,
  ): void;
  addIk(sprite: SkeletalSprite, parts: SkeletalParts, options: IkOptions): Ik;
  addLookAt(sprite: SkeletalSprite, parts: SkeletalParts, options: LookAtOptions): LookAt;
}

export function skeletonOf({ schedule }: Playhead<OwnClip>): Skeletal | undefined {
  return schedule.firstClip.animation.skeleton as Skeletal | undefined;
}
