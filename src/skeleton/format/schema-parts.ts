// Building blocks for the schemas of skeletons and timelines.
import * as v from "valibot";
import { parseColor } from "../../base/color.js";
import { LIMITS } from "../../base/limits.js";
import {
  choice,
  coordinate,
  isObject,
  list,
  mustBe,
  numberFrom,
  someFields,
  text,
} from "../../model/schema/parts.js";
import { orJson, type Schema } from "../../model/schema/text-forms.js";
import { BLENDS, INHERITS } from "../tables/pose-layout.js";

export const optionalNumber = v.optional(coordinate);
export const blend = choice(BLENDS);
export const inherit = choice(INHERITS);

export const color = v.pipe(
  text,
  v.check((hex) => parseColor(hex) !== undefined, mustBe('a hex colour such as "#ff8800"')),
);

export const bend: Schema<number> = v.pipe(
  numberFrom(-1, 1, "1 or -1"),
  v.check((way) => Math.abs(way) === 1, mustBe("1 or -1")),
);

/** The same schema under each of some names. */
export function alike<const Name extends string, Entry>(
  names: readonly Name[],
  entry: Entry,
): Record<Name, Entry> {
  return Object.fromEntries(names.map((name) => [name, entry])) as Record<Name, Entry>;
}

export function isCoordinate(input: unknown): input is number {
  return typeof input === "number" && Math.abs(input) <= LIMITS.magnitude;
}

/**
 * A list that may be long. If each item passes `isPlain`, they are only copied. Else `item` reads each one, or says what
 * is wrong with it, so `isPlain` must pass nothing that `item` would refuse or change.
 */
export function longList<Item>(
  item: Schema<Item>,
  fewest: number,
  most: number,
  isPlain: (input: unknown) => boolean,
  copy: (input: Item) => Item = (input) => input,
): Schema<Item[]> {
  const thorough = list(item, fewest, most);
  const quick = v.pipe(
    v.any(),
    v.transform((items: Item[]) => items.map(copy)),
  );
  return v.lazy((input) => (isListOf(input, fewest, most, isPlain) ? quick : thorough));
}

export function isListOf(
  input: unknown,
  fewest: number,
  most: number,
  test: (item: unknown) => boolean,
): input is unknown[] {
  // Unlike `every`, `findIndex` does not pass over holes.
  const fits = Array.isArray(input) && input.length >= fewest && input.length <= most;
  return fits && input.findIndex((item) => !test(item)) < 0;
}

export function numbers(fewest: number, most: number): Schema<number[]> {
  return longList(coordinate, fewest, most, isCoordinate);
}

/** An object whose `type` says which of some schemas it has. */
export function byType<Spec extends { type: string }>(
  schemas: Readonly<Record<Spec["type"], Schema<Spec>>>,
): Schema<Spec> {
  const known = new Map<unknown, Schema<Spec>>(Object.entries(schemas));
  const unknownType = someFields({ type: choice(Object.keys(schemas)) }) as Schema<Spec>;
  const schema = v.lazy((input): Schema<Spec> => {
    if (input === undefined) {
      return v.union([...known.values()], "is missing");
    }
    return (isObject(input) && known.get(input.type)) || unknownType;
  });
  return orJson(schema, /^\s*\{/);
}
