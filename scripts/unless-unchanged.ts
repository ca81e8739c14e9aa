import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

const STAMPS = "node_modules/.cache/celwork";

export interface Step {
  readonly name: string;
  /** Files and folders. The lock file and the build's scripts always count. */
  readonly inputs: readonly string[];
  /** Paths among the inputs, with forward slashes, that the step does not read. */
  readonly ignored?: RegExp;
  /** A file that the step writes. */
  readonly output: string;
}

/** Runs a step of the build, unless its output is there and was made from the same inputs. */
export async function unlessUnchanged(step: Step, run: () => void | Promise<void>): Promise<void> {
  const stamp = path.join(STAMPS, step.name);
  const digest = hashOfInputs(step);
  if (existsSync(step.output) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) {
    return;
  }
  // A step that fails halfway must not pass for the earlier one.
  rmSync(stamp, { force: true });
  await run();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}

function hashOfInputs({ inputs, ignored }: Step): string {
  const files = ["package-lock.json", "scripts", ...inputs].flatMap(filesIn);
  const hash = createHash("sha256");
  for (const file of files.filter((name) => !ignored?.test(name)).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function filesIn(input: string): string[] {
  if (statSync(input).isFile()) {
    return [input];
  }
  const names = readdirSync(input).filter((name) => name !== "node_modules");
  return names.flatMap((name) => filesIn(`${input}/${name}`));
}
