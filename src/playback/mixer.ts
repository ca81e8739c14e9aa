// The commands that every kind of player has. Each acts from the clock's time, which in a listener is the event's.
import { EPSILON } from "../time/cursor.js";
import { roundUp } from "../time/ticks.js";
import { crossfadeFrom } from "./crossfade.js";
import { type Cue, onlyReweights } from "./cue.js";
import type { Mix, MixableClip } from "./mix.js";
import {
  BASE,
  type Crossfade,
  DELIVERED,
  entryOf,
  exactPositionAt,
  FROM_PLAY,
  HOLDS_ALL,
  hasRunOut,
  isJustPlayed,
  isWaiting,
  nowOf,
  OFF_CLOCK,
  PAUSED,
  type Playhead,
  positionAt,
  ROW_LENGTH,
  SINCE,
  SPEED,
  STOPPED,
  speedOf,
  travelAt,
  UNSTARTED,
} from "./playhead.js";
import type { Schedule } from "./schedule.js";

export const STATE = STOPPED | PAUSED | FROM_PLAY | UNSTARTED | OFF_CLOCK | HOLDS_ALL;

/** Starts a cue in place of all that was playing and queued. */
export function play(head: Playhead, cue: Cue, since = nowOf(head)): void {
  head.catchUp();
  const { crossfade = 0 } = cue;
  // Only a `next` needs the crossfade in the schedule, and without it more players share one.
  const schedule = head.scheduleFor(
    [crossfade > 0 && cue.next === undefined ? { ...cue, crossfade: undefined } : cue],
    0,
  );
  const at = head.row * ROW_LENGTH;
  const isUnderWay =
    schedule === head.schedule && since === head.numbers[at + SINCE] && (head.flags & STATE) === FROM_PLAY;
  // A listener that starts the very run that it is hearing would hear it again without end.
  if (isUnderWay && head.clock?.isUpdating) {
    return;
  }
  start(head, schedule, crossfade > 0 ? crossfadeFrom(head, since, crossfade) : undefined, since, 0);
}

/** The last step of `play`. `paused` has the flags of a pause that is to last. */
export function start(
  head: Playhead,
  schedule: Schedule<MixableClip>,
  crossfade: Crossfade<MixableClip> | undefined,
  since: number,
  paused: number,
): void {
  const at = head.row * ROW_LENGTH;
  head.clock?.notePlay?.(head, schedule);
  head.driver?.rebase(since);
  head.crossfade = crossfade;
  head.schedule = schedule;
  head.numbers[at + SINCE] = since;
  head.numbers[at + BASE] = entryOf(head);
  interrupt(head, FROM_PLAY | UNSTARTED | paused);
}

/** Like `play`, but a paused player stays paused. */
export function restart(head: Playhead, cue: Cue, since?: number): void {
  const paused = head.flags & (PAUSED | HOLDS_ALL);
  play(head, cue, since);
  head.flags |= paused;
  commit(head);
}

export function stop(head: Playhead, cue = head.schedule.played): void {
  head.catchUp();
  head.schedule = head.scheduleFor([cue], 0);
  head.crossfade = undefined;
  head.driver?.rebase(nowOf(head));
  head.numbers[head.row * ROW_LENGTH + SINCE] = nowOf(head);
  head.numbers[head.row * ROW_LENGTH + BASE] = 0;
  interrupt(head, STOPPED);
}

export function seek(head: Playhead, position: number): void {
  head.catchUp();
  const queued = takeBackwardQueue(head);
  head.crossfade = undefined;
  moveTo(head, Math.min(position, roundUp(head.schedule.end, head.schedule.tick)));
  head.flags &= ~UNSTARTED;
  enqueue(head, queued);
  interrupt(head, (head.flags & (OFF_CLOCK | HOLDS_ALL)) | (head.flags & (STOPPED | PAUSED) ? PAUSED : 0));
}

export function setPaused(head: Playhead, isPaused: boolean): void {
  head.flags = isPaused ? head.flags | HOLDS_ALL : head.flags & ~HOLDS_ALL;
  if (!(head.flags & STOPPED) && isPaused !== ((head.flags & PAUSED) !== 0)) {
    settle(head);
    rebase(head);
    head.flags ^= PAUSED;
    commit(head);
  }
  head.passOnPace();
}

/** Turning round takes the queue along, so that it always lies ahead. */
export function setSpeed(head: Playhead, speed: number): void {
  settle(head);
  const wasJustPlayed = isJustPlayed(head);
  const turns = speed < 0 !== speedOf(head) < 0;
  const queued = turns ? [...takeBackwardQueue(head), ...(speed < 0 ? takeForwardQueue(head) : [])] : [];
  if (!wasJustPlayed) {
    rebase(head);
  }
  const entry = entryOf(head);
  if (wasJustPlayed) {
    stretchCrossfades(head, (Math.abs(speed) || 1) / (Math.abs(speedOf(head)) || 1));
  }
  head.numbers[head.row * ROW_LENGTH + SPEED] = speed;
  if (turns && (head.clock?.isUpdating || head.driver !== undefined)) {
    // A listener that turns round on the edge of a step would otherwise hear that edge again, and again.
    // A machine turns in the same way whether its input comes within an update or after one.
    head.numbers[head.row * ROW_LENGTH + DELIVERED] += Math.sign(speed) * 2.5 * EPSILON;
  }
  keepEntry(head, wasJustPlayed, entry);
  enqueue(head, queued);
  commit(head);
}

/** Plays a cue after what is playing and queued, or at once if there is nothing. */
export function queue(head: Playhead, cue: Cue): void {
  settle(head);
  if (head.flags & STOPPED || (hasRunOut(head) && !(head.flags & UNSTARTED))) {
    restart(head, cue);
  } else {
    enqueue(head, [...takeBackwardQueue(head), cue]);
    commit(head);
  }
}

/** Gives the mix that is playing the weights of a cue, at the same phase. Returns false if the cue is another mix. */
export function reweight(head: Playhead, cue: Cue): boolean {
  const position = settle(head);
  const { schedule } = head;
  const number = schedule.spanNumberAt(position);
  const current = schedule.cues[number];
  if (
    head.flags & STOPPED ||
    position >= schedule.end ||
    current === undefined ||
    !onlyReweights(cue, current)
  ) {
    return false;
  }
  const { weights } = cue;
  let differs = false;
  for (let index = 0; index < weights.length; index++) {
    if (cue.clips[index] !== current.clips[index]) {
      return reweight(head, {
        ...current,
        weights: current.clips.map((name) => weights[cue.clips.indexOf(name)]),
      });
    }
    differs ||= weights[index] !== current.weights[index];
  }
  if (differs) {
    if (schedule.isOwn) {
      reweightInPlace(head, weights, position);
    } else {
      const cues = schedule.cues.with(number, { ...current, weights });
      const copy = schedule.copy(cues);
      copy.isOwn = copy.steady !== undefined;
      changeSchedule(head, copy, current.sync !== false);
    }
  }
  return true;
}

/** A game gives a looping blend new weights on every frame, so this makes no new schedule. */
export function reweightInPlace(head: Playhead, weights: readonly number[], position: number): void {
  const mix = head.schedule.steady as Mix<MixableClip>;
  const { lead, cue } = mix;
  const pass = lead.passes.duration;
  for (let index = 0; index < weights.length; index++) {
    cue.weights[index] = weights[index];
  }
  mix.followWeights();
  const stretch = lead.passes.duration / pass;
  const keepsPhase = cue.sync !== false;
  if (keepsPhase && stretch !== 1 && !isJustPlayed(head)) {
    // Shifting its line is far less work than starting a new one.
    head.numbers[head.row * ROW_LENGTH + BASE] += position * (stretch - 1);
    head.numbers[head.row * ROW_LENGTH + DELIVERED] = position * stretch;
    head.flags &= ~FROM_PLAY;
  }
  head.clock?.touch(head.row);
  head.clock?.plan(head, keepsPhase && mix.lead === lead && !(head.flags & UNSTARTED) ? stretch : undefined);
}

/**
 * Goes on in another schedule, such as that of edited data or of another heading: at the same position, or with
 * `keepsPhase` as far through the same span.
 */
export function changeSchedule<Clip extends MixableClip>(
  head: Playhead<Clip>,
  schedule: Schedule<Clip>,
  keepsPhase = false,
  queued = head.schedule.backwardQueue?.cues ?? [],
): void {
  const old = head.schedule;
  const position = restingPosition(head);
  const wasOver = positionAt(head, nowOf(head)) >= old.end - EPSILON;
  const staysOver = wasOver && schedule.end < Infinity;
  const wasJustPlayed = isJustPlayed(head);
  const moves = keepsPhase && !wasJustPlayed && !(head.flags & STOPPED);
  const target = !moves
    ? position
    : staysOver
      ? roundUp(schedule.end, schedule.tick) + Math.max(position - old.end, 0)
      : schedule.samePhaseAs(old, position);
  const entry = entryOf(head);
  const isCutShort = !keepsPhase && !wasOver && position >= schedule.end - EPSILON && speedOf(head) > 0;
  // If the timing stays the same, events that are due can just as well come from the new clips.
  if (target !== position || !keepsPhase) {
    settle(head);
  }
  head.schedule = schedule;
  keepEntry(head, wasJustPlayed, entry);
  if (target !== position) {
    moveTo(head, target);
  } else if (isCutShort && !(head.flags & (STOPPED | UNSTARTED))) {
    // Its end now lies behind it, and a game may be waiting for that event.
    head.numbers[head.row * ROW_LENGTH + DELIVERED] = schedule.end - 2 * EPSILON;
  }
  enqueue(head, queued);
  commit(head);
}

/** Lines up the events that are due, so that a change of course affects only later ones. Returns the position. */
export function settle(head: Playhead): number {
  head.catchUp();
  const position = positionAt(head, nowOf(head));
  const ahead = (head.numbers[head.row * ROW_LENGTH + DELIVERED] - position) * Math.sign(speedOf(head));
  if (!(head.flags & UNSTARTED) && !(ahead > 2 * EPSILON && ahead < 3 * EPSILON)) {
    head.clock?.flush(head);
    head.numbers[head.row * ROW_LENGTH + DELIVERED] = position;
  }
  return position;
}

/** Counts the position from the playhead's present place and time, so that a change of pace applies only from now. */
export function rebase(head: Playhead): void {
  if (!isWaiting(head)) {
    startLine(head, restingPosition(head));
  }
}

function commit(head: Playhead): void {
  head.passOnPace();
  head.clock?.touch(head.row);
  head.clock?.plan(head);
}

/** Sets the state after a command that makes moot whatever was due. */
export function interrupt(head: Playhead, state: number): void {
  head.flags = (head.flags & ~STATE) | state;
  head.clock?.cancel(head);
  commit(head);
}

/** A change of speed or data straight after `play` starts the clip where it would have if the change had come first. */
function keepEntry(head: Playhead, wasJustPlayed: boolean, entry: number): void {
  if (wasJustPlayed) {
    head.numbers[head.row * ROW_LENGTH + BASE] = entryOf(head);
  } else if (entryOf(head) !== entry && head.flags & UNSTARTED) {
    // The playhead never stood at the new entry, so nothing is due from there.
    head.flags &= ~UNSTARTED;
    head.numbers[head.row * ROW_LENGTH + DELIVERED] = positionAt(head, nowOf(head));
  }
}

/** Gives a clip that was just played the crossfades that it would have had at the new speed. */
function stretchCrossfades(head: Playhead, factor: number): void {
  const { crossfade, schedule } = head;
  head.crossfade = crossfade && { ...crossfade, duration: crossfade.duration * factor };
  if (schedule.longestFade > 0 && factor !== 1) {
    const stretched = (cue: Cue): Cue => ({ ...cue, crossfade: cue.crossfade && cue.crossfade * factor });
    head.schedule = schedule.copy(schedule.cues.map(stretched), schedule.backwardQueue);
  }
}

/** Puts cues after what is playing, in the direction in which the playhead runs. */
function enqueue(head: Playhead, cues: readonly Cue[]): void {
  if (cues.length === 0) {
    return;
  }
  const { schedule } = head;
  const position = isJustPlayed(head) && speedOf(head) < 0 ? entryOf(head) : positionAt(head, nowOf(head));
  if (speedOf(head) < 0) {
    head.schedule = schedule.copy(schedule.cues, { from: schedule.loopStartBefore(position), cues });
  } else {
    head.schedule = schedule.followedBy(cues, position);
  }
}

function takeBackwardQueue(head: Playhead): readonly Cue[] {
  const { backwardQueue } = head.schedule;
  head.schedule = backwardQueue === undefined ? head.schedule : head.schedule.copy();
  return backwardQueue?.cues ?? [];
}

function takeForwardQueue(head: Playhead): readonly Cue[] {
  const { cues } = head.schedule;
  const current = isJustPlayed(head) ? 0 : head.schedule.spanNumberAt(positionAt(head, nowOf(head)));
  const reached = Math.max(current, 0) + 1;
  head.schedule = reached < cues.length ? head.schedule.copy(cues.slice(0, reached)) : head.schedule;
  return cues.slice(reached);
}

export function moveTo(head: Playhead, position: number): void {
  startLine(head, withinReach(head, position));
  head.numbers[head.row * ROW_LENGTH + DELIVERED] = positionAt(head, nowOf(head));
}

function startLine(head: Playhead, position: number): void {
  const now = nowOf(head);
  const at = head.row * ROW_LENGTH;
  if (head.crossfade !== undefined) {
    head.crossfade.elapsed += travelAt(head, now);
  }
  head.driver?.rebase(now);
  head.numbers[at + BASE] = position;
  // NaN makes it start when the player next has a time.
  if (!Number.isNaN(now) || head.flags & OFF_CLOCK) {
    head.numbers[at + SINCE] = now;
  }
  head.flags &= ~FROM_PLAY;
}

/** The position before rounding to the tick. A finished player rests where it finished. */
function restingPosition(head: Playhead): number {
  return withinReach(head, exactPositionAt(head, nowOf(head)));
}

function withinReach({ schedule }: Playhead, position: number): number {
  return Math.min(Math.max(position, schedule.start), roundUp(schedule.fadesEnd, schedule.tick));
}
