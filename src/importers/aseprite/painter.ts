import type { Rect } from "../../base/geometry.js";
import { viewOf } from "../../codecs/encoding/bytes.js";
import { createGrid, type PixelGrid } from "../../codecs/encoding/pixel-grid.js";
import { inflateExactly, ZLIB_HEADER_BYTES } from "../../codecs/inflate.js";
import { type Mixer, mixerOf } from "./blend-modes.js";
import { coverRow, mixRow } from "./blend-row.js";
import { damagedAt } from "./chunk-reader.js";
import type { BlendMode, Cel, Header, Palette, Samples, Tilemap } from "./document.js";
import type { StackItem } from "./stack.js";

/** Fills `row` with the colours from (x, y) of the canvas to the right. */
type RowSource = (row: Int32Array, x: number, y: number) => void;
/** Fills `row` from `from` up to `to` with the colours of the pixel `first`, and of each `step` after it. */
type ColorSource = (row: Int32Array, from: number, to: number, first: number, step: number) => void;

/** Paints cels as Aseprite does. */
export class Painter {
  private readonly unpacked = new Map<Samples, DataView>();
  private readonly mixers = new Map<BlendMode, Mixer | undefined>();

  constructor(private readonly header: Header) {}

  paint(area: Rect, items: readonly StackItem[], palette: Palette): PixelGrid {
    const target = createGrid(area.width, area.height);
    for (const item of items) {
      const { x, y: top, width, height } = item.area;
      const fill = this.rowsOf(item, palette);
      const mix = this.mixers.get(item.blend) ?? mixerOf(item.blend);
      this.mixers.set(item.blend, mix);
      const [row, mixed] = [new Int32Array(width), new Int32Array(mix ? width : 0)];
      for (let y = top; y < top + height; y++) {
        fill(row, x, y);
        const start = (y - area.y) * area.width + x - area.x;
        if (mix === undefined || item === items[0]) coverRow(target.pixels, start, row, item.opacity);
        else mixRow(target.pixels, start, row, item.opacity, mix, mixed);
      }
    }
    return target;
  }

  private rowsOf({ area, content }: StackItem, palette: Palette): RowSource {
    if (Array.isArray(content)) {
      const group = this.paint(area, content, palette).pixels;
      return (row, _, y) => row.set(group.subarray((y - area.y) * area.width, (y - area.y + 1) * area.width));
    }
    if (content.tilemap !== undefined) {
      return this.rowsOfTiles(content, content.tilemap, palette);
    }
    const read = this.colorsOf(content.samples, content, palette);
    return (row, x, y) => read(row, 0, row.length, (y - content.y) * content.width + x - content.x, 1);
  }

  private rowsOfTiles(cel: Cel, tilemap: Tilemap, palette: Palette): RowSource {
    const { tileWidth, tileHeight, firstTile, tileCount, samples } = tilemap.tileset;
    if (samples === undefined) {
      return (row) => row.fill(0);
    }
    const read = this.colorsOf(samples, cel, palette);
    const entries = this.unpack(cel.samples);
    return (row, left, top) => {
      const y = (top - cel.y) % tileHeight;
      let place =
        Math.floor((top - cel.y) / tileHeight) * tilemap.columns + Math.floor((left - cel.x) / tileWidth);
      row.fill(0);
      // `start` is where in the row each tile's left edge lies.
      for (let start = 0 - ((left - cel.x) % tileWidth); start < row.length; start += tileWidth) {
        const entry = numberAt(entries, place++, tilemap.bytesPerTile);
        const tile = entry & tilemap.tileMask;
        const isFlipped = (entry & tilemap.flipXMask) !== 0;
        const isTransposed = (entry & tilemap.transposeMask) !== 0;
        const line = entry & tilemap.flipYMask ? tileHeight - 1 - y : y;
        if (tile < firstTile || tile >= tileCount || (isTransposed && line >= tileWidth)) {
          continue;
        }
        // A transposed tile that is wider than it is high has no pixels for some of its columns.
        const missing = isTransposed ? Math.max(tileWidth - tileHeight, 0) : 0;
        const from = Math.max(isFlipped ? start + missing : start, 0);
        const to = Math.min(start + tileWidth - (isFlipped ? 0 : missing), row.length);
        const x = isFlipped ? tileWidth - 1 - (from - start) : from - start;
        const step = isTransposed ? tileWidth : 1;
        const first = tile * tileHeight * tileWidth + x * step + (isTransposed ? line : line * tileWidth);
        read(row, from, to, first, isFlipped ? -step : step);
      }
    };
  }

  private colorsOf(samples: Samples, { layer }: Cel, { colors }: Palette): ColorSource {
    const view = this.unpack(samples);
    const { bytesPerPixel, transparentIndex } = this.header;
    const clear = layer.isBackground ? -1 : transparentIndex;
    return (row, from, to, first, step) => {
      for (let at = from, pixel = first; at < to; at++, pixel += step) {
        if (bytesPerPixel === 4) {
          row[at] = view.getInt32(4 * pixel, true);
        } else if (bytesPerPixel === 2) {
          row[at] = (view.getUint8(2 * pixel) * 0x010101) | (view.getUint8(2 * pixel + 1) << 24);
        } else {
          const index = view.getUint8(pixel);
          row[at] = index === clear ? 0 : colors[index];
        }
      }
    };
  }

  private unpack(samples: Samples): DataView {
    const { offset, bytes, isCompressed, size, isShared } = samples;
    const damaged = (problem: string) => damagedAt(offset, `a picture ${problem}`);
    const view =
      this.unpacked.get(samples) ??
      viewOf(isCompressed ? inflateExactly(bytes.subarray(ZLIB_HEADER_BYTES), size, damaged) : bytes);
    if (isShared) this.unpacked.set(samples, view);
    return view;
  }
}

function numberAt(view: DataView, index: number, size: number): number {
  if (size === 4) {
    return view.getInt32(4 * index, true);
  }
  return size === 2 ? view.getUint16(2 * index, true) : view.getUint8(index);
}
