import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { CelworkError } from "../../base/errors.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import { nodePlatform } from "../../node/platform.js";
import { systemCodeOf, writeFailure } from "../../node/system-error.js";
import { type InputFlags, importOptionsIn, loadAnything, withInputOptions } from "../input.js";
import { printFailure, printResult } from "../terminal.js";

type SidecarFlags = InputFlags & { readonly new?: boolean };

export function addSidecarCommand(program: Command): void {
  const command = program
    .command("sidecar")
    .description("bring the names and frame numbers in sidecars up to date with their art")
    .argument("<files...>", "sources, or their sidecars")
    .option("--new", "start a sidecar for each, with the import options that are given here");
  withInputOptions(command).action(async (files: string[], flags: SidecarFlags) => {
    if (!flags.new && Object.keys(importOptionsIn(files[0], flags)).length > 0) {
      const mend = 'to change those of a sidecar that exists, edit its "import"';
      throw new CelworkError("invalid-argument", `import options go with --new; ${mend}`);
    }
    for (const file of files) {
      try {
        await (flags.new ? start(file, flags) : update(file, flags));
      } catch (error) {
        process.exitCode = printFailure(error, program.opts().debug === true);
      }
    }
  });
}

async function update(source: string, flags: InputFlags): Promise<void> {
  const input = await loadAnything(source, flags);
  const { updateSidecar } = await import("../../node/update-sidecar.js");
  const updated = "scene" in input ? undefined : await updateSidecar("rig" in input ? input.rig : input);
  if (updated?.file === undefined) {
    printResult(`${source}: has no sidecar; --new starts one`);
    return;
  }
  printResult(`${updated.file}: ${updated.isChanged ? "updated" : "up to date"}`);
  for (const change of updated.changes) printResult(`  ${change}`);
}

async function start(source: string, flags: InputFlags): Promise<void> {
  const { sidecarLocationOf } = await import("../../loader/sidecar/find.js");
  const file = isWebUrl(source) ? undefined : sidecarLocationOf(source, { platform: nodePlatform });
  // The load shows that the options are sound.
  if (file === undefined || "scene" in (await loadAnything(source, { ...flags, sidecar: false }))) {
    const reason = "only art on disk that is imported takes a sidecar, and no scene, .cel.json or .celz";
    throw new CelworkError("invalid-argument", reason, { file: source });
  }
  const { formatJson } = await import("../../export/celwork/format-json.js");
  const options = importOptionsIn(source, flags);
  const json = { sidecar: 1, ...(Object.keys(options).length > 0 && { import: options }), clips: {} };
  try {
    writeFileSync(file, formatJson(json), { flag: "wx" });
  } catch (cause) {
    const isTaken = systemCodeOf(cause) === "EEXIST";
    throw isTaken
      ? new CelworkError("file-exists", "this file is there already", { file })
      : writeFailure(cause, file);
  }
  printResult(`${file}: started`);
}
