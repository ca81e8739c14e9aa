import { type Layer, Player } from "celwork";
import type { Editor } from "../state/editor.js";
import { lineageOf } from "./placed-layers.js";

/** Milliseconds: how finely and how far the next frame is looked for, and how far off a smooth motion's ghost is. */
const SEARCH_STEP = 16;
const SEARCH_REACH = 1000;
const SMOOTH_GAP = 100;

/** Which layers have ghosts, and the index of the layer that those lie just under. */
export function ghostedLayers(editor: Editor): { includes(index: number): boolean; under: number } {
  const [layers, selected] = [editor.shownLayers.value, editor.layer.value];
  // Every player draws the skeleton, so it cannot be left to one below the ghosts.
  if (selected === undefined || editor.data.skeleton !== undefined) {
    return { includes: () => true, under: 0 };
  }
  // A child shows only with its parent, so no family may be parted.
  const rootOf = (layer: Layer): Layer | undefined => lineageOf(editor, layer).at(-1);
  const roots = layers.map(rootOf);
  const lowest = new Map([...roots.entries()].toReversed().map(([index, root]) => [root, index]));
  let under = selected.index;
  for (let index = layers.length - 1; index >= under; index--) {
    under = Math.min(under, lowest.get(roots[index]) ?? under);
  }
  const own = rootOf(selected);
  return { includes: (index) => roots[index] === own, under };
}

/** The time of the frame before or after the playhead's, in the selected layer or else in any. */
export function neighbourTime(editor: Editor, direction: number): number {
  const [now, span] = [editor.clock.time.value, editor.clock.span.value];
  const timeAt = (gap: number): number => (((now + direction * gap) % span) + span) % span;
  if (editor.clip.value?.timeline !== undefined) {
    return timeAt(Math.min(SMOOTH_GAP, span / 4));
  }
  const probe = new Player(editor.data);
  const { layer } = editor.selection.value;
  const framesAt = (gap: number): string => {
    editor.pose(probe, timeAt(gap));
    const layers = probe.showing.layers.filter(({ index }) => (layer ?? index) === index);
    return layers.map(({ frame, cell }) => `${frame}.${cell}`).join();
  };
  const current = framesAt(0);
  for (let gap = SEARCH_STEP; gap < Math.min(SEARCH_REACH, span); gap += SEARCH_STEP) {
    if (framesAt(gap) !== current) {
      return timeAt(gap);
    }
  }
  return timeAt(SMOOTH_GAP);
}
