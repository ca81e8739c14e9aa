import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { peekText } from "../../codecs/text.js";
import { baseName, stemOf } from "../../loader/file-names.js";
import type { FoundFile } from "../../loader/load-session.js";
import { Places } from "../../loader/places.js";
import { SourceFile } from "../../loader/source-file.js";
import type { AtlasPage } from "../atlas/atlas.js";
import { fieldsOf } from "../atlas/values.js";
import { readPage } from "./read-atlas.js";
import { isDragonBonesAtlas } from "./recognise.js";
import { Regions } from "./regions.js";
import type { DragonBonesFile } from "./schema.js";

/** The most JSON files of a folder that are opened to see whether they are the atlas. */
const MOST_TRIED = 200;

/** Finds the atlas pages that hold the `wanted` regions, and loads their images. */
export async function findRegions(
  file: SourceFile,
  data: DragonBonesFile,
  wanted: ReadonlySet<string>,
): Promise<Regions> {
  const places = new Places(file);
  const missing = new Set(wanted);
  const pages: AtlasPage[] = [];
  const add = (page: AtlasPage): void => {
    pages.push(page);
    for (const { name } of page.sprites) missing.delete(name);
  };
  const open = async (found: FoundFile): Promise<void> => {
    const atlas = await places.open(found);
    if (!isDragonBonesAtlas(atlas)) {
      const reason = 'this is not a DragonBones texture atlas: it has no "SubTexture"';
      throw new CelworkError("unsupported-format", reason, { file: found.location });
    }
    add(readPage(atlas.json, atlas, atlas.scope));
  };
  const addNumbered = async (stem: string, first: number): Promise<void> => {
    for (let page = first; missing.size > 0 && page < LIMITS.images; page++) {
      const found = await readIfThere(file, `${stem}_${page}.json`);
      if (found === undefined && page > 0) break;
      if (found !== undefined) await open(found);
    }
  };

  const { atlas: named } = file.options;
  const stem = stemOf(file.location).replace(/_ske$/i, "");
  if (named !== undefined) {
    await file.follow(named, file.scope, [], open);
    const [, start, page] = /^(.*)_(\d+)\.json$/i.exec(named) ?? [];
    if (start !== undefined) await addNumbered(start, Number(page) + 1);
  } else {
    for (const [json, place] of file.scope.at("textureAtlas").each(data.textureAtlas)) {
      add(readPage(json, file, place));
    }
    for (const usual of new Set([`${stem}_tex`, `${baseName(data.name) || stem}_tex`, "texture"])) {
      const found = missing.size > 0 ? await readIfThere(file, `${usual}.json`) : undefined;
      // One that is named after the skeleton is its atlas even if it is damaged, so that the message can say so.
      if (found && (usual !== "texture" || (await scoreOf(found, file, missing)) > 0)) await open(found);
      await addNumbered(usual, 0);
    }
    const others = missing.size > 0 ? await rankNeighbours(file, missing, data.name) : [];
    for (const found of others) {
      if (missing.size > 0 && (await scoreOf(found, file, missing)) > 0) await open(found);
    }
  }
  if (pages.length === 0 && wanted.size > 0) {
    const reason = `its texture atlas was not found; put ${stem}_tex.json and its image beside it, or name it with the option "atlas"`;
    throw new CelworkError("file-not-found", reason);
  }
  return Regions.load(pages, places, file);
}

/** A guess that is out of reach, or that a server refuses, is only a wrong guess. */
async function readIfThere({ session, location }: SourceFile, name: string): Promise<FoundFile | undefined> {
  const found = await session.readIfPresent(location, name).catch((error: unknown) => {
    if (!(error instanceof CelworkError) || error.code === "aborted") throw error;
  });
  // Some servers answer any wrong URL with a web page.
  return found && !peekText(found.bytes)?.startsWith("<") ? found : undefined;
}

/** The JSON files beside it that hold missing regions. Those with the most come first, and then those of its own name. */
async function rankNeighbours(
  file: SourceFile,
  missing: ReadonlySet<string>,
  name: string,
): Promise<FoundFile[]> {
  const { platform, options } = file.session;
  const listed = await platform.list?.(platform.resolve(file.location, ".")).catch(() => undefined);
  const names = [...Object.keys(options.files ?? {}), ...(listed ?? []).map((entry) => entry.name).sort()];
  const ranked: [FoundFile, number][] = [];
  for (const each of names.filter((path) => /(?<!_ske|\.cel)\.json$/i.test(path)).slice(0, MOST_TRIED)) {
    const found = await readIfThere(file, each);
    if (found !== undefined) ranked.push([found, await scoreOf(found, file, missing, name)]);
  }
  return ranked.sort((a, b) => b[1] - a[1]).flatMap(([found, score]) => (score > 0 ? [found] : []));
}

/** How many of the missing regions a file has, and a half more if it is the atlas called `name`. */
async function scoreOf(
  { bytes, location }: FoundFile,
  file: SourceFile,
  missing: ReadonlySet<string>,
  name?: string,
): Promise<number> {
  const other = await SourceFile.open(bytes, location, file.session).catch(() => undefined);
  if (other === undefined || !isDragonBonesAtlas(other)) {
    return 0;
  }
  const count = readPage(other.json, other, other.scope).sprites.filter((each) =>
    missing.has(each.name),
  ).length;
  return count > 0 && name !== undefined && fieldsOf(other.json).name === name ? count + 0.5 : count;
}
