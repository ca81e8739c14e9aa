import * as v from "valibot";
import { CelworkError, messageOf } from "../../base/errors.js";

// Any part of a file may also be given as text: its JSON, or for some parts a compact string.

export type Schema<Output> = v.GenericSchema<unknown, Output>;

const NUMERAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

export function isNumeral(text: string): boolean {
  return text.length < 64 && NUMERAL.test(text);
}

/** Whether text is a compact string, as opposed to JSON. */
export function isCompact(input: unknown): input is string {
  return typeof input === "string" && !/^\s*["[{]/.test(input);
}

/** Text that passes `test` is read into a value first. What `read` throws becomes the fault. */
function readingText<Output>(
  schema: Schema<Output>,
  test: (text: string) => boolean,
  read: (text: string) => unknown,
): Schema<Output> {
  return v.lazy((input) => {
    if (typeof input !== "string" || !test(input)) {
      return schema;
    }
    try {
      const value = read(input);
      return v.pipe(
        v.unknown(),
        v.transform(() => value),
        schema,
      );
    } catch (error) {
      return v.never(
        error instanceof CelworkError ? error.message : `is not valid JSON: ${messageOf(error)}`,
      );
    }
  });
}

/** Also takes the value's JSON, in a string that `start` matches. */
export function orJson<Output>(schema: Schema<Output>, start: RegExp): Schema<Output> {
  return readingText(schema, (text) => start.test(text), JSON.parse);
}

/** Many tools write numbers as strings, so "2" is read as 2. */
export function orNumeral(schema: Schema<number>): Schema<number> {
  return readingText(schema, isNumeral, Number);
}

/** Also takes a compact string, bare or in JSON's quotes. */
export function orCompact<Output>(schema: Schema<Output>, expand: (text: string) => unknown): Schema<Output> {
  const either = orJson(readingText(schema, isCompact, expand), /^\s*"/);
  const described = v.union([
    schema,
    v.pipe(v.string(), v.description("A compact string")),
  ]) as Schema<Output>;
  return v.lazy((input) => (input === undefined ? described : either));
}
