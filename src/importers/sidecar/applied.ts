import type { Follower } from "./follow.js";

/** For each animation or model that was loaded with a sidecar: how that was fitted to it. */
export const FOLLOWERS = new WeakMap<object, Follower>();
