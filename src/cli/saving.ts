import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { plural } from "../base/errors.js";
import { inFile } from "../base/in-file.js";
import type { AnimationData } from "../model/animation-data.js";
import { type InputFlags, loadInput } from "./input.js";
import { runLongJob } from "./long-job.js";
import { printResult, printResults, printWarnings } from "./terminal.js";

export type SaveFlags = InputFlags & {
  readonly output: string;
  readonly force?: boolean;
  readonly set?: Readonly<Record<string, string>>;
};

export function withSaveOptions(command: Command): Command {
  return command
    .requiredOption(
      "-o, --output <out>",
      "a .cel.json with its images beside it, one .celz, an add-in's format, or a .glb for a 3D model",
    )
    .option("--set <KEY=VALUE>", "an option of an add-in's exporter; repeat for more", collectSetting);
}

/** `max-size` stands for `maxSize`, as it does in a command's options. */
function collectSetting(text: string, earlier: SaveFlags["set"]): SaveFlags["set"] {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) {
    throw new InvalidArgumentError("Expected KEY=VALUE, such as scale=2.");
  }
  return { ...earlier, [key.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase())]: value };
}

/** Loads a file, lets `edit` change it, saves it, and lists what was written. */
export async function loadAndSave(
  file: string,
  flags: SaveFlags,
  edit?: (data: AnimationData) => Promise<void>,
): Promise<void> {
  const { output, addins, set: options } = flags;
  const { save, savedFormatOf } = await import("../node/save.js");
  // A mistake in the output's name or options is found before any work is done.
  if (addins === undefined) {
    savedFormatOf(output);
  } else {
    const { readOptions } = await import("../addins/options.js");
    await inFile(output, async () =>
      readOptions((await addins.exporter(basename(output))).item.options, options),
    );
  }
  const data = await loadInput(file, flags);
  await edit?.(data);
  const { files, warnings } = await runLongJob("files", ({ signal }) =>
    save(data, output, { addins, options, force: flags.force === true, signal }),
  );
  printWarnings(output, warnings);
  printResults(files.slice(0, -1));
  const { clips, library } = data.resolved;
  printResult(`${output}: ${plural(clips.length, "clip")}, ${plural(library.images.size, "image")}`);
}
