import { extname } from "node:path";
import { readRegularFile } from "../../node/files.js";
import type { Folder } from "./folder.js";
import { Refusal } from "./http.js";

const TYPES: Readonly<Record<string, string>> = {
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".gif": "image/gif",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
  ".glb": "model/gltf-binary",
  ".celz": "application/zip",
};

/** A file of the studio's own, or of an add-in's. The project's files never come this way, so none can be run. */
export async function staticFile(folder: Folder, name: string): Promise<Response> {
  const file = await folder.locate(name);
  const type = TYPES[extname(file).toLowerCase()];
  const bytes = type && (await readRegularFile(file).catch(() => undefined));
  if (!bytes) {
    throw new Refusal(404, "there is no such file", name);
  }
  return new Response(new Uint8Array(bytes), { headers: { "content-type": type } });
}
