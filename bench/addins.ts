import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median, printHeading, printRow } from "./report.js";

const pathTo = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

const CLI = pathTo("../dist/cli/main.js");
const FILE = pathTo("../examples/yard/hen.cel.json");
const ADDINS = 20;
const ROUNDS = 101;
const MOST_PERCENT = 10;

function celwork(config: string, ...args: string[]): string {
  const env = { ...process.env, XDG_CONFIG_HOME: config };
  return execFileSync(process.execPath, [CLI, ...args], { env, encoding: "utf8" });
}

/** One with a contribution of each kind. It leaves a mark on the output if it is ever loaded. */
function writeAddin(folder: string, name: string): void {
  const contributes = {
    commands: [{ name, description: "does a chore" }],
    importers: [`.${name}`],
    exporters: [`.${name}`],
    easings: [name],
    checks: [name],
  };
  const manifest = { name, description: name, apiVersion: 1, commandLineSafe: true, contributes };
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name, type: "module", celwork: manifest }));
  writeFileSync(join(folder, "index.js"), 'console.log("loaded");');
}

/** Milliseconds for the whole process, for each of two config folders. The order alternates, so that neither always runs second. */
function timeInfo(configs: readonly string[]): number[][] {
  const times = configs.map((): number[] => []);
  const [expected] = configs.map((config) => celwork(config, "info", FILE));
  for (let round = 0; round < ROUNDS; round++) {
    for (const index of round % 2 === 0 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      const output = celwork(configs[index], "info", FILE);
      times[index].push(performance.now() - start);
      if (output !== expected) {
        throw new Error("The add-ins changed what info prints");
      }
    }
  }
  return times;
}

/**
 * The percent that is added: the median over the rounds, and the bounds of its 95% confidence interval.
 * The two runs of a round meet the same load, so their ratio is far steadier than either time.
 */
function percentAdded(without: readonly number[], withAddins: readonly number[]): [number, number, number] {
  const percents = withAddins.map((time, round) => (time / without[round] - 1) * 100);
  percents.sort((first, second) => first - second);
  const middle = percents.length >> 1;
  // The count of rounds below the true median is binomial, and two of its deviations are this many ranks.
  const reach = Math.ceil(Math.sqrt(percents.length));
  return [percents[middle], percents[middle - reach], percents[middle + reach]];
}

const signed = (percent: number): string => `${percent < 0 ? "" : "+"}${percent.toFixed(1)}%`;

export async function benchAddins(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "celwork-bench-"));
  const [empty, full] = [join(root, "empty"), join(root, "full")];
  try {
    for (let index = 0; index < ADDINS; index++) {
      const name = `chore-${index}`;
      writeAddin(join(root, name), name);
      celwork(full, "addin", "add", join(root, name));
    }
    const listed: { problem: string | null }[] = JSON.parse(celwork(full, "addin", "list", "--json"));
    if (listed.filter(({ problem }) => problem === null).length !== ADDINS) {
      throw new Error("Some add-ins are left out, and would cost nothing");
    }
    const [without, withAddins] = timeInfo([empty, full]);
    const [percent, least, most] = percentAdded(without, withAddins);
    printHeading("Start-up, whole process", "no add-ins");
    printRow({
      name: `celwork info, with ${ADDINS} demand add-ins`,
      ours: `${median(withAddins).toFixed(1)} ms`,
      peer: `${median(without).toFixed(1)} ms`,
      result: signed(percent),
      target: `≤ +${MOST_PERCENT}%`,
      met: percent <= MOST_PERCENT,
    });
    console.log(`  With 95% confidence, from ${signed(least)} to ${signed(most)}.`);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
