import { createHash } from "node:crypto";
import { random } from "../support/pictures.js";

/** Random choices, which are the same for the same label. */
export class Dice {
  private readonly next: () => number;

  constructor(label: string) {
    this.next = random(createHash("sha1").update(label).digest().readUInt32LE() >>> 1);
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Like `below`, but small numbers are much likelier: headers lie at the start, and short edits break less. */
  small(count: number): number {
    return Math.floor((count + 1) ** this.next()) - 1;
  }
}

/** Makes one change to a file. `donor` is another of its kind, to take parts from. */
export type Mutation = (file: Buffer, donor: Buffer, dice: Dice) => Buffer;
