import type { TimelineSpec } from "../model/timeline-spec.js";
import type { Springs } from "../stage/springs.js";
import type { extentOf } from "./extent.js";
import type { SprungSprite } from "./physics.js";
import type { Poser } from "./poser.js";

/** The code that compiled art with a skeleton may do without. */
interface SkeletonFeatures {
  /** Gives what makes a player's springs, if the skeleton has any. */
  springs?(
    poser: Poser,
    timelines: readonly TimelineSpec[],
    pose: (sprite: SprungSprite) => void,
    hasSprings: (sprite: SprungSprite) => boolean,
  ): ((sprite: SprungSprite) => Springs) | undefined;
  extentOf: typeof extentOf;
}

export const skeletonFeatures = {} as SkeletonFeatures;
