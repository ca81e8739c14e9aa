import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import type { OwnClip } from "../compile/compiled-animation.js";
import type { MixableClip } from "../playback/mix.js";
import type { Playhead } from "../playback/playhead.js";
import { movesInSteps } from "../stage/playback-timing.js";
import type { Blend, State } from "./graph.js";
import type { Host } from "./host.js";

/** Measured velocities that are closer than this share of the greatest are one point. */
const LEAST_GAP = 1e-4;

/** By their first clip, which is another object once the data has been edited. */
const known = new WeakMap<MixableClip, WeakMap<State, BlendSpace>>();

/** The points of one state, in one version of some data. All machines share it, and its `weights`. */
export class BlendSpace {
  /** Where `weigh` and `findNearest` look. */
  x = 0;
  y = 0;
  /** Left by `weigh`: one for each clip. They add up to 1. */
  readonly weights: number[];
  readonly playsNearest: boolean;
  /** Its width and its height together. */
  readonly size: number;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  /** For measured points: each clip's milliseconds. */
  private readonly periods: readonly number[] | undefined;
  private readonly rootBone: number | undefined;

  private constructor(state: State, clips: readonly MixableClip[], host: Host) {
    const blend = state.blend as Blend;
    const points = blend.points ?? measure(state, host);
    this.xs = Float64Array.from(points, ([x]) => x);
    this.ys = Float64Array.from(points, ([, y]) => y);
    this.size = [this.xs, this.ys].reduce((sum, axis) => sum + Math.max(...axis) - Math.min(...axis), 0) || 1;
    this.weights = points.map(() => 1 / points.length);
    this.periods = blend.points === undefined ? clips.map(({ period }) => period) : undefined;
    this.playsNearest = blend.nearest ?? clips.every(onlyFlips);
    this.rootBone = host.rootBone;
  }

  static of(state: State, head: Playhead, host: Host): BlendSpace {
    const { firstClip, mixes } = head.scheduleFor(state.cues, 0);
    const spaces = known.get(firstClip) ?? new WeakMap<State, BlendSpace>();
    let space = spaces.get(state);
    if (space === undefined || (space.periods !== undefined && space.rootBone !== host.rootBone)) {
      const clips = mixes[0].parts.map(({ clip }) => clip);
      space = new BlendSpace(state, clips, host);
      known.set(firstClip, spaces.set(state, space));
    }
    return space;
  }

  /** The first of two that are as near. */
  findNearest(): number {
    const { xs } = this;
    let nearest = 0;
    for (let index = 1; index < xs.length; index++) {
      nearest = this.along(nearest, index) > 0.5 ? index : nearest;
    }
    return nearest;
  }

  /**
   * Gradient bands: a point's influence falls from 1 at itself to 0 at each other point, and the least of those
   * counts. On a line, that is linear interpolation between neighbours.
   */
  weigh(): void {
    const { weights } = this;
    let total = 0;
    for (let index = 0; index < weights.length; index++) {
      let weight = 1;
      for (let other = 0; other < weights.length && weight > 0; other++) {
        weight = other === index ? weight : Math.min(weight, 1 - this.along(index, other));
      }
      weights[index] = weight > 0 ? weight : 0;
      total += weights[index];
    }
    for (let index = 0; index < weights.length; index++) {
      weights[index] /= total;
    }
    if (this.periods !== undefined) {
      this.allowForPace(this.periods);
    }
  }

  /** How far the place lies along the way from one point to another: 0 at the first, and 1 at the second. */
  private along(from: number, to: number): number {
    const { xs, ys } = this;
    const dx = xs[to] - xs[from];
    const dy = ys[to] - ys[from];
    return ((this.x - xs[from]) * dx + (this.y - ys[from]) * dy) / (dx * dx + dy * dy);
  }

  /** Clips in step share one length, which slows the short ones. More weight for those keeps the speed that was asked for. */
  private allowForPace(periods: readonly number[]): void {
    const { weights } = this;
    let moving = 0;
    let rate = 0;
    for (let index = 0; index < weights.length; index++) {
      moving += periods[index] > 0 ? weights[index] : 0;
      rate += periods[index] > 0 ? weights[index] / periods[index] : 0;
    }
    for (let index = 0; index < weights.length && rate > 0; index++) {
      weights[index] =
        periods[index] > 0 ? (weights[index] / periods[index] / rate) * moving : weights[index];
    }
  }
}

function onlyFlips(clip: MixableClip | OwnClip): boolean {
  return "animation" in clip && clip.animation.skeleton === undefined && movesInSteps(clip.source);
}

function measure({ clips, blend, scope }: State, host: Host): number[][] {
  const refuse = (reason: string): never => {
    const { place } = scope.at("blend", "points");
    throw new CelworkError("invalid-data", `${reason}; give each clip its point, as in { walk: 1.5 }`, {
      place,
    });
  };
  const velocities = host.measure?.(clips) ?? refuse("only a rig's clips have speeds to measure");
  const points = velocities.map(([x, z]) =>
    blend?.by.length === 2 ? [x, z] : [Math.sqrt(x * x + z * z), 0],
  );
  const gap = LEAST_GAP * Math.max(...points.flat().map(Math.abs));
  points.forEach(([x, y], index) => {
    const rival = points.findIndex((other) => Math.abs(other[0] - x) + Math.abs(other[1] - y) <= gap);
    if (rival < index) {
      refuse(`${quote(clips[rival])} and ${quote(clips[index])} move over the ground at the same speed`);
    }
  });
  return points;
}
