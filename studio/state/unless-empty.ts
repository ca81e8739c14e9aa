/** Undefined in place of an empty list or object, which a file leaves out. */
export function unlessEmpty<Some extends object>(some: Some): Some | undefined {
  return Object.keys(some).length > 0 ? some : undefined;
}
