import { type RenderRigOptions, rigFrames } from "../bake/render-rig.js";
import { refuse } from "../base/arguments.js";
import { LoadedScene } from "../entities/loaded-scene.js";
import type { RenderResult as Rendered } from "../export/render/encode-frames.js";
import { numberedPath, outputFormatOf } from "../export/render/output-format.js";
import { type RenderOptions, stageFrames } from "../export/render/stage-frames.js";
import type { AnimationData } from "../model/animation-data.js";
import { RigData } from "../rig/rig-data.js";
import { Stage } from "../stage/stage.js";
import { nodeBakeHost } from "./bake-host.js";
import { sourcesOfOptions } from "./bake-sources.js";
import { writeOutput } from "./output/write-output.js";
import type { WriteOptions } from "./output-files.js";
import { outputPathOf } from "./platform.js";
import { sourcesOf } from "./sources.js";

/** What was rendered, and where to. */
export interface RenderResult extends Rendered {
  /** The path that was written, or for numbered PNGs one for each frame. */
  readonly files: readonly string[];
}

/**
 * Renders a clip, a stage or a scene to a `.png`, numbered PNGs (`dir/%04d.png`), `.gif`, `.apng`, `.webp`, `.mp4` or
 * `.webm`. Frames are streamed, and the output replaces an earlier file only once it is complete.
 * The entities of a scene start their actions anew, at time 0.
 *
 * @example await render(await load("hero.json"), "walk.gif", { clip: "walk", scale: 4 });
 */
export function render(
  source: AnimationData | Stage | LoadedScene,
  output: string | URL,
  options?: RenderOptions & WriteOptions,
): Promise<RenderResult>;
/**
 * Renders a clip of a 3D model, with the rasteriser that `bake` uses.
 *
 * @example await render(await loadRig("knight.glb"), "walk.gif", { clip: "walk", bones: true });
 */
export function render(
  source: RigData,
  output: string | URL,
  options?: RenderRigOptions & WriteOptions,
): Promise<RenderResult>;
export async function render(
  source: AnimationData | Stage | LoadedScene | RigData,
  output: string | URL,
  allOptions: (RenderOptions | RenderRigOptions) & WriteOptions = {},
): Promise<RenderResult> {
  if (typeof allOptions !== "object" || allOptions === null) {
    refuse("the options", "an object", allOptions);
  }
  const { force, protect, ...options } = allOptions;
  const path = outputPathOf(output);
  const format = outputFormatOf(path);
  const frames =
    source instanceof RigData
      ? await rigFrames(source, format, options, nodeBakeHost())
      : stageFrames(source, format, options);
  const stage = source instanceof LoadedScene ? source.stage : source;
  const shown = stage instanceof Stage ? stage.players.map((player) => player.animation) : [];
  const named = source instanceof RigData ? sourcesOfOptions(options) : [];
  const sources = [...sourcesOf(stage, ...new Set(shown)), ...named];
  const rendered = await writeOutput(path, frames, { force, protect, sources }, options);
  const files =
    format === "png-sequence"
      ? Array.from({ length: rendered.frames }, (_, index) => numberedPath(path, index))
      : [path];
  return { ...rendered, files };
}
