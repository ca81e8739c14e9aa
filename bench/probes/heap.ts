import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { median } from "../report.js";

export async function bytesInUse(): Promise<number> {
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await setTimeout(20);
  }
  // `external` has the array buffers, and the kernels' memories too.
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function allocatedIn(step: () => void): number {
  for (let round = 0; round < 40; round++) {
    step();
  }
  const samples = Array.from({ length: 21 }, () => {
    const before = process.memoryUsage().heapUsed;
    step();
    return process.memoryUsage().heapUsed - before;
  });
  return median(samples);
}

const STATUS = "/proc/self/status";

/** On Linux, `maxRSS` starts from that of the parent process. */
export function peakMegabytes(): number {
  const own = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))?.[1] : undefined;
  return Number(own ?? process.resourceUsage().maxRSS) / 1024;
}
