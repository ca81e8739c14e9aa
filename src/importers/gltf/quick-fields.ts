// A model with many clips has tens of thousands of small records. Running a schema over each of their fields would take
// longer than all else in the load, so a record that is plainly right is taken as it is.

import * as v from "valibot";
import { type Fields, isObject, someFields } from "../../model/schema/parts.js";
import type { Schema } from "../../model/schema/text-forms.js";

type Test = (input: unknown) => boolean;

const TESTS = new WeakMap<object, Test>();
const AS_IT_IS = v.any();

/** Notes a test that passes only input which `schema` would accept and leave unchanged. */
export function withTest<Given extends object>(schema: Given, test: Test): Given {
  TESTS.set(schema, test);
  return schema;
}

/** The test that was noted for a schema. Without one, no input is plainly right. */
export function testOf(schema: object): Test {
  return TESTS.get(schema) ?? (() => false);
}

/**
 * Like `someFields`, but a record whose fields all pass their tests is not copied: it is given its defaults in place, and
 * keeps any other fields that it has.
 */
export function quickFields<Entries extends v.ObjectEntries>(entries: Entries): Schema<Fields<Entries>> {
  const thorough = someFields(entries);
  const fields = Object.entries(entries).map(([key, schema]) => {
    const optional =
      schema.type === "optional" ? (schema as v.OptionalSchema<Schema<unknown>, unknown>) : undefined;
    return { key, optional, test: testOf(optional?.wrapped ?? schema) };
  });
  const isPlain = (input: unknown): boolean =>
    isObject(input) &&
    fields.every(({ key, optional, test }) => {
      const value = input[key];
      if (value === undefined && optional?.default !== undefined) {
        input[key] = v.getDefault(optional);
      }
      return value === undefined ? optional !== undefined : test(value);
    });
  return withTest(
    v.lazy((input) => (isPlain(input) ? AS_IT_IS : thorough)),
    isPlain,
  );
}
