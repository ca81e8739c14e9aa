import type { Command } from "commander";
import { plural } from "../../base/errors.js";
import { inFile } from "../../base/in-file.js";
import type { JobControls } from "../../base/job.js";
import type { RenderResult } from "../../export/render/encode-frames.js";
import type { RenderOptions } from "../../export/render/stage-frames.js";
import { addClipsByFlags, type ClipFileFlags, withClipFileOptions } from "../clip-flags.js";
import {
  type ClipFlags,
  clipNamed,
  type InputFlags,
  loadAnything,
  pacedBy,
  withClipOptions,
  withInputOptions,
} from "../input.js";
import { runLongJob } from "../long-job.js";
import {
  clipNameOf,
  type ModelFlags,
  modelOptionsOf,
  refuseModelFlags,
  withModelOptions,
} from "../model-flags.js";
import { checkOutputName, withForceOption } from "../output.js";
import { printResult, printWarnings, rounded } from "../terminal.js";
import { parseBackground, parseNumber, parsePair, parsePositive, parseTime } from "../values.js";

type RenderFlags = InputFlags &
  ClipFlags &
  ClipFileFlags &
  ModelFlags &
  Pick<RenderOptions, "at" | "from" | "to" | "fps" | "loops" | "scale" | "size" | "background"> & {
    readonly output: string;
    readonly force?: boolean;
    readonly bones?: boolean;
  };

export function addRenderCommand(program: Command): void {
  const command = program
    .command("render")
    .description("render a clip, a scene or a 3D model to an image, an animated image or a video")
    .argument("<file>")
    .requiredOption(
      "-o, --output <out>",
      ".png, .gif, .apng, .webp, .mp4, .webm, or numbered files such as dir/%04d.png",
    );
  withClipOptions(withForceOption(command))
    .option("--at <ms>", "the instant of a single .png (default: 0)", parseTime)
    .option("--from <ms>", "where the output starts (default: 0)", parseTime)
    .option("--to <ms>", "where it ends (default: after one seamless loop)", parseTime)
    .option(
      "--fps <rate>",
      "frames a second (default: a sprite clip's own frame times, else 30)",
      parsePositive,
    )
    .option(
      "--loops <count>",
      "how many times a .gif, .apng or .webp plays; 0 is for ever (default: as the source)",
      parseNumber,
    )
    .option("--scale <factor>", "multiplies the canvas and all on it", parsePositive)
    .option("--size <WxH>", "the canvas (default: the data's size, else the bounds of the motion)", parsePair)
    .option("--background <colour>", "a hex colour (default: transparent)", parseBackground);
  withClipFileOptions(withModelOptions(withInputOptions(command), "For a 3D model:"))
    .option("--bones", "draw the skeleton over the picture")
    .action(renderFile);
}

async function renderFile(file: string, flags: RenderFlags): Promise<void> {
  const { output, heading, at, from, to, fps, loops, scale, size, background } = flags;
  checkOutputName(output);
  const input = await loadAnything(file, pacedBy(fps, flags));
  await addClipsByFlags(input, file, flags);
  const { render } = await import("../../node/render.js");
  const shared = { heading, at, from, to, fps, loops, scale, size, background, force: flags.force };
  let job: (controls: JobControls) => Promise<RenderResult>;
  if ("rig" in input) {
    const { rig } = input;
    const model = await modelOptionsOf(rig, file, flags);
    const options = {
      ...shared,
      ...model,
      bones: flags.bones,
      // A socket that is only there to hold a prop is not marked, unless the bones are.
      sockets: model.sockets.filter((name) => flags.bones || !Object.hasOwn(model.attach ?? {}, name)),
      clip: flags.clip && clipNameOf(rig, flags.clip),
    };
    job = (controls) => inFile(file, () => render(rig, output, { ...options, ...controls }));
  } else {
    refuseModelFlags(flags, file);
    const source = "scene" in input ? input.scene : input;
    const clip = "scene" in input ? undefined : clipNamed(input, flags.clip, file);
    job = (controls) => render(source, output, { ...shared, clip, skin: flags.skin, ...controls });
  }
  const result = await runLongJob("frames", job);
  printWarnings(output, result.warnings);
  const length =
    result.duration > 0 ? `, ${plural(result.frames, "frame")}, ${rounded(result.duration)} ms` : "";
  printResult(`${output}: ${result.width}×${result.height}${length}`);
}
