import { refuse, unknownName } from "../../base/arguments.js";
import { CelworkError, plural } from "../../base/errors.js";
import type { Given } from "../../model/edit/part.js";
import { parseAt, type Slot } from "../../model/edit/slot.js";
import { isObject } from "../../model/schema/parts.js";
import type { Schema } from "../../model/schema/text-forms.js";
import { deepFreeze } from "../../model/schema/tidy.js";
import { own } from "../own.js";
import { entrySlot } from "./records.js";

/** @internal */
export interface SpecKind<Spec> {
  readonly noun: string;
  readonly schema: Schema<Spec>;
  readonly most: number;
  /** Runs within the edit that removes one. */
  onRemove?(name: string): void;
}

/** The attachments that a skin has for one slot, or the nested skeletons, by their names. */
export class NamedSpecs<Spec extends object> {
  private readonly slot: Slot<Record<string, Spec> | undefined>;
  private readonly kind: SpecKind<Spec>;

  /** @internal */
  constructor(slot: Slot<Record<string, Spec> | undefined>, kind: SpecKind<Spec>) {
    this.slot = slot;
    this.kind = kind;
  }

  /** In the order of the file. */
  get names(): string[] {
    return Object.keys(this.slot.read() ?? {});
  }

  /** Whether there is one of that name. */
  has(name: string): boolean {
    return own(this.slot.read(), name) !== undefined;
  }

  /** Its fields as a file holds them, frozen. */
  get(name: string): Readonly<Spec> {
    const spec = own(this.slot.read(), name);
    if (spec === undefined) {
      throw unknownName(this.kind.noun, name, this.names);
    }
    return deepFreeze(spec);
  }

  /** Adds or replaces one. */
  set(name: string, spec: Given<Spec>): void {
    const { noun, schema, most } = this.kind;
    if (typeof name !== "string" || name === "") {
      refuse(`the name of the ${noun}`, "some text", name);
    }
    if (!this.has(name) && this.names.length >= most) {
      throw new CelworkError("limit-exceeded", `there may be at most ${plural(most, noun)}`);
    }
    const entry = entrySlot(this.slot, name);
    entry.write(deepFreeze(parseAt(entry.path(), schema, spec)));
  }

  /** Changes some of its fields. `undefined` removes one. */
  update(name: string, changes: Readonly<Partial<Spec>>): void {
    if (!isObject(changes)) {
      refuse("the changes", "an object with some fields", changes);
    }
    this.set(name, { ...this.get(name), ...changes } as Given<Spec>);
  }

  /** An attachment's keys go with it. Throws while anything else needs it. */
  remove(name: string): void {
    this.get(name);
    this.slot.document.batch(() => {
      entrySlot(this.slot, name).write(undefined);
      this.kind.onRemove?.(name);
    });
  }
}
