import { groupBy } from "../../base/group-by.js";
import { IMAGE_EXTENSION } from "../../importers/sequence/file-kinds.js";
import type { Entry } from "./cache.js";
import { BINARY_SKELETON } from "./list-files.js";
import { isSource } from "./name-sources.js";
import { nameOf } from "./names.js";

const PAINTING = /\.(aseprite|ase|psd|psb)$/i;

/**
 * The paths of the files that hold the same art as another of their name, and so are passed over. Of a painting and its
 * exports, the one with a sidecar is the source, or else the painting. A binary skeleton gives way to its JSON.
 */
export function findDuplicates(
  entries: ReadonlyMap<string, Entry>,
  hasSidecar: (path: string) => boolean,
  extensions: readonly string[],
): Set<string> {
  const files = [...entries]
    .filter(([path, entry]) => isSource(entry) || BINARY_SKELETON.test(path))
    .map(([path, { frames, isAsepriteJson }]) => ({
      path,
      name: nameOf(path, frames !== undefined, extensions),
      isExport: isAsepriteJson || frames !== undefined || IMAGE_EXTENSION.test(path),
    }));
  const rankOf = (path: string): number => (hasSidecar(path) ? 2 : PAINTING.test(path) ? 1 : 0);
  const duplicates = [...groupBy(files, ({ name }) => name).values()].flatMap((namesakes) => {
    const paths = namesakes.map(({ path }) => path);
    const hasJson = paths.some((path) => /\.json$/i.test(path));
    const versions = paths.some((path) => PAINTING.test(path))
      ? paths.filter((path, index) => PAINTING.test(path) || namesakes[index].isExport)
      : [];
    const best = Math.max(...versions.map(rankOf));
    return [
      ...versions.filter((path) => rankOf(path) < best),
      ...paths.filter((path) => hasJson && BINARY_SKELETON.test(path)),
    ];
  });
  return new Set(duplicates);
}
