/** `color` is packed, with straight alpha. */
export function premultiplied(color: number): number {
  const alpha = color >>> 24;
  const channel = (shift: number): number => Math.round((((color >>> shift) & 255) * alpha) / 255) << shift;
  return channel(0) | channel(8) | channel(16) | (alpha << 24);
}

/** Turns premultiplied pixels into straight ones, from `start` up to `end`. */
export function unpremultiply(pixels: Int32Array, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const pixel = pixels[at];
    const alpha = pixel >>> 24;
    if (alpha !== 255 && alpha !== 0) {
      const gain = 255 / alpha;
      const red = (pixel & 255) * gain + 0.5;
      const green = ((pixel >>> 8) & 255) * gain + 0.5;
      const blue = ((pixel >>> 16) & 255) * gain + 0.5;
      pixels[at] = red | (green << 8) | (blue << 16) | (alpha << 24);
    }
  }
}
