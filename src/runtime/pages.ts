import { CelworkError, messageOf } from "../base/errors.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { readPixels } from "../codecs/png/png-pixels.js";
import { Bitmap } from "../image/bitmap.js";
import { WeakCache } from "./weak-cache.js";

const pages = /* @__PURE__ */ new WeakCache<string, Bitmap>();

/** The pixels of a page. All art that lies on it shares them. */
export function loadPage(page: URL | string): Promise<Bitmap> {
  const url = String(page);
  return pages.obtain(url, async () => {
    try {
      return new Bitmap(await decode(await readBytes(url)));
    } catch (cause) {
      const reason = `this page of compiled art did not load (${messageOf(cause)}); check that it is published with the game`;
      throw new CelworkError("io-failed", reason, { file: url.startsWith("data:") ? undefined : url, cause });
    }
  });
}

/** A page is the game's own file, so it does without the guards of `decodePng`. The browser checks zlib's sum. */
function decode(png: Uint8Array): Promise<RgbaImage> {
  const view = new DataView(png.buffer, png.byteOffset);
  const chunks: { type: string; body: Uint8Array<ArrayBuffer> }[] = [];
  // After the signature, each chunk is a length, a type, a body and a checksum.
  for (let at = 8; at + 12 <= png.length; at += view.getUint32(at) + 12) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    chunks.push({ type, body: png.slice(at + 8, at + 8 + view.getUint32(at)) });
  }
  return readPixels(
    chunks,
    () => {},
    async () => {
      const packed = new Blob(chunks.flatMap(({ type, body }) => (type === "IDAT" ? [body] : []))).stream();
      return new Uint8Array(
        await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
      );
    },
  );
}

async function readBytes(url: string): Promise<Uint8Array> {
  // A content security policy may forbid fetching these.
  if (url.startsWith("data:")) {
    return Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));
  }
  // Node cannot fetch files.
  const files = url.startsWith("file:") && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files) {
    return files.readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`status ${response.status}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
