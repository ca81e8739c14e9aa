// Each works from the keys as they were when the pointer went down, as a gesture does.
import type { AnimationData } from "celwork";
import { extendsSelection } from "../state/selection.js";
import { formatTime, frameRate, nudgeTime, snapTime } from "../timeline/format-time.js";
import { HEAD_WIDTH, TOP_HEIGHT } from "../timeline/lanes.js";
import { drag } from "../ui/drag.js";
import { tidy } from "../ui/fields/numbers.js";
import { extentOf, moveEnd } from "./clip-end.js";
import { isSameTime, SAME_TIME } from "./key.js";
import { shifted, startOf } from "./key-commands.js";
import { retimed } from "./key-edits.js";
import { joined, type KeySelection, keyedTracks, keysWhere, rangeOf, without } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { setKeys } from "./tracks.js";

/** CSS pixels from which a key, the playhead or the clip's end draws a dragged time to itself. */
const MAGNET_REACH = 5;

/** Where the skeleton's pass ends, or else the clip. */
export function clipEnd({ sheet, editor }: KeySheet): number {
  return Math.min(sheet.clip.value?.timeline?.duration || Infinity, editor.clock.span.value);
}

/** Rounds the times of a drag that began at `origin`. With Ctrl held, it gives single milliseconds. */
export function snapper(keys: KeySheet, origin?: number): (time: number, event: MouseEvent) => number {
  const { axis, editor } = keys;
  const selected = keys.selectedIndices.peek();
  const others = keys.tracks
    .peek()
    .flatMap(({ id, keys: all }) => all.filter((_, index) => !selected.get(id)?.has(index)));
  const marks = keys.snapsToKeys.peek()
    ? [editor.clock.time.peek(), clipEnd(keys), ...others.map(({ at }) => at)]
    : [];
  const onFrames = marks.filter((time) => frameRate.peek() === undefined || isSameTime(time, snapTime(time)));
  const magnets = [...new Set([origin ?? [], onFrames].flat())];
  return (time, { ctrlKey, metaKey }) => {
    const grid = axis.snap(time, { altKey: ctrlKey || metaKey });
    const nearest = magnets.reduce(
      (best, each) => (Math.abs(each - time) < Math.abs(best - time) ? each : best),
      Infinity,
    );
    const isNear = Math.abs(nearest - time) * axis.scale.peek() <= MAGNET_REACH && !ctrlKey && !metaKey;
    return Math.max(isNear ? nearest : grid, 0);
  };
}

/** Selects the keys that were pressed. With Shift or Ctrl they join the selection, or a click takes them out of it. */
export function pressKeys(
  keys: KeySheet,
  press: PointerEvent,
  pressed: KeySelection,
  withOwners: boolean,
): void {
  const before = keys.selection.peek();
  const choose = (selection: KeySelection): void => {
    keys.select(selection);
    if (withOwners) {
      keys.selectOwners();
    }
  };
  if (without(pressed, before).length > 0) {
    choose(extendsSelection(press) ? joined(before, pressed) : pressed);
  } else {
    const end = (hasMoved: boolean): unknown =>
      hasMoved || choose(extendsSelection(press) ? without(before, pressed) : pressed);
    drag(press, { move: () => {}, end });
  }
}

export function describeMove(time: number, origin: number, isCopy: boolean): string {
  const change = `${time < origin ? "−" : "+"}${formatTime(Math.abs(time - origin))}`;
  return `${isCopy ? "Copy to " : ""}${formatTime(time)} (${change})`;
}

/** `origin` is the time of the key that is held. With Alt, copies move. */
export function dragKeys(keys: KeySheet, press: PointerEvent, origin: number): void {
  const [selection, snap] = [keys.selection.peek(), snapper(keys, origin)];
  const least = origin - rangeOf(selection)[0];
  keys.sheet.drag(press, press.altKey ? "copy keys" : "move keys", (shift, event) => {
    keys.axis.scrollToward(event, false);
    const time = Math.max(snap(origin + shift, event), least);
    return {
      hint: describeMove(time, origin, event.altKey),
      edits: (data) => keys.editsOf(shifted(keys, selection, time - origin, event.altKey))(data),
    };
  });
}

function scaled(
  keys: KeySheet,
  selection: KeySelection,
  pivot: number,
  factor: number,
  isFree: boolean,
): KeySelection {
  const round = isFree ? tidy : snapTime;
  return selection.map((picked) => {
    const start = startOf(keys, picked.track);
    const timeOf = (at: number): number =>
      factor === 1 || at === pivot ? at : round(pivot + (at - pivot) * factor);
    return retimed(picked, (at) => Math.max(timeOf(at), start));
  });
}

/** Scales the selected keys about one end of their range, by the other. `end` is 0 for the first and 1 for the last. */
export function dragRange(keys: KeySheet, press: PointerEvent, end: number): void {
  const selection = keys.selection.peek();
  const range = rangeOf(selection);
  const [origin, pivot] = [range[end], range[1 - end]];
  const snap = snapper(keys, origin);
  keys.sheet.drag(press, "scale keys", (shift, event) => {
    keys.axis.scrollToward(event, false);
    const wanted = snap(origin + shift, event);
    // A range of no length would keep only one of its keys.
    const time = isSameTime(wanted, pivot) ? pivot + Math.sign(origin - pivot) * nudgeTime() : wanted;
    const factor = (time - pivot) / (origin - pivot);
    const isFree = event.ctrlKey || event.metaKey;
    return {
      hint: `${formatTime(time)} (${Math.round(100 * Math.abs(factor))}%${factor < 0 ? ", reversed" : ""})`,
      edits: (data) => keys.editsOf(scaled(keys, selection, pivot, factor, isFree))(data),
    };
  });
}

/** The end stops at the last key. With Shift, all keys stretch along. */
export function dragClipEnd(keys: KeySheet, press: PointerEvent): void {
  const { editor, sheet } = keys;
  const [clip, from] = [sheet.clipIndex.peek(), clipEnd(keys)];
  const all = keysWhere(keyedTracks(editor.data, clip, sheet.clip.peek()), ({ at }) => at < from + SAME_TIME);
  const [last, snap] = [Math.min(rangeOf(all)[1], from), snapper(keys, from)];
  drag(press, { move: () => {}, end: (hasMoved) => hasMoved || editor.clock.standAt(from) });
  sheet.drag(press, "change the clip's length", (shift, event) => {
    keys.axis.scrollToward(event, false);
    const wanted = Math.max(snap(from + shift, event), nudgeTime());
    const to = event.shiftKey ? wanted : Math.max(wanted, last);
    const note = event.shiftKey ? ", with its keys" : to > wanted ? ". Hold Shift to squeeze the keys" : "";
    return {
      hint: `Ends at ${formatTime(to)}${note}`,
      edits: (data) => {
        if (to === from) {
          return;
        }
        const stretch = (): void => {
          for (const each of event.shiftKey ? scaled(keys, all, 0, to / from, event.ctrlKey) : []) {
            setKeys(data, clip, each.track, each.keys);
          }
        };
        // Keys must lie within their pass at each step.
        const steps = [stretch, () => setEnd(data, clip, from, to)];
        for (const step of to < from ? steps : steps.reverse()) {
          step();
        }
      },
    };
  });
}

function setEnd(data: AnimationData, index: number, from: number, to: number): void {
  const clip = data.clips.get(index);
  const { period, repeat } = extentOf(data, index);
  if (moveEnd(data, index, from, to)) {
    return;
  }
  if (period !== undefined) {
    throw new Error("This clip loops with its frames or channels. Retime those in Layers.");
  }
  if (data.skeleton !== undefined && repeat === undefined) {
    clip.set("timeline", { ...clip.get("timeline"), duration: to });
  } else {
    clip.set("duration", to);
  }
}

/** A box by its times, and by the heights that `heightOf` gives. */
export interface Box {
  readonly from: number;
  readonly to: number;
  readonly top: number;
  readonly bottom: number;
}

/** Selects the keys that `inside` finds in a box. A click selects none. */
export function dragBox(
  keys: KeySheet,
  press: PointerEvent,
  heightOf: (clientY: number) => number,
  inside: (box: Box) => KeySelection,
): void {
  const { axis, marquee } = keys;
  const before = keys.selection.peek();
  const kept = extendsSelection(press) ? before : [];
  const [time, height] = [axis.timeAt(press.clientX), heightOf(press.clientY)];
  const view = (press.target as Element).closest(".sheet")?.getBoundingClientRect() ?? new DOMRect();
  keys.select(kept);
  drag(press, {
    move: (_across, _down, event) => {
      axis.scrollToward(event, !keys.isCurves.peek());
      const [now, here] = [axis.timeAt(event.clientX), heightOf(event.clientY)];
      const xs = [event.clientX, event.clientX + (time - now) * axis.scale.peek()];
      const ys = [event.clientY, event.clientY + height - here];
      const [left, top] = [
        Math.max(Math.min(...xs), view.left + HEAD_WIDTH),
        Math.max(Math.min(...ys), view.top + TOP_HEIGHT),
      ];
      const [right, bottom] = [Math.min(Math.max(...xs), view.right), Math.min(Math.max(...ys), view.bottom)];
      marquee.value = { left, top, width: right - left, height: bottom - top };
      const [from, to] = [Math.min(time, now), Math.max(time, now)];
      keys.select(
        joined(kept, inside({ from, to, top: Math.min(height, here), bottom: Math.max(height, here) })),
      );
    },
    end: (hasMoved) => {
      marquee.value = undefined;
      if (hasMoved) {
        keys.selectOwners();
      }
    },
    cancel: () => {
      marquee.value = undefined;
      keys.select(before);
    },
  });
}
