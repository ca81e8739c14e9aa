import type { Follower } from "./follow.js";
import type { Original } from "./original.js";

/** For each animation that was loaded with a sidecar: the art without it. */
export const ORIGINALS = new WeakMap<object, Original>();

/** For each animation or model that was loaded with a sidecar: how that was fitted to it. */
export const FOLLOWERS = new WeakMap<object, Follower>();
