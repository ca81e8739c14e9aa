/** Twice the area of each triangle. */
export function areasOf(indices: Uint32Array, positions: Float32Array): Float64Array {
  const areas = new Float64Array(indices.length / 3);
  for (let at = 0; at < indices.length; at += 3) {
    const first = 3 * indices[at];
    const second = 3 * indices[at + 1];
    const third = 3 * indices[at + 2];
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const one =
        (positions[second + axis] - positions[first + axis]) *
        (positions[third + next] - positions[first + next]);
      const other =
        (positions[second + next] - positions[first + next]) *
        (positions[third + axis] - positions[first + axis]);
      sum += (one - other) ** 2;
    }
    areas[at / 3] = sum < Infinity ? Math.sqrt(sum) : 0;
  }
  return areas;
}
