// The kinds of value in a DragonBones file. As in its runtime, null and "NaN" stand for a field's default.
import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { coordinate, list, mustBe, wholeFrom } from "../../model/schema/parts.js";
import type { Schema } from "../../model/schema/text-forms.js";
import { label, numberOf, truthOf } from "../atlas/values.js";

export function maybe<Value>(schema: Schema<Value>) {
  const withoutNull = v.transform((input: unknown) =>
    input === null || input === "NaN" ? undefined : input,
  );
  return v.optional(v.pipe(v.unknown(), withoutNull, v.optional(schema)));
}

export function or<Value>(schema: Schema<Value>, fallback: Value) {
  const filled = v.transform((value: Value | undefined) => value ?? fallback);
  return v.optional(v.pipe(maybe(schema), filled), null);
}

export const number = (fallback = 0) => or(coordinate, fallback);
export const count = (fallback: number) => or(wholeFrom(0, LIMITS.magnitude), fallback);
export const name = or(label, "");
export const listOf = <Item>(item: Schema<Item>, most: number = LIMITS.steps) => or(list(item, 0, most), []);

const truth = v.pipe(
  v.unknown(),
  v.check((input) => truthOf(input) !== undefined, mustBe("true or false")),
  v.transform((input) => truthOf(input) === true),
);
export const flag = (fallback: boolean) => or(truth, fallback);

/** One of `names`, in any letter case or by its index. It is given in lower case, also if it is unknown. */
export function kind(...names: string[]) {
  const spelt = v.transform(
    (text: string) => (/^\d+$/.test(text) && names[Number(text)]) || text.toLowerCase(),
  );
  return or(v.pipe(label, spelt), names[0]);
}

const isInRange = (value: unknown): boolean => Math.abs(numberOf(value)) <= LIMITS.magnitude;

/** A list of numbers. Only the first bad one is a fault, since these lists are long. */
export const numbers = or(
  v.pipe(
    v.custom<unknown[]>(Array.isArray, mustBe("a list of numbers")),
    v.check(
      (values) => values.every(isInRange),
      ({ input }) => {
        const index = input.findIndex((value) => !isInRange(value));
        return `entry ${index} ${mustBe(`a number up to ${LIMITS.magnitude} in size`)({ input: input[index] })}`;
      },
    ),
    v.transform((values) => values.map(numberOf)),
  ),
  [],
);
