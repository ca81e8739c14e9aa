import { flag, knownOptions, refuse } from "../base/arguments.js";
import { Motion, startOf } from "../paths/motion.js";
import type * as Following from "./following.js";
import type { FollowOptions } from "./player-options.js";

/** These are there once there is a `Path` or a `Mover`, and so before any sprite has a follower. */
export const following = {} as Pick<typeof Following, "follow" | "followerOf" | "catchUp" | "nextTurn">;

export function follow(sprite: Following.Steerable, motion: Motion | null, options: FollowOptions): void {
  knownOptions(options, ["startTime", "heading", "orient"]);
  if (motion !== null && !(motion instanceof Motion)) {
    refuse("what is followed", "a Path, a Mover or null", motion);
  }
  const turnsHeading = flag(options.heading ?? true, "heading");
  const orients = flag(options.orient ?? false, "orient");
  const start =
    options.startTime === undefined ? (sprite.clock?.now ?? NaN) : startOf(motion, options.startTime);
  following.follow?.(sprite, motion, start, turnsHeading, orients);
}
