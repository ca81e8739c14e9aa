import { grouped, throwIfAborted } from "../../base/errors.js";
import type { JobControls } from "../../base/job.js";
import { LIMITS } from "../../base/limits.js";
import { nextTask } from "../../base/next-task.js";
import type { AnimationEncoder } from "../../codecs/encoding/animation-encoder.js";
import { clipArea, wholeOf } from "../../codecs/encoding/pixel-grid.js";
import type { FrameSource } from "./frame-source.js";
import { isAnimatedImage, type OutputFormat } from "./output-format.js";

/** What was rendered. `width` and `height` are pixels, after scaling. */
export interface RenderResult {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** The frames that were drawn. A GIF leaves out those that it cannot show for 20 ms. */
  readonly frames: number;
  /** Milliseconds. */
  readonly duration: number;
  /** What was odd about the source, or could not be shown. */
  readonly warnings: readonly string[];
}

/** Draws the frames one by one into an encoder, and finishes it. */
export async function encodeFrames(
  source: FrameSource,
  format: OutputFormat,
  encoder: AnimationEncoder,
  { signal, onProgress }: JobControls,
): Promise<RenderResult> {
  const { width, height, boundaries } = source;
  const frames = boundaries.length - 1;
  let [done, changedFrames] = [0, 0];
  throwIfAborted(signal);
  for await (const { image, changed: hint } of source.frames()) {
    const changed = done === 0 ? wholeOf(image) : hint && clipArea(hint, image);
    await encoder.add({ image, changed, duration: boundaries[done + 1] - boundaries[done] });
    done++;
    changedFrames += changed ? 1 : 0;
    onProgress?.(done, frames);
    await nextTask();
    throwIfAborted(signal);
  }
  await encoder.finish();
  const warnings = [...source.warnings];
  const hasBriefFrames = boundaries.slice(1, -1).some((time, index) => time - boundaries[index] <= 10);
  if ((format === "apng" || format === "webp") && hasBriefFrames) {
    warnings.push("browsers slow down frames of 10 ms or less; use a lower frame rate");
  }
  if (
    isAnimatedImage(format) &&
    (frames * width * height > LIMITS.framePixels || changedFrames > LIMITS.images)
  ) {
    const limits = `${grouped(LIMITS.images)} different frames and ${grouped(LIMITS.framePixels)} pixels in all`;
    warnings.push(`the output may be too long for Celwork to open again, which takes ${limits}`);
  }
  const duration = format === "png" ? 0 : boundaries[frames] - boundaries[0];
  return { width, height, frames, duration, warnings };
}
