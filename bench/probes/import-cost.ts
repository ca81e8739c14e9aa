// Loads the second file, and prints the time and the peak memory that it took. The first, a tiny one, loads the code.
import { existsSync, readFileSync } from "node:fs";
import { load } from "celwork/node";
import { median } from "../report.js";

const STATUS = "/proc/self/status";

/** On Linux, `maxRSS` starts from that of the parent process. */
function peakMegabytes(): number {
  const own = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))?.[1] : undefined;
  return Number(own ?? process.resourceUsage().maxRSS) / 1024;
}

async function timeLoading(path: string): Promise<number> {
  const start = performance.now();
  await load(path);
  return performance.now() - start;
}

const [tiny, measured] = process.argv.slice(2);
await load(tiny);
const before = peakMegabytes();
const first = await timeLoading(measured);
const megabytes = peakMegabytes();
const milliseconds = median([first, await timeLoading(measured), await timeLoading(measured)]);
console.log(JSON.stringify({ milliseconds, megabytes, added: megabytes - before }));
