import { Beats } from "../../time/beats.js";
import { EPSILON } from "../../time/cursor.js";
import type { PlayerEvent } from "../../time/events.js";
import { alternates, type Direction, type Passes, startsBackward } from "../../time/passes.js";
import type { RigClip } from "../data/rig-clip.js";
import type { RigEventSpec } from "../data/spec.js";

/** An event, and its milliseconds from the start of a period. */
interface Mark {
  readonly offset: number;
  readonly event: RigEventSpec;
}

interface Bounds {
  readonly after?: number;
  readonly until?: number;
  readonly beforeStart?: boolean;
  readonly instant?: boolean;
}

/** The events and the loops of a clip that makes these passes, in the order of ties. */
export function beatsOf(
  clip: RigClip,
  passes: Passes,
  direction: Direction | undefined,
  backward: boolean,
): Beats[] {
  const turns = alternates(direction);
  const marks = marksOf(clip, passes.duration, direction);
  const opening = marks.filter(({ offset }) => offset <= EPSILON);
  const later = marks.filter(({ offset }) => offset > EPSILON);
  const isEndless = passes.end === Infinity && clip.duration > 0;
  const closings = [
    ...(isEndless ? eventBeats(clip, passes, later, { until: EPSILON, beforeStart: true }) : []),
    ...eventBeats(clip, passes, later, { after: EPSILON, until: passes.end + EPSILON }),
  ];
  // No pass begins at the very end, nor where a queued clip takes over.
  const openings = eventBeats(clip, passes, opening, {
    after: isEndless ? -Infinity : -EPSILON,
    until: passes.end + (turns ? EPSILON : -EPSILON),
    instant: backward || turns || !isEndless,
  });
  // Backwards, events are due on reaching the place between two passes, and the loop only on leaving it.
  const loops = clip.duration === 0 ? [] : loopBeats(clip, passes);
  return backward ? [...openings, ...closings, ...loops] : [...closings, ...loops, ...openings];
}

function marksOf({ events, duration }: RigClip, pass: number, direction: Direction | undefined): Mark[] {
  const marks = events.flatMap((event) => {
    const along = duration > 0 ? (event.at / duration) * pass : 0;
    const offset = startsBackward(direction) && duration > 0 ? pass - along : along;
    // On the way back it comes again, unless it lies where the clip turns.
    const comesAgain = alternates(direction) && offset > EPSILON && offset < pass - EPSILON;
    return (comesAgain ? [offset, 2 * pass - offset] : [offset]).map((at) => ({ offset: at, event }));
  });
  return marks.sort((first, second) => first.offset - second.offset);
}

function eventBeats(clip: RigClip, passes: Passes, marks: readonly Mark[], bounds: Bounds): Beats[] {
  if (marks.length === 0) {
    return [];
  }
  const describe = (index: number, _: number, time: number): PlayerEvent => {
    const { name, userData = 0 } = marks[index].event;
    return { type: "event", time, clip: clip.name, name, userData };
  };
  const period = clip.duration > 0 ? passes.period : undefined;
  const offsets = marks.map(({ offset }) => offset);
  return [new Beats({ type: "event", offsets, period, instant: true, describe, ...bounds })];
}

function loopBeats(clip: RigClip, passes: Passes): Beats[] {
  const describe = (_: number, __: number, time: number): PlayerEvent => ({
    type: "loop",
    time,
    clip: clip.name,
  });
  const options = { type: "loop", offsets: [0], period: passes.duration, describe } as const;
  const before =
    passes.end === Infinity ? [new Beats({ ...options, until: EPSILON, beforeStart: true })] : [];
  return [...before, new Beats({ ...options, after: EPSILON, until: passes.end - EPSILON })];
}
