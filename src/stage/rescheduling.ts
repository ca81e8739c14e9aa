import type { Schedule } from "../time/schedule.js";
import { CompiledAnimation, type OwnClip } from "./compile/compiled-animation.js";

// How a player goes on from the same time when its data is swapped or edited.

interface Playing {
  readonly schedule: Schedule<OwnClip>;
  readonly time: number;
  readonly heading: number;
}

/** The same cues if they lead to the clip that shows, or else that clip alone. Undefined if the data has neither. */
export function scheduleInOtherData(
  { schedule, time, heading }: Playing,
  other: CompiledAnimation,
): Schedule<OwnClip> | undefined {
  const { cues, origin } = schedule;
  const { name, start } = schedule.spanAt(time);
  const sameCues = cues.every((cue) => other.has(cue.name)) && other.schedule(cues, origin, heading);
  if (sameCues && (!other.has(name) || sameCues.spanAt(time).name === name)) {
    return sameCues;
  }
  return other.has(name) ? other.schedule([{ name, loops: 1 }], start, heading) : undefined;
}

/** The same cues, unless one of them is gone and the clip that shows is not: then that one goes on. */
export function scheduleAfterEdits(
  { schedule, time, heading }: Playing,
  keepsToDefault: boolean,
): Schedule<OwnClip> {
  const before = schedule.clips[0].animation;
  const edited = CompiledAnimation.of(before.data);
  const { name, start } = schedule.spanAt(time);
  const [showing, ...cues] = edited.carryOver([{ name, loops: 1 }, ...schedule.cues], before);
  if (keepsToDefault && cues.length === 1 && name === before.defaultName) {
    return edited.schedule([{ name: edited.defaultName, loops: 1 }], schedule.origin, heading);
  }
  const goesOn = edited.has(showing.name) && !cues.every((cue) => edited.has(cue.name));
  return goesOn
    ? edited.schedule([showing], start, heading)
    : edited.schedule(cues, schedule.origin, heading);
}
