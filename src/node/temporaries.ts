import { createHash, randomUUID } from "node:crypto";
import { lstat, readdir, unlink } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { systemCodeOf } from "./system-error.js";

/** It holds the machine and the process that made it. */
const NAME = /^\.celwork-([\da-f]{8})-(\d+)-[\da-f-]{36}\.tmp$/;
/** Milliseconds untouched, after which even another machine's temporary counts as abandoned: a week. */
const LONGEST_IDLE = 7 * 86_400_000;

export function temporaryPathBeside(target: string): string {
  return join(dirname(target), `.celwork-${machineTag()}-${process.pid}-${randomUUID()}.tmp`);
}

/** Removes the temporaries that killed processes left in a folder. Never throws. */
export async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [, machine, processId] = NAME.exec(name) ?? [];
    if (machine === undefined) {
      continue;
    }
    const path = join(folder, name);
    if ((machine === machineTag() && hasEnded(Number(processId))) || (await isIdle(path))) {
      await unlink(path).catch(() => undefined);
    }
  }
}

/** Windows and a Linux inside it share a host name, but not their process ids. */
function machineTag(): string {
  return createHash("sha256").update(`${process.platform} ${hostname()}`).digest("hex").slice(0, 8);
}

function hasEnded(processId: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether there is such a process.
    process.kill(processId, 0);
    return false;
  } catch (error) {
    return systemCodeOf(error) === "ESRCH";
  }
}

/** By `ctime`, since a backup is a new link to a file whose content may be old. */
async function isIdle(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  return stats !== undefined && Date.now() - stats.ctimeMs > LONGEST_IDLE;
}
