// Files that the user has picked or dropped. The browser gives their names and bytes, but not where they lie.

import { CelworkError } from "celwork";
import { isSidecar } from "celwork/formats";
import { BAKE_SETTINGS, MODEL } from "../rig/assets.js";

export const IMAGE = /\.(png|apng|gif|webp|jpe?g|bmp)$/i;
export const PSD = /\.ps[db]$/i;
/** Of files that come together, the first kind that is there is the one to open. The others are its images. */
const MAIN_KINDS = [
  /\.(cel\.json|celz)$/i,
  BAKE_SETTINGS,
  MODEL,
  /(?<!\.anims|(_tex|^texture)(_\d+)?)\.json$/i,
  // A skeleton goes before its atlas, even one that is then refused by name.
  /\.(skel|dbbin)$/i,
  /(_tex|^texture)(_\d+)?\.json$/i,
  /\.(atlas|atlas\.txt|plist|xml|aseprite|ase)$/i,
];
/** A folder may hold files with these names that are no animations. */
const DOUBTFUL = /(?<!\.cel|\.bake)\.(json|xml|plist)$/i;

export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** Files that are an animation by themselves, unless they are JSON without any of `ANIMATION_KEYS`. */
const WHOLE_KINDS = [...MAIN_KINDS.slice(0, 4), /\.(aseprite|ase)$/i, PSD];
const ANIMATION_KEYS = /"(frames|textures|bones|armature)"\s*:/;

export function isClutter({ name }: File): boolean {
  return /^\.|(?<!\.atlas)\.(txt|md|db|ini)$/i.test(name);
}

/** A file for each animation among some files. Those whose names differ only in their endings are one. */
export async function animationsAmong(files: readonly File[]): Promise<File[]> {
  const found = new Map<string, File>();
  // Bake settings name their model, its props and its clips.
  const hasSettings = files.some(({ name }) => BAKE_SETTINGS.test(name));
  const kinds = WHOLE_KINDS.filter((kind) => kind !== MODEL || !hasSettings);
  for (const file of kinds.flatMap((kind) => files.filter(({ name }) => kind.test(name)))) {
    const stem = pathOf(file).replace(/(\.[a-z]\w*)+$/i, "");
    const isWhole = !found.has(stem) && !isClutter(file);
    if (isWhole && (!DOUBTFUL.test(file.name) || ANIMATION_KEYS.test(await file.text()))) {
      found.set(stem, file);
    }
  }
  return [...found.values()].sort((one, other) => pathOf(one).localeCompare(pathOf(other)));
}

export async function isChosenSidecar(file: File): Promise<boolean> {
  return /\.cel\.json$/i.test(file.name) && isSidecar(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** Hands `open` the main file and all of them in order. Images that come alone have no main file. `wanted` is the user's choice of one. */
export async function openMainOf(
  files: readonly File[],
  open: (main: File | undefined, sorted: readonly File[]) => Promise<unknown>,
  wanted?: File,
): Promise<void> {
  const depthOf = (file: File): number => pathOf(file).split("/").length;
  const sorted = files.toSorted(
    (one, other) => depthOf(one) - depthOf(other) || one.name.localeCompare(other.name),
  );
  const byPath = new Map(sorted.map((file) => [pathOf(file), file]));
  const known: File[] = [];
  for (const file of wanted
    ? [wanted]
    : MAIN_KINDS.flatMap((kind) => sorted.filter(({ name }) => kind.test(name)))) {
    // A sidecar stands for its art, which finds it again.
    const art = byPath.get(pathOf(file).replace(/\.cel\.json$/i, "")) ?? file;
    known.push(art !== file && (await isChosenSidecar(file)) ? art : file);
  }
  // An add-in may know a format that we do not.
  const other = sorted.find((file) => !IMAGE.test(file.name) && !isClutter(file));
  const mains = known.length > 0 ? known : [other];
  for (const main of sorted.length > 0 ? mains : []) {
    try {
      await open(main, sorted);
      return;
    } catch (error) {
      const isUnknown = error instanceof CelworkError && error.code === "unsupported-format";
      if (!isUnknown || !DOUBTFUL.test(main?.name ?? "") || main === mains.at(-1)) {
        throw error;
      }
    }
  }
}

/** A file that seems to be missing most likely lies where it should, and was only not chosen. */
export function rethrowForChosen(error: unknown): never {
  if (!(error instanceof CelworkError) || error.code !== "file-not-found") {
    throw error;
  }
  const missing = error.faults[0].reason.replace(/:? ?there is no file ([^;]*);.*/s, ": $1 was not chosen");
  const advice = "Choose the file together with those that it needs, or drop their folder.";
  throw new CelworkError(error.code, `${missing.replace(/^: /, "")}. ${advice}`, {
    ...error.faults[0],
    cause: error,
  });
}

export async function haveSameBytes(one: Blob, other: Blob): Promise<boolean> {
  if (one.size !== other.size) {
    return false;
  }
  const [first, second] = [
    new Uint8Array(await one.arrayBuffer()),
    new Uint8Array(await other.arrayBuffer()),
  ];
  return first.every((byte, index) => byte === second[index]);
}
