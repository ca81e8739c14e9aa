import type { AnimationData } from "celwork";
import { linkSource } from "celwork/formats";
import { type LoadOptions, type LoadSource, load } from "celwork/web";
import { hasSidecar, sourceFilesOf } from "../files/source-files.js";
import { SourceLink } from "../files/source-link.js";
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
  // Loose images have no one name for a sidecar to take.
  const art = Array.isArray(source) && whole.format !== "sequence" ? await linkSource(whole) : undefined;
  const files = art && (await sourceFilesOf(source as File[], options));
  const linked = (editor: Editor): Editor =>
    art && files ? new SourceLink(editor, studio.notices, art, files).editor : editor;
  if (!isBareSheet(whole) || (files && hasSidecar(files))) {
    const editor = new Editor(art?.toData() ?? whole, origin);
    // Its layers wait for bones.
    editor.setMode(whole.format === "psd" ? "setup" : "animate");
    return linked(editor);
  }
  const data = await studio.ask<AnimationData>((close) => (
    <SlicerDialog name={origin.name} whole={whole} cut={cut} onClose={close} />
  ));
  return data && linked(new Editor(data, origin, false));
}

function isBareSheet(data: AnimationData): boolean {
  return STILL_FORMATS.includes(data.format) && data.clips.count === 1 && data.clips.get(0).period === 0;
}
