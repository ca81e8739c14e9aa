import type { AnimationData } from "celwork";
import { type LoadOptions, type LoadSource, load } from "celwork/web";
import { Editor } from "../state/editor.js";
import type { Origin } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { SlicerDialog } from "./slicer-dialog.js";

const STILL_FORMATS = ["png", "jpeg", "bmp", "gif", "webp"];

/** Loads an animation of any kind, and has the user slice it if it is a bare sheet. Undefined if they cancel. */
export async function loadWork(
  studio: StudioState,
  source: LoadSource,
  origin: Origin,
  { addins, ...options }: LoadOptions,
): Promise<Editor | undefined> {
  const cut = (slicing?: LoadOptions): Promise<AnimationData> =>
    load(source, { ...options, addins, ...slicing });
  const whole = await cut();
  if (!isBareSheet(whole)) {
    return new Editor(whole, origin);
  }
  const data = await studio.ask<AnimationData>((close) => (
    <SlicerDialog name={origin.name} whole={whole} cut={cut} onClose={close} />
  ));
  return data && new Editor(data, origin, false);
}

export function isBareSheet(data: AnimationData): boolean {
  return STILL_FORMATS.includes(data.format) && data.clips.count === 1 && data.clips.get(0).period === 0;
}
