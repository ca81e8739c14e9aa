import type { SingleBar } from "cli-progress";
import type { JobControls } from "../base/job.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs a job with a progress bar, if a terminal is there to see it. Ctrl-C lets the job tidy up. */
export async function runLongJob<Result>(
  unit: string,
  job: (controls: JobControls) => Promise<Result>,
): Promise<Result> {
  const bar = process.stderr.isTTY ? await makeBar(unit) : undefined;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let isStarted = false;
  const onProgress = (done: number, total: number): void => {
    if (!isStarted) {
      bar?.start(total, done);
      isStarted = true;
    }
    bar?.update(done);
  };
  // Only once: a second Ctrl-C ends the process at once.
  for (const signal of SIGNALS) {
    process.once(signal, abort);
  }
  try {
    return await job({ signal: controller.signal, onProgress });
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) {
      process.off(signal, abort);
    }
  }
}

async function makeBar(unit: string): Promise<SingleBar> {
  const { SingleBar, Presets } = await import("cli-progress");
  const format = `{bar} {percentage}%  {value}/{total} ${unit}  {eta_formatted} left`;
  return new SingleBar(
    { format, stream: process.stderr, clearOnComplete: true, linewrap: true, barsize: 30 },
    Presets.shades_classic,
  );
}
