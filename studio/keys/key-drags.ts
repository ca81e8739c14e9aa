import { extendsSelection } from "../state/selection.js";
import { formatTime, frameRate, nudgeTime, snapTime } from "../timeline/format-time.js";
import { drag } from "../ui/drag.js";
import { tidy } from "../ui/fields/numbers.js";
import { dragTracks } from "./drag-tracks.js";
import { isSameTime } from "./key.js";
import { shifted, startOf } from "./key-commands.js";
import { retimed } from "./key-edits.js";
import { joined, type KeySelection, rangeOf, without } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";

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

function describeMove(time: number, origin: number, isCopy: boolean): string {
  const change = `${time < origin ? "−" : "+"}${formatTime(Math.abs(time - origin))}`;
  return `${isCopy ? "Copy to " : ""}${formatTime(time)} (${change})`;
}

/** `origin` is the time of the key that is held. With Alt, copies move. */
export function dragKeys(keys: KeySheet, press: PointerEvent, origin: number): void {
  const [selection, snap] = [keys.selection.peek(), snapper(keys, origin)];
  const least = origin - rangeOf(selection)[0];
  dragTracks(keys, press, press.altKey ? "copy keys" : "move keys", (shift, event) => {
    const time = Math.max(snap(origin + shift, event), least);
    return {
      hint: describeMove(time, origin, event.altKey),
      tracks: () => shifted(keys, selection, time - origin, event.altKey),
    };
  });
}

export function scaled(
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
  dragTracks(keys, press, "scale keys", (shift, event) => {
    const wanted = snap(origin + shift, event);
    // A range of no length would keep only one of its keys.
    const time = isSameTime(wanted, pivot) ? pivot + Math.sign(origin - pivot) * nudgeTime() : wanted;
    const factor = (time - pivot) / (origin - pivot);
    const isFree = event.ctrlKey || event.metaKey;
    return {
      hint: `${formatTime(time)} (${Math.round(100 * Math.abs(factor))}%${factor < 0 ? ", reversed" : ""})`,
      tracks: () => scaled(keys, selection, pivot, factor, isFree),
    };
  });
}
