import type { PaletteSource } from "../bake/options.js";
import { hexOf, loadPalette as loadColors } from "../bake/palette/read-palette.js";
import { webBakeHost } from "./bake-host.js";

/**
 * Reads a `.gpl`, a `.hex` or a PNG, as the option `palette` of `bake` does, and gives its colours in hex.
 *
 * @example const colors = await loadPalette("db32.gpl"); // ["#000000", "#222034", …]
 */
export async function loadPalette(source: PaletteSource): Promise<string[]> {
  return (await loadColors(source, webBakeHost())).map(hexOf);
}
