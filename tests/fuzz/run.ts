// Usage: npm run fuzz -- [TARGET…] [--minutes N] [--seed N] [--corpus DIR] [--case N]
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { casesOf, TARGETS } from "./targets.js";
import type { Progress } from "./worker.js";

const FOLDER = "out/fuzz";
/** Seconds of CPU for one case, and of waiting for it. A file within the limits can take a few. */
const SLOW = 10;
const HUNG = 90;
/** The limits let one animation's pixels take 2 GB. */
const MOST_MEGABYTES = 3000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: "string", default: "1" },
    seed: { type: "string", default: "1" },
    corpus: { type: "string" },
    case: { type: "string" },
  },
});
const [seed, seconds] = [Number(values.seed), Number(values.minutes) * 60];
const targets = positionals.length > 0 ? positionals : Object.keys(TARGETS);
if (!Number.isInteger(seed) || !(seconds > 0) || targets.some((name) => !Object.hasOwn(TARGETS, name))) {
  console.error(
    `Give a whole --seed, --minutes above 0, and targets among ${Object.keys(TARGETS).join(", ")}`,
  );
  process.exit(2);
}

/** Fuzzes for `seconds` of CPU, in a process that is replaced whenever a case hangs it, bloats it or ends it. */
async function fuzz(target: string) {
  const caseAt = await casesOf(target, seed, values.corpus);
  const tally = { seconds: 0, cases: 0, loaded: 0 };
  const kinds = new Set<string>();
  const report = (index: number, failure: string): void => {
    const kind = failure
      .replace(/"[^"]*"|\d+/g, "")
      .split("\n", 2)
      .join();
    if (!kinds.has(kind)) {
      kinds.add(kind);
      const { name, bytes } = caseAt(index).input;
      const file = `${FOLDER}/${target}-${seed}-${index}-${name}`;
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(file, bytes);
      console.error(`${file} (--case ${index})\n${failure.split("\n", 6).join("\n").slice(0, 900)}\n`);
    }
  };

  while (tally.seconds < seconds) {
    const job = JSON.stringify({ target, seed, corpus: values.corpus, first: tally.cases });
    const execArgv = [...process.execArgv, "--max-old-space-size=1024"];
    const worker = fork(new URL("worker.ts", import.meta.url), [job], { execArgv });
    let failure: string | undefined = "the process ended";
    const stop = (reason?: string): void => {
      failure = reason;
      worker.removeAllListeners("message").kill("SIGKILL");
    };
    const watchdog = setTimeout(stop, HUNG * 1000, "it hangs");
    worker.on("message", ({ next, outcome, megabytes, seconds: taken }: Progress) => {
      watchdog.refresh();
      tally.cases = next;
      tally.seconds += taken;
      tally.loaded += Number(outcome === "loaded");
      if (typeof outcome === "object") report(next - 1, outcome.failure);
      if (taken > SLOW) report(next - 1, `it took ${taken.toFixed()} s`);
      if (megabytes > MOST_MEGABYTES) report(next - 1, `it took ${megabytes.toFixed()} MB`);
      if (megabytes > MOST_MEGABYTES || tally.seconds >= seconds) stop();
    });
    await once(worker, "close");
    clearTimeout(watchdog);
    if (failure !== undefined) {
      report(tally.cases++, failure);
      tally.seconds += SLOW;
    }
  }
  return { ...tally, findings: kinds.size };
}

for (const target of targets) {
  if (values.case !== undefined) {
    const caseAt = await casesOf(target, seed, values.corpus);
    console.log(await caseAt(Number(values.case)).run());
    continue;
  }
  const { seconds: taken, cases, loaded, findings } = await fuzz(target);
  console.log(
    `${target}: ${(taken / 60).toFixed(1)} min, ${cases} cases, ${loaded} loaded, ${findings} findings`,
  );
  process.exitCode ||= Number(findings > 0);
}
