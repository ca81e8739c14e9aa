import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Runs a script of `probes/` in a process of its own, so that nothing else is in its memory, and gives what it prints. */
export async function runProbe<Result>(
  name: string,
  args: readonly string[],
  nodeFlags: readonly string[] = [],
): Promise<Result> {
  const script = fileURLToPath(new URL(`probes/${name}.ts`, import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import",
    "tsx",
    ...nodeFlags,
    script,
    ...args,
  ]);
  return JSON.parse(stdout);
}
