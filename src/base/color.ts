import { refuse } from "./arguments.js";

/** A colour in 32 bits, red lowest and alpha highest: the same bytes as a pixel in memory. */
export type PackedColor = number;

export const RGB_MASK = 0x00ffffff;

/** Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, where `#` may be left out, or `transparent`. */
export function parseColor(text: string): PackedColor | undefined {
  if (text === "transparent") {
    return 0;
  }
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  if (digits === undefined) {
    return undefined;
  }
  const long = (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f");
  const [red, green, blue, alpha] = [0, 2, 4, 6].map((at) => Number.parseInt(long.slice(at, at + 2), 16));
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
}

export function colorArgument(text: string, name: string): PackedColor {
  const color = typeof text === "string" ? parseColor(text) : undefined;
  return color ?? refuse(name, 'a hex colour such as "#0a5c36"', text);
}
