const SUB = 1;
const UP = 2;
const AVERAGE = 3;
const PAETH = 4;

/** Undoes the filter of each row, and drops the byte that names it. `step` is the bytes in a pixel, at least 1. */
export function unfilter(
  scanlines: Uint8Array,
  rowBytes: number,
  rows: number,
  step: number,
): Uint8Array<ArrayBuffer> {
  const samples = new Uint8Array(rowBytes * rows);
  let above = new Uint8Array(rowBytes);
  for (let y = 0; y < rows; y++) {
    const start = y * (rowBytes + 1) + 1;
    const filter = scanlines[start - 1];
    const row = samples.subarray(y * rowBytes, (y + 1) * rowBytes);
    row.set(scanlines.subarray(start, start + rowBytes));
    if (filter > PAETH) {
      throw new Error("an unknown filter");
    }
    if (filter === UP) {
      for (let x = 0; x < rowBytes; x++) row[x] += above[x];
    } else if (filter > 0) {
      for (let first = 0; first < step; first++) undoChannel(row, above, filter, first, step);
    }
    above = row;
  }
  return samples;
}

/** For the filters that look to the left: undoes one byte of each pixel. */
function undoChannel(row: Uint8Array, above: Uint8Array, filter: number, first: number, step: number): void {
  for (let x = first, left = 0, corner = 0; x < row.length; x += step) {
    const up = above[x];
    // In a flat area, which is most of a sprite or a palette, Paeth gives the left.
    const guess =
      filter === AVERAGE
        ? (left + up) >> 1
        : filter === SUB || up === corner
          ? left
          : paeth(left, up, corner);
    left = (row[x] + guess) & 255;
    row[x] = left;
    corner = up;
  }
}

/** The neighbour that is nearest to `left + up - corner`. */
function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) {
    return left;
  }
  return toUp <= toCorner ? up : corner;
}
