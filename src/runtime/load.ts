import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { readTables } from "../compile/read-tables.js";
import { type AnimationNames, FixedVersions, noteEdit, PlayableData } from "../model/playable-data.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import { TABLES_VERSION } from "../model/stored-tables.js";
import type { Art } from "./art.js";
import { loadPage } from "./pages.js";
import { WeakCache } from "./weak-cache.js";

/** One source's art through all its saves. */
interface Series {
  latest: Art;
  /** All data loaded from it shares this, so that one change reaches them all. */
  readonly loaded: WeakCache<0, { resolved: ReadyAnimation }>;
}

const allSeries = /* @__PURE__ */ new WeakMap<Art, Series>();

/** The members of `AnimationData` that a player's `animation` seems to have. */
const EDITING = [
  "clips",
  "images",
  "sprites",
  "machines",
  "skeleton",
  "version",
  "warnings",
  "tick",
  "addSkeleton",
  "removeSkeleton",
  "batch",
  "checkpoint",
  "restore",
  "subset",
];

/**
 * Fetches the pages of compiled art, and gives data for any number of players.
 * @example
 * import hero from "./art/hero.js";
 * const player = new Player(await load(hero));
 */
export async function load<Names extends AnimationNames>(art: Art<Names>): Promise<PlayableData<Names>> {
  const series = seriesOf(art);
  const loaded = await series.loaded.obtain(0, async () => ({ resolved: await read(series.latest) }));
  const data = new PlayableData<Names>(new FixedVersions(loaded));
  for (const member of EDITING) {
    Object.defineProperty(data, member, { get: () => refuseEditing(member) });
  }
  return data;
}

/**
 * Puts new art in the place of old, in all data that was or will be loaded from that. Players keep their clip and time.
 * If the new art does not load, the old stays. "celwork/vite" calls this at each save.
 */
export async function replaceArt(earlier: Art, later: Art): Promise<void> {
  const series = seriesOf(earlier);
  checkArt(later);
  allSeries.set(later, series);
  const { latest } = series;
  series.latest = later;
  // A load that fails tells its own caller.
  const loaded = await Promise.resolve(series.loaded.find(0)).catch(() => undefined);
  if (loaded === undefined) return;
  const resolved = await read(later).catch((error) => {
    if (series.latest === later) series.latest = latest;
    throw error;
  });
  if (series.latest === later) {
    loaded.resolved = resolved;
    noteEdit();
  }
}

function seriesOf(art: Art): Series {
  checkArt(art);
  const series = allSeries.get(art) ?? { latest: art, loaded: new WeakCache() };
  allSeries.set(art, series);
  return series;
}

function checkArt(art: Art): void {
  if (art?.tables === undefined) {
    refuse(
      "the art",
      'the default export of a module from `celwork compile`; "celwork/web" loads other files',
      art,
    );
  }
  if (art.version !== TABLES_VERSION) {
    const reason = `it was compiled by Celwork ${art.version}, and this is ${TABLES_VERSION}; rebuild it with \`npx celwork compile SOURCES -o OUTPUT\``;
    throw new CelworkError("unsupported-format", reason, { file: art.name });
  }
}

async function read({ tables, pages, places, features }: Art): Promise<ReadyAnimation> {
  for (const use of features) use();
  return readTables(tables, await Promise.all(pages.map(loadPage)), places);
}

function refuseEditing(member: string): never {
  const reason = `compiled art has no "${member}"; to edit it, load its source with "celwork/web" or "celwork/node"`;
  throw new CelworkError("invalid-argument", reason);
}
