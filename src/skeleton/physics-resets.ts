import type { OwnClip } from "../compile/compiled-animation.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import { Entries } from "../playback/entries.js";
import { type Playhead, STOPPED, speedOf } from "../playback/playhead.js";
import { EPSILON } from "../time/cursor.js";
import type { PhysicsTable } from "./physics-table.js";

/** A clip whose time has changed by more than this many steps' worth has jumped there. */
const LONGEST_STRIDE = 4;

/** Finds the `reset` keys that one player's clips pass from step to step. */
export class ResetKeys {
  /** The times of the clips that have such keys, at the last step. */
  private times = new Map<TimelineSpec, number>();
  private next = new Map<TimelineSpec, number>();
  private readonly entries = new Entries<OwnClip>();

  constructor(private readonly table: PhysicsTable) {}

  /** Puts springs to rest for one playhead, which moves by `pace` in a millisecond. Returns whether it did. */
  apply(head: Playhead<OwnClip>, pace: number, state: Float32Array): boolean {
    const { entries, table } = this;
    const stride = table.stepLength * pace * (speedOf(head) < 0 ? -1 : 1);
    let hasReset = false;
    entries.fill(head);
    for (let index = 0; index < entries.count && !(head.flags & STOPPED); index++) {
      const { clip, time } = entries.list[index];
      const timeline = clip.source.spec.timeline as TimelineSpec;
      for (const { spring, times } of table.resets.get(timeline) ?? []) {
        const last = this.times.get(timeline) ?? NaN;
        const from =
          Math.abs(time - last) <= LONGEST_STRIDE * Math.abs(stride) ? last : time - stride * (1 + 1e-5);
        this.next.set(timeline, time);
        if (times.some((at) => passes(timeline, time - at) !== passes(timeline, from - at))) {
          table.reset(state, spring);
          hasReset = true;
        }
      }
    }
    return hasReset;
  }

  endStep(): void {
    [this.times, this.next] = [this.next, this.times];
    this.next.clear();
  }
}

/** How often a key has come, so long after its first time. */
function passes({ duration, repeat = Infinity }: TimelineSpec, elapsed: number): number {
  const time = elapsed + 4 * EPSILON;
  return time < 0 ? 0 : Math.min(duration > 0 ? Math.floor(time / duration) + 1 : 1, repeat);
}
