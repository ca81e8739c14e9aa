type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

/** A longer copy of an array. */
export function grown<List extends Numbers>(list: List, length: number, fill = 0): List {
  const copy = new (list.constructor as new (length: number) => List)(length);
  copy.set(list);
  copy.fill(fill, list.length);
  return copy;
}
