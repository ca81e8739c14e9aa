/** A style whose lengths are all CSS pixels. */
export function inPixels(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
