import { resolve } from "node:path";
import type { Addins } from "../../addins/addins.js";
import { flag, knownOptions, oneOf, refuse, texts, whole } from "../../base/arguments.js";
import type { JobControls } from "../../base/job.js";
import { LIMITS } from "../../base/limits.js";
import { WRITE_OPTIONS, type WriteOptions } from "../output-files.js";
import { outputPathOf } from "../platform.js";

/** Options of `compile`. `onProgress` counts the files of the source folder. */
export interface CompileOptions extends WriteOptions, JobControls {
  /**
   * How a module holds its pages. "inline", the default, imports them as text, which every bundler carries. "files"
   * names PNG files by `new URL(…, import.meta.url)`, which esbuild and Rollup do not follow.
   */
  readonly pages?: "inline" | "files";
  /** Clear pixels between pictures, 0..256. Default 2. */
  readonly padding?: number;
  /** How many times each picture's edge is repeated around it, 0..256. Default 0. */
  readonly extrude?: number;
  /** The longest side of a page, in pixels. Default: 4096, or as much as the largest picture needs. */
  readonly maxSize?: number;
  /** Further folders, files and origins that sources may name. */
  readonly allow?: readonly string[];
  /** Their importers read sources too. */
  readonly addins?: Addins;
  /**
   * The folder for what is kept between runs. Default: `.cache/celwork` in the nearest `node_modules` above the output,
   * or else in the user's cache folder.
   */
  readonly cache?: string;
}

/** The options that shape the output. */
export type PageSettings = Required<Pick<CompileOptions, "pages" | "padding" | "extrude">> &
  Pick<CompileOptions, "maxSize">;

/** The checked arguments of a compilation. */
export interface Settings extends Omit<CompileOptions, keyof PageSettings>, PageSettings {
  /** As the user gave them, so that messages name files in the same way. */
  readonly source: string;
  readonly output: string;
  /** The folder that sources may read as they may the working one. */
  readonly project: string;
}

export const COMPILE_OPTIONS = [
  "pages",
  "padding",
  "extrude",
  "maxSize",
  "allow",
  "addins",
  "cache",
  ...WRITE_OPTIONS,
];
const MOST_MARGIN = 256;

export function settingsOf(
  source: string | URL,
  output: string | URL,
  options: CompileOptions,
  project: string,
): Settings {
  knownOptions(options, [...COMPILE_OPTIONS, "onProgress", "signal"]);
  const { maxSize, cache, addins } = options;
  if (addins !== undefined && !Array.isArray(addins?.list)) {
    refuse("addins", "an Addins", addins);
  }
  return {
    ...options,
    project,
    source: folderOf(source, "the source folder"),
    output: folderOf(output, "the output folder"),
    cache: cache === undefined ? undefined : resolve(folderOf(cache, "cache")),
    pages: oneOf(options.pages ?? "inline", ["inline", "files"], "pages"),
    padding: whole(options.padding ?? 2, "padding", 0, MOST_MARGIN),
    extrude: whole(options.extrude ?? 0, "extrude", 0, MOST_MARGIN),
    maxSize: maxSize === undefined ? undefined : whole(maxSize, "the maximum size", 1, LIMITS.side),
    allow: texts(options.allow ?? [], "the paths in allow"),
    force: flag(options.force ?? false, "force"),
    protect: texts(options.protect ?? [], "the paths in protect"),
  };
}

function folderOf(folder: string | URL, name: string): string {
  return outputPathOf(folder, name) || refuse(name, "a path", folder);
}
