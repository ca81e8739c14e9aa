import { access, constants, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { writeFailure } from "./system-error.js";

/** A lock that a killed process left is taken over after this long. The retries outlast it. */
const STALE_MS = 10_000;
const RETRIES = { retries: 200, minTimeout: 10, maxTimeout: 100, randomize: true };

/** Does some work while other processes wait to do theirs on the same file. An optional lock that fails is done without. */
export async function whileLocked<Result>(
  file: string,
  { isOptional }: { readonly isOptional: boolean },
  work: () => Promise<Result>,
): Promise<Result> {
  const release = await lock(file, isOptional).catch((cause: unknown) => {
    if (!isOptional) throw writeFailure(cause, file);
  });
  try {
    return await work();
  } finally {
    await (isOptional ? release?.().catch(() => undefined) : release?.());
  }
}

async function lock(file: string, isOptional: boolean): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  await mkdir(dirname(file), { recursive: true });
  // Otherwise a folder that cannot be written would be tried again and again.
  await access(dirname(file), constants.W_OK);
  const lenient = isOptional ? { onCompromised: () => undefined } : {};
  return lockfile.lock(file, { realpath: false, stale: STALE_MS, retries: RETRIES, ...lenient });
}
