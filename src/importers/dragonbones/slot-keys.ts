import type { Scope } from "../../model/scope.js";
import type { SlotSpec } from "../../model/skeleton-spec.js";
import type { DeformKeySpec, SlotKeysSpec, TimelineSpec } from "../../model/timeline-spec.js";
import { DARK_CHANNELS, LIGHT_CHANNELS, readColor } from "./colors.js";
import { clamp01, refuseAt, tidy } from "./context.js";
import { type Frames, splitRows } from "./frames.js";
import type { Slots } from "./read-slots.js";
import type { Vertices } from "./read-vertices.js";
import type { Animation } from "./schema.js";
import { moveOffset } from "./transforms.js";

type SlotTimeline = Animation["slot"][number];

/** Versions 4.5 and 5.0 have one list of frames for the display and the colour. */
export function displayFramesOf(timeline: SlotTimeline, scope: Scope, frames: Frames) {
  const field = timeline.displayFrame.length > 0 ? "displayFrame" : "frame";
  return frames.place<SlotTimeline["displayFrame"][number]>(timeline[field], scope.at(field));
}

export function readSlotKeys(
  timeline: SlotTimeline,
  slot: SlotSpec,
  scope: Scope,
  frames: Frames,
  slots: Slots,
): SlotKeysSpec {
  const attachment = frames.steps(displayFramesOf(timeline, scope, frames), ({ value, displayIndex }) =>
    slots.attachmentAt(slot.name, value ?? displayIndex),
  );
  const field = timeline.colorFrame.length > 0 ? "colorFrame" : "frame";
  const timed = frames.place<SlotTimeline["colorFrame"][number]>(timeline[field], scope.at(field));
  const tints = timed.map(({ frame, place }) => readColor(frame.value ?? frame.color, place, frames.context));
  const hasDark =
    slot.dark !== undefined || tints.some((tint) => DARK_CHANNELS.some((name) => tint[name] > 0));
  const names = hasDark ? [...LIGHT_CHANNELS, ...DARK_CHANNELS] : LIGHT_CHANNELS;
  const rows = frames.rows(
    timed,
    tints.map((tint) => names.map((name) => tint[name])),
  );
  const colors = splitRows(
    rows.map((row) => ({ ...row, value: row.value.map(clamp01) })),
    names,
  );
  return attachment.length > 0 ? { attachment, ...colors } : colors;
}

export function readDeformKeys(
  timeline: Animation["ffd"][number],
  { spaces }: Vertices,
  scope: Scope,
  frames: Frames,
): DeformKeySpec[] {
  const timed = frames.place(timeline.frame, scope.at("frame"));
  frames.context.spend(timed.length * spaces.reduce((sum, { length }) => sum + length, 0), scope);
  const values = timed.map(({ frame: { offset, vertices } }) =>
    spaces.flatMap((matrices, vertex) => {
      const [x = 0, y = 0] = [vertices[2 * vertex - offset], vertices[2 * vertex + 1 - offset]];
      return matrices.flatMap((matrix) => moveOffset(matrix, x, y).map(tidy));
    }),
  );
  return frames.rows(timed, values).map(({ value, ...key }) => {
    const from = Math.max(value.findIndex(Boolean), 0);
    return { ...key, value: value.slice(from, value.findLastIndex(Boolean) + 1), ...(from > 0 && { from }) };
  });
}

/** A frame lists pairs of a slot's index and the places that it moves up by. */
export function readOrderKeys(
  { zOrder }: Animation,
  slots: readonly SlotSpec[],
  scope: Scope,
  frames: Frames,
): TimelineSpec["order"] {
  const keys = frames.steps(
    frames.place(zOrder?.frame ?? [], scope.at("zOrder", "frame")),
    (frame, place) => {
      const moves = new Map<string, number>();
      const taken = new Set<number>();
      for (let at = 0; at < frame.zOrder.length; at += 2) {
        const [index, shift] = frame.zOrder.slice(at, at + 2);
        if (slots[index] === undefined || moves.has(slots[index].name)) {
          refuseAt(
            place.at("zOrder", at),
            `the index ${index} is repeated, or is not one of the ${slots.length} slots`,
          );
        }
        if (slots[index + shift] === undefined || taken.has(index + shift)) {
          refuseAt(
            place.at("zOrder", at + 1),
            `must move slot ${index} to a free one of the ${slots.length} places`,
          );
        }
        moves.set(slots[index].name, shift);
        taken.add(index + shift);
      }
      return Object.fromEntries(moves);
    },
  );
  return keys.length > 0 ? keys : undefined;
}
