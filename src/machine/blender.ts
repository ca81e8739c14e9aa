import { clamp } from "../base/geometry.js";
import type { MixableClip } from "../playback/mix.js";
import { changeSchedule, reweight, reweightInPlace, settle } from "../playback/mixer.js";
import { type Playhead, STOPPED } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import { BlendSpace } from "./blend-space.js";
import type { Blend, State } from "./graph.js";
import type { Host } from "./host.js";

/** Milliseconds between the steps of damping. They are fixed, so the frame rate changes nothing. */
const STEP = 10;
/** Damping ends once it is this share of the space's size from its target. */
const NEAR_ENOUGH = 1e-3;
/** Further out than this, the weights no longer change, and products would overflow. */
const FAR = 1e12;

/** Keeps a playhead at the place of a blend space that its parameters give. */
export class Blender {
  /** With damping: that place, which lags behind them. */
  x = 0;
  y = 0;
  /** The region's time for the next step of damping; `Infinity` at rest. */
  nextStep = Infinity;
  private readonly blend: Blend;
  private space: BlendSpace;
  /** The schedule that is known to be this state's, and that takes new weights in place. */
  private own: Schedule<MixableClip> | undefined = undefined;

  constructor(
    private readonly state: State,
    private readonly head: Playhead,
    private readonly host: Host,
    private readonly values: readonly number[],
  ) {
    this.blend = state.blend as Blend;
    this.space = BlendSpace.of(state, head, host);
    this.x = this.target(0);
    this.y = this.target(1);
  }

  /** What the state starts with. */
  firstSchedule(): Schedule<MixableClip> {
    const { state, head } = this;
    const space = this.locate();
    if (space.playsNearest) {
      return head.scheduleFor(state.singles[space.findNearest()], 0);
    }
    space.weigh();
    return this.adopt(head.scheduleFor(state.cues, 0), space.weights);
  }

  /** Takes up new values of the parameters. `region` gives the time. Returns whether damping has just begun. */
  follow(region: { readonly time: number }): boolean {
    if (this.blend.damping === 0) {
      this.apply();
    } else if (this.nextStep === Infinity) {
      this.nextStep = region.time + STEP;
      return true;
    }
    return false;
  }

  step(): void {
    const x = this.target(0);
    const y = this.target(1);
    // Close to 1 - exp(-STEP / damping), which may differ from one JavaScript engine to the next.
    const share = Math.min(STEP / (this.blend.damping + STEP / 2), 1);
    this.x += (x - this.x) * share;
    this.y += (y - this.y) * share;
    this.nextStep += STEP;
    if (Math.abs(x - this.x) + Math.abs(y - this.y) <= NEAR_ENOUGH * this.space.size) {
      this.x = x;
      this.y = y;
      this.nextStep = Infinity;
    }
    this.apply();
  }

  private target(axis: number): number {
    const { by } = this.blend;
    return axis < by.length ? clamp(this.values[by[axis].index], -FAR, FAR) : 0;
  }

  private locate(): BlendSpace {
    const { space } = this;
    const isDamped = this.blend.damping > 0;
    space.x = isDamped ? this.x : this.target(0);
    space.y = isDamped ? this.y : this.target(1);
    return space;
  }

  /** It does nothing while the game has put another clip in the state's place. */
  private apply(): void {
    const { head, state } = this;
    if (head.flags & STOPPED) {
      return;
    }
    if (head.schedule !== this.own && !this.space.playsNearest) {
      // The data may have been edited or swapped.
      const { clips } = head.schedule.cues[0];
      if (clips.length !== state.clips.length || clips.some((clip, index) => clip !== state.clips[index])) {
        return;
      }
      this.space = BlendSpace.of(state, head, this.host);
      if (head.schedule.steady !== undefined) {
        head.schedule = this.adopt(head.schedule, head.schedule.cues[0].weights);
      }
    }
    const space = this.locate();
    if (space.playsNearest) {
      this.flipTo(space.findNearest());
      return;
    }
    space.weigh();
    if (head.schedule === this.own) {
      reweightInPlace(head, space.weights, settle(head));
    } else {
      reweight(head, { ...state.cues[0], weights: [...space.weights] });
    }
  }

  private flipTo(index: number): void {
    const { head, state } = this;
    const { cues } = head.schedule;
    const [shown] = cues[0].clips;
    if (shown !== state.clips[index] && cues.length === 1 && state.clips.includes(shown)) {
      changeSchedule(head, head.scheduleFor(state.singles[index], 0), true);
    }
  }

  private adopt(shared: Schedule<MixableClip>, weights: readonly number[]): Schedule<MixableClip> {
    const copy = shared.copy([{ ...shared.cues[0], weights: [...weights] }]);
    copy.isOwn = copy.steady !== undefined;
    this.own = copy.isOwn ? copy : undefined;
    return copy;
  }
}
