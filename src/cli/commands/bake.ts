import { type Command, InvalidArgumentError, Option } from "commander";
import { plural } from "../../base/errors.js";
import { inFile } from "../../base/in-file.js";
import { withAtlasOptions } from "../atlas-flags.js";
import type { BakeFlags } from "../bake-job.js";
import { withClipFileOptions } from "../clip-flags.js";
import { withEquipmentOptions } from "../equipment-flags.js";
import { withAllowOption } from "../input.js";
import { runLongJob } from "../long-job.js";
import { withModelOptions } from "../model-flags.js";
import { printNote, printResults, printWarnings } from "../terminal.js";
import { collect, parseNumber, parsePair, parsePositive } from "../values.js";

export function addBakeCommand(program: Command): void {
  const command = program
    .command("bake")
    .description("draw a 3D model from several sides, as an atlas of directional sprites")
    .argument("<model>", "a .glb, .gltf, .fbx or .vrm, or the settings in a NAME.bake.json")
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
    .option("--normals", "also write a normal map, NAME_n.png, for each page")
    .option(
      "--save-settings <NAME.bake.json>",
      "also write a file that repeats this bake",
      parseSettingsName,
    );
  withEquipmentOptions(
    withModelOptions(withClipFileOptions(withAllowOption(command)), "The model and its look:"),
  );
  const output = withAtlasOptions(command).options.find(({ long }) => long === "--output");
  output?.makeOptionMandatory(false);
  command.action((file: string, flags: BakeFlags) => {
    // Settings imply an output.
    if (flags.output === undefined && flags.saveSettings === undefined && !isSettingsName(file)) {
      command.error(`error: required option '${output?.flags}' not specified`, {
        code: "commander.missingMandatoryOptionValue",
      });
    }
    return bakeModel(file, flags);
  });
}

function isSettingsName(file: string): boolean {
  return /[^/\\]\.bake\.json$/i.test(file);
}

function parseSettingsName(text: string): string {
  if (!isSettingsName(text)) {
    throw new InvalidArgumentError('Expected a name that ends in ".bake.json".');
  }
  return text;
}

async function bakeModel(file: string, flags: BakeFlags): Promise<void> {
  const [{ bakeJobOf }, { bake }] = await Promise.all([
    import("../bake-job.js"),
    import("../../node/bake.js"),
  ]);
  const { rig, output, options, save } = await bakeJobOf(file, isSettingsName(file), flags);
  const result = await runLongJob(
    "frames",
    (controls) => inFile(file, () => bake(rig, output, { ...options, ...controls })),
    "measuring the poses",
  );
  const saved = await save();
  printWarnings(file, result.warnings);
  const framing = `${result.pixelsPerUnit} pixels a unit, with the pivot at ${result.anchor.join(", ")}`;
  printNote(`${plural(result.frames, "frame")} of ${result.size.join("×")}, ${framing}`);
  printNote(
    result.once.length > 0
      ? `these play once, and any others loop: ${result.once.join(", ")}`
      : "every clip loops",
  );
  printResults([...result.files, ...saved]);
}
