export const BI = { rgb: 0, rle8: 1, rle4: 2, bitFields: 3, jpeg: 4, png: 5, alphaBitFields: 6 } as const;

export interface BmpOptions {
  /** Palette indices or packed pixels, top row first. */
  rows: number[][];
  bits: number;
  headerSize?: number;
  compression?: number;
  topDown?: boolean;
  /** Colours as 0xRRGGBB. */
  palette?: number[];
  /** Red, green, blue and perhaps alpha. */
  masks?: number[];
  /** Bytes of filler before the pixels. */
  gap?: number;
  /** Written in place of the encoded rows, which then give only the size. */
  pixelData?: number[];
}

/** Writes a BMP of any header, depth and compression. It checks nothing, so it can write bad ones too. */
export function writeBmp(options: BmpOptions): Uint8Array {
  const { headerSize = 40, palette = [], gap = 0 } = options;
  const entrySize = headerSize === 12 ? 3 : 4;
  const colors = palette.flatMap((color) => littleEndian(color, entrySize));
  const pixels = options.pixelData ?? encodeRows(options);
  const header = headerSize === 12 ? coreHeader(options) : infoHeader(options, pixels.length);
  const pixelOffset = 14 + header.length + colors.length + gap;
  return Uint8Array.from([
    ...[0x42, 0x4d],
    ...littleEndian(pixelOffset + pixels.length, 4),
    ...littleEndian(0, 4),
    ...littleEndian(pixelOffset, 4),
    ...header,
    ...colors,
    ...new Array<number>(gap).fill(0xee),
    ...pixels,
  ]);
}

/** A copy of the file with one 32-bit field changed. */
export function withField(file: Uint8Array, offset: number, value: number): Uint8Array {
  const copy = file.slice();
  copy.set(littleEndian(value, 4), offset);
  return copy;
}

function littleEndian(value: number, size: number): number[] {
  return Array.from({ length: size }, (_, byte) => (value >>> (byte * 8)) & 255);
}

function coreHeader({ rows, bits }: BmpOptions): number[] {
  const fields = [rows[0].length, rows.length, 1, bits];
  return [...littleEndian(12, 4), ...fields.flatMap((field) => littleEndian(field, 2))];
}

function infoHeader(options: BmpOptions, imageSize: number): number[] {
  const { rows, bits, headerSize = 40, compression = BI.rgb, palette = [], masks = [] } = options;
  const height = options.topDown ? -rows.length : rows.length;
  const planesAndBits = 1 | (bits << 16);
  const shape = [headerSize, rows[0].length, height, planesAndBits, compression, imageSize];
  const fields = [...shape, 2835, 2835, palette.length, 0, ...masks];
  const bytes = fields.flatMap((field) => littleEndian(field, 4));
  // Masks that do not fit in the header follow it.
  const length = masks.length > 0 ? Math.max(headerSize, bytes.length) : headerSize;
  const header = Array.from({ length }, (_, offset) => bytes[offset] ?? 0);
  if (headerSize >= 108) {
    const srgbColorSpace = 0x73524742;
    header.splice(56, 4, ...littleEndian(srgbColorSpace, 4));
  }
  return header;
}

function encodeRows({ rows, bits, compression, topDown }: BmpOptions): number[] {
  const stored = topDown ? rows : [...rows].reverse();
  if (compression === BI.rle4 || compression === BI.rle8) {
    const encoded = stored.flatMap((row) => [...compressRow(row, bits), 0, 0]);
    return [...encoded, 0, 1];
  }
  return stored.flatMap((row) => padded(pack(row, bits), 4));
}

/** Writes repeats as runs, and other pixels as literals of up to seven. */
function compressRow(row: number[], bits: number): number[] {
  const bytes: number[] = [];
  let x = 0;
  while (x < row.length) {
    let count = 1;
    while (count < 255 && row[x + count] === row[x]) {
      count++;
    }
    const literals = row.slice(x, x + 7);
    if (count === 1 && literals.length >= 3) {
      bytes.push(0, literals.length, ...padded(pack(literals, bits), 2));
      x += literals.length;
    } else {
      bytes.push(count, bits === 4 ? row[x] * 0x11 : row[x]);
      x += count;
    }
  }
  return bytes;
}

function pack(pixels: number[], bits: number): number[] {
  if (bits >= 8) {
    return pixels.flatMap((pixel) => littleEndian(pixel, bits / 8));
  }
  const digits = pixels.map((pixel) => pixel.toString(2).padStart(bits, "0")).join("");
  const octets = digits.match(/.{1,8}/g) ?? [];
  return octets.map((octet) => Number.parseInt(octet.padEnd(8, "0"), 2));
}

function padded(bytes: number[], multiple: number): number[] {
  const length = Math.ceil(bytes.length / multiple) * multiple;
  return Array.from({ length }, (_, offset) => bytes[offset] ?? 0);
}
