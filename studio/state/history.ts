import { signal } from "@preact/signals";
import type { Checkpoint } from "celwork";
import type { Mode } from "./mode.js";
import type { Selection } from "./selection.js";

export interface Moment {
  readonly version: Checkpoint;
  readonly selection: Selection;
  readonly mode: Mode;
}

export interface Step<State = Moment> {
  /** Completes "Undo …": "move frame". */
  readonly label: string;
  readonly before: State;
  readonly after: State;
}

/** Versions share all that an edit leaves alone, so a step costs little. */
const MOST_STEPS = 1000;

/** The steps of an animation, or with another `State` those of a model. */
export class History<State = Moment> {
  readonly done = signal<readonly Step<State>[]>([]);
  readonly undone = signal<readonly Step<State>[]>([]);

  record(step: Step<State>): void {
    this.done.value = [...this.done.peek().slice(1 - MOST_STEPS), step];
    this.undone.value = [];
  }

  /** Each gives the moment to go to, if there is one. */
  undo(): State | undefined {
    return move(this.done, this.undone)?.before;
  }

  redo(): State | undefined {
    return move(this.undone, this.done)?.after;
  }

  /** Changes every state that it holds in the same way. */
  rewrite(change: (state: State) => State): void {
    for (const steps of [this.done, this.undone]) {
      steps.value = steps
        .peek()
        .map((step) => ({ ...step, before: change(step.before), after: change(step.after) }));
    }
  }
}

function move<State>(from: History<State>["done"], to: History<State>["done"]): Step<State> | undefined {
  const step = from.peek().at(-1);
  if (step !== undefined) {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), step];
  }
  return step;
}
