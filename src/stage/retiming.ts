// A change of speed or a pause reaches all that runs below it.
import { atLeastZero } from "../base/arguments.js";
import { ClockPair } from "../playback/clock-pair.js";
import { HOLDS_ALL, type PlayheadClock } from "../playback/playhead.js";
import type { Sprite } from "./sprite.js";
import { subtreeOf } from "./tree.js";

/** Clocks for a sprite that has none yet. They go on from its present local time. */
export function makeClocks(sprite: Sprite): ClockPair {
  const clocks = new ClockPair(() => retimeSubtree(sprite));
  const { localClock, clock } = sprite;
  if (localClock !== undefined) {
    clocks.own.copyTime(localClock);
    clocks.inner.copyTime(localClock);
    clocks.retime(clock?.now ?? NaN, localClock.rate);
  }
  return clocks;
}

/** Gives a sprite's inner clock its speed and its pause, unless those are only for its clip. */
export function passOnPace(sprite: Sprite & { readonly speed: number }): void {
  const { extras } = sprite;
  const inner = extras?.clocks?.inner;
  if (inner === undefined) {
    return;
  }
  const speed = extras?.paces === "all" ? Math.abs(sprite.speed) : 1;
  const isPaused = extras?.paces === "all" && (sprite.flags & HOLDS_ALL) !== 0;
  if (inner.speed !== speed || inner.isPaused !== isPaused) {
    inner.speed = speed;
    inner.isPaused = isPaused;
    retimeSubtree(sprite);
  }
}

/** Has a pair of clocks stand still for at least so many milliseconds from now. The caller is to retime them. */
export function holdFor({ own }: ClockPair, duration: number, now: number): void {
  atLeastZero(duration, "the duration");
  own.settle(now);
  own.hold = Math.max(own.hold, duration);
}

/** Ends any such hold, and has what that changes taken up. */
export function release(clocks: ClockPair): void {
  clocks.own.hold = 0;
  clocks.ring();
}

/** Returns whether either rate has changed. */
export function retimePair(clocks: ClockPair, clock: PlayheadClock | undefined, rateAbove: number): boolean {
  const [own, inner] = [clocks.own.rate, clocks.inner.rate];
  clocks.retime(clock?.now ?? NaN, rateAbove);
  clock?.setAlarm(clocks, clocks.own.holdEnd);
  return own !== clocks.own.rate || inner !== clocks.inner.rate;
}

/** Has a sprite's own clocks, if any, follow the one above them, and tells what it follows. Returns whether a rate has changed. */
export function retimeClocks(sprite: Sprite): boolean {
  const { extras, space, clock } = sprite;
  const above = extras?.parentClock ?? space?.clock;
  const hasChanged = extras?.clocks !== undefined && retimePair(extras.clocks, clock, above?.rate ?? 1);
  extras?.follower?.retime();
  extras?.springs?.retime();
  return hasChanged;
}

/** Takes up a new rate of the clock above a sprite, or of its own. */
export function retimeSprite(sprite: Sprite): void {
  retimeClocks(sprite);
  sprite.clock?.touch(sprite.row);
  sprite.clock?.plan(sprite);
}

/** For a sprite whose own clocks have new settings. */
export function retimeSubtree(top: Sprite): void {
  for (const sprite of retimeClocks(top) ? subtreeOf(top) : []) {
    retimeSprite(sprite);
  }
}
