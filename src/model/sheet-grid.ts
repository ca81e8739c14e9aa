import { refuse, whole } from "../base/arguments.js";
import { CelworkError, invalidData, plural } from "../base/errors.js";
import { asPair } from "../base/geometry.js";
import { LIMITS } from "../base/limits.js";

/** How an image is cut into equal cells. */
export interface GridOptions {
  /** The width and height of a cell, in pixels. */
  readonly cell?: readonly [number, number];
  /** The number of columns and rows, in place of `cell`. */
  readonly grid?: readonly [number, number];
  /** Pixels before the first cell: one number, or `[x, y]`. Default 0. */
  readonly margin?: number | readonly [number, number];
  /** Pixels between cells: one number, or `[x, y]`. Default 0. */
  readonly spacing?: number | readonly [number, number];
}

export const GRID_OPTIONS = ["cell", "grid", "margin", "spacing"] as const;

export interface SheetGrid {
  /** The width and height of a cell. */
  readonly size: [number, number];
  /** `[x, y, width, height]` of each cell, row by row. */
  readonly rects: [number, number, number, number][];
  /** Whether the cells divide the image. Where a `grid` does not, each cell starts at the nearest pixel. */
  readonly isEven: boolean;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The cells along one side of a sheet. */
interface Axis {
  readonly size: number;
  readonly starts: readonly number[];
  readonly isEven: boolean;
}

export function checkGridOptions({ cell, grid, margin, spacing }: GridOptions): void {
  if (cell !== undefined && grid !== undefined) {
    throw new CelworkError("invalid-argument", "give either a cell size or a grid, not both");
  }
  checkPair(cell, "cell", 1);
  checkPair(grid, "grid", 1);
  checkPair(margin === undefined ? margin : asPair(margin), "margin", 0);
  checkPair(spacing === undefined ? spacing : asPair(spacing), "spacing", 0);
}

/** `options` has passed `checkGridOptions`, and has a `cell` or a `grid`. */
export function cutGrid(image: Size, options: GridOptions): SheetGrid {
  const { cell, grid } = options;
  const across = axisOf(image, options, 0);
  const down = axisOf(image, options, 1);
  const size: [number, number] = [across.size, down.size];
  const count = across.starts.length * down.starts.length;
  const sheet = `the ${image.width}×${image.height} image`;
  if (count === 0) {
    const asked = cell ? `a cell of ${cell.join("×")}` : `a grid of ${grid?.join("×")}`;
    throw invalidData(`${asked} does not fit in ${sheet}`);
  }
  if (count > LIMITS.steps) {
    throw new CelworkError(
      "limit-exceeded",
      `${sheet} would have ${plural(count, "cell")}; the limit is ${LIMITS.steps}`,
    );
  }

  const rects = down.starts.flatMap((y) =>
    across.starts.map((x): SheetGrid["rects"][number] => [x, y, ...size]),
  );
  return { size, rects, isEven: across.isEven && down.isEven };
}

function axisOf(image: Size, { cell, grid, ...gaps }: GridOptions, axis: 0 | 1): Axis {
  const length = axis === 0 ? image.width : image.height;
  const margin = asPair(gaps.margin ?? 0)[axis];
  const spacing = asPair(gaps.spacing ?? 0)[axis];
  const inner = length - 2 * margin + spacing;
  const pitch = cell ? cell[axis] + spacing : inner / (grid?.[axis] ?? 1);
  const size = Math.floor(pitch - spacing);
  const count = size < 1 ? 0 : (grid?.[axis] ?? Math.floor((inner + margin) / pitch));
  const starts = Array.from({ length: Math.max(count, 0) }, (_, index) => margin + Math.round(index * pitch));
  // A sheet may or may not end with its margin, or with one more spacing.
  const rest = length - margin - count * pitch;
  return { size, starts, isEven: Number.isInteger(pitch) && rest <= Math.max(margin - spacing, 0) };
}

function checkPair(pair: readonly number[] | undefined, name: string, min: number): void {
  if (pair !== undefined && (!Array.isArray(pair) || pair.length !== 2)) {
    refuse(name, "a list of two numbers", pair);
  }
  for (const number of pair ?? []) {
    whole(number, `each number of ${name}`, min, LIMITS.side);
  }
}
