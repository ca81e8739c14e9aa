// Loaded ahead of a program with --import: prints its peak memory in megabytes, threads included, as its last line.
import { isMainThread } from "node:worker_threads";
import { peakMegabytes } from "./probes/heap.js";

if (isMainThread) {
  process.on("exit", () => console.log(peakMegabytes()));
}
