/** Options that rule each other out, or of which the second would undo the first. */
const RIVALS = [
  ["fps", "frames"],
  ["frames", "fps"],
  ["view", "pitch"],
];
/** A flag adds to these, and replaces any other. */
const LISTS = ["clipFiles", "sockets"];
const TABLES = ["attach", "equipment"];

/** Options or settings, with those of the flags on top. */
export function overlaid<Options extends object>(base: Options, flags: Partial<Options>): Options {
  const result = new Map<string, unknown>(Object.entries(base));
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  for (const [key, rival] of RIVALS) {
    if (given.some(([name]) => name === key)) result.delete(rival);
  }
  for (const [key, value] of given) {
    const both = [result.get(key) ?? [], value] as object[];
    const merged = LISTS.includes(key)
      ? [...new Set(both.flat())]
      : TABLES.includes(key)
        ? { ...both[0], ...both[1] }
        : value;
    const isEmpty = [...LISTS, ...TABLES].includes(key) && Object.keys(merged as object).length === 0;
    result.set(key, isEmpty ? undefined : merged);
  }
  return Object.fromEntries(result) as Options;
}
