import type { AnimationData } from "celwork";
import { formatTime, nudgeTime } from "../timeline/format-time.js";
import { drag } from "../ui/drag.js";
import { clipExtentOf, moveEnd } from "./clip-end.js";
import { SAME_TIME } from "./key.js";
import { clipEnd, scaled, snapper } from "./key-drags.js";
import { keyedTracks, keysWhere, rangeOf } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { setKeys } from "./tracks.js";

/** The end stops at the last key. With Shift, all keys stretch along. */
export function dragClipEnd(keys: KeySheet, press: PointerEvent): void {
  const { editor, sheet } = keys;
  const [clip, from] = [sheet.clipIndex.peek(), clipEnd(keys)];
  const all = keysWhere(keyedTracks(editor.data, clip, sheet.clip.peek()), ({ at }) => at < from + SAME_TIME);
  const [last, snap] = [Math.min(rangeOf(all)[1], from), snapper(keys, from)];
  drag(press, { move: () => {}, end: (hasMoved) => hasMoved || editor.clock.pauseAt(from) });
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
  const { period, repeat } = clipExtentOf(data, index);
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
