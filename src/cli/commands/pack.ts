import { basename } from "node:path";
import { type Command, Option } from "commander";
import { rethrowInFile } from "../../base/errors.js";
import type { AtlasOptions } from "../../formats/pack/pack-reels.js";
import type { AnimationData } from "../../model/animation-data.js";
import { type InputFlags, loadInput, withInputOptions } from "../input.js";
import { runLongJob } from "../long-job.js";
import { printResult, printWarnings } from "../terminal.js";
import { parseNumber, parsePositive } from "../values.js";

interface PackFlags extends InputFlags, AtlasOptions {
  readonly output: string;
  readonly clip?: string[];
  readonly fps?: number;
  readonly scale?: number;
}

export function addPackCommand(program: Command): void {
  const formats = ["pixi", "phaser", "aseprite", "actions", "celwork"];
  const command = program
    .command("pack")
    .description("pack clips and sprites into an atlas, rendering layered clips to frames")
    .argument("<files...>")
    .requiredOption("-o, --output <out>", "a .json, .cel.json or .xml; its pages go beside it")
    .addOption(
      new Option(
        "--format <format>",
        "(default: celwork for .cel.json, actions for .xml, else pixi)",
      ).choices(formats),
    )
    .option(
      "--clip <clip>",
      "a name, an alias or an index; repeat for more (default: all)",
      (clip, clips: string[] = []) => [...clips, clip],
    )
    .option("--fps <rate>", "frames a second for clips that move smoothly (default: 30)", parsePositive)
    .option("--scale <factor>", "multiplies all sizes", parsePositive)
    .option("--padding <pixels>", "the gap between sprites (default: 2)", parseNumber)
    .option("--extrude <pixels>", "repeat each sprite's edge around it (default: 0)", parseNumber)
    .option("--max-size <pixels>", "the longest side of a page (default: 4096)", parseNumber)
    .option("--pot", "make the sides of each page powers of two")
    .option("--no-trim", "keep clear borders");
  withInputOptions(command).action(packFiles);
}

async function packFiles(files: string[], flags: PackFlags): Promise<void> {
  const { output, format, clip: clips, fps, scale, padding, extrude, maxSize, pot, trim } = flags;
  const { atlasSettings } = await import("../../formats/pack/pack-reels.js");
  const { pack } = await import("../../node/pack.js");
  try {
    // A mistake in the options is found before anything is loaded.
    atlasSettings(basename(output), flags);
  } catch (error) {
    rethrowInFile(error, output);
  }
  // A bare sheet has no pace of its own, so the frame rate gives it one.
  const isSheet = flags.cell !== undefined || flags.grid !== undefined;
  const frameDuration = flags.frameDuration ?? (isSheet && fps !== undefined ? 1000 / fps : undefined);
  const protect: string[] = [];
  const inputs: AnimationData[] = [];
  for (const file of files) {
    inputs.push(await loadInput(file, { ...flags, frameDuration }, (path) => protect.push(path)));
  }
  const names = files.map((file) => basename(file).replace(/(?<=.)(\.cel)?\.[^.]*$/i, ""));
  const options = { format, clips, fps, scale, padding, extrude, maxSize, pot, trim, names, protect };
  const result = await runLongJob("frames", (controls) => pack(inputs, output, { ...options, ...controls }));
  printWarnings(output, result.warnings);
  for (const file of result.files) {
    printResult(file);
  }
}
