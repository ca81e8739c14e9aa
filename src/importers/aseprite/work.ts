import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { isColorMode } from "./blend-modes.js";
import type { BlendMode, Header, Samples } from "./document.js";
import type { Stack, StackItem } from "./stack.js";

const MOST_STEPS = 12_000_000_000;

/** What each piece of work counts for. A step is about a nanosecond, where the pixels are of the slowest kind. */
export const STEPS = {
  chunk: 8000,
  /** For each group around a cel, where groups are painted apart. */
  group: 4000,
  /** In a chunk that holds no pixels. */
  byte: 200,
  profile: 5_000_000,
  stream: 35_000,
  packedByte: 25,
  unpackedByte: 2,
  /** For each pixel of a frame or a group: clearing, trimming and storing it. */
  painted: 8,
  converted: 30,
  row: 40,
  /** For each row of a tile, and for each of its pixels. */
  tileRow: 20,
  tiled: 10,
  /** For each pixel of a cel or a group. The lowest has nothing to be blended with. */
  lowest: 5,
  normal: 16,
  byChannel: 34,
  byColor: 50,
} as const;

/** A few bytes can stand for a whole canvas, so the work of a file is counted before any pixel is touched. */
export class Work {
  private steps = 0;

  add(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) {
      const reason = `the cels that differ would take more than the limit of ${grouped(MOST_STEPS)} steps to read and blend`;
      const mend = "merge layers, use fewer blend modes, or split the sprite into several files";
      throw new CelworkError("limit-exceeded", `${reason}; ${mend}`);
    }
  }

  /** Also checks the memory that painting takes. `converts` is whether the colours then go through a profile. */
  addPainting(stacks: Iterable<Stack>, { bytesPerPixel }: Header, converts: boolean): void {
    const kept = new Set<Samples>();
    let [held, steps] = [0, 0];
    const unpack = (samples: Samples | undefined): void => {
      if (samples === undefined || kept.has(samples)) {
        return;
      }
      if (samples.isShared) {
        kept.add(samples);
        held += samples.size / bytesPerPixel;
      }
      if (samples.isCompressed) {
        steps += STEPS.stream + STEPS.packedByte * samples.bytes.length + STEPS.unpackedByte * samples.size;
      }
    };
    const paint = ({ width, height }: Stack["area"], items: readonly StackItem[], each: number): void => {
      held += width * height;
      steps += (each * width + STEPS.row) * height;
      for (const [index, { area, blend, content }] of items.entries()) {
        steps += ((index === 0 ? STEPS.lowest : stepsOf(blend)) * area.width + STEPS.row) * area.height;
        if (Array.isArray(content)) {
          paint(area, content, STEPS.painted);
          continue;
        }
        const tileset = content.tilemap?.tileset;
        steps += tileset ? (STEPS.tiled + STEPS.tileRow / tileset.tileWidth) * area.width * area.height : 0;
        unpack(content.samples);
        unpack(tileset?.samples);
      }
    };
    for (const { area, items } of stacks) {
      paint(area, items, STEPS.painted + (converts ? STEPS.converted : 0));
    }
    if (held > LIMITS.totalPixels) {
      const reason = `the frames that differ hold more than the limit of ${grouped(LIMITS.totalPixels)} pixels in all`;
      throw new CelworkError("limit-exceeded", `${reason}; split the sprite into several files`);
    }
    this.add(steps);
  }
}

function stepsOf(blend: BlendMode): number {
  return blend === "normal" ? STEPS.normal : isColorMode(blend) ? STEPS.byColor : STEPS.byChannel;
}
