// Loads the second file, and prints the time and the peak memory that it took. The first, a tiny one, loads the code.
import { load } from "celwork/node";
import { median } from "../report.js";
import { peakMegabytes } from "./heap.js";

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
