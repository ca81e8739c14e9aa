// What the buttons and keys of the dope sheet and the curve editor do. `way` is 1 for later and -1 for earlier.
import { batch } from "@preact/signals";
import { TimelineCommands } from "../timeline/commands.js";
import { frameRate, snapTime, stepTime } from "../timeline/format-time.js";
import { selectAlong } from "../timeline/navigation.js";
import { combine, holdsEvents, isInterpolated, isSameTime, SAME_TIME, type Track, trackId } from "./key.js";
import { changed, removed, retimed } from "./key-edits.js";
import {
  joined,
  type KeyedTrack,
  type KeySelection,
  keysWhere,
  type Picked,
  rangeOf,
} from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import type { Row } from "./rows.js";
import { stepOf } from "./track-names.js";
import { fitted, keysOf, keyTime, setKey } from "./tracks.js";

/** When a track can have its first key. */
export function startOf({ sheet }: KeySheet, track: Track): number {
  return ("layer" in track && sheet.clip.peek()?.layers[track.layer]?.delay) || 0;
}

/** The selected keys, all later by one time. None goes before its start, and frames stay whole. */
export function shifted(keys: KeySheet, selection: KeySelection, wanted: number, isCopy = false): Picked[] {
  const shift = selection.reduce(
    (least, { track, keys: all, indices }) => Math.max(least, startOf(keys, track) - all[indices[0]].at),
    wanted,
  );
  const settled = (time: number): number =>
    frameRate.peek() !== undefined && shift !== 0 && isSameTime(time, snapTime(time)) ? snapTime(time) : time;
  return selection.map((picked) => retimed(picked, (at) => settled(at + shift), isCopy));
}

export function nudge(keys: KeySheet, way: number): void {
  const selection = keys.selection.peek();
  const [first] = rangeOf(selection);
  if (keys.editor.selection.peek().event !== undefined) {
    new TimelineCommands(keys.sheet).shift(way);
  } else if (selection.length > 0) {
    keys.sheet.edit("move keys", keys.editsOf(shifted(keys, selection, stepTime(first, way) - first)));
  }
}

/** `way` is 1 for more and -1 for less. */
export function nudgeValues(keys: KeySheet, way: number): void {
  keys.change("change keys", (picked) => {
    const { track } = picked;
    return isInterpolated(track) && track.field !== "deform"
      ? changed(picked, ({ value }) => ({
          value: fitted(
            track,
            combine(value, value, (each) => each + way * stepOf(track)),
          ),
        }))
      : picked;
  });
}

/** Removes the selected keys or the selected event, and never anything else. */
export function remove(keys: KeySheet): void {
  if (keys.editor.selection.peek().event === undefined) {
    keys.change("remove keys", removed);
  } else {
    new TimelineCommands(keys.sheet).remove();
  }
}

/** The copies start at the playhead, or just after the keys if those start there. */
export function duplicate(keys: KeySheet): void {
  const selection = keys.selection.peek();
  const [[first, last], now] = [rangeOf(selection), keys.editor.clock.time.peek()];
  if (keys.editor.selection.peek().event !== undefined) {
    new TimelineCommands(keys.sheet).duplicate();
  } else if (selection.length > 0) {
    const start = isSameTime(now, first) ? stepTime(last, 1) : now;
    keys.sheet.edit("duplicate keys", keys.editsOf(shifted(keys, selection, start - first, true)));
  }
}

/** What a key on some rows goes to: the tracks that have keys, or else the most usual ones. */
export function tracksToKey(rows: readonly Row[]): Track[] {
  return rows
    .flatMap(({ tracks, firstTracks, kind }) => {
      const keyed = tracks
        .map(({ track }) => track)
        .filter((track) => kind === "track" || !/^(reset|play)$/.test(track.field));
      return keyed.length > 0 ? keyed : firstTracks;
    })
    .filter((track) => !holdsEvents(track));
}

/** Keys the values that some tracks have at a time, and selects those keys. */
export function addKeys(keys: KeySheet, tracks: readonly Track[], time: number): void {
  const clip = keys.sheet.clipIndex.peek();
  keys.sheet.edit("add keys", (data) => {
    const times = tracks.map((track) => keyTime(data, clip, track, time));
    for (const track of tracks) {
      setKey(data, clip, track, time);
    }
    const added = tracks.flatMap((track, index) =>
      keysWhere([{ id: trackId(track), track, keys: keysOf(data, clip, track) }], ({ at }) =>
        isSameTime(at, times[index]),
      ),
    );
    return keys.editsOf(added)(data);
  });
}

/** The rows that a command works on: that of the cursor if it is a track's, else the selected parts', else the cursor's. */
export function activeRows(keys: KeySheet): Row[] {
  const rows = keys.rows.value;
  const cursor = rows.find(({ id }) => id === keys.cursor.value) ?? rows[0];
  const selected = rows.filter(({ id }) => keys.owners.value.has(id));
  return cursor.kind === "track" || selected.length === 0 ? [cursor] : selected;
}

function nextTime(tracks: readonly KeyedTrack[], time: number, way: number): number | undefined {
  const ahead = tracks
    .flatMap(({ keys }) => keys.map(({ at }) => at))
    .filter((at) => (at - time) * way >= SAME_TIME);
  return ahead.length > 0 ? ahead.reduce((best, at) => ((at - best) * way < 0 ? at : best)) : undefined;
}

/** Takes the playhead to the next key of the selected parts, or if those have none, of any that shows. */
export function goToKey(keys: KeySheet, way: number): void {
  const { clock } = keys.editor;
  const own = activeRows(keys).flatMap(({ tracks }) => tracks);
  clock.pauseAt(
    nextTime(own.length > 0 ? own : keys.tracks.peek(), clock.time.peek(), way) ?? clock.time.peek(),
  );
}

/** Selects the next key in the cursor's row, and takes the playhead there. */
export function selectNextKey(keys: KeySheet, way: number, isAdded: boolean): void {
  const { clock } = keys.editor;
  const rows = keys.rows.peek();
  const { kind, tracks } = rows.find(({ id }) => id === keys.cursor.peek()) ?? rows[0];
  if (kind === "events" || keys.editor.selection.peek().event !== undefined) {
    selectAlong(keys.sheet, way);
    return;
  }
  const own = keys.selection.peek().filter(({ id }) => tracks.some((each) => each.id === id));
  const from = own.length > 0 ? rangeOf(own)[Number(way > 0)] : clock.time.peek() - 2 * way * SAME_TIME;
  const time = nextTime(tracks, from, way);
  if (time !== undefined) {
    const found = keysWhere(tracks, ({ at }) => isSameTime(at, time));
    batch(() => {
      keys.select(isAdded ? joined(keys.selection.peek(), found) : found);
      clock.pauseAt(time);
    });
  }
}

/** `way` is 1 for down and -1 for up. */
export function selectNextRow(keys: KeySheet, way: number): void {
  const rows = keys.rows.peek();
  const row =
    rows[
      Math.max(
        rows.findIndex(({ id }) => id === keys.cursor.peek()),
        0,
      ) + way
    ];
  if (row !== undefined) {
    keys.selectRow(row);
  }
}
