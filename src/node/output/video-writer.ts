import { availableParallelism } from "node:os";
import type { AnimationEncoder, AnimationFrame } from "../../codecs/encoding/animation-encoder.js";
import { gridOf } from "../../codecs/encoding/pixel-grid.js";
import { YuvFrame } from "../../codecs/encoding/yuv-frame.js";
import type { OutputSettings } from "../../export/render/frame-source.js";
import { Ffmpeg } from "./ffmpeg.js";

type VideoFormat = "mp4" | "webm";

/** Each thread holds frames of its own, so memory would otherwise grow with the machine. */
const MOST_THREADS = 4;

/**
 * The pixels are sRGB, which has the primaries of BT.709 and a curve of its own. Each chroma sample is the mean of
 * 2×2 pixels, so it lies at their centre; H.264 that says nothing has it on their left.
 */
const COLOR_TAGS =
  "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -chroma_sample_location center";

const CODEC_OPTIONS: Readonly<Record<VideoFormat, string>> = {
  // Before version 5, ffmpeg does not pass the chroma location on to x264.
  mp4: "-c:v libx264 -x264-params chromaloc=1 -preset veryfast -crf 18 -movflags +faststart -f mp4",
  // Alpha is a second stream, which cannot follow the first through look-ahead and hidden frames.
  webm: "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 -lag-in-frames 0 -auto-alt-ref 0 -f webm",
};

/** Pipes evenly spaced frames to ffmpeg. */
export class VideoWriter implements AnimationEncoder {
  private sending: Promise<void> = Promise.resolve();

  /** `destination` is an absolute path, and is overwritten. */
  static async start(
    format: VideoFormat,
    destination: string,
    settings: OutputSettings,
  ): Promise<VideoWriter> {
    const { width, height, fps } = settings;
    const frame = YuvFrame.for(format, width, height);
    const threads = Math.min(MOST_THREADS, availableParallelism());
    const options = [
      `-f rawvideo -pixel_format ${frame.keepsAlpha ? "yuva420p" : "yuv420p"}`,
      // Tagging the input as well keeps newer versions from converting between the two.
      `-video_size ${frame.width}x${frame.height} -framerate ${fps} ${COLOR_TAGS} -i pipe:0`,
      `-threads ${threads} ${COLOR_TAGS} ${CODEC_OPTIONS[format]} -y`,
    ];
    const args = [...options.join(" ").split(" "), `file:${destination}`];
    return new VideoWriter(await Ffmpeg.start(args), frame);
  }

  private constructor(
    private readonly ffmpeg: Ffmpeg,
    private readonly frame: YuvFrame,
  ) {}

  async add({ image, changed }: AnimationFrame): Promise<void> {
    await this.sending;
    if (changed) this.frame.update(gridOf(image), changed);
    // The caller draws the next frame meanwhile, and the next call reports any failure.
    this.sending = this.ffmpeg.write(this.frame.bytes);
    this.sending.catch(() => {});
  }

  async finish(): Promise<void> {
    await this.sending;
    await this.ffmpeg.finish();
  }

  stop(): Promise<void> {
    return this.ffmpeg.kill();
  }
}
