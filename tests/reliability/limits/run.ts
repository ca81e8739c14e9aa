// Usage: npm run test:limits -- [NAME…]
// Tries each stated limit, and one past it, in a process with capped memory and time. It needs a POSIX shell.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CelworkError } from "celwork";
import { FILE_LIMITS } from "./files.js";
import { MODEL_LIMITS } from "./models.js";
import { OUTPUT_LIMITS } from "./output.js";
import { RIG_LIMITS } from "./rigs.js";
import { SKELETON_LIMITS } from "./skeletons.js";

const LIMITS = { ...FILE_LIMITS, ...SKELETON_LIMITS, ...RIG_LIMITS, ...MODEL_LIMITS, ...OUTPUT_LIMITS };
/** The heap is what Node has by default on a small machine. */
const CAPS = { megabytes: 4096, heapMegabytes: 2048, cpuSeconds: 300 };

async function measure(work: () => unknown): Promise<{ error: unknown; cost: string }> {
  globalThis.gc();
  const before = process.cpuUsage();
  const error = await (async () => void (await work()))().catch((thrown) => thrown);
  const { user, system } = process.cpuUsage(before);
  const megabytes = process.resourceUsage().maxRSS / 1024;
  return { error, cost: `${((user + system) / 1e6).toFixed(1)} s, ${megabytes.toFixed()} MB` };
}

/** Past the limit goes first, since the peak of memory only rises. */
async function tryLimit(name: string, folder: string): Promise<boolean> {
  const [most, prepare, code = "limit-exceeded"] = LIMITS[name];
  const past = await measure(await prepare(most + 1, folder));
  const outcome = past.error ? `${past.error.code} ${past.error.message}` : "it was let pass";
  console.log(`  past it (${past.cost}): ${outcome}`.slice(0, 240));
  const at = await measure(await prepare(most, folder));
  console.log(`  at it (${at.cost}): ${at.error ?? "it works"}`.slice(0, 240));
  const isRefused = past.error instanceof CelworkError && past.error.code === code;
  return isRefused && at.error === undefined;
}

function tryCapped(name: string): boolean {
  const folder = mkdtempSync(join(tmpdir(), "celwork-limit-"));
  const caps = `ulimit -d ${CAPS.megabytes * 1024} && ulimit -t ${CAPS.cpuSeconds} && ulimit -c 0 && exec "$@"`;
  const node = [
    process.execPath,
    ...process.execArgv,
    "--expose-gc",
    `--max-old-space-size=${CAPS.heapMegabytes}`,
  ];
  const { status, signal, stderr } = spawnSync(
    "sh",
    ["-c", caps, "sh", ...node, fileURLToPath(import.meta.url), name],
    {
      env: { ...process.env, LIMIT_FOLDER: folder },
      stdio: ["ignore", "inherit", "pipe"],
      encoding: "utf8",
    },
  );
  rmSync(folder, { recursive: true });
  if (status !== 0) {
    console.log(`  FAILED ${signal ?? ""} ${/.*error.*/i.exec(stderr)?.[0] ?? ""}`);
  }
  return status === 0;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LIMITS);
if (names.some((name) => !Object.hasOwn(LIMITS, name))) {
  console.error(`Choose among:\n${Object.keys(LIMITS).join("\n")}`);
  process.exit(2);
}
if (process.env.LIMIT_FOLDER !== undefined) {
  process.exit((await tryLimit(names[0], process.env.LIMIT_FOLDER)) ? 0 : 1);
}
for (const name of names) {
  console.log(`${name}: ${LIMITS[name][0].toLocaleString("en")}`);
  if (!tryCapped(name)) {
    process.exitCode = 1;
  }
}
