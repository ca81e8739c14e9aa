import * as v from "valibot";
import { describeValue } from "../../base/arguments.js";
import { LIMITS } from "../../base/limits.js";
import { listNames, suggest } from "../../base/suggest.js";
import { EPSILON } from "../../time/cursor.js";
import type { Json } from "../../time/events.js";
import { orJson, orNumeral, type Schema } from "./text-forms.js";

// The building blocks of the file's schema. Those that choose a schema by looking at the input give precise
// messages; with no input, as when the JSON Schema is made, they stand for every form that they accept.

export type Fields<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, string>>;

type Same<First, Second> = [First, Second] extends [Second, First] ? true : false;

/** The type of a schema for `Spec`, if its entries give neither more nor less than that. Else no schema has this type. */
export type Exactly<Spec, Entries extends v.ObjectEntries> =
  Same<[Spec, Required<Spec>], [Fields<Entries>, Required<Fields<Entries>>]> extends true
    ? Schema<Spec>
    : "the entries differ from the published type";

/** Starts the message of a fault that is a limit, not a mistake. */
export const LIMIT_PREFIX = "is past a limit: ";

const OBJECT_TEXT = /^\s*\{/;
const LIST_TEXT = /^\s*\[/;

const MISSING = "is missing; add this field";

/** The message of a field that is absent because it is misspelt. The misspelling is the only fault to report. */
export const MISSPELT = "is misspelt";

export function isObject(input: unknown): input is Record<string, unknown> {
  return typeof input === "object" && input !== null && !Array.isArray(input);
}

export function mustBe(expected: string): (issue: { input: unknown }) => string {
  return ({ input }) => `must be ${expected}, not ${describeValue(input)}`;
}

function refusal(message: string): Schema<never> {
  return v.never(message);
}

function tooMany(most: number): Schema<never> {
  return refusal(`${LIMIT_PREFIX}it may have at most ${most} entries`);
}

/** An object with just these fields. Each unknown one is a fault that suggests the nearest known one. */
export function fields<Entries extends v.ObjectEntries>(entries: Entries): Schema<Fields<Entries>> {
  const known = Object.keys(entries);
  const strict = v.strictObject(entries, MISSING);
  const schema = v.lazy((input): Schema<Fields<Entries>> => {
    if (!isObject(input)) {
      return input === undefined ? strict : v.never(mustBe("an object"));
    }
    const unknown = Object.keys(input).filter((key) => !Object.hasOwn(entries, key));
    if (unknown.length === 0) {
      return strict;
    }
    const advice = new Map(unknown.slice(0, 100).map((key) => [key, suggest(key, known)]));
    const advised = new Set(advice.values());
    const misspelt = known.filter((key) => input[key] === undefined && advised.has(suggest(key, [key])));
    const refusals = [
      ...[...advice].map(([key, mend]) => [key, refusal(`unknown field; ${mend}`)]),
      // The default makes the refusal run although the field is absent.
      ...misspelt.map((key) => [key, v.optional(refusal(MISSPELT), true)]),
    ];
    const refusing: Entries = { ...entries, ...Object.fromEntries(refusals) };
    return v.object(refusing, MISSING);
  });
  return orJson(schema, OBJECT_TEXT);
}

/** An object of another tool's format. Fields that we have no use for are passed over. */
export function someFields<Entries extends v.ObjectEntries>(entries: Entries): Schema<Fields<Entries>> {
  return v.pipe(v.custom(isObject, mustBe("an object")), v.object(entries, MISSING));
}

/** An object whose keys are the user's own names. Valibot's `record` would drop one called "constructor". */
export function named<Output>(value: Schema<Output>, most: number): Schema<Record<string, Output>> {
  const schema = v.lazy((input): Schema<Record<string, Output>> => {
    if (input === undefined) {
      return v.record(v.string(), value);
    }
    if (!isObject(input)) {
      return v.never(mustBe("an object"));
    }
    return Object.keys(input).length > most ? tooMany(most) : eachMember(input, value);
  });
  return orJson(schema, OBJECT_TEXT);
}

function eachMember<Output>(
  input: Record<string, unknown>,
  schema: Schema<Output>,
): Schema<Record<string, Output>> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ addIssue }) => {
      const members = Object.entries(input).map(([key, value]) => {
        const { output, issues = [] } = v.safeParse(schema, value);
        for (const { message, path = [] } of issues) {
          addIssue({ message, path: [{ type: "object", origin: "value", input, key, value }, ...path] });
        }
        return [key, output];
      });
      return Object.fromEntries(members);
    }),
  );
}

export function list<Output>(item: Schema<Output>, fewest: number, most: number): Schema<Output[]> {
  const checked = v.pipe(v.array(item, mustBe("a list")), v.minLength(fewest, "must not be empty"));
  const tooLong = tooMany(most);
  const schema = v.lazy((input) => (Array.isArray(input) && input.length > most ? tooLong : checked));
  return orJson(schema, LIST_TEXT);
}

/** A short list in which each place has its own meaning. `shape` shows it: "[x, y]". */
export function tuple<const Items extends v.TupleItems>(shape: string, items: Items) {
  const checked = v.strictTuple(items);
  const misshapen = refusal(`must be a list of the form ${shape}`);
  const schema = v.lazy((input): Schema<v.InferOutput<typeof checked>> => {
    const fits = Array.isArray(input) && input.length === items.length;
    return fits || input === undefined ? checked : misshapen;
  });
  return orJson(schema, LIST_TEXT);
}

/** One of two forms: `first` for input that passes `test`, and `second` for all else. */
export function either<First, Second>(
  test: (input: unknown) => boolean,
  first: Schema<First>,
  second: Schema<Second>,
): Schema<First | Second> {
  const schema = v.lazy((input): Schema<First | Second> => {
    if (input === undefined) {
      return v.union([first, second], MISSING);
    }
    return test(input) ? first : second;
  });
  // Stricter than elsewhere, since the other form may be a file name that starts with a bracket.
  return orJson(schema, /^\s*(\{\s*".*\}|\[.*\])\s*$/s);
}

/** A point with an optional third number. */
export function pointWith(third: Schema<number>, thirdName: string) {
  const shape = `[x, y] or [x, y, ${thirdName}]`;
  const isLong = (input: unknown): boolean => Array.isArray(input) && input.length > 2;
  return either(
    isLong,
    tuple(shape, [coordinate, coordinate, third]),
    tuple(shape, [coordinate, coordinate]),
  );
}

export function choice<const Names extends readonly string[]>(names: Names): Schema<Names[number]> {
  const schema = v.picklist(names, ({ input }) => {
    const mend = typeof input === "string" ? suggest(input, names) : listNames(names);
    return `${describeValue(input)} is unknown; ${mend}`;
  });
  return orJson(schema, /^\s*"/);
}

export function numberFrom(min: number, max: number, expected = `a number from ${min} to ${max}`) {
  const message = mustBe(expected);
  return orNumeral(v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message)));
}

export function wholeFrom(
  min: number,
  max: number,
  expected = `a whole number from ${min} to ${max}`,
): Schema<number> {
  const message = mustBe(expected);
  return orNumeral(
    v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message)),
  );
}

export const coordinate = numberFrom(-LIMITS.magnitude, LIMITS.magnitude);
export const fraction = numberFrom(0, 1);
export const duration = numberFrom(EPSILON, LIMITS.duration, "a time above 0 ms (from 1e-6 to 1e12)");
export const delay = numberFrom(0, LIMITS.duration, "a time of 0 ms or more (up to 1e12)");
export const pixels = wholeFrom(0, LIMITS.side);
export const extent = wholeFrom(1, LIMITS.side);
export const point = tuple("[x, y]", [coordinate, coordinate]);
export const size = tuple("[width, height]", [extent, extent]);
export const rect = tuple("[x, y, width, height]", [pixels, pixels, extent, extent]);
export const flag = orJson(v.boolean(mustBe("true or false")), /^\s*(true|false)\s*$/);
export const text = v.string(mustBe("text in quotes"));
export const name = v.pipe(text, v.minLength(1, "must not be empty"));

function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) {
    return value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  }
  const plain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  const members = Array.isArray(value) ? [...value] : Object.values(value);
  return plain && depth < LIMITS.depth && members.every((member) => isJson(member, depth + 1));
}

/** Any JSON value of the user's. It is copied, so that later changes to the original do not reach the data. */
export const json: Schema<Json> = v.lazy((input) => {
  if (input === undefined) {
    return v.any();
  }
  return v.pipe(
    v.custom<Json>((value) => isJson(value, 0), `must be plain JSON, nested at most ${LIMITS.depth} deep`),
    v.transform((value): Json => JSON.parse(JSON.stringify(value))),
  );
});
