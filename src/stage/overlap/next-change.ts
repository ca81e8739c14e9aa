import type { OwnClip } from "../../compile/compiled-animation.js";
import { endOf } from "../../model/timed-layer.js";
import type { TimelineSpec } from "../../model/timeline-spec.js";
import type { Mix } from "../../playback/mix.js";
import {
  exactPositionAt,
  FROM_PLAY,
  PAUSED,
  type Playhead,
  positionAt,
  ROW_LENGTH,
  SINCE,
  STOPPED,
  speedOf,
  travelAt,
} from "../../playback/playhead.js";
import type { Schedule } from "../../playback/schedule.js";
import { CELL, type LayerTable, OPACITY } from "../../tables/layer-table.js";
import { Cursor, EPSILON } from "../../time/cursor.js";
import { roundDown, roundUp } from "../../time/ticks.js";
import type { Track } from "../../time/track.js";
import type { Skeletal, TimelineChanges } from "../skeletal.js";
import type { MarkedLayers } from "./marked-layers.js";

/** Milliseconds. A step that is over sooner is taken to last this long, which bounds the work at any speed. */
const SHORTEST_STEP = 0.05;
/** Milliseconds. A skeleton takes a key that is this close as reached. */
const KEY_TOLERANCE = 4e-6;

/**
 * Finds when a box or a socket of a player next jumps, appears or disappears, and whether it moves smoothly until
 * then. The answer may be too early, but never too late. Unlike `Cursor.still`, it holds in either direction, in passes
 * and in crossfades, and takes no notice of what cannot move the mark.
 */
export class NextChange {
  /** Given: the time on the player's own clock. Left: the milliseconds of that clock until the change. */
  time = 0;
  wait = 0;
  isSmooth = false;
  private readonly cursor = new Cursor();
  /** Undefined while clips are blended, when any layer may move or replace one that has the mark. */
  private marked: MarkedLayers | undefined = undefined;
  /** Of the schedule that is being looked at: its exact position, and how far that moves in a millisecond. */
  private position = 0;
  speed = 0;
  /** How far that position can go before a change, and whether something moves on the way. */
  private room = 0;
  private moves = false;
  /** How far the time that is being looked at goes while the position goes 1 in its own direction. */
  private scale = 0;
  /** Of all that shows: the number of clips, and whether a layer has a transform that a fade would blend. */
  private clips = 0;
  private hasTransform = false;
  isFading = false;

  /** Without `marked`, every layer counts. */
  find(head: Playhead<OwnClip>, marked: MarkedLayers | undefined): void {
    const { time } = this;
    const { flags, schedule } = head;
    const untilStart = flags & FROM_PLAY ? head.numbers[head.row * ROW_LENGTH + SINCE] - time : 0;
    const isWaiting = untilStart > 0;
    const speed = flags & (STOPPED | PAUSED) && !isWaiting ? 0 : speedOf(head);
    this.wait = isWaiting ? untilStart : Infinity;
    this.isSmooth = this.isFading = this.hasTransform = false;
    this.clips = 0;
    if (speed === 0) {
      return;
    }
    let travel = travelAt(head, time);
    let pace = Math.abs(speed);
    this.marked = undefined;
    for (let fade = head.crossfade; fade !== undefined && pace > 0; fade = fade.earlier) {
      const elapsed = fade.elapsed + travel;
      if (elapsed >= fade.duration) {
        break;
      }
      this.room = Infinity;
      this.scale = 1;
      this.addFade(elapsed, fade.duration);
      this.wait = Math.min(this.wait, this.room / pace);
      this.position = fade.position + elapsed * fade.rate;
      this.speed = fade.rate * pace;
      this.addSchedule(fade.schedule, roundDown(this.position, fade.schedule.tick));
      travel = elapsed * Math.abs(fade.rate);
      pace *= Math.abs(fade.rate);
    }
    this.marked = this.isFading ? undefined : marked;
    this.position = exactPositionAt(head, time);
    this.speed = isWaiting ? 0 : speed;
    this.addSchedule(schedule, positionAt(head, time, Infinity));
    // Between two plain flip-books a fade moves nothing: the picture changes hands halfway.
    this.isSmooth ||= this.isFading && (this.hasTransform || this.clips > 2);
  }

  /** Like `find`, where `time` is that of a clip which runs forwards, and only one layer counts. */
  findInLayer(layer: LayerTable): void {
    this.room = Infinity;
    this.scale = 1;
    this.addLayer(layer, this.time);
    this.wait = this.room / this.speed;
  }

  private addSchedule(schedule: Schedule<OwnClip>, rounded: number): void {
    const { speed, position, cursor } = this;
    const { start, fadesEnd, tick } = schedule;
    const shown = Math.min(Math.max(rounded, start), fadesEnd);
    const way = speed < 0 ? -1 : 1;
    this.room = Infinity;
    this.moves = false;
    if (schedule.longestFade > 0) {
      this.addSpan(schedule, schedule.spanNumberAt(shown), shown, way);
    } else {
      cursor.time = shown;
      const mix = schedule.locate(cursor);
      const { time, still } = cursor;
      this.scale = way;
      this.addStep(time, still);
      this.addMix(mix, time, way);
    }
    if (speed === 0 || (speed < 0 ? shown <= start : shown >= fadesEnd)) {
      return;
    }
    let { room } = this;
    if (tick > 0) {
      room = this.moves ? tick : Math.max(room, tick);
      room =
        speed > 0
          ? roundUp(shown + room, tick) - position
          : position - roundDown(shown - room, tick) - tick + 2 * EPSILON;
      room = Math.max(room, tick < SHORTEST_STEP * speed * way ? SHORTEST_STEP * speed * way : 0);
    }
    this.isSmooth ||= this.moves && tick === 0;
    this.wait = Math.min(this.wait, room / (speed * way));
  }

  /** A span that fades in does so from all that the span before it would show. */
  private addSpan(schedule: Schedule<OwnClip>, number: number, position: number, way: number): void {
    const { mix, start, length } = schedule.span(number);
    const time = position - start;
    const duration = (number > 0 && mix.cue.crossfade) || 0;
    this.scale = way;
    this.addStep(time, length - time);
    this.addEdge(duration - time, Infinity);
    if (duration > 0 && time < duration + 2 * EPSILON) {
      this.marked = undefined;
      this.addFade(time, duration);
      this.addSpan(schedule, number - 1, position, way);
    }
    this.addMix(mix, time, way);
  }

  /** The weights have no tolerance of their own, so each edge is taken on both of its sides. */
  private addFade(elapsed: number, duration: number): void {
    this.isFading = true;
    for (let half = 0; half <= 2; half++) {
      this.addEdge((duration * half) / 2 - elapsed - 2 * EPSILON, Infinity);
      this.addEdge((duration * half) / 2 - elapsed + 2 * EPSILON, Infinity);
    }
  }

  /** The clips' times are those that `Entries` gives. */
  private addMix({ parts, direct, length }: Mix<OwnClip>, time: number, way: number): void {
    const { cursor } = this;
    if (direct !== undefined) {
      this.scale = way;
      this.addClip(direct, Math.min(time, length));
      return;
    }
    this.marked = parts.length > 1 ? undefined : this.marked;
    for (const { clip, passes } of parts) {
      const { duration, end } = passes;
      const within = time - Math.floor((time + EPSILON) / duration) * duration;
      const isOver = time + EPSILON >= end;
      this.scale = way;
      this.addStep(isOver ? time - end : within, isOver ? Infinity : duration - within);
      cursor.time = time;
      passes.locate(cursor);
      const isAtFramesEnd = cursor.backward || (cursor.progress === 1 && clip.length === Infinity);
      this.scale = isOver ? 0 : ((cursor.backward ? -way : way) * clip.period) / duration;
      this.addClip(clip, Math.max(cursor.progress * clip.period - (isAtFramesEnd ? 2 * EPSILON : 0), 0));
    }
  }

  private addClip(clip: OwnClip, time: number): void {
    const layers = this.marked?.of(clip) ?? clip.layers;
    const skeleton = clip.animation.skeleton as Skeletal | undefined;
    const { timeline } = clip.source.spec;
    this.clips++;
    this.hasTransform ||= !clip.isFlat;
    if (skeleton !== undefined && timeline !== undefined && this.scale !== 0) {
      this.addTimeline(timeline, skeleton.changesOf(timeline), time);
    }
    for (let index = 0; index < layers.length; index++) {
      this.hasTransform ||= !layers[index].isFixed;
      if (this.scale !== 0) {
        this.addLayer(layers[index], time);
      }
    }
  }

  private addTimeline(timeline: TimelineSpec, { jumps, moves }: TimelineChanges, time: number): void {
    const { duration } = timeline;
    const end = endOf(timeline);
    if (end < Infinity && (time + EPSILON >= end || time + EPSILON < 0)) {
      this.addEdge((time < 0 ? 0 : end) - time, Infinity);
      return;
    }
    const within = time - Math.floor((time + EPSILON) / duration) * duration;
    // Backwards, a key is left only once it is beyond the skeleton's tolerance.
    const early = this.scale < 0 ? KEY_TOLERANCE - EPSILON : 0;
    let next = 0;
    for (let last = jumps.length; next < last; ) {
      const middle = (next + last) >> 1;
      [next, last] = jumps[middle] - early <= within + EPSILON ? [middle + 1, last] : [next, middle];
    }
    this.addStep(within - (next > 0 ? jumps[next - 1] - early : 0), (jumps[next] ?? duration) - within);
    this.moves ||= moves;
  }

  private addLayer(layer: LayerTable, clipTime: number): void {
    const { delay, freezeAt, hideAt, tracks } = layer;
    let time = clipTime;
    if (!layer.isUntimed) {
      const isEarly = clipTime + EPSILON < 0;
      time = isEarly ? clipTime : clipTime - delay;
      this.addEdge(-clipTime, Infinity);
      this.addEdge(delay - clipTime, Infinity);
      this.addEdge(delay + freezeAt - clipTime, Infinity);
      this.addEdge(delay + hideAt - clipTime, Infinity);
      if (isEarly ? !layer.isEndless : time + EPSILON < 0 || time + EPSILON >= Math.min(freezeAt, hideAt)) {
        return;
      }
    }
    for (let index = 0; index < tracks.length; index++) {
      if (tracks[index].target !== CELL && tracks[index].target !== OPACITY) {
        this.addTrack(tracks[index], time);
      }
    }
  }

  private addTrack({ steps, shape, hold }: Track, time: number): void {
    const { cursor } = this;
    const end = steps?.end ?? shape?.passes.end ?? Infinity;
    if (end < Infinity && (time + EPSILON >= end || time + EPSILON < 0)) {
      this.addEdge((time < 0 ? 0 : end) - time, Infinity);
    } else if (steps !== undefined) {
      cursor.time = time;
      cursor.still = Infinity;
      const step = steps.stepAt(cursor);
      const rest = cursor.still + EPSILON;
      this.addStep(steps.ends[step] - steps.starts.positions[step] - rest, rest);
    } else if (hold > 0) {
      const within = time - Math.floor((time + EPSILON) / hold) * hold;
      this.addStep(within, hold - within);
    } else {
      this.moves = true;
    }
  }

  /** For a time within a step, of which so much lies before it and so much after. */
  private addStep(before: number, after: number): void {
    this.addEdge(this.scale > 0 ? after : -before, before + after);
  }

  /** `offset` is from the present time to where a step of that length begins or ends. A step shows from its start. */
  private addEdge(offset: number, length: number): void {
    const { scale } = this;
    if (scale > 0 === offset > EPSILON) {
      const room = (scale > 0 ? offset : offset - 2 * EPSILON) / scale;
      const shortest = SHORTEST_STEP * Math.abs(this.speed);
      this.room = Math.min(this.room, length < shortest * Math.abs(scale) ? shortest : room);
    }
  }
}
