// Records whose keys are the user's names, which may be "constructor" or "__proto__".

type Named<Value> = Readonly<Record<string, Value>> | undefined;

export function memberOf<Value>(record: Named<Value>, name: string | undefined): Value | undefined {
  return record && name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;
}

/** The member keeps its place in the order. */
export function renamed<Value>(record: Named<Value>, before: string, after: string): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record ?? {}).map(([name, value]) => [name === before ? after : name, value]),
  );
}

export function filtered<Value>(
  record: Named<Value>,
  keeps: (name: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([name]) => keeps(name)));
}

export function mapped<Value, Result>(
  record: Named<Value>,
  map: (value: Value, name: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([name, value]) => [name, map(value, name)]));
}

/** Throws unless a member of a record can be given this name. */
export function checkName(noun: string, name: string, record: Named<unknown>): void {
  if (name.trim() === "") {
    throw new Error(`A ${noun} needs a name.`);
  }
  if (memberOf(record, name) !== undefined) {
    throw new Error(`Another ${noun} is called “${name}”.`);
  }
}
