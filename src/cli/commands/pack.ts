import { basename } from "node:path";
import type { Command } from "commander";
import type { AnimationData } from "../../model/animation-data.js";
import { type AtlasFlags, atlasOptionsOf, withAtlasOptions } from "../atlas-flags.js";
import { type InputFlags, loadInput, pacedBy, withInputOptions, withSkinOption } from "../input.js";
import { runLongJob } from "../long-job.js";
import { printResults, printWarnings } from "../terminal.js";
import { collect, parsePositive } from "../values.js";

interface PackFlags extends InputFlags, AtlasFlags {
  readonly clip?: string[];
  readonly skin?: string[];
  readonly fps?: number;
  readonly scale?: number;
}

export function addPackCommand(program: Command): void {
  const command = program
    .command("pack")
    .description("pack clips and sprites into an atlas; a skeleton is drawn as frames")
    .argument("<files...>")
    .option("--clip <clip>", "a name, an alias or an index; repeat for more (default: all)", collect)
    .option("--fps <rate>", "frames a second for clips that move smoothly (default: 30)", parsePositive)
    .option("--scale <factor>", "multiplies all sizes", parsePositive);
  withAtlasOptions(withInputOptions(withSkinOption(command))).action(packFiles);
}

async function packFiles(files: string[], flags: PackFlags): Promise<void> {
  const { output, clip: clips, fps, scale, skin } = flags;
  const atlas = await atlasOptionsOf(flags);
  const { pack } = await import("../../node/pack.js");
  const inputs: AnimationData[] = [];
  for (const file of files) {
    inputs.push(await loadInput(file, pacedBy(fps, flags)));
  }
  const names = files.map((file) => basename(file).replace(/(?<=.)(\.cel)?\.[^.]*$/i, ""));
  const options = { ...atlas, clips, fps, scale, skin, names };
  const result = await runLongJob("frames", (controls) => pack(inputs, output, { ...options, ...controls }));
  printWarnings(output, result.warnings);
  printResults(result.files);
}
