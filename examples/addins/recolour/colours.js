// A colour is a number, 0xrrggbb. It has no alpha, since each pixel keeps its own.

/**
 * Reads `#rgb` or `#rrggbb`. The `#` may be left out, since a shell takes it for a comment.
 * @param {unknown} text
 * @returns {number}
 */
export function parseColour(text) {
  const digits = typeof text === "string" ? /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1] : undefined;
  if (digits === undefined) {
    throw new Error(`${JSON.stringify(text)} is not a colour; write one such as "#ff8800", without alpha`);
  }
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

/** @param {number} colour */
export function hexOf(colour) {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/**
 * @param {Uint8ClampedArray} pixels RGBA
 * @param {number} at The index of a pixel's first byte
 */
export function colourAt(pixels, at) {
  return (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
}

/**
 * Turns a hue by 120°, from red to green to blue. Nothing is rounded, so three turns give it back.
 * @param {number} colour
 */
export function turnHue(colour) {
  return (colour >> 8) | ((colour & 0xff) << 16);
}
