import type { ColorMap } from "../raster/color-map.js";
import { SURFACE } from "../raster/records.js";
import { NONE, type PixelGrid, type Surfaces } from "./pixel-grid.js";

/** Base colours nearer than this are grain in a texture, and no detail to keep. */
const GRAIN = 0.16;
/** A stray pixel joins at least this many neighbours that agree. */
const LEAST_VOTES = 3;

/** Gives each plainly lit pixel a shade from the ramp of its base colour, in flat areas without specks. */
export function shadeRamps(
  grid: PixelGrid,
  { words, floats }: Surfaces,
  bandCount: number,
  map: ColorMap,
): void {
  const { cells, pixels, ramps, colors } = grid;
  const bands = new Int16Array(ramps.length).fill(NONE);
  for (let index = 0, latest = 0, ramp = NONE; index < cells.length; index++) {
    const record = pixels[index] * SURFACE.words;
    const base = words[record + SURFACE.base];
    if (base !== 0) {
      ramp = base === latest ? ramp : map.rampOf(base);
      latest = base;
      ramps[cells[index]] = ramp;
      bands[cells[index]] = Math.round(floats[record + SURFACE.facing] * (bandCount - 1));
    }
  }
  dropStrays(grid, ramps, (own, other) => map.gap(own, other) < GRAIN);
  dropStrays(grid, bands, () => true);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (ramps[cell] !== NONE) {
      colors[cell] = map.palette.ramps[ramps[cell]].shades[bands[cell]];
    }
  }
}

/** A cell with at most one like it around it takes the value that most of its node's cells there have. */
function dropStrays(
  { cells, nodes, steps }: PixelGrid,
  values: Int16Array,
  mayChange: (own: number, other: number) => boolean,
): void {
  const before = values.slice();
  const around = new Int16Array(steps.length);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const own = before[cell];
    let count = 0;
    let alike = own === NONE ? 2 : 0;
    for (let side = 0; side < steps.length && alike < 2; side++) {
      const other = cell + steps[side];
      if (before[other] === own) alike++;
      else if (before[other] !== NONE && nodes[other] === nodes[cell]) around[count++] = before[other];
    }
    for (let first = 0, most = LEAST_VOTES - 1; first < count && alike < 2; first++) {
      let votes = 0;
      for (let other = first; other < count; other++) votes += around[other] === around[first] ? 1 : 0;
      if (votes > most && mayChange(own, around[first])) {
        most = votes;
        values[cell] = around[first];
      }
    }
  }
}
