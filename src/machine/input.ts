import TinyQueue from "tinyqueue";
import type { Param } from "./graph.js";

/** A `set` or a `trigger` that waits for its time. A trigger's value is its buffer. */
export interface Input {
  readonly at: number;
  readonly param: Param;
  readonly value: number;
  /** Set for one that came from a snapshot, so that its time counts from the restore. */
  readonly isRestored?: boolean;
}

type Waiting = Input & { readonly order: number };

const compare = (first: Waiting, second: Waiting): number =>
  first.at - second.at || first.order - second.order;

/** Soonest first, and those of one time in the order in which they were added. A replay may give any number. */
export class InputQueue {
  private queue = new TinyQueue<Waiting>([], compare);
  private count = 0;

  constructor(inputs: readonly Input[] = []) {
    for (const input of inputs) {
      this.add(input);
    }
  }

  /** That of the soonest; `Infinity` if there is none. */
  get time(): number {
    return this.queue.peek()?.at ?? Infinity;
  }

  get all(): Input[] {
    return this.queue.data.toSorted(compare);
  }

  add({ at, param, value, isRestored }: Input): void {
    this.queue.push({ at, param, value, isRestored, order: this.count++ });
  }

  delayRestored(delay: number): void {
    const moved = this.queue.data.map((input) =>
      input.isRestored ? { ...input, at: input.at + delay } : input,
    );
    this.queue = new TinyQueue(moved, compare);
  }

  /** Removes the soonest, of which there must be one. */
  take(): Input {
    return this.queue.pop() as Input;
  }
}
