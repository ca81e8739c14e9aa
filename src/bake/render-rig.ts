import { finite, flag, knownOptions, positive } from "../base/arguments.js";
import { colorArgument, packedOver } from "../base/color.js";
import type { JobControls } from "../base/job.js";
import { DEFAULT_FPS } from "../export/frame-times.js";
import { type FrameRange, frameBoundaries, loopsOf } from "../export/render/frame-range.js";
import type { FrameSource } from "../export/render/frame-source.js";
import type { OutputFormat } from "../export/render/output-format.js";
import { blankBitmap } from "../image/pixels.js";
import { DEFAULT_FRAME_DURATION } from "../model/channel-steps.js";
import type { RigData } from "../rig/rig-data.js";
import type { BakeHost } from "./host.js";
import { LoopGuess } from "./loop-guess.js";
import { type LookOptions, type ModelOptions, PICTURE_OPTIONS, type ShadowOptions } from "./options.js";
import { drawOverlay } from "./overlay.js";
import { checkFraming } from "./plan/framing.js";
import { knownClips } from "./plan/names.js";
import type { ClipTime } from "./plan/posed-model.js";
import { ALL_BLANK, SceneBuilder } from "./plan/scene-builder.js";
import type { Task } from "./raster/rasteriser.js";
import { reframe } from "./raster/reframe.js";
import { RasterPool } from "./raster-pool.js";
import { stickFigure } from "./stick-figure.js";

/** Options of `render` for a 3D model. */
export interface RenderRigOptions extends ModelOptions, LookOptions, ShadowOptions, FrameRange, JobControls {
  /** The name of the clip. Default: the first. */
  readonly clip?: string;
  /** Degrees: 0 faces right and 90 faces the viewer. Default 45. */
  readonly heading?: number;
  /** The canvas, up to 4096 pixels a side. Default [384, 384], or with `pixelsPerUnit`, just enough. */
  readonly size?: readonly [number, number];
  /** Multiplies the canvas and all on it. Default 1. */
  readonly scale?: number;
  /** A hex colour. Default: transparent. */
  readonly background?: string;
  /** Draws the skeleton over the picture. Default false. */
  readonly bones?: boolean;
  /** Sockets or bones to mark, each with the way that it points. */
  readonly sockets?: readonly string[];
}

const OWN_OPTIONS = "clip heading at from to fps loops size scale background bones sockets onProgress signal";
const DEFAULT_SIDE = 384;
/** The framing fits this many poses of the whole clip, so that it hardly depends on which part is drawn. */
const FRAMING_SAMPLES = 48;

export async function rigFrames(
  given: RigData,
  format: OutputFormat,
  options: RenderRigOptions,
  host: BakeHost,
): Promise<FrameSource> {
  knownOptions(options, [...OWN_OPTIONS.split(" "), ...PICTURE_OPTIONS]);
  const rig = given.meshes.length > 0 ? given : stickFigure(given);
  const fps = positive(options.fps ?? DEFAULT_FPS, "fps");
  const plays = loopsOf(format, options);
  const background = colorArgument(options.background ?? "transparent", "background");
  const builder = new SceneBuilder(rig, scaled(options), [finite(options.heading ?? 45, "heading")]);
  const { model, sockets } = builder;
  const overlay = { bones: flag(options.bones ?? false, "bones"), sockets };
  const clip = options.clip === undefined ? rig.clips.at(0) : rig.clip(knownClips(rig, [options.clip])[0]);
  const duration = clip?.duration ?? 0;
  const loops =
    clip !== undefined && duration > 0 && (await new LoopGuess(model, options, host).isSeamless(clip));
  const hasEnd = format === "png" || options.to !== undefined;
  const range = hasEnd ? options : { ...options, ...wholeClip(options.from ?? 0, duration, loops, fps) };
  const boundaries = frameBoundaries(format, undefined, range);

  const clipTimeAt = (time: number): ClipTime => ({
    clip: clip?.name,
    time: loops ? time - Math.floor(time / duration) * duration : Math.min(Math.max(time, 0), duration),
  });
  const clipTimes = boundaries.slice(0, -1).map(clipTimeAt);
  const throughout = Array.from({ length: FRAMING_SAMPLES + 1 }, (_, index) => ({
    clip: clip?.name,
    time: (duration * index) / FRAMING_SAMPLES,
  }));
  const { scene, cameras } = await builder.build([...throughout, ...clipTimes], DEFAULT_SIDE, host);
  const { width, height } = scene;
  const taskAt = (index: number): Task => ({ pose: builder.pose(clipTimes[index]), cameras });
  const job = { scene, taskCount: clipTimes.length, frameCount: clipTimes.length, taskAt };
  const canvas = { x: 0, y: 0, width, height };

  async function* frames(): ReturnType<FrameSource["frames"]> {
    const image = blankBitmap(width, height);
    let index = 0;
    let isBlank = true;
    for await (const [{ body, shadow }] of new RasterPool(job, options, host).pictures()) {
      isBlank &&= !body.colors.some(Boolean);
      image.pixels.fill(background);
      for (const layer of shadow ? [shadow, body] : [body]) {
        const colors = reframe(layer.colors, layer, canvas);
        for (let at = 0; at < colors.length; at++) {
          const color = colors[at];
          if (color !== 0)
            image.pixels[at] = color >>> 24 === 255 ? color : packedOver(color, image.pixels[at]);
        }
      }
      drawOverlay(image, cameras[0], model, clipTimes[index++], overlay);
      yield { image, changed: canvas };
    }
    if (isBlank) {
      model.warnings.push(ALL_BLANK);
    }
  }
  return {
    width,
    height,
    boundaries,
    fps,
    frames,
    loops: plays ?? (loops ? 0 : 1),
    warnings: model.warnings,
  };
}

/** The frames of one pass. Times are milliseconds. */
function wholeClip(from: number, duration: number, loops: boolean, fps: number): FrameRange {
  if (loops) {
    // Frames of one length, a whole number of them, so that the loop has no hitch.
    return { to: from + duration, fps: (Math.max(Math.round((duration * fps) / 1000), 1) * 1000) / duration };
  }
  // One frame more, so that the final pose is seen.
  return {
    to: from < duration ? duration + 1000 / fps : from + Math.min(DEFAULT_FRAME_DURATION, 1000 / fps),
  };
}

function scaled(options: RenderRigOptions): RenderRigOptions {
  checkFraming(options);
  const scale = positive(options.scale ?? 1, "scale");
  const { pixelsPerUnit, size = pixelsPerUnit === undefined ? [DEFAULT_SIDE, DEFAULT_SIDE] : undefined } =
    options;
  const [width, height] = size?.map((side) => Math.max(Math.round(side * scale), 1)) ?? [];
  return { ...options, size: size && [width, height], pixelsPerUnit: pixelsPerUnit && pixelsPerUnit * scale };
}
