import { batch } from "@preact/signals";
import type { ChannelTiming } from "celwork";
import { eventsOf } from "../state/events.js";
import type { Sheet, Track } from "./sheet.js";
import { playedFrames, stepAt, TIME_EPSILON, unplayedFrames } from "./steps.js";

/** A step where nothing has frames, in milliseconds. */
const SMOOTH_STEP = 1000 / 60;

// In each of these, `way` is 1 for onward and -1 for back.

/** Goes to where a frame or a cell next changes: in the selected layer if it has any, or else in any layer. */
export function stepPlayhead(sheet: Sheet, way: number): void {
  const { clock, selection, data } = sheet.editor;
  const { layer, frame } = selection.peek();
  const own = layer === undefined ? undefined : sheet.track(layer);
  const all = (): Track[] => sheet.clip.peek()?.layers.map((_, index) => sheet.track(index)) ?? [];
  const tracks =
    own && steppedOf(own).length > 0 ? [own] : all().filter((track) => steppedOf(track).length > 0);
  const span = clock.span.peek();
  const after = (time: number): number => {
    const changes = tracks.flatMap((track) => changesAround(track, time + 2 * way * TIME_EPSILON));
    const ahead = changes.filter((change) => (change - time) * way > TIME_EPSILON);
    const grid = data.tick || SMOOTH_STEP;
    const smooth = (Math.round(time / grid) + way) * grid;
    return ahead.length === 0
      ? smooth
      : ahead.reduce((best, change) => ((change - best) * way < 0 ? change : best));
  };
  const now = clock.time.peek();
  const loops = clock.loops.peek();
  const wanted = after(loops && way < 0 && now <= 0 ? span : now);
  const time = loops && wanted >= span - TIME_EPSILON ? 0 : wanted;
  batch(() => {
    sheet.editor.clock.pauseAt(time);
    const playlist = own?.channels.playlist;
    if (own && playlist && frame !== undefined && time >= own.delay && time - own.delay < playlist.end) {
      sheet.select({ layer, frame: stepAt(playlist, time - own.delay).item });
    }
  });
}

function steppedOf({ channels }: Track): ChannelTiming[] {
  return [channels.playlist, channels.cells].filter((timing) => timing !== undefined);
}

function changesAround(track: Track, time: number): number[] {
  return steppedOf(track).flatMap((timing) => {
    const last = Math.min(timing.end, track.freezeAt, track.hideAt) - 2 * TIME_EPSILON;
    const { start, end } = stepAt(timing, Math.max(Math.min(time - track.delay, last), 0));
    return [track.delay + start, track.delay + end];
  });
}

/** Selects the lane below or above. The clip itself comes before the first. */
export function selectLane(sheet: Sheet, way: number): void {
  const { layer, channel } = sheet.editor.selection.peek();
  const lanes = sheet.lanes.peek();
  const shown = sheet.showsChannels.peek() ? channel : undefined;
  const place = lanes.findIndex((lane) => lane.layer === layer && lane.channel === shown);
  const lane = lanes[Math.min(place + way, lanes.length - 1)];
  sheet.select(lane && { layer: lane.layer, channel: lane.channel });
}

/** Selects the next frame of the layer, or without a layer the clip's next event. */
export function selectAlong(sheet: Sheet, way: number): void {
  const { layer, frame, event } = sheet.editor.selection.peek();
  const beside = (list: readonly number[], current: number | undefined): number | undefined =>
    current === undefined ? list.at(way > 0 ? 0 : -1) : (list[list.indexOf(current) + way] ?? current);
  if (layer === undefined) {
    const events = eventsOf(sheet.clip.peek());
    const inTime = [...events.keys()].sort((first, second) => events[first].at - events[second].at);
    const next = beside(inTime, event);
    if (next !== undefined) {
      sheet.select({ event: next });
      sheet.editor.clock.pauseAt(events[next].at);
    }
    return;
  }
  const { spec, delay, channels } = sheet.track(layer);
  const played = playedFrames(spec);
  const next = beside([...new Set(played), ...unplayedFrames(spec)], frame) ?? 0;
  sheet.select({ layer, frame: next });
  if (played.includes(next)) {
    sheet.editor.clock.pauseAt(delay + (channels.playlist?.times[played.indexOf(next)] ?? 0));
  }
}
