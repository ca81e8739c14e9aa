import type { Command } from "commander";
import { plural } from "../../base/errors.js";
import { type InputFlags, loadInput, withInputOptions } from "../input.js";
import { runLongJob } from "../long-job.js";
import { printResult } from "../terminal.js";

export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description("save a file of any supported format in Celwork's own")
    .argument("<file>")
    .requiredOption("-o, --output <out>", "a .cel.json with its images beside it, or one .celz");
  withInputOptions(command).action(convertFile);
}

async function convertFile(file: string, flags: InputFlags & { readonly output: string }): Promise<void> {
  const { output } = flags;
  const { save, savedFormatOf } = await import("../../node/save.js");
  // A mistake in the output's name is found before any work is done.
  savedFormatOf(output);
  const data = await loadInput(file, flags);
  const { files } = await runLongJob("files", ({ signal }) => save(data, output, { signal }));
  for (const image of files.slice(0, -1)) {
    printResult(image);
  }
  const { clips, library } = data.resolved;
  printResult(`${output}: ${plural(clips.length, "clip")}, ${plural(library.images.size, "image")}`);
}
