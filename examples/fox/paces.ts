/** Pixels a second, at which the fox's feet don't slide. */
export const PACES = { walk: 120, run: 300 };
