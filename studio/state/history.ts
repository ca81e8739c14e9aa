import { signal } from "@preact/signals";
import type { Checkpoint } from "celwork";
import type { Mode } from "./mode.js";
import type { Selection } from "./selection.js";

export interface Moment {
  readonly version: Checkpoint;
  readonly selection: Selection;
  readonly mode: Mode;
}

export interface Step {
  /** Completes "Undo …": "move frame". */
  readonly label: string;
  readonly before: Moment;
  readonly after: Moment;
}

/** Versions share all that an edit leaves alone, so a step costs little. */
const MOST_STEPS = 1000;

export class History {
  readonly done = signal<readonly Step[]>([]);
  readonly undone = signal<readonly Step[]>([]);

  record(step: Step): void {
    this.done.value = [...this.done.peek().slice(1 - MOST_STEPS), step];
    this.undone.value = [];
  }

  /** Each gives the moment to go to, if there is one. */
  undo(): Moment | undefined {
    return move(this.done, this.undone)?.before;
  }

  redo(): Moment | undefined {
    return move(this.undone, this.done)?.after;
  }
}

function move(from: History["done"], to: History["done"]): Step | undefined {
  const step = from.peek().at(-1);
  if (step !== undefined) {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), step];
  }
  return step;
}
