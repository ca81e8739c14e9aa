// A Spine file does not name its atlas, so the one that has all of its regions is looked for.
import { CelworkError, rethrowInFile } from "../../base/errors.js";
import { peekText } from "../../codecs/text.js";
import { baseName, stemOf } from "../../loader/file-names.js";
import type { FoundFile } from "../../loader/load-session.js";
import { naturalOrder } from "../../loader/name-order.js";
import { SourceFile } from "../../loader/source-file.js";
import { describeNonContent } from "../../loader/unsupported.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import type { Atlas } from "../atlas/atlas.js";
import { readAtlas } from "../atlas/read-libgdx.js";
import { isLibgdx } from "../atlas/recognise.js";

const ATLAS_NAME = /\.atlas(\.txt)?$/i;

export interface FoundAtlas {
  readonly file: SourceFile;
  readonly atlas: Atlas;
  /** Those of the wanted regions that it lacks. */
  readonly missing: ReadonlySet<string>;
}

/** The first that has all the regions, or else the one that has most. */
export async function findAtlas(
  file: SourceFile,
  regions: ReadonlySet<string>,
): Promise<FoundAtlas | undefined> {
  const { atlas: named } = file.options;
  if (named !== undefined) {
    return file.follow(named, file.scope, [], (each) => openAtlas(each, file, regions));
  }
  let best: FoundAtlas | undefined;
  let failure: unknown;
  for (const name of new Set([
    ...likelyNames(file.location),
    ...(await namesBeside(file)),
    ...sharedNames(file.location),
  ])) {
    // One that cannot be read may be another skeleton's, and some servers refuse what they lack.
    const found = await file.session
      .readIfPresent(file.location, name)
      // Some servers answer any wrong name with a web page.
      .then((each) =>
        each && !peekText(each.bytes)?.startsWith("<") ? openAtlas(each, file, regions) : undefined,
      )
      .catch((error: unknown): undefined => {
        if (!(error instanceof CelworkError) || error.code === "aborted") throw error;
        failure ??= error;
      });
    if (found?.missing.size === 0) {
      return found;
    }
    best = found && found.missing.size < (best?.missing.size ?? Infinity) ? found : best;
  }
  if (best === undefined && failure !== undefined) {
    throw failure;
  }
  return best;
}

/** The editor's examples add "-pro" or "-ess" to a skeleton's name, and "-pma" to that of a premultiplied atlas. */
export function likelyNames(location: string): string[] {
  const own = stemOf(location);
  const stems = [...new Set([own, own.replace(/-(pro|ess)$/i, "")])];
  return [".atlas", ".atlas.txt", "-pma.atlas", "-pma.atlas.txt"].flatMap((end) =>
    stems.map((stem) => stem + end),
  );
}

/** A server's folder cannot be listed, so the names that shared atlases often have are tried. */
function sharedNames(location: string): string[] {
  if (!isWebUrl(location)) {
    return [];
  }
  const folder = new URL(".", location);
  const stems = folder.pathname === "/" ? [] : [baseName(folder.href.slice(0, -1))];
  return [...stems, "textures"].map((stem) => `${stem}.atlas`);
}

async function namesBeside({ session: { platform }, location, options }: SourceFile): Promise<string[]> {
  const entries = (await platform.list?.(platform.resolve(location, ".")).catch(() => undefined)) ?? [];
  const listed = entries.filter(({ isFolder }) => !isFolder).map(({ name }) => name);
  return [...Object.keys(options.files ?? {}), ...listed.sort(naturalOrder)].filter((name) =>
    ATLAS_NAME.test(name),
  );
}

async function openAtlas(
  { bytes, location }: FoundFile,
  skeleton: SourceFile,
  regions: ReadonlySet<string>,
): Promise<FoundAtlas> {
  try {
    const file = await SourceFile.open(bytes, location, skeleton.session);
    if (!isLibgdx(file)) {
      const reason = describeNonContent(bytes) ?? "this is not a Spine atlas; pack one when you export";
      throw new CelworkError("unsupported-format", reason);
    }
    const atlas = readAtlas(file);
    const names = new Set(atlas.pages.flatMap(({ sprites }) => sprites.map(({ name }) => name)));
    return { file, atlas, missing: new Set([...regions].filter((region) => !names.has(region))) };
  } catch (error) {
    rethrowInFile(error, location);
  }
}
