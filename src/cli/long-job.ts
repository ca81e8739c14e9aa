import type { GenericFormatter, SingleBar } from "cli-progress";
import type { JobControls } from "../base/job.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs a job with a progress bar, if a terminal is there to see it. Ctrl-C lets the job tidy up.
 * `preparation` is shown until the first report, for a job that has much to do before it can count.
 */
export async function runLongJob<Result>(
  unit: string,
  job: (controls: JobControls) => Promise<Result>,
  preparation?: string,
): Promise<Result> {
  const bar = process.stderr.isTTY ? await makeBar(unit, preparation) : undefined;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let isStarted = false;
  const onProgress = (done: number, total: number): void => {
    if (!isStarted) {
      bar?.start(total, done);
      isStarted = true;
    }
    bar?.update(done);
    if (done === total) {
      // What is left to do may keep the bar's timer from running.
      bar?.render();
    }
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

async function makeBar(unit: string, preparation: string | undefined): Promise<SingleBar> {
  // Node finds no named export for `Format` in this CommonJS package.
  const { SingleBar, Presets, Format } = (await import("cli-progress")).default;
  const format: GenericFormatter = (options, params, payload) => {
    const outlook = params.value < params.total ? "{eta_formatted} left" : "finishing…";
    const text =
      params.total === 0 && preparation
        ? `${preparation}…`
        : `{bar} {percentage}%  {value}/{total} ${unit}  ${outlook}`;
    return Format.Formatter({ ...options, format: text }, params, payload);
  };
  const bar = new SingleBar(
    { format, stream: process.stderr, clearOnComplete: true, linewrap: true, barsize: 30 },
    Presets.shades_classic,
  );
  if (preparation !== undefined) {
    bar.start(0, 0);
  }
  return bar;
}
