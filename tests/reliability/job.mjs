// Usage: node job.mjs COMMAND…
// The command line, but it stands still after write number STOP_AT_WRITE, tells its parent, and goes on once interrupted.
// The single byte with which an output is tried beforehand does not count.
import { once } from "node:events";
import { open } from "node:fs/promises";

const handle = await open(new URL(import.meta.url));
const prototype = Object.getPrototypeOf(handle);
const { writeFile } = prototype;
await handle.close();

let writesLeft = Number(process.env.STOP_AT_WRITE);
prototype.writeFile = async function (bytes) {
  await writeFile.call(this, bytes);
  if (bytes.length > 1 && --writesLeft === 0) {
    const interruption = once(process, "SIGINT");
    process.channel.ref();
    process.send("midway");
    await interruption;
    process.disconnect();
  }
};

await import("../../dist/cli/main.js");
