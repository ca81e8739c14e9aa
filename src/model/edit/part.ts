import { oneOf } from "../../base/arguments.js";
import { deepFreeze } from "../schema/tidy.js";
import type { Slot } from "./slot.js";

/** New values for some fields: each as it is, or as the text that a file would hold. `undefined` removes one. */
export type Changes<Spec> = { readonly [Field in keyof Spec]?: GivenField<Spec, Field> };

/** The compact strings that set several of a layer's fields at once. */
export interface Shorthands {
  /** "x,y,code,stop,duration,delay": the origin, the draw mode, `onStop`, and two times in milliseconds. */
  base?: string;
  /** `enabled` for each channel by its number: "1,0,0,1,0,0". */
  updates?: string;
  /** Likewise, whether each channel stops after one whole movement. */
  stops?: string;
}

/** A part to add: its spec, in which any field may be text, or the text of the whole. A name from a fixed list must be on it. */
export type Given<Spec> = Spec extends string
  ? Spec | `"${Spec}"`
  : Spec extends object
    ?
        | string
        | ({ readonly [Field in keyof Spec]: GivenField<Spec, Field> } & (Spec extends { frames: unknown }
            ? Shorthands
            : unknown))
    : Spec extends undefined
      ? Spec
      : Spec | string;

/** The user's own JSON is never text to be parsed. */
type GivenField<Spec, Field extends keyof Spec> = Field extends "userData" | "extensions"
  ? Spec[Field] | string
  : Given<Spec[Field]>;

/** What `get` gives: read-only, and present if the field has a default. */
export type Gotten<Spec, Field extends keyof Spec, Defaulted> = Readonly<
  Field extends Defaulted ? Exclude<Spec[Field], undefined> : Spec[Field]
>;

/** A live view of the fields of one object in some data. */
export abstract class View<Spec extends object, Defaulted extends keyof Spec, Settable = Spec> {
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

  /** A field's value, or its default. Objects and lists are frozen: change them with `set`. */
  get<Field extends keyof Spec & string>(field: Field): Gotten<Spec, Field, Defaulted> {
    const defaults = this.defaults();
    const value = this.slot.read()[oneOf(field, Object.keys(defaults), "the field") as Field];
    return (value === undefined ? defaults[field] : deepFreeze(value)) as Gotten<Spec, Field, Defaulted>;
  }

  /**
   * Sets a field to a value, or to the text that a file would hold. `undefined` removes it.
   * @example layer.set("origin", [32, 48]);
   */
  set<Field extends keyof Settable & string>(field: Field, value: GivenField<Settable, Field>): void {
    this.update({ [field]: value } as Changes<Settable>);
  }

  /** Sets several fields as one edit. */
  abstract update(changes: Changes<Settable> | string): void;

  /** A copy of what a file would hold for it. */
  toJSON(): Spec {
    return structuredClone(deepFreeze(this.slot.read()));
  }
}

/** A live view of a member of a list, such as a clip or a bone. It keeps to its part through any edit, until that is removed. */
export abstract class Part<Spec extends object, Defaulted extends keyof Spec, Settable = Spec> extends View<
  Spec,
  Defaulted,
  Settable
> {
  /** Its place among its neighbours, from 0. */
  get index(): number {
    return Number(this.slot.path().at(-1));
  }
}

/** Each field of a schema, as undefined. */
export function unset(entries: object): object {
  return Object.fromEntries(Object.keys(entries).map((field) => [field, undefined]));
}
