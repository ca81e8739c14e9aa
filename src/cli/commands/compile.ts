import { type Command, Option } from "commander";
import { CelworkError, plural } from "../../base/errors.js";
import type { JobControls } from "../../base/job.js";
import type { Compiler, Run } from "../../node/compile/compiler.js";
import type { CompileOptions } from "../../node/compile/options.js";
import { withAllowOption } from "../input.js";
import { runLongJob } from "../long-job.js";
import { withForceOption } from "../output.js";
import { EXIT_BAD_INPUT, printFailure, printNote, printResult } from "../terminal.js";
import { parseNumber } from "../values.js";

interface CompileFlags extends CompileOptions {
  readonly output: string;
  readonly watch?: boolean;
}

export function addCompileCommand(program: Command): void {
  const forms = "inline suits every bundler; files writes PNG files, which esbuild and Rollup do not follow";
  const command = program
    .command("compile")
    .description("turn each source in a folder into a typed module for celwork/runtime")
    .argument("<folder>")
    .requiredOption("-o, --output <folder>", "where the modules go")
    .option("--watch", "go on, and compile each source when it is saved")
    .addOption(new Option("--pages <form>", `${forms} (default: inline)`).choices(["inline", "files"]))
    .option("--padding <pixels>", "the gap between pictures (default: 2)", parseNumber)
    .option("--extrude <pixels>", "repeat each picture's edge around it (default: 0)", parseNumber)
    .option("--max-size <pixels>", "the longest side of a page (default: 4096)", parseNumber)
    .option("--cache <folder>", "what is kept between runs (default: node_modules/.cache/celwork)");
  withAllowOption(withForceOption(command)).action(compileFolder);
}

async function compileFolder(folder: string, { output, watch, ...options }: CompileFlags): Promise<void> {
  const { Compiler } = await import("../../node/compile/compiler.js");
  const start = async ({ signal, onProgress }: JobControls): Promise<[Compiler, Run]> => {
    const compiler = new Compiler(folder, output, { ...options, signal });
    return [compiler, await compiler.runUntilSettled({ onProgress })];
  };
  const [compiler, run] = await runLongJob("files", start);
  const print = printer();
  print(run);
  printResult(summaryOf(run, output));
  if (watch) {
    await watchUntilInterrupted(compiler, (later) => {
      print(later);
      if (later.written.length + later.removed.length + later.compiled.length > 0) {
        printResult(summaryOf(later, output));
      }
    });
  } else if (run.failures.length > 0) {
    process.exitCode = EXIT_BAD_INPUT;
  }
}

async function watchUntilInterrupted(compiler: Compiler, onRun: (run: Run) => void): Promise<void> {
  const { Watcher } = await import("../../node/compile/watcher.js");
  const watcher = new Watcher(compiler, onRun, { keepsAlive: true });
  const interrupted = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  await watcher.start();
  printNote(`watching ${compiler.settings.source}; Ctrl-C ends it`);
  await interrupted;
  await watcher.close();
}

/** Prints the warnings and failures of each run that the one before did not have. */
function printer(): (run: Run) => void {
  let printed = new Set<string>();
  return ({ warnings, notes, failures }) => {
    for (const note of notes) printNote(note);
    for (const warning of warnings.filter((each) => !printed.has(each))) printNote(`warning: ${warning}`);
    for (const [first, ...others] of failures.filter((faults) => !printed.has(JSON.stringify(faults)))) {
      printFailure(new CelworkError(first.code, first.reason, { ...first, others }), false);
    }
    printed = new Set([...warnings, ...failures.map((faults) => JSON.stringify(faults))]);
  };
}

function summaryOf({ modules, compiled, removed, failures }: Run, output: string): string {
  const gone = removed.filter((path) => path.endsWith(".d.ts")).length;
  const counts = [
    compiled.length === 1 ? `compiled ${compiled[0]}` : `${compiled.length} compiled`,
    gone > 0 && `${gone} removed`,
    failures.length > 0 && `${failures.length} failed`,
  ];
  return `${plural(modules.length, "module")} in ${output}: ${counts.filter(Boolean).join(", ")}`;
}
