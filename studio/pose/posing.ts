import type { AnimationData } from "celwork";
import {
  indexAt,
  isInterpolated,
  isSameTime,
  numbersOf,
  SAME_TIME,
  type Track,
  type Value,
} from "../keys/key.js";
import { keysOf, keyTime, setKey, setKeys, shiftTrack, valueAt } from "../keys/tracks.js";
import type { Editor } from "../state/editor.js";

/** "keyed": it has a key at the playhead. "animated": it has keys elsewhere. */
export type KeyState = "keyed" | "animated" | "none";

/** A smaller change of a number sets no key. */
const NO_CHANGE = 1e-4;

/** Reads and changes the selected clip at the playhead, as those were when it was made. */
export class Posing {
  readonly data: AnimationData;
  readonly clip: number;
  readonly time: number;
  readonly autoKey: boolean;

  constructor(editor: Editor) {
    this.data = editor.watch();
    this.clip = editor.selection.value.clip;
    this.time = editor.clock.time.value;
    this.autoKey = editor.autoKey.peek();
  }

  get<Result extends Value = number>(track: Track): Result {
    return valueAt<Result>(this.data, this.clip, track, this.time);
  }

  /** With auto-key it sets a key, and else it shifts the whole track. A value that the track has already does neither. */
  set(track: Track, value: Value): void {
    if (isAlike(this.get<Value>(track), value)) {
      return;
    }
    if (this.autoKey) {
      this.key(track, value);
    } else {
      shiftTrack(this.data, this.clip, track, this.time, value);
    }
  }

  /** Default: the value that it has. */
  key(track: Track, value: Value = this.get<Value>(track)): void {
    const { data, clip, time } = this;
    const [first] = keysOf(data, clip, track);
    // A skeleton would jump from its set-up pose to a first key that comes late.
    if (first !== undefined && first.at > time + SAME_TIME && isInterpolated(track) && !("layer" in track)) {
      setKey(data, clip, track, 0);
    }
    setKey(data, clip, track, time, value);
  }

  unkey(track: Track): void {
    const { data, clip } = this;
    const time = keyTime(data, clip, track, this.time);
    const kept = keysOf(data, clip, track).filter(({ at }) => !isSameTime(at, time));
    setKeys(data, clip, track, kept);
  }

  isAnimated(track: Track): boolean {
    return keysOf(this.data, this.clip, track).length > 0;
  }

  /** Of some tracks that share a key button. */
  stateOf(tracks: readonly Track[]): KeyState {
    const { data, clip } = this;
    const animated = tracks.filter((track) => this.isAnimated(track));
    const isKeyed = (track: Track): boolean => {
      const [keys, time] = [keysOf(data, clip, track), keyTime(data, clip, track, this.time)];
      return isSameTime(keys[indexAt(keys, time + SAME_TIME)]?.at ?? Infinity, time);
    };
    return animated.some(isKeyed) ? "keyed" : animated.length > 0 ? "animated" : "none";
  }
}

/** Stops the playhead, and makes one step of some changes there. */
export function pose(editor: Editor, label: string, change: (posing: Posing) => void): void {
  const posing = startPosing(editor);
  editor.edit(label, () => change(posing));
}

export function startPosing(editor: Editor): Posing {
  editor.clock.pause();
  if (editor.clip.peek() === undefined) {
    throw new Error("There is no clip to hold a pose yet. Add one with + above the clips.");
  }
  return new Posing(editor);
}

export function isAlike(one: Value, other: Value): boolean {
  if (typeof one !== "number" && !Array.isArray(one)) {
    return JSON.stringify(one) === JSON.stringify(other);
  }
  const [first, second] = [numbersOf(one), numbersOf(other)];
  const longer = first.length > second.length ? first : second;
  return longer.every((_, at) => Math.abs((first[at] ?? 0) - (second[at] ?? 0)) < NO_CHANGE);
}
