import { mat3, vec3 } from "gl-matrix";
import { Cursor } from "../../time/cursor.js";
import { alternates, startsBackward } from "../../time/passes.js";
import type { Schedule, Span } from "../../time/schedule.js";
import type { RigClip } from "../data/rig-clip.js";
import type { Track } from "../data/track.js";
import { identity } from "../data/transforms.js";
import type { StepCursor } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { type Fade, forEachSlice } from "./fade.js";
import type { Performance } from "./performance.js";

/** The movement of a rig's root bone over the ground, which is the x-z plane of the model. */
export class RootMotion {
  /** From the root's translation to the model's space, with the height left out. */
  private readonly toGround: number[];
  /** The part of the root's translation that is along the ground. */
  private readonly alongGround: number[];
  private readonly tracks = new WeakMap<RigClip, Track | null>();
  private readonly cursor = new Cursor();
  private readonly now = [0, 0, 0, 0];
  private readonly start = [0, 0, 0, 0];

  constructor(
    rig: RigData,
    readonly bone: number,
  ) {
    const { parent } = rig.bones[bone];
    const toModel = [...mat3.fromMat4([], parent < 0 ? identity() : [...rig.skeleton.restWorlds[parent]])];
    this.toGround = toModel.map((value, index) => (index % 3 === 1 ? 0 : value));
    this.alongGround = [...mat3.multiply([], mat3.invert([], toModel) ?? mat3.create(), this.toGround)];
  }

  /** Takes from the cursor's `x, y, z` the way that a clip has come by `cursor.time`, times `weight`. */
  holdBack(clip: RigClip, cursor: StepCursor, weight: number): void {
    const way = this.wayAt(clip, cursor.time);
    vec3.transformMat3(way, way, this.alongGround);
    cursor.x -= way[0] * weight;
    cursor.y -= way[1] * weight;
    cursor.z -= way[2] * weight;
  }

  /** Adds to `sum`, in the model's space, the way between two positions of a playhead, times `weight`. */
  addTravel(
    sum: number[],
    schedule: Schedule<Performance>,
    fade: Fade | undefined,
    from: number,
    to: number,
    weight: number,
  ): void {
    this.addSchedule(sum, schedule, from, to, weight);
    if (
      fade !== undefined &&
      Math.min(from, to) < fade.entry + fade.duration &&
      Math.max(from, to) > fade.entry - fade.duration
    ) {
      this.addFade(sum, schedule, fade, from, to, weight);
    }
  }

  /** Gives to what is fading out its share of the way. A fade shows on either side of its entry. */
  private addFade(
    sum: number[],
    schedule: Schedule<Performance>,
    fade: Fade,
    from: number,
    to: number,
    weight: number,
  ): void {
    const { entry, position, rate } = fade;
    for (const side of [-1, 1]) {
      forEachSlice((from - entry) * side, (to - entry) * side, fade.duration, (start, end, outgoing) => {
        const share = weight * outgoing;
        this.addSchedule(sum, schedule, entry + start * side, entry + end * side, -share);
        this.addTravel(
          sum,
          fade.schedule,
          fade.earlier,
          position + start * rate,
          position + end * rate,
          share,
        );
      });
    }
  }

  /** Likewise for the span before one that fades in. Times count from the start of `incoming`. */
  private addHandover(
    sum: number[],
    before: Span<Performance>,
    incoming: Performance,
    from: number,
    to: number,
    weight: number,
  ): void {
    forEachSlice(from, to, incoming.fadeIn, (start, end, outgoing) => {
      this.addStretch(sum, incoming, start, end, -weight * outgoing);
      this.addStretch(sum, before.clip, before.length + start, before.length + end, weight * outgoing);
    });
  }

  private addStretch(
    sum: number[],
    performance: Performance,
    from: number,
    to: number,
    weight: number,
  ): void {
    this.addPerformance(sum, performance, to, weight);
    this.addPerformance(sum, performance, from, -weight);
  }

  private addSchedule(
    sum: number[],
    schedule: Schedule<Performance>,
    from: number,
    to: number,
    weight: number,
  ): void {
    for (let number = 0; number < schedule.clips.length; number++) {
      const { clip, start, length } = schedule.span(number);
      const earliest = number === 0 && schedule.start === -Infinity ? -Infinity : 0;
      const first = Math.min(Math.max(from - start, earliest), length);
      const last = Math.min(Math.max(to - start, earliest), length);
      if (first !== last) {
        this.addStretch(sum, clip, first, last, weight);
        if (number > 0 && Math.min(first, last) < clip.fadeIn) {
          this.addHandover(sum, schedule.span(number - 1), clip, first, last, weight);
        }
      }
    }
  }

  /** The way from its start: that within the pass, and a whole one for each jump back to the start. */
  private addPerformance(sum: number[], { parts, recipe }: Performance, time: number, share: number): void {
    const { cursor } = this;
    for (const { clip, weight, passes } of parts) {
      cursor.time = time;
      passes.locate(cursor);
      const withinPass = cursor.backward ? 1 - cursor.progress : cursor.progress;
      const done = Math.round(Math.min(time, passes.end) / passes.duration - withinPass);
      const jumps = alternates(recipe.direction) ? 0 : startsBackward(recipe.direction) ? -done : done;
      this.addOnGround(sum, this.wayAt(clip, cursor.progress * clip.duration), share * weight);
      this.addOnGround(sum, this.wayAt(clip, clip.duration), share * weight * jumps);
    }
  }

  private addOnGround(sum: number[], way: number[], weight: number): void {
    vec3.scaleAndAdd(sum, sum, vec3.transformMat3(way, way, this.toGround), weight);
  }

  /** In the root's own terms. The result is reused by the next call. */
  private wayAt(clip: RigClip, time: number): number[] {
    let track = this.tracks.get(clip);
    if (track === undefined) {
      track =
        clip.tracks.find(({ slot, property }) => slot === this.bone && property === "translation") ?? null;
      this.tracks.set(clip, track);
    }
    if (track === null) {
      return this.now.fill(0);
    }
    vec3.subtract(this.now, track.valueAt(time, this.now), track.valueAt(0, this.start));
    return this.now;
  }
}
