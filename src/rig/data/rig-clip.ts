import { describeValue } from "../../base/arguments.js";
import { listSome, quote } from "../../base/suggest.js";
import { EPSILON } from "../../time/cursor.js";
import { checkFields, checkList, checkNumbers, fault, isUsable, RIG_LIMITS, strict } from "./checks.js";
import { checkTrackForm, readTrack, type SoundTimes } from "./read-track.js";
import type { Skeleton } from "./skeleton.js";
import type { RigClipSpec, RigEventSpec } from "./spec.js";
import { Track } from "./track.js";

/** A clip of a rig. */
export interface RigClip {
  /** No two clips of a rig have the same. */
  readonly name: string;
  /** Milliseconds. 0 for a single pose. */
  readonly duration: number;
  /** In time order. */
  readonly events: readonly RigEventSpec[];
  /**
   * At most one for each property of a slot.
   * @internal
   */
  readonly tracks: readonly Track[];
}

/** The rest pose, which plays where no clip does. */
export const REST: RigClip = { name: "", duration: 0, events: [], tracks: [] };

export type Warn = (reason: string) => void;

export function readClip(
  spec: RigClipSpec,
  place: string,
  skeleton: Skeleton,
  warn: Warn,
  report = strict,
): RigClip {
  checkFields(spec, ["name", "tracks", "duration", "events"], place);
  const name = checkName(spec.name, `${place}.name`);
  const skipped = new Set<string>();
  const sound: SoundTimes = new Map();
  const tracks = checkList(spec.tracks, `${place}.tracks`, RIG_LIMITS.bones * 4).flatMap((track, index) => {
    const trackPlace = `${place}.tracks[${index}]`;
    checkTrackForm(track, trackPlace);
    if (typeof track.bone === "string" && skeleton.namesakes(track.bone).length === 0) {
      skipped.add(track.bone);
      return [];
    }
    return readTrack(track, skeleton, trackPlace, report, sound);
  });
  warnOfSkipped(name, skipped, warn);

  const lastKey = tracks.reduce((latest, { times }) => Math.max(latest, times[times.length - 1]), 0);
  const duration = spec.duration ?? lastKey;
  checkNumbers([duration], `${place}.duration`, 1);
  if (duration < 0) {
    fault(`${place}.duration`, `must be 0 ms or more, not ${duration}`);
  }
  const distinct = new Map(tracks.map((track) => [`${track.slot} ${track.property}`, track]));
  if (distinct.size < tracks.length) {
    warn(`the clip ${quote(name)} has two tracks for one property of a bone; the later is used`);
  }
  const clip: RigClip = {
    name,
    duration: duration < EPSILON ? 0 : duration,
    events: [],
    tracks: [...distinct.values()],
  };
  const events = checkList(spec.events ?? [], `${place}.events`, RIG_LIMITS.keys);
  return withEvents(clip, events, (index) => `${place}.events[${index}]`);
}

export function withEvents(
  clip: RigClip,
  events: readonly RigEventSpec[],
  placeOf: (index: number) => string,
): RigClip {
  const added = events.map((event, index) => {
    const place = placeOf(index);
    checkFields(event, ["at", "name", "userData"], place);
    if (!(typeof event.at === "number" && event.at >= 0 && event.at <= clip.duration + 0.001)) {
      const reason = `must be from 0 to the clip's ${clip.duration} ms, not ${describeValue(event.at)}`;
      fault(`${place}.at`, reason);
    }
    return { ...event, at: Math.min(event.at, clip.duration), name: checkName(event.name, `${place}.name`) };
  });
  return { ...clip, events: [...clip.events, ...added].sort((first, second) => first.at - second.at) };
}

/** A clip of another rig, with its keys as they are, on the bones that `pairs` gives. `ready` are more tracks for it. */
export function rebind(
  clip: RigClip,
  from: Skeleton,
  to: Skeleton,
  pairs: ReadonlyMap<number, number>,
  warn: Warn,
  ready: readonly Track[] = [],
): RigClip {
  if (ready.some(({ values }) => !values.every(isUsable))) {
    fault(
      "",
      `the clip ${quote(clip.name)} cannot be put on this rig, since it would move a bone beyond ±1e12`,
    );
  }
  const skipped = new Set<string>();
  const tracks = clip.tracks.flatMap(({ slot, property, interpolation, times, values }) => {
    const source = from.slots[slot].bone;
    const { name: boneName, morphWeights } = from.bones[source];
    const bone = pairs.get(source);
    const isMorph = slot !== source;
    if (bone === undefined || (isMorph && to.bones[bone].morphWeights.length !== morphWeights.length)) {
      skipped.add(boneName || `#${source}`);
      return [];
    }
    const target = isMorph ? to.morphSlots[bone] + slot - from.morphSlots[source] : bone;
    return [new Track(target, property, interpolation, times, values)];
  });
  warnOfSkipped(clip.name, skipped, warn);
  return { ...clip, tracks: [...ready, ...tracks] };
}

export function checkName(name: string, place: string): string {
  return typeof name === "string" && name !== ""
    ? name
    : fault(place, `must be some text, not ${describeValue(name)}`);
}

function warnOfSkipped(clip: string, bones: ReadonlySet<string>, warn: Warn): void {
  if (bones.size > 0) {
    const reason = "has tracks for bones or morph targets that this rig lacks, which are skipped";
    warn(`the clip ${quote(clip)} ${reason}: ${listSome([...bones], 12, quote)}`);
  }
}
