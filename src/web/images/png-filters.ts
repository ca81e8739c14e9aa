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
    for (let x = 0; filter > 0 && x < rowBytes; x++) {
      const left = x < step ? 0 : row[x - step];
      if (filter === SUB) {
        row[x] += left;
      } else if (filter === UP) {
        row[x] += above[x];
      } else if (filter === AVERAGE) {
        row[x] += (left + above[x]) >> 1;
      } else {
        row[x] += paeth(left, above[x], x < step ? 0 : above[x - step]);
      }
    }
    above = row;
  }
  return samples;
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
