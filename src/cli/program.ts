import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addBakeCommand } from "./commands/bake.js";
import { addCheckCommand } from "./commands/check.js";
import { addConvertCommand } from "./commands/convert.js";
import { addInfoCommand } from "./commands/info.js";
import { addPackCommand } from "./commands/pack.js";
import { addRenderCommand } from "./commands/render.js";
import { addSampleCommand } from "./commands/sample.js";
import { addUnpackCommand } from "./commands/unpack.js";
import { EXIT_BAD_USAGE, printFailure } from "./terminal.js";

/** Runs the command line, and sets the process's exit code. */
export async function run(args: readonly string[]): Promise<void> {
  const { version }: { version: string } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("celwork")
    .description("Render, inspect, check, convert and bake game animations.")
    .version(version)
    .option("--debug", "show stack traces")
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  for (const addCommand of [
    addRenderCommand,
    addSampleCommand,
    addInfoCommand,
    addCheckCommand,
    addConvertCommand,
    addPackCommand,
    addUnpackCommand,
    addBakeCommand,
  ]) {
    addCommand(program);
  }
  const debug = (): boolean => program.opts().debug === true;
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    process.exit(error.code === "EPIPE" ? process.exitCode : printFailure(error, debug()));
  });
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    const usageCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_USAGE;
    process.exitCode = error instanceof CommanderError ? usageCode : printFailure(error, debug());
  }
}
