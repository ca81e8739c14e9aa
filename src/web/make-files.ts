import { throwIfAborted } from "../base/errors.js";
import { nextTask } from "../base/next-task.js";
import type { PendingFile } from "../formats/pack/pack-reels.js";

const TYPES: Readonly<Record<string, string>> = {
  png: "image/png",
  json: "application/json",
  xml: "text/xml",
};

export async function makeFiles(
  pending: readonly PendingFile[],
  signal: AbortSignal | undefined,
): Promise<File[]> {
  const files: File[] = [];
  for (const { name, bytes } of pending) {
    await nextTask();
    throwIfAborted(signal);
    const type = TYPES[name.slice(name.lastIndexOf(".") + 1).toLowerCase()];
    files.push(new File([new Uint8Array(await bytes())], name, { type }));
  }
  return files;
}
