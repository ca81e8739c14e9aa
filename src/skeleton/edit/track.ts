import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import type { Given } from "../../model/edit/part.js";
import { parseAt, type Slot } from "../../model/edit/slot.js";
import type { Schema } from "../../model/schema/text-forms.js";
import { deepFreeze } from "../../model/schema/tidy.js";

type AnyKey = number | { readonly at: number };

function timeOf(key: AnyKey): number {
  return typeof key === "number" ? key : key.at;
}

/** The keys of one field of one part in a timeline, whether or not it has any yet. It keeps to the name that it was given. */
export class KeyTrack<Key extends number | { readonly at: number }> {
  private readonly slot: Slot<Key[] | undefined>;
  private readonly schema: Schema<Key[] | undefined>;

  /** @internal */
  constructor(slot: Slot<Key[] | undefined>, schema: Schema<Key[] | undefined>) {
    this.slot = slot;
    this.schema = schema;
  }

  /** Its keys in the order of time, frozen. */
  get(): readonly Key[] {
    return deepFreeze(this.slot.read() ?? []);
  }

  /** Replaces all its keys. `undefined` or an empty list removes the track. */
  set(keys: readonly Given<Key>[] | string | undefined): void {
    const isEmpty = Array.isArray(keys) && keys.length === 0;
    this.slot.write(isEmpty ? undefined : parseAt(this.slot.path(), this.schema, keys));
  }

  /**
   * Adds a key, in place of any at the same time.
   * @example timeline.boneTrack("arm", "rotation").setKey({ at: 250, value: 45, ease: "step" });
   */
  setKey(key: Given<Key>): void {
    const [added] = parseAt(this.slot.path(), this.schema, [key]) as Key[];
    const at = timeOf(added);
    const keys = this.get();
    this.slot.write([
      ...keys.filter((each) => timeOf(each) < at),
      added,
      ...keys.filter((each) => timeOf(each) > at),
    ]);
  }

  /** Removes the keys at a time, and the track with its last one. Throws if there is none. */
  removeKey(at: number): void {
    if (typeof at !== "number") {
      refuse("the time of the key", "a number of milliseconds", at);
    }
    const keys = this.get();
    const kept = keys.filter((each) => timeOf(each) !== at);
    if (kept.length === keys.length) {
      throw new CelworkError("unknown-name", `the track has no key at ${at} ms`);
    }
    this.slot.write(kept.length > 0 ? kept : undefined);
  }
}
