// Runs the cases of one target until it is stopped, and tells its parent of each.
import sharp from "sharp";
import { casesOf } from "./targets.js";

export interface Progress {
  /** The case that runs next. */
  next: number;
  /** What came of the one before, if there was one. */
  outcome?: "loaded" | "refused" | { failure: string };
  /** Seconds of CPU that it took. */
  seconds: number;
  /** The most that this process has held. */
  megabytes: number;
}

const { target, seed, corpus, first } = JSON.parse(process.argv[2]);
const caseAt = await casesOf(target, seed, corpus);
sharp.concurrency(1);

let outcome: Progress["outcome"];
let before = process.cpuUsage();
for (let next = first; ; next++) {
  const { user, system } = process.cpuUsage(before);
  before = process.cpuUsage();
  const megabytes = process.resourceUsage().maxRSS / 1024;
  await new Promise((sent) =>
    process.send({ next, outcome, seconds: (user + system) / 1e6, megabytes }, sent),
  );
  if (!process.connected) {
    process.exit();
  }
  outcome = await caseAt(next)
    .run()
    .catch((error) => ({ failure: String(error?.stack ?? error) }));
}
