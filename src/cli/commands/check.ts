import type { Command } from "commander";
import { CelworkError, plural } from "../../base/errors.js";
import { type InputFlags, loadAnything, withInputOptions } from "../input.js";
import { printFailure, printResult } from "../terminal.js";

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("report every fault in some files")
    .argument("<files...>");
  withInputOptions(command).action(async (files: string[], flags: InputFlags) => {
    for (const file of files) {
      try {
        const { warnings } = await loadAnything(file, flags);
        printResult(
          `${file}: ok${warnings.length > 0 ? `, with ${plural(warnings.length, "warning")}` : ""}`,
        );
      } catch (error) {
        process.exitCode = printFailure(error, program.opts().debug === true, Infinity);
        printResult(`${file}: ${plural(error instanceof CelworkError ? error.faults.length : 1, "fault")}`);
      }
    }
  });
}
