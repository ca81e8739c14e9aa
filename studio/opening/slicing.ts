import type { AnimationData, RgbaImage } from "celwork";

export type Pair = [number, number];

/** How the user has chosen to cut a sheet. */
export interface Slicing {
  readonly cell: Pair;
  readonly margin: Pair;
  readonly spacing: Pair;
  readonly frameDuration: number;
  readonly colorKey: string | undefined;
  readonly clipPerRow: boolean;
}

export function colorAt({ width, data }: RgbaImage, x: number, y: number): string {
  const bytes = [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The columns and rows that fit. */
export function gridOf(image: RgbaImage, { cell, margin, spacing }: Slicing): Pair {
  const along = (side: number, axis: number): number =>
    Math.floor((side - margin[axis] + spacing[axis]) / (cell[axis] + spacing[axis]));
  return [along(image.width, 0), along(image.height, 1)];
}

/** Goes by the empty lanes between the pictures; a strip without any has square cells. */
export function guessSlicing(image: RgbaImage): Slicing {
  const { width, height, data } = image;
  const corner = colorAt(image, 0, 0);
  const isOpaque = data[3] === 255;
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const used = [new Uint8Array(width), new Uint8Array(height)];
  pixels.forEach((pixel, at) => {
    if (isOpaque ? pixel !== pixels[0] : pixel >>> 24 > 0) {
      used[0][at % width] = 1;
      used[1][Math.floor(at / width)] = 1;
    }
  });
  const [across, down] = used.map(cellAlong);
  const isStrip =
    across === width && down === height && Math.max(width, height) % Math.min(width, height) === 0;
  const cell: Pair = isStrip ? [Math.min(width, height), Math.min(width, height)] : [across, down];
  const colorKey = isOpaque && ["#ff00ff", "#00ff00", "#00ffff"].includes(corner) ? corner : undefined;
  return { cell, margin: [0, 0], spacing: [0, 0], frameDuration: 100, colorKey, clipPerRow: false };
}

/** The least even size at which no picture is cut, and at which few cells are empty. */
function cellAlong(used: Uint8Array): number {
  const leastCell = 8;
  for (let size = leastCell; size < used.length; size++) {
    const starts =
      used.length % size === 0 ? Array.from({ length: used.length / size }, (_, index) => index * size) : [];
    const empty = starts.filter((start) => !used.subarray(start, start + size).includes(1));
    if (
      starts.length > 0 &&
      empty.length <= starts.length / 5 &&
      starts.every((start) => !(used[start] && used[start - 1]))
    ) {
      return size;
    }
  }
  return used.length;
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
  for (let y = top; y < top + cell[1]; y++) {
    for (let x = left; x < left + cell[0]; x++) {
      if (
        image.data[(y * image.width + x) * 4 + 3] > 0 &&
        (colorKey === undefined || colorAt(image, x, y) !== colorKey)
      ) {
        return false;
      }
    }
  }
  return true;
}
