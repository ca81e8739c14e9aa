import type { AnimationData, RgbaImage } from "celwork";
import type { Pair } from "../ui/fields/pair-input.js";

/** How the user has chosen to cut a sheet. */
export interface Slicing {
  /** An even grid, or the pictures wherever they lie. */
  readonly by: "grid" | "sprites";
  /** Without a grid, pieces that are closer than this many pixels are one picture. */
  readonly gap: number;
  readonly cell: Pair;
  readonly margin: Pair;
  readonly spacing: Pair;
  readonly frameDuration: number;
  readonly colorKey: string | undefined;
  readonly clipPerRow: boolean;
}

/** For each column or each row: its pixels that are not background, and those of them that touch one in the line before. */
interface Lines {
  readonly ink: Uint32Array;
  readonly cuts: Uint32Array;
}

const LEAST_CELL = 8;
/** Pictures that fill their cells touch, but by less than this share of what lies on any other line. */
const TOUCHING = 0.5;
/** Square cells are so usual that they need less evidence. */
const TOUCHING_SQUARES = 0.8;

export function colorAt({ width, data }: RgbaImage, x: number, y: number): string {
  const bytes = [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour of an opaque sheet's corner. */
export function backdropOf(image: RgbaImage): string | undefined {
  return image.data[3] === 255 ? colorAt(image, 0, 0) : undefined;
}

/** Tells by its index whether a pixel is neither clear nor of the colour key. */
export function inkTest({ data }: RgbaImage, colorKey: string | undefined): (at: number) => boolean {
  const key = colorKey === undefined ? -1 : Number.parseInt(colorKey.slice(1), 16);
  return (at) =>
    data[at * 4 + 3] > 0 && ((data[at * 4] << 16) | (data[at * 4 + 1] << 8) | data[at * 4 + 2]) !== key;
}

/** The columns and rows that fit. */
export function gridOf(image: RgbaImage, { cell, margin, spacing }: Slicing): Pair {
  const along = (side: number, axis: number): number =>
    Math.floor((side - margin[axis] + spacing[axis]) / (cell[axis] + spacing[axis]));
  return [along(image.width, 0), along(image.height, 1)];
}

/** Goes by the lanes between the pictures; a strip without any has square cells. */
export function guessGrid(image: RgbaImage): Slicing {
  const { width, height } = image;
  const backdrop = backdropOf(image);
  const isInk = inkTest(image, backdrop);
  const [columns, rows] = [width, height].map((side) => ({
    ink: new Uint32Array(side),
    cuts: new Uint32Array(side),
  }));
  for (let at = 0; at < width * height; at++) {
    if (isInk(at)) {
      const x = at % width;
      const y = (at - x) / width;
      columns.ink[x]++;
      rows.ink[y]++;
      columns.cuts[x] += Number(x > 0 && isInk(at - 1));
      rows.cuts[y] += Number(y > 0 && isInk(at - width));
    }
  }
  const [across, down] = [columns, rows].map(
    (lines) => cellAlong(lines, 0) ?? cellAlong(lines, TOUCHING) ?? lines.ink.length,
  );
  const isStrip =
    across === width && down === height && Math.max(width, height) % Math.min(width, height) === 0;
  const side = Math.min(across, down);
  const isSquare =
    Math.max(across, down) % side === 0 &&
    [columns, rows].every((lines) => fits(lines, side, TOUCHING_SQUARES));
  const cell: Pair = isStrip || isSquare ? [side, side] : [across, down];
  const colorKey = ["#ff00ff", "#00ff00", "#00ffff"].find((key) => key === backdrop);
  return {
    by: "grid",
    gap: 2,
    cell,
    margin: [0, 0],
    spacing: [0, 0],
    frameDuration: 100,
    colorKey,
    clipPerRow: false,
  };
}

/** The least size that fits. */
function cellAlong(lines: Lines, share: number): number | undefined {
  for (let size = LEAST_CELL; size < lines.ink.length; size++) {
    if (fits(lines, size, share)) {
      return size;
    }
  }
  return undefined;
}

/** Whether cells of a size come out even, few are empty, and their edges cut at most a share of what any line does. */
function fits({ ink, cuts }: Lines, size: number, share: number): boolean {
  if (ink.length % size !== 0) {
    return false;
  }
  const starts = Array.from({ length: ink.length / size }, (_, index) => index * size);
  const empty = starts.filter((start) => !ink.subarray(start, start + size).some(Boolean));
  const cut = starts.reduce((sum, start) => sum + cuts[start], 0) / Math.max(starts.length - 1, 1);
  const usualCut = cuts.reduce((sum, each) => sum + each, 0) / cuts.length;
  return empty.length <= starts.length / 5 && cut <= share * usualCut;
}

/** Replaces the one clip of a cut sheet by a clip for each row, without the empty cells at a row's end. */
export function splitRows(data: AnimationData, image: RgbaImage, slicing: Slicing): void {
  const [layer] = data.clips.get(0).get("layers");
  const [columns, rows] = gridOf(image, slicing);
  const countOf = (row: number): number =>
    Array.from({ length: columns }, (_, column) => isBlank(image, slicing, column, row)).lastIndexOf(false) +
    1;
  const clips = Array.from({ length: rows }, (_, row) => ({ row, count: countOf(row) })).filter(
    ({ count }) => count > 0,
  );
  const { cells } = layer;
  if (cells !== undefined && clips.length > 0) {
    data.batch(() => {
      data.clips.remove(0);
      for (const { row, count } of clips) {
        const own = { ...cells, first: row * columns, count, duration: count * slicing.frameDuration };
        data.clips.add({ name: `row ${row + 1}`, layers: [{ ...layer, cells: own }] });
      }
    });
  }
}

function isBlank(
  image: RgbaImage,
  { cell, margin, spacing, colorKey }: Slicing,
  column: number,
  row: number,
): boolean {
  const [left, top] = [column, row].map((index, axis) => margin[axis] + index * (cell[axis] + spacing[axis]));
  const isInk = inkTest(image, colorKey);
  for (let y = top; y < top + cell[1]; y++) {
    for (let x = left; x < left + cell[0]; x++) {
      if (isInk(y * image.width + x)) {
        return false;
      }
    }
  }
  return true;
}
