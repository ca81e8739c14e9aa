import { describeValue, knownOptions, whole } from "../../base/arguments.js";
import { CelworkError, plural } from "../../base/errors.js";
import { suggest } from "../../base/suggest.js";
import type { Json } from "../../time/events.js";
import { isObject } from "../schema/parts.js";
import type { Schema } from "../schema/text-forms.js";
import { deepFreeze } from "../schema/tidy.js";
import { Scope } from "../scope.js";
import { type Given, Part } from "./part.js";
import { parseAt, type Slot } from "./slot.js";

/** @internal */
export interface PartKind<Spec, Handle> {
  /** Such as "clip" or "bone". */
  readonly noun: string;
  readonly schema: Schema<Spec>;
  readonly fewest: number;
  readonly most: number;
  /** A frame has no name of its own, and goes by those of its sprite, its image and its event. */
  namesOf(spec: Spec): (string | undefined)[];
  makeHandle(slot: Slot<Spec>): Handle;
  /** Where the list keeps its handles, if something else must know which specs are one part. */
  readonly handles?: WeakMap<object, object>;
}

/** Clips, layers or frames, or the bones, slots, skins or constraints of a skeleton. A part is meant by its index, its name or itself. */
export class PartList<Spec extends object, Handle extends object> implements Iterable<Handle> {
  private readonly slot: Slot<Spec[]>;
  private readonly kind: PartKind<Spec, Handle>;
  /** The clip or the layer that last had each name. It may have left the list since. */
  private byName = new Map<string | undefined, Spec>();
  /** For each handle, what finds its part: -1 while that is not in the list. */
  private readonly finders = new WeakMap<object, () => number>();
  /** By each version of a part's spec. Other lists may hold the same spec, as those of another data's checkpoints do. */
  private readonly handles: WeakMap<object, object>;

  /** @internal */
  constructor(slot: Slot<Spec[]>, kind: PartKind<Spec, Handle>) {
    this.slot = slot;
    this.kind = kind;
    this.handles = kind.handles ?? new WeakMap();
  }

  /** The number of parts. */
  get count(): number {
    return this.slot.read().length;
  }

  /** Goes through the parts in their order. */
  [Symbol.iterator](): Iterator<Handle> {
    return this.slot
      .read()
      .map((spec, index) => this.handleOf(spec, index))
      .values();
  }

  /** Throws if there is no such part. */
  get(which: number | string): Handle {
    const index = this.indexOf(which);
    return this.handleOf(this.slot.read()[index], index);
  }

  /** The first part with this name and this `userData`, which is compared by value. A frame goes by its sprite, image or event. */
  find(wanted: { readonly name?: string; readonly userData?: Json }): Handle | undefined {
    knownOptions(wanted, ["name", "userData"]);
    const { name, userData } = wanted;
    const index = this.slot.read().findIndex((spec) => {
      const { userData: own = 0 }: { userData?: Json } = spec;
      const hasName = name === undefined || this.kind.namesOf(spec).includes(name);
      return hasName && (userData === undefined || equalJson(userData, deepFreeze(own)));
    });
    return index < 0 ? undefined : this.get(index);
  }

  /** Adds a part, its text, or a copy of an existing one, at the end or so that it gets this index. */
  add(part: Given<Spec> | Handle, index: number = this.count): Handle {
    const specs = this.slot.read();
    whole(index, `the index of a new ${this.kind.noun}`, 0, specs.length);
    if (specs.length >= this.kind.most) {
      this.refuse("limit-exceeded", `may have at most ${plural(this.kind.most, this.kind.noun)}`);
    }
    const spec = parseAt(
      [...this.slot.path(), index],
      this.kind.schema,
      part instanceof Part ? part.toJSON() : part,
    );
    this.slot.write(this.spliced(specs, index, 0, deepFreeze(spec)));
    return this.get(index);
  }

  /** Throws if there is no such part, or if it is a layer's last frame. */
  remove(which: number | string | Handle): void {
    const index = this.indexOf(which);
    if (this.count <= this.kind.fewest) {
      this.refuse("invalid-data", `must keep at least ${plural(this.kind.fewest, this.kind.noun)}`);
    }
    this.slot.write(this.spliced(this.slot.read(), index, 1));
  }

  /** Moves a part so that it gets the index `to`. */
  move(which: number | string | Handle, to: number): void {
    const specs = this.slot.read();
    const from = this.indexOf(which);
    whole(to, `the new index of the ${this.kind.noun}`, 0, specs.length - 1);
    this.slot.write(this.spliced(this.spliced(specs, from, 1), to, 0, specs[from]));
  }

  /**
   * Replaces the parts for which `change` gives another spec. Their handles follow.
   * @internal
   */
  revise(change: (spec: Spec) => Spec): void {
    const specs = this.slot.read();
    const revised = specs.map((spec, index) => {
      const changed = change(spec);
      if (changed !== spec) {
        this.handles.set(changed, this.handleOf(spec, index));
      }
      return changed;
    });
    if (revised.some((spec, index) => spec !== specs[index])) {
      this.slot.write(revised);
    }
  }

  private spliced(specs: Spec[], index: number, count: 0 | 1, ...added: Spec[]): Spec[] {
    this.byName.delete(count === 0 ? undefined : nameOf(specs[index]));
    for (const spec of added) {
      this.byName.set(nameOf(spec), spec);
    }
    return this.slot.document.lists.splice(specs, index, count, added);
  }

  private indexOfName(name: string): number {
    const specs = this.slot.read();
    const known = this.byName.get(name);
    let index = known === undefined ? -1 : specs.indexOf(known);
    if (index < 0) {
      index = specs.findIndex((spec) => this.kind.namesOf(spec).includes(name));
      if (index >= 0 && nameOf(specs[index]) === name) {
        this.byName = new Map(specs.map((spec) => [nameOf(spec), spec]));
      }
    }
    return index;
  }

  private indexOf(which: number | string | Handle): number {
    const specs = this.slot.read();
    const { kind } = this;
    let index = typeof which === "number" ? which : -1;
    if (typeof which === "string") {
      index = this.indexOfName(which);
    } else if (which instanceof Part) {
      index = this.finders.get(which)?.() ?? -1;
    }
    if (index < 0 && which instanceof Part) {
      this.refuse(
        "unknown-name",
        `that is not one of its ${kind.noun}s; give one that \`get\` or \`add\` gave`,
      );
    }
    if (specs[index] === undefined) {
      const names = new Set(specs.flatMap((spec) => kind.namesOf(spec).filter((name) => name !== undefined)));
      const mend =
        typeof which === "string"
          ? suggest(which, names)
          : `it has ${plural(specs.length, kind.noun)}, counted from 0`;
      this.refuse("unknown-name", `there is no ${kind.noun} ${describeValue(which)}; ${mend}`);
    }
    return index;
  }

  private handleOf(spec: Spec, index: number): Handle {
    const { handles } = this;
    const known = handles.get(spec);
    if (known !== undefined) {
      return known as Handle;
    }
    let [lastIndex, lastSpec] = [index, spec];
    const isIt = (candidate: Spec): boolean => handles.get(candidate) === handle;
    const find = (): number => {
      const specs = this.slot.read();
      // It is most likely where it was. Else it has moved, or else an undo has put another version in its place.
      lastIndex = isIt(specs[lastIndex]) ? lastIndex : specs.indexOf(lastSpec);
      lastIndex = lastIndex >= 0 ? lastIndex : specs.findIndex(isIt);
      lastSpec = specs[lastIndex] ?? lastSpec;
      return lastIndex;
    };
    const locate = (): number =>
      find() >= 0 ? lastIndex : this.refuse("disposed", `this ${this.kind.noun} was removed`);
    const handle = this.kind.makeHandle({
      document: this.slot.document,
      path: () => [...this.slot.path(), locate()],
      read: () => this.slot.read()[locate()],
      write: (changed) => {
        handles.set(changed, handle);
        this.slot.write(this.spliced(this.slot.read(), locate(), 1, changed));
        lastSpec = changed;
      },
    });
    handles.set(spec, handle);
    this.finders.set(handle, find);
    return handle;
  }

  private refuse(code: CelworkError["code"], reason: string): never {
    const { place } = Scope.root().at(...this.slot.path());
    throw new CelworkError(code, reason, { place });
  }
}

function nameOf({ name }: { name?: string }): string | undefined {
  return name;
}

function equalJson(first: unknown, second: unknown): boolean {
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, index) => equalJson(item, second[index]));
  }
  if (isObject(first) && isObject(second)) {
    const keys = Object.keys(first);
    return (
      keys.length === Object.keys(second).length && keys.every((key) => equalJson(first[key], second[key]))
    );
  }
  return first === second;
}
