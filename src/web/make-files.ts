import { refuse } from "../base/arguments.js";
import { throwIfAborted } from "../base/errors.js";
import { nextTask } from "../base/next-task.js";
import type { PendingFile } from "../export/pack/pack-atlas.js";
import { baseName } from "../loader/file-names.js";

const TYPES: Readonly<Record<string, string>> = {
  png: "image/png",
  apng: "image/apng",
  gif: "image/gif",
  webp: "image/webp",
  mp4: "video/mp4",
  webm: "video/webm",
  json: "application/json",
  xml: "text/xml",
};

export function checkName(name: string): string {
  return typeof name === "string" ? name : refuse("the name", "text", name);
}

/** An atlas names its pages after itself, and they lie beside it, so a folder is no part of its name. */
export function atlasNameOf(name: string): string {
  return baseName(checkName(name));
}

export function fileOf(name: string, parts: BlobPart[]): File {
  return new File(parts, name, { type: TYPES[name.slice(name.lastIndexOf(".") + 1).toLowerCase()] });
}

export async function makeFiles(
  pending: readonly PendingFile[],
  signal: AbortSignal | undefined,
): Promise<File[]> {
  const files: File[] = [];
  for (const { name, bytes } of pending) {
    await nextTask();
    throwIfAborted(signal);
    files.push(fileOf(name, [new Uint8Array(await bytes())]));
  }
  return files;
}
