// A draw order key says by how many places some slots move up. `slots` is the set-up order, bottom first.

/** The slots that a key does not name fill the places that are left. */
export function drawOrderOf(slots: readonly string[], shifts: Readonly<Record<string, number>>): string[] {
  const shifted = new Map(Object.entries(shifts).map(([name, shift]) => [slots.indexOf(name) + shift, name]));
  const others = slots.filter((name) => !Object.hasOwn(shifts, name)).reverse();
  return slots.map((_, place) => shifted.get(place) ?? others.pop() ?? "");
}

export function shiftsOf(slots: readonly string[], order: readonly string[]): Record<string, number> {
  const places = new Map(order.map((name, place) => [name, place]));
  const shifts = slots.map((name, place) => [name, (places.get(name) ?? place) - place] as const);
  return Object.fromEntries(shifts.filter(([, shift]) => shift !== 0));
}
