import { type RenderRigOptions, rigFrames } from "../bake/render-rig.js";
import { refuse } from "../base/arguments.js";
import { rethrowInFile } from "../base/errors.js";
import type { LoadedScene } from "../entities/loaded-scene.js";
import type { RenderResult as Rendered } from "../export/render/encode-frames.js";
import { outputFormatOf } from "../export/render/output-format.js";
import { type RenderOptions, stageFrames } from "../export/render/stage-frames.js";
import type { AnimationData } from "../model/animation-data.js";
import type { RigData } from "../rig/rig-data.js";
import type { Stage } from "../stage/stage.js";
import { webBakeHost } from "./bake-host.js";
import { checkName } from "./make-files.js";
import { writeOutput } from "./output/write-output.js";
import { type VideoOptions, writeVideo } from "./output/write-video.js";

/** What was rendered, with its files in memory. */
export interface RenderResult extends Rendered {
  /** One file, or for numbered PNGs one for each frame. */
  readonly files: readonly File[];
}

/**
 * Renders a clip, a stage or a scene to a `.png`, numbered PNGs (`%04d.png`), `.gif`, `.apng` or `.webp`, whichever
 * `name` ends in; with `createVideoWriter`, to `.mp4` or `.webm` too. The entities of a scene start their actions anew, at time 0.
 *
 * @example const { files } = await render(await load("hero.json"), "walk.gif", { clip: "walk", scale: 4 });
 */
export function render(
  source: AnimationData | Stage | LoadedScene,
  name: string,
  options?: RenderOptions & VideoOptions,
): Promise<RenderResult>;
/**
 * Renders a clip of a 3D model, with the rasteriser that `bake` uses.
 *
 * @example const { files } = await render(await loadRig("knight.glb"), "walk.gif", { clip: "walk" });
 */
export function render(
  source: RigData,
  name: string,
  options?: RenderRigOptions & VideoOptions,
): Promise<RenderResult>;
export async function render(
  source: AnimationData | Stage | LoadedScene | RigData,
  name: string,
  given: (RenderOptions | RenderRigOptions) & VideoOptions = {},
): Promise<RenderResult> {
  const format = outputFormatOf(checkName(name));
  if (typeof given !== "object" || given === null) {
    refuse("the options", "an object", given);
  }
  const { createVideoWriter, ...options } = given;
  const frames = isRig(source)
    ? await rigFrames(source, format, options, webBakeHost())
    : stageFrames(source, format, options);
  const writing =
    format === "mp4" || format === "webm"
      ? writeVideo(name, format, frames, given)
      : writeOutput(name, format, frames, options);
  return writing.catch((error) => rethrowInFile(error, name));
}

/** Not `instanceof`: importing the class here makes esbuild put it, and gl-matrix, into every app. */
function isRig(source: unknown): source is RigData {
  return source instanceof Object && "bones" in source;
}
