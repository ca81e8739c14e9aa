import { CelworkError } from "../../base/errors.js";
import type { JobControls } from "../../base/job.js";
import type { AnimationEncoder } from "../../codecs/encoding/animation-encoder.js";
import { gridOf } from "../../codecs/encoding/pixel-grid.js";
import { YuvFrame } from "../../codecs/encoding/yuv-frame.js";
import { encodeFrames, type RenderResult } from "../../export/render/encode-frames.js";
import { type FrameSource, settingsOf } from "../../export/render/frame-source.js";
import { fileOf } from "../make-files.js";

/** The video that a `VideoWriter` is to make. */
export interface VideoSettings {
  /** The container. */
  readonly format: "mp4" | "webm";
  /** In pixels. It is even for MP4. */
  readonly width: number;
  /** In pixels. It is even for MP4. */
  readonly height: number;
  /** Frames a second. */
  readonly fps: number;
  /** Of each frame, as WebCodecs names it. WebM has alpha, and MP4 is laid over black. */
  readonly pixelFormat: "I420" | "I420A";
}

/** Encodes evenly spaced frames, and puts them in a container. Each call is awaited before the next. */
export interface VideoWriter {
  /** The planes of a frame, in BT.709 of limited range with the curve of sRGB. The bytes are reused afterwards. */
  add(planes: Uint8Array): Promise<void>;
  /** Gives the whole file. */
  finish(): Promise<BlobPart>;
  /** Follows a failure or an abort. */
  cancel(): Promise<void>;
}

/** What `render` needs for video in a browser, where Celwork brings no encoder. */
export interface VideoOptions {
  /** Makes the encoder for one video. Without it, `.mp4` and `.webm` are refused with "unsupported-format". */
  readonly createVideoWriter?: (settings: VideoSettings) => Promise<VideoWriter>;
}

export async function writeVideo(
  name: string,
  format: VideoSettings["format"],
  source: FrameSource,
  { createVideoWriter, ...controls }: VideoOptions & JobControls,
): Promise<RenderResult & { files: File[] }> {
  if (typeof createVideoWriter !== "function") {
    const reason = `video in a browser needs the option "createVideoWriter"; or run "celwork render FILE -o OUT.${format}"`;
    throw new CelworkError("unsupported-format", reason);
  }
  const { width, height, fps } = settingsOf(format, source);
  const frame = YuvFrame.for(format, width, height);
  const pixelFormat = frame.keepsAlpha ? "I420A" : "I420";
  const writer = await createVideoWriter({
    format,
    width: frame.width,
    height: frame.height,
    fps,
    pixelFormat,
  });
  const parts: BlobPart[] = [];
  const encoder: AnimationEncoder = {
    add({ image, changed }) {
      if (changed) frame.update(gridOf(image), changed);
      return writer.add(frame.bytes);
    },
    finish: async () => void parts.push(await writer.finish()),
  };
  try {
    return { ...(await encodeFrames(source, format, encoder, controls)), files: [fileOf(name, parts)] };
  } catch (error) {
    await writer.cancel().catch(() => undefined);
    throw error;
  }
}
