/**
 * Drops undefined fields and freezes the rest, all the way down. Parts of a spec are handed to users, as
 * `userData` in events for one, and are shared between its versions, so they must never change.
 */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    for (const [key, member] of Object.entries(value)) {
      if (deepFreeze(member) === undefined) {
        Reflect.deleteProperty(value, key);
      }
    }
    Object.freeze(value);
  }
  return value;
}

/** The same fields in the schema's order, so that equal data is saved as equal text however it was made. */
export function inOrder<Spec extends object>(spec: Spec, entries: object): Spec {
  const values = new Map(Object.entries(spec));
  const ordered = Object.keys(entries).flatMap((key) =>
    values.get(key) === undefined ? [] : [[key, values.get(key)]],
  );
  return Object.fromEntries(ordered);
}
