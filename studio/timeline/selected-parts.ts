import { extendsSelection, idOf, type Part } from "../state/selection.js";
import { drag } from "../ui/drag.js";
import type { Sheet } from "./sheet.js";
import { playedFrames, unplayedFrames } from "./steps.js";

/** The selected frames of one layer, in the order in which they play. */
export interface FrameRun {
  readonly layer: number;
  readonly frames: readonly number[];
}

/** The top layer's come first. */
export function selectedFrames(sheet: Sheet): FrameRun[] {
  const parts = sheet.editor.parts.value.filter(({ frame, channel }) => frame !== undefined && !channel);
  return distinctLayers(parts)
    .toReversed()
    .map((layer) => {
      const chosen = new Set(parts.filter((part) => part.layer === layer).map(({ frame }) => frame));
      return { layer, frames: framesInTurn(sheet, layer).filter((frame) => chosen.has(frame)) };
    });
}

/** The layers that are selected whole, the bottom one first. */
export function selectedLayerIndices(sheet: Sheet): number[] {
  return distinctLayers(
    sheet.editor.parts.value.filter(({ frame, channel }) => frame === undefined && !channel),
  );
}

/** Where in a layer's first pass each of its selected frames first shows. */
export function selectedSteps(sheet: Sheet, layer: number): number[] {
  const played = playedFrames(sheet.track(layer).spec);
  const frames = selectedFrames(sheet).find((run) => run.layer === layer)?.frames ?? [];
  return frames.map((frame) => played.indexOf(frame)).filter((step) => step >= 0);
}

/** Each frame once: those that play in their order, and then the rest. */
function framesInTurn(sheet: Sheet, layer: number): number[] {
  const { spec } = sheet.track(layer);
  return [...new Set(playedFrames(spec)), ...unplayedFrames(spec)];
}

/**
 * Selects a layer or a frame. With Ctrl it joins or leaves the selection, and Shift adds all from the latest one on.
 * A press on one of several leaves them selected, for a drag, until it turns out to be a click.
 */
export function pickPart(sheet: Sheet, part: Part, event?: PointerEvent): void {
  const { editor } = sheet;
  const latest = editor.selection.peek();
  const parts = editor.parts.peek();
  if (event && !extendsSelection(event) && parts.length > 1 && parts.map(idOf).includes(idOf(part))) {
    drag(event, { move() {}, end: (hasMoved) => hasMoved || editor.pick([part]) });
    return;
  }
  if (!event?.shiftKey || latest.layer === undefined || part.layer === undefined) {
    editor.pick([part], event);
    return;
  }
  const placeOf = ({ layer = 0, frame }: Part): number =>
    Math.max(framesInTurn(sheet, layer).indexOf(frame ?? -1), 0);
  const places = span(placeOf(latest), placeOf(part));
  const added = span(latest.layer, part.layer).flatMap((layer): Part[] => {
    const frames = framesInTurn(sheet, layer);
    return part.frame === undefined
      ? [{ layer }]
      : places.filter((place) => place < frames.length).map((place) => ({ layer, frame: frames[place] }));
  });
  const alike = parts.filter(({ frame }) => (frame === undefined) === (part.frame === undefined));
  editor.pick([...alike, ...added, part]);
}

/** Selects every frame of the layers that have a selected one, or else every layer. */
export function selectAll(sheet: Sheet): void {
  const frames = selectedFrames(sheet).flatMap(({ layer }) =>
    framesInTurn(sheet, layer).map((frame) => ({ layer, frame })),
  );
  const layers = sheet.clip.peek()?.layers.map((_, layer) => ({ layer })) ?? [];
  const latest = sheet.editor.parts.peek().slice(-1);
  sheet.editor.pick(frames.length > 0 ? [...frames, ...latest] : layers);
}

function distinctLayers(parts: readonly Part[]): number[] {
  return [...new Set(parts.flatMap(({ layer }) => layer ?? []))].sort((one, other) => one - other);
}

function span(from: number, to: number): number[] {
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + step * Math.sign(to - from));
}
