import path from "node:path";
import { fileURLToPath } from "node:url";
import { CelworkError } from "../base/errors.js";
import type { Platform } from "../formats/loading/platform.js";
import { decodeImage } from "./decode-image.js";
import { findIgnoringCase, readRegularFile } from "./files.js";

/** A path as it is, or the path of a `file:` URL. */
export function pathOf(location: string | URL): string {
  if (typeof location === "string" && !/^file:\/\//i.test(location)) {
    return location;
  }
  try {
    return fileURLToPath(location);
  } catch (cause) {
    throw new CelworkError("file-not-found", `${location} is not the URL of a file on this machine`, {
      cause,
    });
  }
}

export const nodePlatform: Platform = {
  resolve(file, reference) {
    const target = pathOf(reference);
    return path.isAbsolute(target) ? target : path.join(path.dirname(file), target);
  },
  read: readRegularFile,
  decodeImage,
  findIgnoringCase,
};
