import { type Command, Option } from "commander";
import type { BakeSheetOptions } from "../../bake/options.js";
import { plural } from "../../base/errors.js";
import { inFile } from "../../base/in-file.js";
import { type AtlasFlags, atlasOptionsOf, withAtlasOptions } from "../atlas-flags.js";
import { loadModel, withAllowOption } from "../input.js";
import { runLongJob } from "../long-job.js";
import { clipNameOf, type ModelFlags, modelOptionsOf, withModelOptions } from "../model-flags.js";
import { printNote, printResults, printWarnings } from "../terminal.js";
import { collect, parseNumber, parsePair, parsePositive } from "../values.js";

interface BakeFlags extends ModelFlags, AtlasFlags, Omit<BakeSheetOptions, "attach" | "clips" | "sockets"> {
  readonly clip?: readonly string[];
}

export function addBakeCommand(program: Command): void {
  const command = program
    .command("bake")
    .description("draw a 3D model from several sides, as an atlas of directional sprites")
    .argument("<model>", "a .glb, .gltf, .vrm or .fbx")
    .option("--clip <clip>", "a name or an index; repeat for more (default: all)", collect)
    .option("--directions <count>", "headings, evenly spread (default: 8)", parseNumber)
    .option("--heading <degrees>", "the first: 0 faces right, 90 the viewer (default: 0)", parseNumber)
    .option("--size <WxH>", "each frame (default: 128x128)", parsePair)
    .option("--fps <rate>", "frames a second (default: 12)", parsePositive)
    .addOption(
      new Option("--frames <count>", "frames in each clip, instead").argParser(parseNumber).conflicts("fps"),
    )
    .option("--loop <clip>", "a clip that loops (default: a guess from its name and its picture)", collect)
    .option("--once <clip>", "a clip that stops at its end", collect)
    .option("--normals", "also write a normal map, NAME_n.png, for each page");
  withAtlasOptions(withModelOptions(withAllowOption(command), "The model and its look:")).action(bakeModel);
}

async function bakeModel(file: string, flags: BakeFlags): Promise<void> {
  const { output, directions, heading, size, fps, frames, normals } = flags;
  const atlas = await atlasOptionsOf(flags);
  const [rig, { bake }] = await Promise.all([loadModel(file, flags), import("../../node/bake.js")]);
  const [clips, loop, once] = [flags.clip, flags.loop, flags.once].map((list) =>
    list?.map((clip) => clipNameOf(rig, clip)),
  );
  const sheet = { clips, loop, once, directions, heading, size, fps, frames, normals };
  const options = { ...atlas, ...sheet, ...(await modelOptionsOf(rig, file, flags)) };
  const result = await runLongJob(
    "frames",
    (controls) => inFile(file, () => bake(rig, output, { ...options, ...controls })),
    "measuring the poses",
  );
  printWarnings(file, result.warnings);
  const framing = `${result.pixelsPerUnit} pixels a unit, with the pivot at ${result.anchor.join(", ")}`;
  printNote(`${plural(result.frames, "frame")} of ${result.size.join("×")}, ${framing}`);
  printNote(
    result.once.length > 0
      ? `these play once, and any others loop: ${result.once.join(", ")}`
      : "every clip loops",
  );
  printResults(result.files);
}
