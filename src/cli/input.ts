import { type Command, Option } from "commander";
import { rethrowInFile } from "../base/errors.js";
import { loadAnimation } from "../formats/load-animation.js";
import type { ImportOptions } from "../formats/loading/options.js";
import type { AnimationData } from "../model/animation-data.js";
import { sourceOf } from "../node/load.js";
import { nodePlatform } from "../node/platform.js";
import { CompiledAnimation } from "../stage/compile/compiled-animation.js";
import { printWarnings } from "./terminal.js";
import { parseColorKey, parseGap, parseNumber, parsePair, parsePositive } from "./values.js";

/** The options that every command takes for its input. */
export type InputFlags = Omit<ImportOptions, "files" | "signal">;

export interface ClipFlags {
  readonly clip?: string;
  readonly heading?: number;
}

export function withInputOptions(command: Command): Command {
  return command
    .addOption(new Option("--filter <kind>", "how imported images are scaled").choices(["linear", "nearest"]))
    .optionsGroup("For a bare image:")
    .addOption(
      new Option("--cell <WxH>", "cut it into cells of this size").argParser(parsePair).conflicts("grid"),
    )
    .option("--grid <COLSxROWS>", "cut it into this many cells", parsePair)
    .option("--margin <pixels>", "the gap before the first cell: N or XxY", parseGap)
    .option("--spacing <pixels>", "the gap between cells: N or XxY", parseGap)
    .option("--frame-duration <ms>", "how long each cell shows (default: 100)", parsePositive)
    .option(
      "--color-key <colour>",
      "make this hex colour, or that of the corner, transparent",
      parseColorKey,
    );
}

export function withClipOptions(command: Command): Command {
  return command
    .option("--clip <clip>", "a name, an alias or an index (default: the file's default clip)")
    .option(
      "--heading <degrees>",
      "picks among clips that share an alias: 0 is right, 90 is down",
      parseNumber,
    );
}

export function importOptionsOf(flags: InputFlags): ImportOptions {
  const { cell, grid, margin, spacing, frameDuration, colorKey, filter } = flags;
  return { cell, grid, margin, spacing, frameDuration, colorKey, filter };
}

/** Loads a file and prints its warnings. `onRead` hears of it, and of each file that it draws on. */
export async function loadInput(
  file: string,
  flags: InputFlags,
  onRead?: (path: string) => void,
): Promise<AnimationData> {
  const read = async (path: string): Promise<Uint8Array> => {
    const bytes = await nodePlatform.read(path);
    onRead?.(path);
    return bytes;
  };
  const data = await loadAnimation(sourceOf(file), { ...nodePlatform, read }, importOptionsOf(flags));
  printWarnings(file, data.warnings);
  return data;
}

/** The name to play for `--clip`, which is tried as a name, an alias, and then an index. */
export function clipNamed(data: AnimationData, clip: string | undefined, file: string): string | undefined {
  const compiled = CompiledAnimation.of(data);
  if (clip === undefined || compiled.has(clip)) {
    return clip;
  }
  try {
    const byIndex = /^\d+$/.test(clip) ? data.resolved.clips[Number(clip)] : undefined;
    return byIndex?.spec.name ?? compiled.checkName(clip);
  } catch (error) {
    rethrowInFile(error, file);
  }
}
