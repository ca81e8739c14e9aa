import { importFile } from "../importers/load-animation.js";
import type { ImportOptions } from "../loader/options.js";
import type { AnimationData } from "../model/animation-data.js";
import { type BrowserLoadOptions, type LoadSource, openInBrowser } from "./open.js";

/** How a file is fetched and read. */
export interface LoadOptions extends ImportOptions, BrowserLoadOptions {}

/**
 * Loads a file of any supported format, which is told by content. Loads share downloads and pixels,
 * but each gives data of its own, to edit or dispose of.
 *
 * @example
 * const cards = await load("cards.cel.json");
 * const dropped = await load(event.dataTransfer.files);
 */
export function load(source: LoadSource, options: LoadOptions = {}): Promise<AnimationData> {
  return openInBrowser(source, options, {
    kind: "animation",
    async read(file, lease) {
      const isBinary = file.head === undefined;
      return lease && isBinary && file.sidecar === undefined && options.addins === undefined
        ? (await import("./import-once.js")).importOnce(file, lease)
        : importFile(file);
    },
    // Not the data itself, so that `dispose` lets go of the files too.
    ownerOf: (data) => data.resolved,
  });
}
