import { basename } from "node:path";
import { type Command, Option } from "commander";
import { inFile } from "../base/in-file.js";
import type { AtlasOptions } from "../export/pack/pack-atlas.js";
import { withForceOption } from "./output.js";
import { parseNumber } from "./values.js";

export interface AtlasFlags extends AtlasOptions {
  readonly output: string;
  readonly force?: boolean;
}

export function withAtlasOptions(command: Command): Command {
  const formats = ["pixi", "phaser", "aseprite", "actions", "celwork"];
  const usual = "who will load it (default: celwork for .cel.json, actions for .xml, else pixi)";
  return withForceOption(command.optionsGroup("The atlas:"))
    .requiredOption("-o, --output <out>", "a .json, .cel.json or .xml; its pages go beside it")
    .addOption(new Option("--format <format>", usual).choices(formats))
    .option("--padding <pixels>", "the gap between sprites (default: 2)", parseNumber)
    .option("--extrude <pixels>", "repeat each sprite's edge around it (default: 0)", parseNumber)
    .option("--max-size <pixels>", "the longest side of a page (default: 4096)", parseNumber)
    .option("--pot", "make the sides of each page powers of two")
    .option("--no-trim", "keep clear borders");
}

/** A mistake in them is found before anything is loaded. */
export async function atlasOptionsOf(flags: AtlasFlags): Promise<Omit<AtlasFlags, "output">> {
  const { output, format, padding, extrude, maxSize, pot, trim, force } = flags;
  const { atlasSettings } = await import("../export/pack/pack-atlas.js");
  const options = { format, padding, extrude, maxSize, pot, trim, force };
  await inFile(output, () => atlasSettings(basename(output), options));
  return options;
}
