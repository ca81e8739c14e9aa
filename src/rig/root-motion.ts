import { mat3, vec3 } from "gl-matrix";
import { clamp } from "../base/geometry.js";
import type { Mix, MixableClip } from "../playback/mix.js";
import {
  BASE,
  type Crossfade,
  FROM_PLAY,
  type Playhead,
  ROW_LENGTH,
  speedOf,
  travelAt,
} from "../playback/playhead.js";
import type { Schedule, Span } from "../playback/schedule.js";
import { Cursor } from "../time/cursor.js";
import type { RigClip } from "./data/rig-clip.js";
import type { Track } from "./data/track.js";
import { identity } from "./data/transforms.js";
import type { StepCursor } from "./kernel/poser.js";
import type { RigData } from "./rig-data.js";

type Clip = MixableClip & { readonly source: RigClip };

/** A playhead's line: it starts at `position`, and moves by `rate` for each millisecond of travel. */
type Line = Pick<Crossfade<Clip>, "schedule" | "position" | "rate" | "earlier">;

/** A crossfade's weight is taken as constant over each of this many slices, so any split of time sums alike. */
const SLICES = 32;

/** Visits the parts of a move that lie in a crossfade, each with the weight of what fades out. Times count from its start. */
function forEachSlice(
  from: number,
  to: number,
  duration: number,
  visit: (start: number, end: number, outgoing: number) => void,
): void {
  const slice = duration / SLICES;
  for (let index = 0; index < SLICES; index++) {
    const start = clamp(from, index * slice, (index + 1) * slice);
    const end = clamp(to, index * slice, (index + 1) * slice);
    if (start !== end) {
      visit(start, end, 1 - (index + 0.5) / SLICES);
    }
  }
}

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

  /** A clip's mean velocity over the ground, as x and z in the model's units a second. */
  velocityOf(clip: RigClip): [number, number] {
    const sum = [0, 0, 0];
    this.addOnGround(sum, this.wayAt(clip, clip.duration), clip.duration > 0 ? 1000 / clip.duration : 0);
    return [sum[0], sum[2]];
  }

  /** Adds to `sum`, in the model's space, the way that a playhead comes between two times on its clock. */
  addTravel(sum: number[], head: Playhead<Clip>, from: number, to: number): void {
    const { schedule, crossfade, numbers, row, flags } = head;
    const line = {
      schedule,
      position: numbers[row * ROW_LENGTH + BASE],
      rate: Math.sign(speedOf(head)),
      earlier: crossfade,
    };
    const [start, end] = [travelAt(head, from), travelAt(head, to)];
    const least = flags & FROM_PLAY ? 0 : -Infinity;
    this.addLine(sum, line, Math.max(start, least), Math.max(end, least), 1);
    // Until a crossfade's start time, what it fades from plays on.
    if (crossfade !== undefined && Math.min(start, end) < least) {
      this.addLine(sum, crossfade, Math.min(start, 0), Math.min(end, 0), 1);
    }
  }

  /** `from` and `to` are milliseconds of travel along the line. What fades out gets its share of the way. */
  private addLine(
    sum: number[],
    { schedule, position, rate, earlier }: Line,
    from: number,
    to: number,
    weight: number,
  ): void {
    this.addSchedule(sum, schedule, position + from * rate, position + to * rate, weight);
    const [pace, way] = [Math.abs(rate), Math.sign(rate)];
    if (
      earlier === undefined ||
      rate === 0 ||
      earlier.elapsed + Math.min(from, to) * pace >= earlier.duration
    ) {
      return;
    }
    const { elapsed, duration } = earlier;
    forEachSlice(elapsed + from * pace, elapsed + to * pace, duration, (start, end, outgoing) => {
      const share = weight * outgoing;
      this.addSchedule(
        sum,
        schedule,
        position + (start - elapsed) * way,
        position + (end - elapsed) * way,
        -share,
      );
      this.addLine(sum, earlier, start, end, share);
    });
  }

  /** Adds the travel of the span before one that fades in. Times count from the start of `incoming`. */
  private addHandover(
    sum: number[],
    before: Span<Clip>,
    incoming: Mix<Clip>,
    from: number,
    to: number,
    weight: number,
  ): void {
    forEachSlice(from, to, incoming.cue.crossfade ?? 0, (start, end, outgoing) => {
      this.addStretch(sum, incoming, start, end, -weight * outgoing);
      this.addStretch(sum, before.mix, before.length + start, before.length + end, weight * outgoing);
    });
  }

  private addStretch(sum: number[], mix: Mix<Clip>, from: number, to: number, weight: number): void {
    this.addMix(sum, mix, to, weight);
    this.addMix(sum, mix, from, -weight);
  }

  private addSchedule(
    sum: number[],
    schedule: Schedule<Clip>,
    from: number,
    to: number,
    weight: number,
  ): void {
    for (let number = 0; number < schedule.mixes.length; number++) {
      const { mix, start, length } = schedule.span(number);
      const earliest = number === 0 && schedule.loopsBackward ? schedule.start - start : 0;
      const first = Math.min(Math.max(from - start, earliest), length);
      const last = Math.min(Math.max(to - start, earliest), length);
      if (first !== last) {
        this.addStretch(sum, mix, first, last, weight);
        if (number > 0 && Math.min(first, last) < (mix.cue.crossfade ?? 0)) {
          this.addHandover(sum, schedule.span(number - 1), mix, first, last, weight);
        }
      }
    }
  }

  /** The way from its start: that within the pass, and a whole one for each jump back to the start. */
  private addMix(sum: number[], { parts }: Mix<Clip>, time: number, share: number): void {
    const { cursor } = this;
    for (const {
      clip: { source: clip },
      weight,
      passes,
    } of parts) {
      cursor.time = time;
      passes.locate(cursor);
      const withinPass = cursor.backward ? 1 - cursor.progress : cursor.progress;
      const done = Math.round(Math.min(time, passes.end) / passes.duration - withinPass);
      const jumps = passes.turns ? 0 : passes.firstWay ? -done : done;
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
