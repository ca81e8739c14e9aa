// Compares parts of animations, and changes the JSON of a sidecar.
import { isObject } from "../../model/schema/parts.js";
import type { FrameSpec } from "../../model/spec.js";

/** An object in a sidecar's JSON, which is changed in place. */
export type Entry = Record<string, unknown>;

const EMPTIABLE = new Set(["sockets", "boxes", "events", "aliases"]);

/** Equal as JSON, in any order of fields. */
export function isSame(first: unknown, second: unknown): boolean {
  if (first === second || typeof first !== "object" || typeof second !== "object" || !first || !second) {
    return first === second;
  }
  const names = new Set([...Object.keys(first), ...Object.keys(second)]);
  return (
    Array.isArray(first) === Array.isArray(second) &&
    [...names].every((name) => isSame(memberOf(first, name), memberOf(second, name)))
  );
}

/** Never one that objects inherit, since names are the user's. */
export function memberOf(part: unknown, name: string | number): unknown {
  return typeof part === "object" && part !== null && Object.hasOwn(part, name)
    ? Reflect.get(part, name)
    : undefined;
}

/** A field of a spec. Undefined if it says no more than its absence would. */
export function fieldOf(part: object | undefined, field: string): unknown {
  const value = memberOf(part, field);
  const isEmpty = EMPTIABLE.has(field) && Object.keys(value ?? {}).length === 0;
  return isEmpty || (field === "userData" && value === 0) ? undefined : value;
}

/** Those of some fields in which two parts differ. Default: of all that either has. */
export function differingFields(
  first: object,
  second: object,
  fields = Object.keys({ ...first, ...second }),
): string[] {
  return fields.filter((field) => !isSame(fieldOf(first, field), fieldOf(second, field)));
}

export function areSameFrames(first: readonly FrameSpec[], second: readonly FrameSpec[]): boolean {
  const isEqual = (frame: FrameSpec, at: number): boolean =>
    frame === second[at] || differingFields(frame, second[at]).length === 0;
  return first.length === second.length && first.every(isEqual);
}

/** Equal for frames that show the same picture. */
export function pictureKeyOf({ image, rect, sprite }: FrameSpec): string {
  return JSON.stringify([image, rect, sprite]);
}

/** What a sidecar says to give a field some value, or none. */
export function settingOf(field: string, value: unknown): unknown {
  return value === undefined ? (field === "userData" ? 0 : null) : structuredClone(value);
}

/** An object that takes any name, "__proto__" too. */
export function newEntry(fields: object = {}): Entry {
  return Object.assign(Object.create(null), fields);
}

/** The object at a path, which is made if need be. One that was given as text is spelt out. */
export function entryAt(parent: Entry, ...path: readonly (string | number)[]): Entry {
  return path.reduce((part: Entry, name) => {
    const value = memberOf(part, name);
    if (typeof value !== "object" || value === null) {
      part[name] = newEntry(typeof value === "string" ? JSON.parse(value) : {});
    }
    return part[name] as Entry;
  }, parent);
}

export function valueAt(parent: unknown, ...path: readonly (string | number)[]): unknown {
  return path.reduce(memberOf, parent);
}

export function setAt(parent: Entry, path: readonly string[], value: unknown): void {
  entryAt(parent, ...path.slice(0, -1))[path[path.length - 1]] = value;
}

/** Removes the value at a path, and the objects and lists on the way that this leaves empty. */
export function removeAt(parent: unknown, [name, ...rest]: readonly (string | number)[]): void {
  const value = memberOf(parent, name);
  if (rest.length > 0) {
    const hadMembers = Object.keys(value ?? {}).length > 0;
    removeAt(value, rest);
    if (!hadMembers || Object.keys(value ?? {}).length > 0) return;
  }
  if (Array.isArray(parent)) parent.splice(Number(name), 1);
  else if (isObject(parent)) delete parent[name];
}

/** Gives a member another name, made distinct by spaces if need be, as frame numbers may be. */
export function renameKey(parent: Entry, from: string, to: string): void {
  const value = parent[from];
  delete parent[from];
  let key = to;
  while (Object.hasOwn(parent, key)) key += " ";
  parent[key] = value;
}

/** Makes in `theirs` the changes that lead from `base` to `mine`. Where both changed a value, mine wins. */
export function merge(base: unknown, mine: Entry, theirs: Entry): void {
  for (const name of Object.keys({ ...Object(base), ...mine })) {
    const [was, own, other] = [base, mine, theirs].map((part) => memberOf(part, name));
    if (isSame(was, own)) continue;
    if (isObject(other) && (own === undefined || isObject(own))) {
      merge(was, own ?? {}, other);
      if (own === undefined && Object.keys(other).length === 0) delete theirs[name];
    } else if (own === undefined) delete theirs[name];
    else theirs[name] = own;
  }
}
