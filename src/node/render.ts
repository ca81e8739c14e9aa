import { setImmediate } from "node:timers/promises";
import { finite, knownOptions, positive, refuse } from "../base/arguments.js";
import { CelworkError, throwIfAborted } from "../base/errors.js";
import type { Rect } from "../base/geometry.js";
import { LIMITS } from "../base/limits.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { AnimationData } from "../model/animation-data.js";
import { SoftwareRenderer } from "../render/software/software-renderer.js";
import { LoadedScene } from "../stage/entity/loaded-scene.js";
import {
  DEFAULT_FPS,
  type FilmOptions,
  frameBoundaries,
  type Subject,
  showsAnything,
  subjectOfData,
} from "../stage/film/film.js";
import { View } from "../stage/film/view.js";
import { Stage } from "../stage/stage.js";
import { readSurface } from "../stage/surface.js";
import { type OutputFormat, openOutput, outputFormatOf } from "./output/open-output.js";
import { pathOf } from "./platform.js";

export interface RenderOptions extends FilmOptions {
  /** A name or an alias. Default: the data's default clip. */
  readonly clip?: string;
  /** Degrees; picks among clips that share an alias. Default 0. */
  readonly heading?: number;
  /** For a single `.png`: its instant, in milliseconds. Default 0. */
  readonly at?: number;
  /** The canvas before scaling, with its corner at (0, 0). Default: the data's `size`, else the bounds of the motion. */
  readonly size?: readonly [number, number];
  /** Multiplies the canvas and all on it. Default 1. */
  readonly scale?: number;
  /** A hex colour. Default: the stage's own, or transparent. */
  readonly background?: string;
  /** Called with each frame's time before the stage is updated to it: the place for a game's own logic. */
  readonly beforeFrame?: (time: number) => void;
  readonly onProgress?: (done: number, total: number) => void;
  /** Ends the work, and leaves any earlier output as it was. */
  readonly signal?: AbortSignal;
}

export interface RenderResult {
  readonly width: number;
  readonly height: number;
  /** The frames that were drawn. A GIF leaves out those that it cannot show for 20 ms. */
  readonly frames: number;
  /** Milliseconds. */
  readonly duration: number;
  readonly warnings: readonly string[];
}

const OPTIONS = [
  "clip",
  "heading",
  "at",
  "from",
  "to",
  "fps",
  "size",
  "scale",
  "background",
  "beforeFrame",
  "onProgress",
  "signal",
];

const BLANK_WARNING = "the output is blank: at these times no layer shows, or all lie outside the canvas";

/** Video needs an even rate. This one shows a sprite's steps within 17 ms of their time. */
const STEPPED_VIDEO_FPS = 60;

/**
 * Renders a clip, a stage or a scene to a `.png`, numbered PNGs (`dir/%04d.png`), `.gif`, `.apng`, `.webp`, `.mp4` or
 * `.webm`. Frames are streamed, and the output replaces an earlier file only once it is complete.
 * The entities of a scene start their actions anew, at time 0.
 *
 * @example await render(await load("hero.json"), "walk.gif", { clip: "walk", scale: 4 });
 */
export async function render(
  source: AnimationData | Stage | LoadedScene,
  output: string | URL,
  options: RenderOptions = {},
): Promise<RenderResult> {
  knownOptions(options, OPTIONS);
  const isPath = typeof output === "string" || output instanceof URL;
  const path = isPath ? pathOf(output) : refuse("the output", "a path or a file: URL", output);
  const format = outputFormatOf(path);
  const subject = subjectOf(source, options);
  const isVideo = format === "mp4" || format === "webm";
  const videoFps = subject.timeline?.isStepped ? STEPPED_VIDEO_FPS : DEFAULT_FPS;
  const fps = options.fps ?? (isVideo ? videoFps : undefined);
  const boundaries = boundariesFor(format, subject, { ...options, fps });
  const times = boundaries.slice(0, -1);

  const scale = positive(options.scale ?? 1, "scale");
  if (scale > LIMITS.magnitude) {
    throw new CelworkError("limit-exceeded", `the scale is ${scale}; the limit is ${LIMITS.magnitude}`);
  }
  const area = areaOf(options.size) ?? subject.area(times, scale);
  const [width, height] = [area.width, area.height].map((length) => Math.max(Math.round(length * scale), 1));
  const surface = readSurface(width, height, options.background ?? subject.stage.background);
  const renderer = new SoftwareRenderer();
  const view = new View(renderer, surface, area.x, area.y, scale);

  const writer = await openOutput(path, { width, height, frameCount: times.length, fps: fps ?? DEFAULT_FPS });
  let isBlank = true;
  try {
    const image: RgbaImage = { width, height, data: new Uint8ClampedArray(width * height * 4) };
    for (const [index, time] of times.entries()) {
      // Lets a signal, and the rest of the program, get a word in.
      await setImmediate();
      throwIfAborted(options.signal);
      options.beforeFrame?.(time);
      subject.stage.update(time);
      subject.stage.draw(view);
      isBlank &&= !showsAnything(subject.stage, area);
      await writer.add({ image, duration: boundaries[index + 1] - time, changed: renderer.refresh(image) });
      options.onProgress?.(index + 1, times.length);
    }
    throwIfAborted(options.signal);
    await writer.finish();
  } finally {
    view.dispose();
    await writer.abort();
  }
  const duration = format === "png" ? 0 : boundaries[times.length] - times[0];
  return {
    width,
    height,
    frames: times.length,
    duration,
    warnings: isBlank ? [BLANK_WARNING] : warningsOf(format, subject, boundaries, options),
  };
}

function subjectOf(source: AnimationData | Stage | LoadedScene, { clip, heading }: RenderOptions): Subject {
  if (source instanceof AnimationData) {
    return subjectOfData(source, clip, heading);
  }
  if (!(source instanceof Stage || source instanceof LoadedScene)) {
    refuse("what is rendered", "a Stage, or what `await load(…)` or `await loadScene(…)` gives", source);
  }
  if (clip !== undefined || heading !== undefined) {
    const [what, parts] = source instanceof Stage ? ["stage", "players"] : ["scene", "entities"];
    throw new CelworkError(
      "invalid-argument",
      `a ${what} takes no clip or heading; set them on its ${parts}`,
    );
  }
  if (source instanceof LoadedScene) {
    return source.startFilm();
  }
  return {
    stage: source,
    timeline: undefined,
    area: () => ({ x: 0, y: 0, width: source.width, height: source.height }),
  };
}

function areaOf(size: readonly [number, number] | undefined): Rect | undefined {
  if (size === undefined) {
    return undefined;
  }
  const { width, height } = Array.isArray(size)
    ? readSurface(size[0], size[1])
    : refuse("size", "[width, height]", size);
  return { x: 0, y: 0, width, height };
}

function boundariesFor(format: OutputFormat, { timeline }: Subject, options: RenderOptions): number[] {
  if (format === "png" && options.to !== undefined) {
    throw new CelworkError(
      "invalid-argument",
      'a .png holds one instant, so it takes "at", not "to"; for an animation write .apng or numbered files',
    );
  }
  if (format !== "png" && options.at !== undefined) {
    throw new CelworkError(
      "invalid-argument",
      '"at" is for a single .png; for an animation give "from" and "to"',
    );
  }
  const at = finite(options.at ?? options.from ?? 0, "at");
  return format === "png" ? [at, at + 1] : frameBoundaries(timeline, options);
}

function warningsOf(
  format: OutputFormat,
  { timeline }: Subject,
  boundaries: readonly number[],
  { to }: RenderOptions,
): string[] {
  const warnings: string[] = [];
  if (format !== "png" && to === undefined && timeline?.isSeamless === false) {
    warnings.push("the movements take over a minute to meet again, so the output does not loop seamlessly");
  }
  const hasBriefFrames = boundaries.slice(1, -1).some((time, index) => time - boundaries[index] <= 10);
  if ((format === "apng" || format === "webp") && hasBriefFrames) {
    warnings.push("browsers slow down frames of 10 ms or less; use a lower frame rate");
  }
  return warnings;
}
