/** Lengths in CSS pixels, for a `style`. */
export function px(lengths: Readonly<Partial<Record<string, number>>>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
