/** Remembers a function's result for as long as its argument lives. The argument must never be changed. */
export function memoize<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => known.get(key) ?? (known.set(key, make(key)).get(key) as Result);
}
