import { refuse } from "../base/arguments.js";
import { loadAnimation, type Source } from "../importers/load-animation.js";
import type { ImportOptions } from "../loader/options.js";
import { isWebUrl } from "../loader/uri-kind.js";
import { resolveWebUrl } from "../loader/web-url.js";
import type { AnimationData } from "../model/animation-data.js";
import { pathOf } from "./platform.js";
import { BYTES_LOCATION } from "./reach.js";
import { notingSources } from "./sources.js";

/** Options of `load` and `loadScene`. */
export interface LoadOptions extends ImportOptions {
  /** For bytes: the path that they stand for. Images are found beside it. Default: a file in the current folder. */
  readonly path?: string;
}

/**
 * Loads a file of any supported format, from a path, a URL or its bytes. The format is told by content.
 * A sidecar beside it, such as `hero.aseprite.cel.json`, is applied.
 *
 * @example
 * const hero = await load("hero.json");
 * const walk = await load("frames/walk_%04d.png", { frameDuration: 80 });
 * const dice = await load("dice.bmp", { cell: [64, 64], colorKey: "#ff00ff" });
 */
export async function load(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Promise<AnimationData> {
  const [file, importOptions] = readLoadArguments(source, options);
  return notingSources(file, (platform) => loadAnimation(file, platform, importOptions));
}

export function readLoadArguments(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: LoadOptions,
): [Source, ImportOptions] {
  if (typeof options !== "object" || options === null) {
    refuse("the options", "an object", options);
  }
  const { path, ...importOptions } = options;
  if (path !== undefined && typeof path !== "string") {
    refuse("path", "text", path);
  }
  return [sourceOf(source, path), importOptions];
}

export function sourceOf(source: string | URL | Uint8Array | ArrayBuffer, path = BYTES_LOCATION): Source {
  if (typeof source === "string" || source instanceof URL) {
    return { location: isWebUrl(String(source)) ? resolveWebUrl(String(source)) : pathOf(source) };
  }
  if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    // A copy, since the data keeps the bytes of its images.
    return {
      location: path,
      bytes: new Uint8Array(source instanceof ArrayBuffer ? source.slice(0) : source),
    };
  }
  return refuse("what is loaded", "a path, a URL or bytes", source);
}
