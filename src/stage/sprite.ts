import type { OwnClip } from "../compile/compiled-animation.js";
import type { Attachments } from "../playback/attachments.js";
import type { ClockMember } from "../playback/clock.js";
import type { ClockPair } from "../playback/clock-pair.js";
import type { LocalClock } from "../playback/local-clock.js";
import type { Crossfade, Playhead } from "../playback/playhead.js";
import { ALPHA } from "../pose/place-layers.js";
import type { Follower } from "./follower.js";
import type { Overrides } from "./overrides.js";
import type { PoseLayer, SkeletonChanges } from "./skeletal.js";
import type { Space } from "./space.js";
import type { Springs } from "./springs.js";

/** Its row has the columns of a placement, and then this. */
export const Z = ALPHA + 1;

/** The parts that most players never use, kept apart so that they do not pay for them. */
export class Extras<Member> {
  heading = 0;
  visible = true;
  pickable = true;
  paces: "all" | "clip" = "all";
  anchor: readonly [number, number] | undefined = undefined;
  crossfade: Crossfade<OwnClip> | undefined = undefined;
  overrides: Overrides | undefined = undefined;
  follower: Follower | undefined = undefined;
  attachments: Attachments<Member> | undefined = undefined;
  /** It has these once it needs them: for a `pauseFor`, or for something that runs below it. */
  clocks: ClockPair | undefined = undefined;
  /** The inner clock of the sprite that it is attached to. */
  parentClock: LocalClock | undefined = undefined;
  /** What it changes of its skeleton. */
  skeleton: SkeletonChanges | undefined = undefined;
  /** Those of its skeleton's physics constraints. */
  springs: Springs | undefined = undefined;
  /** Those that `addLayer` made, in their order. Each is also among what is attached. */
  layers: readonly PoseLayer[] | undefined = undefined;
  /** True for one of those. */
  isLayer = false;
  /** For a group's node, the group's space. */
  contents: Space<Member> | undefined = undefined;
}

/** A `Player`, as the stage's own code sees it. */
export interface Sprite extends Playhead<OwnClip>, Pick<ClockMember, "afterUpdate"> {
  readonly extras: Extras<Sprite> | undefined;
  /** That of its stage or group. An attached sprite has its carrier's. */
  readonly space: Space<Sprite> | undefined;
  /** Goes on in the data as it is now. */
  takeUpEdits(): void;
}
