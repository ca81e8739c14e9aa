import { CelworkError, messageOf } from "../base/errors.js";
import { splitPng } from "../codecs/png/split-png.js";
import { Bitmap } from "../image/bitmap.js";
import { decodePng } from "../web/images/decode-png.js";
import { WeakCache } from "./weak-cache.js";

const pages = /* @__PURE__ */ new WeakCache<string, Bitmap>();

/** The pixels of a page. All art that lies on it shares them. */
export function loadPage(page: URL | string): Promise<Bitmap> {
  const url = String(page);
  return pages.obtain(url, async () => {
    try {
      return new Bitmap(await decodePng(splitPng(await readBytes(url)), () => {}));
    } catch (cause) {
      const reason = `this page of compiled art did not load (${messageOf(cause)}); check that it is published with the game`;
      throw new CelworkError("io-failed", reason, { file: url.startsWith("data:") ? undefined : url, cause });
    }
  });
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
