import path from "node:path";
import { CelworkError } from "celwork";
import type { Platform } from "celwork/formats";
import sharp from "sharp";
import { writeBmp } from "../support/bmp-writer.js";
import type { Seed } from "./seeds/seed.js";

/** Stands for any image that a seed lacks. It decodes several times faster than a PNG. */
export const PAGE = Buffer.from(writeBmp({ rows: Array(32).fill(Array(64).fill(0x336699)), bits: 24 }));

/** Past this, the time would go to a decoder that is not ours. */
const MOST_PIXELS = 2 ** 20;

export function fileOf({ name, bytes, beside = {} }: Seed, location: string): Buffer | undefined {
  const wanted = path.posix.basename(location);
  if (wanted === name) return bytes;
  if (Object.hasOwn(beside, wanted)) return beside[wanted];
  return /\.(png|bmp)$/.test(wanted) ? PAGE : undefined;
}

async function decodeImage(
  bytes: Uint8Array,
  admit: (width: number, height: number) => void,
  mostPixels: number,
) {
  const refuse = (): never => {
    throw new CelworkError("malformed-file", "the image is damaged");
  };
  const image = sharp(bytes, { limitInputPixels: mostPixels, failOn: "error" });
  const { width, height } = await image.metadata().catch(refuse);
  admit(width, height);
  const data = await image
    .toColourspace("srgb")
    .ensureAlpha()
    .raw({ depth: "uchar" })
    .toBuffer()
    .catch(refuse);
  return { width, height, data: new Uint8ClampedArray(data) };
}

let draco: Promise<object> | undefined;

/** Reads from memory only, whatever path or URL a damaged file names. */
export function platformOf(seed: Seed, mostPixels = MOST_PIXELS): Platform {
  return {
    resolve: (file, reference) => path.posix.join(path.posix.dirname(file), reference),
    async read(location) {
      const bytes = fileOf(seed, location);
      if (bytes === undefined) {
        throw new CelworkError("file-not-found", "there is no such file");
      }
      return new Uint8Array(bytes);
    },
    decodeImage: (bytes, admit) => decodeImage(bytes, admit, mostPixels),
    createDracoDecoder() {
      const quiet = { print() {}, printErr() {} };
      draco ??= import("draco3dgltf").then((module) => module.default.createDecoderModule(quiet));
      return draco;
    },
  };
}

/** `celwork/web` reads with `fetch` alone, so one that answers from memory keeps it off the network. */
export async function withFetchOf<Result>(seed: Seed, work: () => Promise<Result>): Promise<Result> {
  const real = globalThis.fetch;
  globalThis.fetch = async (url) => {
    const bytes = fileOf(seed, String(url));
    return new Response(bytes, { status: bytes === undefined ? 404 : 200 });
  };
  try {
    return await work();
  } finally {
    globalThis.fetch = real;
  }
}
