import { dirname, resolve } from "node:path";
import { readAtlas } from "../../importers/atlas/read-libgdx.js";
import { SourceFile } from "../../loader/source-file.js";

/**
 * Corrects the parts of a Spine skeleton, which are at first the files that it read. It looks into the atlases beside it
 * until one fits, and the others are not its own. Of the one that fits it reads only some pages, and all are its own.
 * `atlases` has the bytes of each that it read, by the absolute path.
 */
export async function correctSpineParts(
  parts: Set<string>,
  atlases: ReadonlyMap<string, Uint8Array>,
  { session }: SourceFile,
): Promise<void> {
  const pagesOf = async (path: string, bytes: Uint8Array): Promise<string[]> => {
    const { pages } = readAtlas(await SourceFile.open(bytes, path, session));
    return pages.flatMap(({ image }) => (image === undefined ? [] : resolve(dirname(path), image)));
  };
  const all = await Promise.all(
    [...atlases].map(async ([path, bytes]) => ({ path, pages: await pagesOf(path, bytes).catch(() => []) })),
  );
  const used = all.filter(({ pages }) => pages.some((page) => parts.has(page)));
  // A page may have been found under another name, and then nothing tells the atlases apart.
  if (used.length === 0) return;
  for (const { path } of all) parts.delete(path);
  for (const part of used.flatMap(({ path, pages }) => [path, ...pages])) parts.add(part);
}
