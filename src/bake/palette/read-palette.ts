import { refuse } from "../../base/arguments.js";
import { colorArgument, parseColor } from "../../base/color.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { inFile } from "../../base/in-file.js";
import { checkPixelLimit } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { decodeText, peekText } from "../../codecs/text.js";
import type { BakeHost } from "../host.js";
import { BAKE_LIMITS } from "../limits.js";
import type { PaletteSource } from "../options.js";

const OPAQUE = 0xff000000;

/** The opaque colours of the option `palette`, packed. */
export async function loadPalette(
  source: PaletteSource,
  host: Pick<BakeHost, "read" | "decodeImage">,
  signal?: AbortSignal,
): Promise<number[]> {
  if (source instanceof Uint8Array) {
    return inFile("(bytes)", () => readPalette(source, host));
  }
  if (source instanceof URL || (typeof source === "string" && source !== "")) {
    return inFile(String(source), async () => readPalette(await host.read(source, signal), host));
  }
  if (!Array.isArray(source) || source.length === 0) {
    refuse("palette", "a list of hex colours, or a file's path, URL or bytes", source);
  }
  return distinct(source.map((text) => colorArgument(text, "each colour of the palette")));
}

/** Reads a `.gpl`, a `.hex` or an image, which is told by content. */
export async function readPalette(bytes: Uint8Array, host: Pick<BakeHost, "decodeImage">): Promise<number[]> {
  if (peekText(bytes) === undefined) {
    const { data } = await host.decodeImage(bytes, (width, height) => checkPixelLimit("it", width, height));
    return distinct(new Uint32Array(data.slice().buffer));
  }
  const lines = decodeText(bytes)
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  const isGimp = /^GIMP Palette/i.test(lines.find(Boolean) ?? "");
  const hasAlpha = lines.some((line) => /^Channels\s*:\s*RGBA/i.test(line));
  return distinct(
    lines.flatMap((line, index) => {
      const colors = isGimp ? readGimpLine(line, hasAlpha) : readHexLine(line);
      if (colors === undefined) {
        const expected = isGimp
          ? "red, green and blue from 0 to 255"
          : 'a hex colour such as 1a1a24, or the file must start with "GIMP Palette"';
        const reason = `${quote(line)} must be ${expected}`;
        throw new CelworkError("malformed-file", reason, { place: `line ${index + 1}` });
      }
      return colors;
    }),
  );
}

/** A name may follow the numbers. Aseprite may write an alpha as the fourth. */
function readGimpLine(line: string, hasAlpha: boolean): number[] | undefined {
  if (/^(#|$|GIMP Palette|(Name|Columns|Channels)\s*:)/i.test(line)) {
    return [];
  }
  const [red, green, blue, alpha] = line.split(/\s+/);
  const channels = [red, green, blue, hasAlpha ? alpha : "255"];
  return channels.every((text) => /^\d+$/.test(text) && Number(text) <= 255)
    ? [channels.reduce((color, text, index) => color | (Number(text) << (8 * index)), 0)]
    : undefined;
}

/** Eight digits are refused, since some programs put the alpha first and some last. */
function readHexLine(line: string): number[] | undefined {
  const words = line
    .replace(/(^;|\/\/|^#\s).*/, "")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const isSound = words.every((word) => /^(#?[\da-f]{6}|#[\da-f]{3})$/i.test(word));
  return isSound ? words.map((word) => parseColor(word) ?? 0) : undefined;
}

/** Clear colours are passed over, and the others made opaque. */
function distinct(all: Iterable<number>): number[] {
  const colors = new Set<number>();
  for (const color of all) {
    if (color >>> 24 > 0 && colors.add((color | OPAQUE) >>> 0).size > BAKE_LIMITS.colors) {
      const reason = `a palette may have at most ${grouped(BAKE_LIMITS.colors)} colours, and this has more`;
      throw new CelworkError("limit-exceeded", reason);
    }
  }
  if (colors.size === 0) {
    throw new CelworkError("invalid-data", "the palette has no colours");
  }
  return [...colors];
}

export function hexOf(color: number): string {
  return `#${[0, 8, 16].map((shift) => ((color >>> shift) & 255).toString(16).padStart(2, "0")).join("")}`;
}
