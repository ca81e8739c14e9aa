/**
 * Drops undefined fields and freezes the rest, all the way down. Parts of a spec are handed to users, as
 * `userData` in events for one, and are shared between its versions, so they must never change.
 */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) {
    return value;
  }
  if (Array.isArray(value)) {
    value.forEach(deepFreeze);
  } else {
    for (const key of Object.keys(value)) {
      if (deepFreeze(Reflect.get(value, key)) === undefined) {
        Reflect.deleteProperty(value, key);
      }
    }
  }
  return Object.freeze(value);
}

/** The same fields in the schema's order, so that equal data is saved as equal text however it was made. */
export function inOrder<Spec extends object>(spec: Spec, entries: object): Spec {
  const values = new Map(Object.entries(spec));
  const ordered = Object.keys(entries).flatMap((key) =>
    values.get(key) === undefined ? [] : [[key, values.get(key)]],
  );
  return Object.fromEntries(ordered);
}
