import type { ChannelName } from "celwork";
import { clamp } from "../state/clamp.js";
import { changeEvent, eventsOf, latestTimeOf } from "../state/events.js";
import { selectionOf } from "../state/selection.js";
import { formatTime, nudgeTime } from "./format-time.js";
import { moveSteps, moveTogether, retimeChannel, USUAL_FRAME_TIME } from "./layer-edits.js";
import { selectedLayerIndices, selectedSteps } from "./selected-parts.js";
import type { Sheet, Track } from "./sheet.js";
import { playedFrames, type Step, stepAt } from "./steps.js";

// Each works from the layer as it was when the pointer went down, as a gesture does.

export function dragFrameEnd(sheet: Sheet, start: PointerEvent, { index, spec }: Track, step: Step): void {
  if (!sheet.isSelected({ layer: index, frame: step.item })) {
    sheet.select({ layer: index, frame: step.item });
  }
  const frames = sheet.editor.frames.peek();
  // Each selected frame that shows earlier also pushes this edge along.
  const pushing = playedFrames(spec)
    .slice(0, step.number + 1)
    .filter((frame) => sheet.isSelected({ layer: index, frame }));
  const taken = pushing.reduce((sum, frame) => sum + (spec.frames[frame].duration ?? USUAL_FRAME_TIME), 0);
  sheet.drag(start, "retime frame", (shift, event) => {
    const duration = Math.max(
      sheet.axis.snap((taken + shift) / pushing.length, event),
      event.altKey ? 1 : nudgeTime(),
    );
    return {
      hint: frames.length > 1 ? `${formatTime(duration)} each` : formatTime(duration),
      edits: () => {
        for (const frame of frames.filter(
          (each) => (each.get("duration") ?? USUAL_FRAME_TIME) !== duration,
        )) {
          frame.set("duration", duration);
        }
      },
    };
  });
}

export function dragFrame(sheet: Sheet, start: PointerEvent, track: Track, step: Step): void {
  const { index, spec, delay, channels } = track;
  const { playlist } = channels;
  if (playlist === undefined || playedFrames(spec).length === 1) {
    dragDelay(sheet, start, track);
    return;
  }
  const count = playedFrames(spec).length;
  const selected = selectedSteps(sheet, index);
  const steps = selected.length > 1 && selected.includes(step.number) ? selected : [step.number];
  sheet.drag(start, "move frame", (_, event) => {
    const time = Math.max(sheet.axis.timeAt(event.clientX) - delay, 0);
    const to = Math.min(stepAt(playlist, time).number, count - 1);
    return {
      hint: `${to + 1} of ${count}`,
      edits: (data) => {
        const frames = moveSteps(sheet.layer(index, data), spec, steps, to - steps.indexOf(step.number));
        return selectionOf(
          sheet.clipIndex.peek(),
          frames.map((frame) => ({ layer: index, frame })),
        );
      },
    };
  });
}

export function dragDelay(sheet: Sheet, start: PointerEvent, { index, delay: before }: Track): void {
  sheet.drag(start, "delay layer", (shift, event) => {
    const delay = Math.max(sheet.axis.snap(before + shift, event), 0);
    return {
      hint: `Starts at ${formatTime(delay)}`,
      edits: (data) =>
        delay === before ? undefined : sheet.layer(index, data).set("delay", delay || undefined),
    };
  });
}

export function dragLayerEnd(sheet: Sheet, start: PointerEvent, { index, spec, life }: Track): void {
  sheet.drag(start, "retime layer", (shift, event) => {
    const duration = Math.max(sheet.axis.snap(life + shift, event), 1);
    return {
      hint: `Shows for ${formatTime(duration)}`,
      edits: (data) =>
        duration === spec.duration ? undefined : sheet.layer(index, data).set("duration", duration),
    };
  });
}

/** `edge` is the time of the handle: the end of the first pass, or that of the last. */
export function dragChannelEnd(
  sheet: Sheet,
  start: PointerEvent,
  track: Track,
  name: ChannelName,
  edge: number,
): void {
  const before = track.channels[name]?.pass ?? edge;
  sheet.select({ layer: track.index, channel: name });
  sheet.drag(start, `retime ${name}`, (shift, event) => {
    const pass = Math.max(
      sheet.axis.snap((before * (edge + shift)) / edge, event),
      event.altKey ? 1 : nudgeTime(),
    );
    return {
      hint: `${formatTime(pass)} a pass`,
      edits: (data) => retimeChannel(sheet.layer(track.index, data), name, before, pass),
    };
  });
}

export function dragLayer(sheet: Sheet, start: PointerEvent, index: number): void {
  const rows = sheet.lanes.peek().filter(({ channel }) => channel === undefined);
  const selected = selectedLayerIndices(sheet);
  const layers = selected.includes(index) ? selected : [index];
  sheet.drag(start, "move layer", (_, event) => {
    const depth = sheet.axis.depthAt(event.clientY);
    const row = rows.findLast(({ top }) => top <= depth) ?? rows[0];
    sheet.axis.revealLane({ ...row, top: depth, height: 0 });
    return {
      hint: `${rows.length - row.layer} of ${rows.length}`,
      edits: (data) => {
        const list = data.clips.get(sheet.clipIndex.peek()).layers;
        const lowest = clamp(row.layer - layers.indexOf(index), 0, list.count - layers.length);
        const places = layers.map((_, rank) => lowest + rank);
        if (String(places) !== String(layers)) {
          moveTogether(list, layers, places);
        }
        return selectionOf(
          sheet.clipIndex.peek(),
          places.map((layer) => ({ layer })),
        );
      },
    };
  });
}

export function dragEvent(sheet: Sheet, start: PointerEvent, index: number): void {
  const events = eventsOf(sheet.clip.peek());
  const before = events[index];
  const latest = Math.min(
    Math.max(sheet.editor.clock.span.peek(), before.at),
    latestTimeOf(sheet.clip.peek(), index),
  );
  sheet.drag(start, "move event", (shift, event) => {
    const at = clamp(sheet.axis.snap(before.at + shift, event), 0, latest);
    return {
      hint: formatTime(at),
      edits: (data) => {
        if (at !== before.at) {
          changeEvent(data.clips.get(sheet.clipIndex.peek()), index, { at });
        }
      },
    };
  });
}
