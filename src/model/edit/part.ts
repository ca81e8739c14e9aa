import { oneOf } from "../../base/arguments.js";
import type { Slot } from "./slot.js";

/** New values for some fields: each as it is, or as the text that a file would hold. `undefined` removes one. */
export type Changes<Spec> = { readonly [Field in keyof Spec]?: Given<Spec[Field]> };

/** A part to add: its spec, in which any field may be text, or the text of the whole. */
export type Given<Spec> =
  | string
  | (Spec extends readonly (infer Item)[]
      ? readonly Given<Item>[]
      : Spec extends object
        ? { readonly [Field in keyof Spec]: Given<Spec[Field]> }
        : Spec);

/** A live view of a clip, a layer or a frame. It keeps to its part through any edit, until that part is removed. */
export abstract class Part<Spec extends object, Settable = Spec> {
  /** @internal */
  protected readonly slot: Slot<Spec>;

  /** @internal */
  constructor(slot: Slot<Spec>) {
    this.slot = slot;
  }

  /**
   * Every field, with its default or else undefined.
   * @internal
   */
  protected abstract defaults(): Partial<Spec>;

  /** Its place among its neighbours, from 0. */
  get index(): number {
    return Number(this.slot.path().at(-1));
  }

  /** A field's value, or its default. Objects and lists are frozen: change them with `set`. */
  get<Field extends keyof Spec & string>(field: Field): Spec[Field] {
    const values = { ...this.defaults(), ...this.slot.read() };
    return values[oneOf(field, Object.keys(values), "the field") as Field];
  }

  /**
   * Sets a field to a value, or to the text that a file would hold. `undefined` removes it.
   * @example layer.set("origin", [32, 48]);
   */
  set<Field extends keyof Settable & string>(field: Field, value: Given<Settable[Field]>): void {
    this.update({ [field]: value } as Changes<Settable>);
  }

  /** Sets several fields as one edit. */
  abstract update(changes: Changes<Settable> | string): void;

  /** A copy of what a file would hold for it. */
  toJSON(): Spec {
    return structuredClone(this.slot.read());
  }
}

/** Each field of a schema, as undefined. */
export function unset(entries: object): object {
  return Object.fromEntries(Object.keys(entries).map((field) => [field, undefined]));
}
