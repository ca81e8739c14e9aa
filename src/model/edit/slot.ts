import * as v from "valibot";
import { throwFaults } from "../../base/errors.js";
import { type Fields, fields } from "../schema/parts.js";
import type { Schema } from "../schema/text-forms.js";
import { inOrder } from "../schema/tidy.js";
import { Scope } from "../scope.js";
import type { Document } from "./document.js";

/** Where one value lives in a document. */
export interface Slot<Value> {
  readonly document: Document;
  /** Its place in the file, for messages. */
  path(): (string | number)[];
  read(): Value;
  write(value: Value): void;
}

/** The slot of one field of an object. `entries` gives the order of that object's fields. */
export function fieldSlot<Spec extends object, Field extends keyof Spec & string>(
  parent: Slot<Spec>,
  entries: object,
  field: Field,
): Slot<Spec[Field]> {
  return {
    document: parent.document,
    path: () => [...parent.path(), field],
    read: () => parent.read()[field],
    write: (value) => parent.write(inOrder({ ...parent.read(), [field]: value }, entries)),
  };
}

/** Checks a value, or its text, that is bound for `path`. Throws all of its faults. */
export function parseAt<Value>(
  path: readonly (string | number)[],
  schema: Schema<Value>,
  input: unknown,
): Value {
  const scope = Scope.root();
  const value = scope.at(...path).parse(schema, input);
  throwFaults(scope.faults);
  return value;
}

/** Checks some of an object's fields. One that is given as undefined is kept so, and will be removed. */
export function parseChanges<Entries extends v.ObjectEntries>(
  path: readonly (string | number)[],
  entries: Entries,
  changes: unknown,
): Partial<Fields<Entries>> {
  const removes = (field: string): boolean =>
    typeof changes === "object" && changes !== null && field in changes;
  // A field that is required stays so if it is mentioned, so that it cannot be removed.
  const some = Object.entries(entries).map(([field, schema]) => [
    field,
    removes(field) ? schema : v.optional(schema),
  ]);
  const someEntries: Entries = Object.fromEntries(some);
  return parseAt(path, fields(someEntries), changes);
}
