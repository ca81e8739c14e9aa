import { positive, refuse, whole } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { RigClip } from "../../rig/data/rig-clip.js";
import type { BakeSheetOptions } from "../options.js";
import { knownClips } from "./names.js";
import { type Moment, Puppet } from "./puppet.js";

/** One clip, as it is to be filmed. */
export interface Take extends Pick<RigClip, "name" | "duration" | "events"> {
  /** Undefined for the rest pose. */
  readonly clip: string | undefined;
  readonly loops: boolean;
  readonly frameCount: number;
  /** Milliseconds. */
  readonly frameDuration: number;
}

const DEFAULT_FPS = 12;
/** Some exporters leave out the key that closes a loop, so its end is one such frame short of its start. */
const AUTHORED_FRAME = 1000 / 24;

export function planTakes(puppet: Puppet, options: BakeSheetOptions): Take[] {
  const { rig } = puppet;
  const fps = positive(options.fps ?? DEFAULT_FPS, "fps");
  if (options.frames !== undefined && options.fps !== undefined) {
    throw new CelworkError("invalid-argument", "give either fps or frames, not both");
  }
  const frames = options.frames === undefined ? undefined : whole(options.frames, "frames", 1);
  const names = knownClips(rig, options.clips ?? rig.clips.map(({ name }) => name));
  if (options.clips?.length === 0) {
    refuse("clips", "a list of one or more names", options.clips);
  }
  const judge = new LoopJudge(puppet, options);
  const clips = names.length > 0 ? names.map((name) => rig.clip(name)) : [undefined];
  return clips.map((clip) => {
    const { name = "rest", duration = 0, events = [] } = clip ?? {};
    const take = { name, duration, events, clip: clip?.name };
    if (clip === undefined || duration === 0) {
      return { ...take, loops: false, frameCount: 1, frameDuration: 1000 / fps };
    }
    const loops = judge.loops(clip);
    // A loop comes back to its first frame. Any other clip ends on one more, its final pose.
    const closing = loops ? 0 : 1;
    const steps = Math.max(frames === undefined ? Math.round((duration * fps) / 1000) : frames - closing, 1);
    return { ...take, loops, frameCount: frames ?? steps + closing, frameDuration: duration / steps };
  });
}

export function momentsOf({ clip, frameCount, frameDuration, duration }: Take): Moment[] {
  return Array.from({ length: frameCount }, (_, index) => ({
    clip,
    time: Math.min(index * frameDuration, duration),
  }));
}

/** glTF does not say which clips loop. */
export class LoopJudge {
  private readonly verdicts = new Map<string, boolean>();
  private inPlace: Puppet | undefined;

  constructor(
    private readonly puppet: Puppet,
    private readonly options: BakeSheetOptions,
  ) {
    const { rig } = puppet;
    for (const name of knownClips(rig, options.loop ?? [])) {
      this.verdicts.set(name, true);
    }
    for (const name of knownClips(rig, options.once ?? [])) {
      if (this.verdicts.has(name)) {
        throw new CelworkError("invalid-argument", `the clip ${quote(name)} cannot both loop and play once`);
      }
      this.verdicts.set(name, false);
    }
  }

  loops(clip: RigClip): boolean {
    const { puppet, options } = this;
    const verdict = this.verdicts.get(clip.name) ?? (endMeetsStart(puppet, clip) || undefined);
    if (verdict !== undefined || options.inPlace) {
      return verdict === true;
    }
    this.inPlace ??= new Puppet(puppet.rig, { ...options, inPlace: true });
    const travels = endMeetsStart(this.inPlace, clip);
    if (travels) {
      puppet.warnings.push(
        `the clip ${quote(clip.name)} moves over the ground, and jumps back each time round; playing in place takes that out`,
      );
    }
    return travels;
  }
}

/** The gap must be no more than a frame's step, or small beside the clip's whole movement. */
function endMeetsStart(puppet: Puppet, { name: clip, duration }: RigClip): boolean {
  const at = (time: number): Float32Array => puppet.wholeAt({ clip, time });
  const step = Math.min(AUTHORED_FRAME, duration / 4);
  const [start, end] = [at(0), at(duration)];
  const gap = distance(start, end);
  const leastStep = Math.min(distance(start, at(step)), distance(at(duration - step), end));
  const isSmallAt = (eighths: number): boolean => gap <= 0.1 * distance(start, at((duration * eighths) / 8));
  return gap <= Math.max(1.5 * leastStep, 1e-4 * puppet.span) || [1, 2, 3, 4, 5, 6, 7].some(isSmallAt);
}

/** The root mean square, over the vertices. */
function distance(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) {
    sum += (first[at] - second[at]) ** 2;
  }
  return Math.sqrt((3 * sum) / first.length);
}
