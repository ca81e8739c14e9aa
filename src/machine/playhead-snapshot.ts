// A playhead as plain JSON, with its queue and every crossfade that is under way.
import * as v from "valibot";
import { choice, fields, flag, list, mustBe, text, wholeFrom } from "../model/schema/parts.js";
import type { Cue } from "../playback/cue.js";
import type { MixableClip } from "../playback/mix.js";
import { interrupt, STATE } from "../playback/mixer.js";
import {
  BASE,
  type Crossfade,
  DELIVERED,
  exactPositionAt,
  FROM_PLAY,
  isFadingAt,
  nowOf,
  OFF_CLOCK,
  positionAt,
  ROW_LENGTH,
  SINCE,
  speedOf,
  travelAt,
  UNSTARTED,
} from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import { EPSILON } from "../time/cursor.js";
import { DIRECTIONS } from "../time/passes.js";
import type { Head } from "./host.js";

export const number = v.pipe(v.number(mustBe("a number")), v.finite(mustBe("a finite number")));
const size = v.pipe(number, v.minValue(0, mustBe("0 or more")));
const MOST = 100_000;

const cueSchema = v.pipe(
  fields({
    clips: list(text, 1, MOST),
    weights: list(size, 1, MOST),
    // 0 stands for `Infinity`.
    repeat: v.optional(wholeFrom(0, 1e9)),
    direction: v.optional(choice(DIRECTIONS)),
    next: v.optional(text),
    crossfade: v.optional(size),
    sync: v.optional(flag),
    loops: v.optional(size),
  }),
  v.check(
    ({ clips, weights }) => clips.length === weights.length && weights.some((weight) => weight > 0),
    "must have a weight for each clip",
  ),
);
const scheduleEntries = { cues: list(cueSchema, 1, MOST), origin: number };
const fadeSchema = fields({
  ...scheduleEntries,
  position: number,
  rate: number,
  duration: size,
  elapsed: number,
});

export const playheadSchema = fields({
  ...scheduleEntries,
  backwardQueue: v.optional(fields({ from: number, cues: list(cueSchema, 1, MOST) })),
  flags: wholeFrom(0, STATE),
  // Local times. They are absent before the first update.
  now: v.optional(number),
  since: v.optional(number),
  base: number,
  speed: number,
  // One that has just turned round has passed the edge that it stands on.
  skip: v.optional(number),
  // The latest first.
  crossfades: list(fadeSchema, 0, 1000),
});

type SavedCue = v.InferOutput<typeof cueSchema>;
export type SavedPlayhead = v.InferOutput<typeof playheadSchema>;

function saveCue({ played, clips, repeat, ...rest }: Cue): SavedCue {
  return { ...rest, clips: [...clips], repeat: repeat === Infinity ? 0 : repeat };
}

export function known(time: number): number | undefined {
  return Number.isFinite(time) ? time : undefined;
}

export function savePlayhead(head: Head): SavedPlayhead {
  const { cues, origin, backwardQueue } = head.schedule;
  const at = head.row * ROW_LENGTH;
  const skip = head.numbers[at + DELIVERED] - positionAt(head, nowOf(head));
  const crossfades: SavedPlayhead["crossfades"] = [];
  for (let fade = isFadingAt(head, nowOf(head)) ? head.crossfade : undefined; fade; fade = fade.earlier) {
    const { schedule, position, rate, duration, elapsed } = fade;
    // What fades out keeps the clips that its aliases meant, however the player has turned since.
    const shown = schedule.cues.map((cue, index) => ({
      ...saveCue(cue),
      clips: schedule.mixes[index].parts.map(({ clip }, part) => cue.clips[part] && clip.name),
    }));
    crossfades.push({ cues: shown, origin: schedule.origin, position, rate, duration, elapsed });
  }
  return {
    cues: cues.map(saveCue),
    origin,
    backwardQueue: backwardQueue && { from: backwardQueue.from, cues: backwardQueue.cues.map(saveCue) },
    flags: head.flags & STATE & ~OFF_CLOCK,
    now: known(nowOf(head)),
    since: head.flags & OFF_CLOCK ? undefined : known(head.numbers[at + SINCE]),
    base: head.numbers[at + BASE],
    speed: speedOf(head),
    skip: Math.abs(skip) > 2 * EPSILON && Math.abs(skip) < 3 * EPSILON ? skip : undefined,
    crossfades,
  };
}

/** Throws unless the data has every clip that it names. */
export function checkPlayhead(head: Head, { cues, backwardQueue, crossfades }: SavedPlayhead): void {
  const all = [...cues, ...(backwardQueue?.cues ?? []), ...crossfades.flatMap((fade) => fade.cues)];
  for (const name of all.flatMap(({ clips, next = "" }) => [...clips, next]).filter(Boolean)) {
    head.checkedName(name);
  }
}

/** The saved moment becomes now, or that of the next update. The events up to it count as delivered. */
export function restorePlayhead(head: Head, saved: SavedPlayhead): void {
  const cuesOf = (cues: readonly SavedCue[]): Cue[] =>
    cues.map((cue) => ({ ...cue, repeat: cue.repeat === 0 ? Infinity : cue.repeat }));
  const scheduleOf = ({ cues, origin }: Pick<SavedPlayhead, "cues" | "origin">): Schedule<MixableClip> =>
    head.scheduleFor(cuesOf(cues), origin);
  const { numbers } = head;
  const { backwardQueue: queue, since = NaN, now: then = NaN } = saved;
  const at = head.row * ROW_LENGTH;
  const now = nowOf(head);
  const schedule = scheduleOf(saved);
  head.catchUp();
  head.clock?.notePlay?.(head, schedule);
  head.schedule = queue ? schedule.copy(schedule.cues, { ...queue, cues: cuesOf(queue.cues) }) : schedule;
  head.crossfade = saved.crossfades.reduceRight<Crossfade<MixableClip> | undefined>(
    (earlier, { position, rate, duration, elapsed, ...rest }) => ({
      schedule: scheduleOf(rest),
      position,
      rate,
      duration,
      elapsed,
      earlier,
    }),
    undefined,
  );
  head.flags = (head.flags & ~STATE) | (saved.flags & STATE);
  numbers.set([since, saved.base, saved.speed], at + SINCE);
  if (Number.isNaN(now) && !Number.isNaN(then)) {
    // Without a time to count back from, its line must start at the saved moment.
    numbers[at + BASE] = exactPositionAt(head, then);
    if (head.crossfade !== undefined) {
      head.crossfade.elapsed += travelAt(head, then);
    }
    head.driver?.rebase(then);
    head.flags &= head.flags & UNSTARTED ? ~0 : ~FROM_PLAY;
  }
  numbers[at + SINCE] = Number.isNaN(since) ? now : Number.isNaN(then) ? since : since + (now - then);
  numbers[at + DELIVERED] = positionAt(head, now) + (saved.skip ?? 0);
  interrupt(head, head.flags & STATE);
}
