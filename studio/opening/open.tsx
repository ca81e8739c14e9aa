import { signal } from "@preact/signals";
import { type AnimationData, CelworkError } from "celwork";
import { type LoadOptions, type LoadSource, load, loadRig } from "celwork/web";
import { Editor } from "../state/editor.js";
import type { Studio } from "../state/studio.js";
import type { Model, Origin } from "../state/work.js";
import { chooseFiles } from "../ui/choose-files.js";
import { SlicerDialog } from "./slicer-dialog.js";

export const MODEL = /\.(glb|gltf|vrm)$/i;
const IMAGE = /\.(png|apng|gif|webp|jpe?g|bmp)$/i;
const STILL_FORMATS = ["png", "jpeg", "bmp", "gif", "webp"];
/** Of files that come together, the first kind that is there is the one to open. The others are its images. */
const MAIN_KINDS = [
  /\.(cel\.json|celz)$/i,
  MODEL,
  /(?<!\.anims)\.json$/i,
  /\.(atlas|atlas\.txt|plist|xml|aseprite|ase)$/i,
];
/** A folder may hold files with these names that are no animations. */
const DOUBTFUL = /(?<!\.cel)\.(json|xml|plist)$/i;

/**
 * Opens a source of any kind, slicing it if it is a bare sheet. If it cannot be loaded, that is thrown and what is
 * open stays so. Returns false if the user cancels.
 */
export async function openFrom(
  studio: Studio,
  source: LoadSource,
  origin: Origin,
  options: Pick<LoadOptions, "path"> = {},
): Promise<boolean> {
  const show = async (work: Editor | Model, warnings: readonly string[]): Promise<boolean> => {
    const isShown = await studio.files.show(work);
    studio.notices.warn(isShown ? warnings : []);
    return isShown;
  };
  if (MODEL.test(origin.name)) {
    const rig = await loadRig(source, options);
    return show({ rig, origin, sockets: signal([]) }, rig.warnings);
  }
  const whole = await load(source, { ...options, addins: studio.addins.set });
  if (!isBareSheet(whole)) {
    return show(new Editor(whole, origin), whole.warnings);
  }
  const cut = (slicing: LoadOptions): Promise<AnimationData> =>
    load(source, { path: options.path, addins: studio.addins.set, ...slicing });
  const data = await studio.ask<AnimationData>((close) => (
    <SlicerDialog name={origin.name} whole={whole} cut={cut} onClose={close} />
  ));
  return data !== undefined && show(new Editor(data, origin, false), data.warnings);
}

export async function openFiles(studio: Studio, files: readonly File[]): Promise<void> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const depthOf = (file: File): number => pathOf(file).split("/").length;
  const sorted = files.toSorted(
    (one, other) => depthOf(one) - depthOf(other) || one.name.localeCompare(other.name),
  );
  const known = MAIN_KINDS.flatMap((kind) => sorted.filter((file) => kind.test(file.name)));
  // An add-in may know a format that we do not.
  const other = sorted.find((file) => !IMAGE.test(file.name) && !/^\.|\.(txt|md|db)$/i.test(file.name));
  const mains = known.length > 0 ? known : [other];
  for (const main of sorted.length > 0 ? mains : []) {
    const { name } = main ?? sorted[0];
    try {
      await openFrom(studio, sorted, { name }, { path: main && pathOf(main) });
      return;
    } catch (error) {
      const isUnknown = error instanceof CelworkError && error.code === "unsupported-format";
      if (!isUnknown || !DOUBTFUL.test(name) || main === mains.at(-1)) {
        throw error;
      }
    }
  }
}

export async function chooseAndOpen(studio: Studio): Promise<void> {
  await openFiles(studio, await chooseFiles({ multiple: true }));
}

export function isBareSheet(data: AnimationData): boolean {
  return STILL_FORMATS.includes(data.format) && data.clips.count === 1 && data.clips.get(0).period === 0;
}
