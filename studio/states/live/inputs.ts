import { signal } from "@preact/signals";
import type { Graph, Param } from "../model/graph.js";
import { memberOf } from "../model/records.js";

/** The values that the user is trying. They are no part of the file. */
export class Inputs {
  readonly values = signal<ReadonlyMap<string, number | boolean>>(new Map());

  /** The parameter as the graph declares it, until it has been given a value. */
  get({ params }: Graph, name: string): Param | undefined {
    const [declared, tried] = [memberOf(params, name), this.values.value.get(name)];
    return typeof tried === typeof declared ? tried : declared;
  }

  set(name: string, value: number | boolean): void {
    this.values.value = new Map(this.values.peek()).set(name, value);
  }

  /** For a parameter that is renamed. The old name keeps its value too, for an undo. */
  carry(before: string, after: string): void {
    const value = this.values.peek().get(before);
    this.forget(after);
    if (value !== undefined) {
      this.set(after, value);
    }
  }

  /** Default: all. */
  forget(name?: string): void {
    this.values.value = new Map([...this.values.peek()].filter(([other]) => other !== (name ?? other)));
  }
}
