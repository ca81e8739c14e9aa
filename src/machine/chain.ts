import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import type { Transition } from "./graph.js";

/** Listeners that keep giving inputs can make a chain endless too. */
const LONGEST = 1000;

/** The transitions that a machine has taken at one instant. */
export class Chain {
  private readonly taken: Transition[] = [];
  /** How many of them came before the latest input. */
  private beforeInput = 0;

  noteInput(): void {
    this.beforeInput = this.taken.length;
  }

  /** Adds one, or gives the error if it would go round a loop again with nothing changed. */
  add(transition: Transition): CelworkError | undefined {
    const { taken } = this;
    const last = taken.lastIndexOf(transition);
    if (last < this.beforeInput && (last < 0 || taken.length < LONGEST)) {
      taken.push(transition);
      return undefined;
    }
    const loop = [
      ...taken.slice(last).filter(({ to }) => to.line[0].parent === transition.to.line[0].parent),
      transition,
    ];
    const names = loop.map(({ to }) => quote(to.first.path)).join(" → ");
    const reason = `the states ${names} follow each other without end at one instant; give one of their transitions an "at", or a condition that stops it`;
    return new CelworkError("invalid-data", reason, { place: transition.scope.place || undefined });
  }
}
