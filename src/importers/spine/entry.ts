import { type ErrorCode, plural, throwFaults } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote, suggest } from "../../base/suggest.js";
import { coordinate, flag, isObject, mustBe, numberFrom, text, wholeFrom } from "../../model/schema/parts.js";
import type { Schema } from "../../model/schema/text-forms.js";
import type { Scope } from "../../model/scope.js";

const HEX_COLOR = /^[\da-f]{6}([\da-f]{2})?$/i;

/** Parts of a skeleton, by their names. */
type Known = Pick<ReadonlyMap<string, unknown>, "has" | "keys">;

/**
 * An object of a Spine file. It checks each field as it is read and throws at the first fault, since the parts of a
 * skeleton depend on one another. It also notes which fields were read, so that the rest can be named.
 */
export class Entry {
  private readonly fields: Record<string, unknown>;
  private readonly read = new Set<string>();

  constructor(
    value: unknown,
    readonly scope: Scope,
    private readonly all: Entry[] = [],
  ) {
    this.fields = isObject(value) ? value : this.fail(mustBe("an object")({ input: value }));
    all.push(this);
  }

  fail(reason: string, key?: string, code?: ErrorCode): never {
    return failAt(key === undefined ? this.scope : this.scope.at(key), reason, code);
  }

  has(key: string): boolean {
    return Object.hasOwn(this.fields, key) && this.fields[key] !== null;
  }

  /** Whichever of two spellings it uses. */
  either(key: string, other: string): string {
    return this.has(other) && !this.has(key) ? other : key;
  }

  get keys(): string[] {
    return Object.keys(this.fields);
  }

  raw(key: string): unknown {
    if (Object.hasOwn(this.fields, key)) this.read.add(key);
    return this.has(key) ? this.fields[key] : undefined;
  }

  /** For fields that change nothing in what is played, or that have had a warning of their own. */
  ignore(...keys: string[]): void {
    for (const key of keys) this.raw(key);
  }

  /** Here and below, a field without a fallback must be there. */
  number(key: string, fallback?: number): number {
    const value = this.raw(key) ?? fallback;
    return isCoordinate(value) ? value : this.parse(key, coordinate, value);
  }

  /** One that is no length or angle, and so may have any size. */
  anyNumber(key: string, fallback: number): number {
    return this.parse(
      key,
      numberFrom(-Number.MAX_VALUE, Number.MAX_VALUE, "a number"),
      this.raw(key) ?? fallback,
    );
  }

  within(key: string, least: number, most: number, fallback?: number): number {
    const value = this.number(key, fallback);
    return value >= least && value <= most ? value : this.parse(key, numberFrom(least, most), value);
  }

  whole(key: string, least: number, most: number, fallback?: number): number {
    return this.parse(key, wholeFrom(least, most), this.raw(key) ?? fallback);
  }

  flag(key: string, fallback = false): boolean {
    return this.parse(key, flag, this.raw(key) ?? fallback);
  }

  text(key: string, fallback?: string): string {
    return this.parse(key, text, this.raw(key) ?? fallback);
  }

  /** Six or eight hex digits. */
  color(key: string, fallback?: string): string {
    const hex = this.text(key, fallback);
    return HEX_COLOR.test(hex) ? hex : this.fail(mustBe('a colour such as "ff8000ff"')({ input: hex }), key);
  }

  /** Our word for the one that it has, in any letter case. The first is the default. */
  choice<Value>(key: string, words: Readonly<Record<string, Value>>): Value {
    const known = Object.keys(words);
    const word = this.text(key, known[0]);
    const found = known.find((each) => each.toLowerCase() === word.toLowerCase());
    return words[found ?? this.fail(`${quote(word)} is unknown; ${suggest(word, known)}`, key)];
  }

  /** Its `name`, which must be new among the parts of its kind. */
  newName(kind: string, known: Known): string {
    const name = this.text("name");
    if (name === "" || known.has(name)) {
      this.fail(name ? `another ${kind} is called ${quote(name)}; rename one` : "must not be empty", "name");
    }
    return name;
  }

  /** The name of another part. */
  reference(key: string, kind: string, known: Known, fallback?: string): string {
    return checkName(this.text(key, fallback), kind, known, this.scope.at(key));
  }

  references(key: string, kind: string, known: Known): string[] {
    const names = this.array(key).map((name, index) =>
      checkName(name, kind, known, this.scope.at(key, index)),
    );
    return [...new Set(names)];
  }

  numbers(key: string): number[] {
    return this.array(key, LIMITS.jsonValues).map((value, index) =>
      isCoordinate(value) ? value : parseAt(this.scope.at(key, index), coordinate, value),
    );
  }

  /** An object that is left out is empty, as is a list. */
  object(key: string): Entry {
    return new Entry(this.raw(key) ?? {}, this.scope.at(key), this.all);
  }

  list(key: string, most?: number): Entry[] {
    return this.array(key, most).map((value, index) => new Entry(value, this.scope.at(key, index), this.all));
  }

  /** Its own keys, each of which must name a part. */
  namesOf(kind: string, known: Known): string[] {
    return this.keys.map((name) => checkName(name, kind, known, this.scope.at(name)));
  }

  /** Warns once for each name of a field in the file that nothing has read. */
  warnOfUnread(): void {
    const unread = new Map<string, { first: Scope; others: number }>();
    for (const { keys, read, scope } of this.all) {
      for (const key of keys.filter((each) => !read.has(each))) {
        const known = unread.get(key);
        unread.set(key, { first: known?.first ?? scope.at(key), others: known ? known.others + 1 : 0 });
      }
    }
    for (const { first, others } of unread.values()) {
      first.warn(
        `Celwork does not play this field${others > 0 ? `, here or in ${plural(others, "other place")}` : ""}`,
      );
    }
  }

  private array(key: string, most: number = LIMITS.steps): unknown[] {
    const value = this.raw(key) ?? [];
    if (!Array.isArray(value)) {
      this.fail(mustBe("a list")({ input: value }), key);
    }
    return value.length > most
      ? this.fail(`has ${value.length} entries, and the limit is ${most}`, key, "limit-exceeded")
      : value;
  }

  private parse<Value>(key: string, schema: Schema<Value>, value: unknown): Value {
    return value === undefined
      ? this.fail("is missing; add this field", key)
      : parseAt(this.scope.at(key), schema, value);
  }
}

function failAt(scope: Scope, reason: string, code?: ErrorCode): never {
  scope.fault(reason, code);
  return throwFaults(scope.faults) as never;
}

function parseAt<Value>(scope: Scope, schema: Schema<Value>, value: unknown): Value {
  const parsed = scope.parse(schema, value);
  throwFaults(scope.faults);
  return parsed;
}

function checkName(value: unknown, kind: string, known: Known, scope: Scope): string {
  const name = parseAt(scope, text, value);
  return known.has(name)
    ? name
    : failAt(scope, `there is no ${kind} ${quote(name)}; ${suggest(name, known.keys())}`);
}

function isCoordinate(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= LIMITS.magnitude;
}
