import { flag, knownOptions, oneOf, positive, refuse, texts } from "../base/arguments.js";
import { parseColor } from "../base/color.js";
import { quote } from "../base/suggest.js";
import { checkGridOptions, GRID_OPTIONS, type GridOptions } from "../model/sheet-grid.js";
import { isWebUrl } from "./uri-kind.js";

/** How a bare image is cut into frames. Other formats say this themselves. */
export interface SheetOptions extends GridOptions {
  /** Milliseconds for each cell, or for each frame whose file gives it no time. Default 100. */
  readonly frameDuration?: number;
  /** A hex colour that is to be transparent, or "corner" for that of the top-left pixel. */
  readonly colorKey?: string;
}

/** What loading knows of an `Addins`. */
export interface AddinSet {
  /** Every add-in that it was given. */
  readonly list: readonly unknown[];
  /**
   * A `Loader`.
   * @internal
   */
  readonly loader: object;
}

/** Options of `loadAnimation`, which `load` takes too on each platform. */
export interface ImportOptions extends SheetOptions {
  /** For images in any format but Celwork's own. Default: "nearest" for pixel art, and "linear" for the rest. */
  readonly filter?: "linear" | "nearest";
  /**
   * For an `.aseprite` file: keeps each layer as a layer, and hidden ones as hidden layers. Default: the visible ones
   * are flattened into one.
   */
  readonly layers?: boolean;
  /**
   * For a DragonBones file: the name of an armature. Default: the first that is nested in no other, with a warning that
   * names the rest.
   */
  readonly skeleton?: string;
  /** For a skeleton: its texture atlas, as a path from the skeleton's folder. Default: it is looked for beside the skeleton. */
  readonly atlas?: string;
  /**
   * Whether `NAME.cel.json` beside the file is applied. True demands it, and false ignores it.
   * Default: it is applied if it is there, but is not fetched on the chance.
   */
  readonly sidecar?: boolean;
  /** Files that are already in memory, by the path that the data uses for them. */
  readonly files?: Readonly<Record<string, Uint8Array>>;
  /**
   * Folders, files and origins that a file may name, such as "../shared" or "https://cdn.example.com".
   * Without it, a file reaches only its own folder, that folder's parent and the working folder, and no URL.
   */
  readonly allow?: readonly string[];
  /** An `Addins` from `celwork/addin`, whose importers and easings then apply. */
  readonly addins?: AddinSet;
  /** Hears how many files are done, and how many are known so far. The two are equal only at the end. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Ends the work at once, with the error "aborted". */
  readonly signal?: AbortSignal;
}

export const SHEET_OPTIONS = [...GRID_OPTIONS, "frameDuration", "colorKey"] as const;
const OTHER_OPTIONS = [
  "filter",
  "layers",
  "skeleton",
  "atlas",
  "sidecar",
  "files",
  "allow",
  "addins",
  "onProgress",
  "signal",
];

export function checkImportOptions(options: ImportOptions): void {
  knownOptions(options, [...SHEET_OPTIONS, ...OTHER_OPTIONS]);
  for (const entry of texts(options.allow ?? [], "allow")) {
    if (entry === "" || (isWebUrl(entry) && !URL.canParse(entry))) {
      refuse("each of allow", 'a path, or an origin such as "https://example.com"', entry);
    }
  }
  if (options.addins !== undefined && options.addins?.loader === undefined) {
    refuse("addins", "an Addins, from celwork/addin", options.addins);
  }
  if (options.onProgress !== undefined && typeof options.onProgress !== "function") {
    refuse("onProgress", "a function", options.onProgress);
  }
  if (options.signal !== undefined && typeof options.signal?.addEventListener !== "function") {
    refuse("signal", "an AbortSignal", options.signal);
  }
  const { frameDuration, colorKey, filter, layers = false } = options;
  flag(layers, "layers");
  flag(options.sidecar ?? false, "sidecar");
  for (const name of ["skeleton", "atlas"] as const) {
    if (options[name] !== undefined && (typeof options[name] !== "string" || options[name] === "")) {
      refuse(name, name === "atlas" ? "a path" : "a name", options[name]);
    }
  }
  checkGridOptions(options);
  positive(frameDuration ?? 1, "frameDuration");
  oneOf(filter ?? "linear", ["linear", "nearest"], "the filter");
  const isColor =
    typeof colorKey === "string" && colorKey !== "transparent" && parseColor(colorKey) !== undefined;
  if (colorKey !== undefined && colorKey !== "corner" && !isColor) {
    refuse("the colour key", 'a hex colour such as "#ff00ff", or "corner"', colorKey);
  }
  for (const [path, bytes] of Object.entries(options.files ?? {})) {
    if (!(bytes instanceof Uint8Array)) {
      refuse(`files[${quote(path)}]`, "a Uint8Array", bytes);
    }
  }
}
