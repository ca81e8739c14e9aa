import path from "node:path";
import { fileURLToPath } from "node:url";
import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Platform } from "../loader/platform.js";
import { escapePath, isWebUrl } from "../loader/uri-kind.js";
import { resolveWebUrl } from "../loader/web-url.js";
import { fetchFile } from "./fetch-file.js";
import { findIgnoringCase, listFolder, readRegularFile } from "./files.js";
import { mayReach } from "./reach.js";
import { decodeImage } from "./sharp.js";

/** A path as it is, or the path of a `file:` URL. */
export function pathOf(location: string | URL): string {
  if (typeof location === "string" && !/^file:\/\//i.test(location)) {
    return location;
  }
  try {
    return fileURLToPath(location);
  } catch (cause) {
    const reason = `${location} is not the URL of a file on this machine`;
    throw new CelworkError("file-not-found", reason, { cause });
  }
}

export function outputPathOf(output: string | URL, name = "the output"): string {
  const isPath = typeof output === "string" || output instanceof URL;
  return isPath ? pathOf(output) : refuse(name, "a path or a file: URL", output);
}

export const nodePlatform: Platform = {
  resolve(file, reference) {
    if (isWebUrl(file) || isWebUrl(reference)) {
      return resolveWebUrl(escapePath(reference), isWebUrl(file) ? file : undefined);
    }
    const target = pathOf(reference);
    return path.isAbsolute(target) ? target : path.join(path.dirname(file), target);
  },
  read(location, signal, onMoved) {
    return isWebUrl(location) ? fetchFile(location, signal, onMoved) : readRegularFile(location);
  },
  mayReach,
  canProbe: (location) => !isWebUrl(location),
  decodeImage,
  async createDracoDecoder() {
    const { default: draco } = await import("draco3dgltf");
    // Damaged data is reported as an error, and not on the console as well.
    return draco.createDecoderModule({ print: () => undefined, printErr: () => undefined });
  },
  list: async (location) => (isWebUrl(location) ? undefined : listFolder(location)),
  findIgnoringCase: async (location) => (isWebUrl(location) ? undefined : findIgnoringCase(location)),
};
