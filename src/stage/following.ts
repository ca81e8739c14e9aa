// Puts a sprite where the motion that it follows is, and turns it.
import { type Motion, STEP } from "../paths/motion.js";
import type { ClockPair } from "../playback/clock-pair.js";
import { PAUSED, ROW_LENGTH, STOPPED, UNSTARTED } from "../playback/playhead.js";
import { ROTATION, X, Y } from "../pose/place-layers.js";
import { Follower, type Following } from "./follower.js";
import { type Evaluated, OwnSpace } from "./own-space.js";

import type { Extras, Sprite } from "./sprite.js";

export type Steerable = Following &
  Evaluated & {
    readonly ownExtras: Extras<unknown>;
    readonly clocks: ClockPair;
    turnTo(heading: number): void;
  };

/** Makes a sprite's follower if it has none yet. */
export function followerOf(sprite: Steerable): Follower {
  const extras = sprite.ownExtras;
  if (extras.follower === undefined) {
    extras.follower = new Follower(sprite, sprite.clocks, new OwnSpace(sprite));
    extras.follower.retime();
  }
  return extras.follower;
}

/** `start` is when a path starts, or NaN for the next update. */
export function follow(
  sprite: Steerable,
  motion: Motion | null,
  start: number,
  turnsHeading: boolean,
  orients: boolean,
): void {
  sprite.catchUp();
  const follower = Object.assign(followerOf(sprite), { turnsHeading, orients });
  follower.follow(motion ?? undefined, start);
  keepUp(sprite, sprite.ownExtras, follower);
  sprite.clock?.touch(sprite.row);
  sprite.clock?.plan(sprite);
}

/**
 * Whether a follower's clips differ in length from heading to heading. Its phase then depends on when it changes clip,
 * so it does that only at multiples of `STEP`, whatever the frame rate.
 */
function turnsOnGrid({ extras, schedule, flags }: Sprite): boolean {
  const isRunning =
    extras?.follower?.turnsHeading &&
    extras.follower.course.motion &&
    !(flags & (STOPPED | PAUSED | UNSTARTED));
  return Boolean(isRunning) && schedule.mixes.some(({ lead }) => lead.clip.turnsUnevenly);
}

/** The clock's time at which a sprite must next catch up for the sake of its heading. */
export function nextTurn(sprite: Sprite): number {
  const now = sprite.clock?.now ?? NaN;
  return turnsOnGrid(sprite) && sprite.localClock?.rate !== 0
    ? (Math.floor(now / STEP) + 1) * STEP
    : Infinity;
}

function mayTurnNow({ clock, localClock }: Sprite): boolean {
  return clock !== undefined && clock.now % STEP === 0 && localClock?.rate !== 0;
}

/** In an update, or when a sprite has just come onto a clock, has it keep up with what it follows. */
export function catchUp(sprite: Steerable, extras: Extras<unknown>, follower: Follower): void {
  if (sprite.clock !== follower.clock) {
    follower.retime();
  }
  if (sprite.clock?.isUpdating || !follower.isPlaced) {
    keepUp(sprite, extras, follower);
  }
}

/** Moves a sprite to where the motion that it follows is at the clock's time. */
function keepUp(sprite: Steerable, extras: Extras<unknown>, follower: Follower): void {
  const { motion } = follower.course;
  follower.isPlaced = true;
  if (motion === undefined || follower.isBusy) {
    return;
  }
  // A mover's steps come first, since in them its chasers may ask for this very sprite.
  motion.catchUp();
  const { numbers, row, clock, schedule } = sprite;
  const { at } = follower;
  follower.isBusy = true;
  try {
    follower.sample();
    const first = row * ROW_LENGTH;
    const view = extras.attachments?.parent === undefined ? clock?.hostOf?.(sprite)?.view : undefined;
    if (follower.hasMoved && view !== undefined) {
      view.x = at.pathX;
      view.y = at.pathY;
    } else if (follower.hasMoved && (numbers[first + X] !== at.pathX || numbers[first + Y] !== at.pathY)) {
      numbers[first + X] = at.pathX;
      numbers[first + Y] = at.pathY;
      clock?.noteMove(row);
    }
    if (follower.hasTurned && follower.orients && view !== undefined) {
      view.angle = at.pathAngle;
    } else if (follower.hasTurned && follower.orients) {
      numbers[first + ROTATION] = at.pathAngle;
      clock?.touch(row);
    }
    if (follower.turnsHeading && (follower.hasTurned || follower.hasPendingTurn)) {
      // Passing a fractional angle to a call allocates. Mostly the whole degrees on either side show that the clip stays.
      const { schedules } = schedule.firstClip.animation;
      const degree = at.pathAngle | 0;
      extras.heading = follower.hasTurned ? at.pathAngle : extras.heading;
      follower.hasPendingTurn = turnsOnGrid(sprite) && !mayTurnNow(sprite);
      const isNear = extras.heading === at.pathAngle;
      if (
        !follower.hasPendingTurn &&
        !(isNear && schedules.suits(schedule, degree) && schedules.suits(schedule, degree + 1))
      ) {
        sprite.turnTo(extras.heading);
      }
    }
  } finally {
    follower.isBusy = false;
  }
}
