/** `wanted`, or else the first of "wanted 2", "wanted 3"… that is free. */
export function freeName(wanted: string, taken: readonly (string | undefined)[]): string {
  const names = new Set(taken);
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let number = 2; names.has(name); number++) {
    name = `${stem} ${number}`;
  }
  return name;
}

export function namesOf(parts: Iterable<{ readonly name?: string }> = []): (string | undefined)[] {
  return Array.from(parts, ({ name }) => name);
}
