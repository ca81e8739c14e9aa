import type { Footprint } from "../../draw/footprint.js";
import type { Picture } from "../../draw/picture.js";
import type { CompositorSpace } from "./kernel.js";

/** The size of a `Command` in `kernels/compositor/records.ts`. */
export const COMMAND_BYTES = 92;

/** `copy` is source-over with a texture that was made opaque. */
function blendCode({ blend }: Picture): number {
  if (blend === "normal" || blend === "copy") {
    return 0;
  }
  return blend === "add" ? 1 : blend === "multiply" ? 2 : 3;
}

/** Writes the command for the part that a footprint has mapped. `rows` is an address, or 0. */
export function writeCommand(
  { words, floats }: CompositorSpace,
  address: number,
  footprint: Footprint,
  color: number,
  dark: number,
  texture: number,
  rows: number,
): void {
  const at = address >> 2;
  words[at] = footprint.left;
  words[at + 1] = footprint.top;
  words[at + 2] = footprint.right;
  words[at + 3] = footprint.bottom;
  words[at + 4] = texture;
  words[at + 5] = blendCode(footprint.picture);
  words[at + 6] = color;
  words[at + 7] = footprint.sampling;
  words[at + 8] = footprint.upright ? 1 : 0;
  words[at + 9] = footprint.originX;
  words[at + 10] = footprint.originY;
  floats[at + 11] = footprint.u;
  floats[at + 12] = footprint.v;
  floats[at + 13] = footprint.uPerX;
  floats[at + 14] = footprint.vPerX;
  floats[at + 15] = footprint.uPerY;
  floats[at + 16] = footprint.vPerY;
  floats[at + 17] = footprint.pixelsPerU;
  floats[at + 18] = footprint.pixelsPerV;
  floats[at + 19] = footprint.width;
  floats[at + 20] = footprint.height;
  words[at + 21] = rows;
  words[at + 22] = dark;
}
