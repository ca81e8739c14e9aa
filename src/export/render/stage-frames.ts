import { knownOptions, positive, refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import type { Rect } from "../../base/geometry.js";
import type { JobControls } from "../../base/job.js";
import { LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { makeFootprint } from "../../draw/footprint.js";
import { readSurface } from "../../draw/surface.js";
import { View } from "../../draw/view.js";
import { LoadedScene } from "../../entities/loaded-scene.js";
import { AnimationData } from "../../model/animation-data.js";
import { SoftwareRenderer } from "../../render/software/software-renderer.js";
import { clipBounds, playerInClipSpace } from "../../stage/clip-bounds.js";
import { PlaybackTiming } from "../../stage/playback-timing.js";
import { Stage } from "../../stage/stage.js";
import { DEFAULT_FPS } from "../frame-times.js";
import { type FrameRange, RANGE_OPTIONS } from "./frame-range.js";
import type { FrameSource } from "./frame-source.js";
import type { OutputFormat } from "./output-format.js";
import { framesAndLoops } from "./play-count.js";

/** Options of `render` for a clip, a stage or a scene. */
export interface RenderOptions extends FrameRange, JobControls {
  /** A name or an alias. Default: the data's default clip. */
  readonly clip?: string;
  /** Degrees; picks among clips that share an alias. Default 0. */
  readonly heading?: number;
  /** The skin that a skeleton wears, or several to combine. Default: the data's own. */
  readonly skin?: string | readonly string[];
  /** The canvas before scaling, with its corner at (0, 0). Default: the data's `size`, else the bounds of the motion. */
  readonly size?: readonly [number, number];
  /** Multiplies the canvas and all on it. Default 1. */
  readonly scale?: number;
  /** A hex colour. Default: the stage's own, or transparent. */
  readonly background?: string;
  /** Called with each frame's time before the stage is updated to it: the place for a game's own logic. */
  readonly beforeFrame?: (time: number) => void;
}

/** A stage that is ready to be drawn from time 0. */
interface PreparedStage {
  readonly stage: Stage;
  /** Undefined for a stage that a program drives. */
  readonly timing?: PlaybackTiming;
  /** The part of the stage to show, for frames drawn at `times` and magnified by `scale`. */
  areaAt(times: readonly number[], scale: number): Rect;
}

const OPTIONS = [...RANGE_OPTIONS, "clip", "heading", "skin", "size", "scale", "background", "beforeFrame"];

const BLANK_WARNING = "the output is blank: at these times no layer shows, or all lie outside the canvas";

/** Video needs an even rate. This one shows a sprite's steps within 17 ms of their time. */
const STEPPED_VIDEO_FPS = 60;

export function stageFrames(
  source: AnimationData | Stage | LoadedScene,
  format: OutputFormat,
  options: RenderOptions,
): FrameSource {
  knownOptions(options, [...OPTIONS, "onProgress", "signal"]);
  const { stage, timing, areaAt } = prepare(source, options, format !== "png" && options.to === undefined);
  const isVideo = format === "mp4" || format === "webm";
  const videoFps = timing?.isStepped ? STEPPED_VIDEO_FPS : DEFAULT_FPS;
  const fps = options.fps ?? (isVideo ? videoFps : undefined);
  const { boundaries, loops } = framesAndLoops(source, format, timing, { ...options, fps });
  const times = boundaries.slice(0, -1);

  const scale = positive(options.scale ?? 1, "scale");
  if (scale > LIMITS.magnitude) {
    throw new CelworkError("limit-exceeded", `the scale is ${scale}; the limit is ${LIMITS.magnitude}`);
  }
  const area = areaOf(options.size) ?? areaAt(times, scale);
  const [width, height] = [area.width, area.height].map((length) => Math.max(Math.round(length * scale), 1));
  const surface = readSurface(width, height, options.background ?? stage.background);
  const warnings: string[] = [];

  async function* frames(): ReturnType<FrameSource["frames"]> {
    const renderer = new SoftwareRenderer();
    const view = new View(renderer, surface, area.x, area.y, scale);
    let isBlank = true;
    try {
      const image: RgbaImage = { width, height, data: new Uint8ClampedArray(width * height * 4) };
      for (const time of times) {
        options.beforeFrame?.(time);
        stage.update(time);
        stage.draw(view);
        isBlank &&= !showsAnything(stage, area);
        yield { image, changed: renderer.refresh(image) };
      }
    } finally {
      view.dispose();
    }
    if (isBlank) {
      warnings.push(BLANK_WARNING);
    } else if (format !== "png" && options.to === undefined && timing?.isSeamless === false) {
      warnings.push("the movements take over a minute to meet again, so the output does not loop seamlessly");
    }
  }
  return { width, height, boundaries, loops, fps: fps ?? DEFAULT_FPS, frames, warnings };
}

function prepare(
  source: AnimationData | Stage | LoadedScene,
  { clip, heading, skin }: RenderOptions,
  isLoop: boolean,
): PreparedStage {
  if (source instanceof AnimationData) {
    const choice = { clip, heading, skin, warmsUp: isLoop };
    const stage = new Stage({ width: 1, height: 1 });
    const timing = new PlaybackTiming([stage.add(playerInClipSpace(source, choice))]);
    return { stage, timing, areaAt: (times, scale) => clipBounds(source, choice, times, scale) };
  }
  if (!(source instanceof Stage || source instanceof LoadedScene)) {
    refuse("what is rendered", "a Stage, or what `await load(…)`, `loadScene` or `loadRig` gives", source);
  }
  if (clip !== undefined || heading !== undefined || skin !== undefined) {
    const [what, parts] = source instanceof Stage ? ["stage", "players"] : ["scene", "entities"];
    const reason = `a ${what} takes no ${skin === undefined ? "clip or heading" : "skin"}; set ${skin === undefined ? "them" : "it"} on its ${parts}`;
    throw new CelworkError("invalid-argument", reason);
  }
  if (source instanceof LoadedScene) {
    source.playFromStart();
    const { stage, area } = source;
    return { stage, timing: new PlaybackTiming(stage.players), areaAt: () => area };
  }
  return { stage: source, areaAt: () => ({ x: 0, y: 0, width: source.width, height: source.height }) };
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

/** Whether any picture now reaches into an area of the screen. */
function showsAnything(stage: Stage, { x, y, width, height }: Rect): boolean {
  const list = stage.scene.picture();
  const box = makeFootprint();
  for (let item = 0; item < list.count; item++) {
    if (
      box.measure(list, item) &&
      box.left < x + width &&
      box.right > x &&
      box.top < y + height &&
      box.bottom > y
    ) {
      return true;
    }
  }
  return false;
}
