import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../state/errors.js";
import { withPlainOptions } from "../state/plain-places.js";

export interface JobControls {
  readonly signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

/** Files for the user. The main one comes last. */
export interface Product {
  readonly files: readonly File[];
  readonly warnings: readonly string[];
}

/** Long work in a dialog, one run at a time. */
export class Job {
  readonly isRunning = signal(false);
  /** Frames done, and in all. It changes often. */
  readonly progress = signal<readonly [number, number] | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  private stopper: AbortController | undefined;

  /** Gives undefined if the work failed or was cancelled. */
  async run<Result>(work: (controls: JobControls) => Promise<Result>): Promise<Result | undefined> {
    this.cancel();
    this.stopper = new AbortController();
    const { signal: stop } = this.stopper;
    const onProgress = (done: number, total: number): void => {
      if (!stop.aborted) {
        this.progress.value = [done, total];
      }
    };
    this.failure.value = undefined;
    this.isRunning.value = true;
    try {
      const result = await work({ signal: stop, onProgress });
      return stop.aborted ? undefined : result;
    } catch (error) {
      if (!stop.aborted) {
        this.failure.value = withPlainOptions(messageOf(error));
      }
      return undefined;
    } finally {
      if (!stop.aborted) {
        this.cancel();
      }
    }
  }

  cancel(): void {
    this.stopper?.abort();
    this.isRunning.value = false;
    this.progress.value = undefined;
  }
}

/** A job that is cancelled when its component goes. */
export function useJob(): Job {
  const [job] = useState(() => new Job());
  useEffect(() => () => job.cancel(), [job]);
  return job;
}
