import type { VideoSettings, VideoWriter } from "celwork/web";
import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";

/** What each container may hold, the most widely played first. */
const CODECS: Readonly<Record<VideoSettings["format"], VideoCodec[]>> = {
  mp4: ["avc", "vp9", "av1"],
  webm: ["vp9", "vp8"],
};
const COLOR_SPACE = {
  primaries: "bt709",
  transfer: "iec61966-2-1",
  matrix: "bt709",
  fullRange: false,
} as const;
/** Sprites have hard edges, which need far more bits than film does. An encoder spends only what it needs. */
const BITS_PER_PIXEL = 0.5;
/** Bits a second. */
const [LEAST_RATE, MOST_RATE] = [2_000_000, 50_000_000];

/** Encodes with the browser's WebCodecs. `warnings` gains what the user should know of the file. */
export async function createVideoWriter(settings: VideoSettings, warnings: string[]): Promise<VideoWriter> {
  const { format, width, height, fps, pixelFormat } = settings;
  const bitrate = Math.round(
    Math.min(Math.max(width * height * fps * BITS_PER_PIXEL, LEAST_RATE), MOST_RATE),
  );
  const quality = new Quality({ bitrate });
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { width, height, quality });
  if (codec === null) {
    throw new Error(refusalOf(settings));
  }
  if (format === "mp4" && codec !== "avc") {
    warnings.push(
      `This browser cannot encode H.264 at ${width} × ${height}, so the MP4 holds ${codec.toUpperCase()}. Browsers play that, but some video editors do not.`,
    );
  }
  const target = new BufferTarget();
  const container =
    format === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format: container, target });
  const source = new VideoSampleSource({
    codec,
    quality,
    alpha: pixelFormat === "I420A" ? "keep" : "discard",
  });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  const layout = { format: pixelFormat, codedWidth: width, codedHeight: height, colorSpace: COLOR_SPACE };
  let count = 0;
  return {
    async add(planes) {
      const sample = new VideoSample(planes, { ...layout, timestamp: count++ / fps, duration: 1 / fps });
      await source.add(sample).finally(() => sample.close());
    },
    async finish() {
      await output.finalize();
      return target.buffer ?? "";
    },
    cancel: () => output.cancel(),
  };
}

function refusalOf({ format, width, height }: VideoSettings): string {
  const cause =
    typeof VideoEncoder === "function"
      ? `This browser cannot encode a video of ${width} × ${height}. Try another scale`
      : "This browser has no video encoder, or offers it only to sites with HTTPS. Try another browser";
  return `${cause}, or save the file and run "celwork render FILE -o OUT.${format}".`;
}
