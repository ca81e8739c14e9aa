import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { ownPackage } from "../node/addins/own-package.js";
import { registryPath } from "../node/config-folder.js";
import type { AddinSession } from "./addins/session.js";
import { addAddinCommand } from "./commands/addin.js";
import { addBakeCommand } from "./commands/bake.js";
import { addCheckCommand } from "./commands/check.js";
import { addCompileCommand } from "./commands/compile.js";
import { addConvertCommand } from "./commands/convert.js";
import { addInfoCommand } from "./commands/info.js";
import { addInitCommand } from "./commands/init.js";
import { addPackCommand } from "./commands/pack.js";
import { addRenderCommand } from "./commands/render.js";
import { addSampleCommand } from "./commands/sample.js";
import { addSidecarCommand } from "./commands/sidecar.js";
import { addStudioCommand } from "./commands/studio.js";
import { addUnpackCommand } from "./commands/unpack.js";
import { EXIT_BAD_USAGE, printFailure } from "./terminal.js";

/** These read the registry for themselves, and run no add-in's code in this process. */
const WITHOUT_SESSION = ["addin", "studio"];

/** Celwork's own commands, without those of add-ins. */
export function createProgram(): Command {
  const program = new Command("celwork")
    .description("Render, inspect, check, convert and bake game animations.")
    .version(ownPackage().version)
    .option("--debug", "show stack traces")
    .option("--no-addins", "start without any add-ins")
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  addInitCommand(program);
  addRenderCommand(program);
  addSampleCommand(program);
  addInfoCommand(program);
  addCheckCommand(program);
  addConvertCommand(program);
  addPackCommand(program);
  addUnpackCommand(program);
  addBakeCommand(program);
  addCompileCommand(program);
  addSidecarCommand(program);
  addAddinCommand(program);
  addStudioCommand(program);
  return program;
}

/** Runs the command line, and sets the process's exit code. */
export async function run(args: readonly string[]): Promise<void> {
  const program = createProgram();
  const debug = (): boolean => program.opts().debug === true;
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    process.exit(error.code === "EPIPE" ? process.exitCode : printFailure(error, debug()));
  });
  const session = await sessionFor(program, args);
  try {
    await (session?.run(args) ?? program.parseAsync(args, { from: "user" }));
  } catch (error) {
    const usageCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_USAGE;
    process.exitCode = error instanceof CommanderError ? usageCode : printFailure(error, debug());
  }
  await session?.close();
}

/** Add-ins bring commands, so this looks at the line before it is parsed. No global option takes a value. */
async function sessionFor(program: Command, args: readonly string[]): Promise<AddinSession | undefined> {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const [first, second] = args.filter((arg) => !arg.startsWith("-"));
  if (options.includes("--no-addins") || WITHOUT_SESSION.includes(first) || !existsSync(registryPath())) {
    return undefined;
  }
  const { AddinSession } = await import("./addins/session.js");
  return new AddinSession(program, first === "help" ? second : first, options.includes("--debug"));
}
