import { knownOptions, oneOf, positive, refuse, whole } from "../../base/arguments.js";
import { parseColor } from "../../base/color.js";
import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";

/** How a bare image is cut into frames. Other formats say this themselves. */
export interface SheetOptions {
  /** The width and height of a cell, in pixels. */
  readonly cell?: readonly [number, number];
  /** The number of columns and rows, in place of `cell`. */
  readonly grid?: readonly [number, number];
  /** Pixels before the first cell, and between cells: one number, or `[x, y]`. Default 0. */
  readonly margin?: number | readonly [number, number];
  readonly spacing?: number | readonly [number, number];
  /** Milliseconds for each cell. Default 100. */
  readonly frameDuration?: number;
  /** A hex colour that is to be transparent, or "corner" for that of the top-left pixel. */
  readonly colorKey?: string;
}

export interface ImportOptions extends SheetOptions {
  /** For images in any format but Celwork's own. Default: "nearest" for pixel art, and "linear" for the rest. */
  readonly filter?: "linear" | "nearest";
  /** Files that are already in memory, by the path that the data uses for them. */
  readonly files?: Readonly<Record<string, Uint8Array>>;
  readonly signal?: AbortSignal;
}

export const SHEET_OPTIONS = ["cell", "grid", "margin", "spacing", "frameDuration", "colorKey"] as const;

export function checkImportOptions(options: ImportOptions): void {
  knownOptions(options, [...SHEET_OPTIONS, "filter", "files", "signal"]);
  const { cell, grid, margin, spacing, frameDuration, colorKey, filter } = options;
  if (cell !== undefined && grid !== undefined) {
    throw new CelworkError("invalid-argument", "give either a cell size or a grid, not both");
  }
  checkPair(cell, "cell", 1);
  checkPair(grid, "grid", 1);
  checkPair(typeof margin === "number" ? [margin, margin] : margin, "margin", 0);
  checkPair(typeof spacing === "number" ? [spacing, spacing] : spacing, "spacing", 0);
  positive(frameDuration ?? 1, "frameDuration");
  oneOf(filter ?? "linear", ["linear", "nearest"], "the filter");
  if (colorKey !== undefined && colorKey !== "corner") {
    checkColorKey(colorKey);
  }
  for (const [path, bytes] of Object.entries(options.files ?? {})) {
    if (!(bytes instanceof Uint8Array)) {
      refuse(`files[${quote(path)}]`, "a Uint8Array", bytes);
    }
  }
}

function checkColorKey(key: string): void {
  if (typeof key !== "string" || key === "transparent" || parseColor(key) === undefined) {
    refuse("the colour key", 'a hex colour such as "#ff00ff", or "corner"', key);
  }
}

function checkPair(pair: readonly number[] | undefined, name: string, min: number): void {
  if (pair !== undefined && (!Array.isArray(pair) || pair.length !== 2)) {
    refuse(name, "a list of two numbers", pair);
  }
  for (const number of pair ?? []) {
    whole(number, `each number of ${name}`, min, LIMITS.side);
  }
}
