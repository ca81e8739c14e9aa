import { CelworkError } from "../base/errors.js";
import type { AnimationData } from "../model/animation-data.js";

type Listener = (data: AnimationData | undefined) => void;

/** The animation that add-ins work on, and those that listen for its changes. */
export class OpenData {
  data: AnimationData | undefined = undefined;
  private readonly listeners = new Set<Listener>();

  constructor(private readonly record = (_label: string, apply: () => void): void => apply()) {}

  set(data: AnimationData | undefined): void {
    this.data = data;
    for (const listener of [...this.listeners]) {
      listener(data);
    }
  }

  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  edit(label: string, edits: (data: AnimationData) => void): void {
    const { data } = this;
    if (data === undefined) {
      throw new CelworkError("invalid-argument", "no animation is open, so there is nothing to edit");
    }
    // Bound, so that a batch can still tell an async function, and refuse it before it has changed anything.
    this.record(String(label), () => data.batch(edits.bind(undefined, data)));
    this.set(this.data);
  }
}
