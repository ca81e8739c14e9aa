import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import envPaths from "env-paths";
import type { Fault } from "../../base/errors.js";
import type { CompiledTables } from "../../export/tables/tables-of.js";
import { ownPackage } from "../addins/own-package.js";
import { namesIn } from "../staging-folder.js";
import { attempt } from "../system-error.js";
import type { Settings } from "./options.js";
import { areCurrent, digestOf, type Stamps, statsAt } from "./stamps.js";

const VERSION = 1;
/** Two lines of JSON: the hash of the index, and the index. */
const INDEX = "index.jsonl";

/** All that a source gives to its module and its pages. */
export type Content = CompiledTables;

/** Stands for a `Content` in the cache. */
export interface Summary {
  readonly hash: string;
  /** How many pictures it has, and their pixels in all. */
  readonly count: number;
  readonly area: number;
}

/** What reading a file found. */
export interface Entry {
  readonly inputs: Stamps;
  /** The absolute paths of the other files that it is made of. */
  readonly parts: readonly string[];
  /** The names of a sequence's images. */
  readonly frames?: readonly string[];
  /** Absent if it is no source. A broken source has that of its last good state, if it had one. */
  readonly summary?: Summary;
  readonly warnings: readonly string[];
  /** Empty unless it is broken. */
  readonly faults: readonly Fault[];
  readonly isSidecar?: boolean;
  readonly isAsepriteJson?: boolean;
  /** Whether it only stands in for a new file that may be half written. */
  readonly isWaiting?: boolean;
  /** Whether a later process must read it again, since more than its files had a say. */
  readonly isVolatile?: boolean;
}

/** What is kept between runs. Losing any of it only costs time, so no failure here is reported. */
export class Cache {
  readonly folder: string;
  /** By the path within the source folder. */
  entries = new Map<string, Entry>();
  /** The files that were written for each group of sources, by a hash of all that they were made from. */
  groups = new Map<string, Stamps>();
  isChanged = false;
  /** All that could give the same files another meaning. */
  private readonly key: string;
  /** Contents that the disk did not take. */
  private readonly held = new Map<string, Uint8Array>();

  constructor({ source, output, project, cache, allow, addins, pages, padding, extrude, maxSize }: Settings) {
    const paths = [source, output].map((folder) => resolve(folder));
    this.folder = join(cache ?? usualFolder(paths[1]), digestOf(paths.join("\0")).slice(0, 12));
    // Two builds from Git may have the same version.
    const build = [
      ownPackage().version,
      process.versions.v8,
      statsAt(fileURLToPath(import.meta.url))?.mtimeMs,
    ];
    const added = addins?.list.filter(({ state }) => state !== "off").map(({ id }) => id) ?? [];
    this.key = digestOf(JSON.stringify([build, project, allow, added, pages, padding, extrude, maxSize]));
    attempt(() => {
      const [check, text] = readFileSync(join(this.folder, INDEX), "utf8").split("\n");
      const index = check === JSON.stringify(digestOf(text)) && JSON.parse(text);
      if (index.version === VERSION && index.key === this.key) {
        const entries: [string, Entry][] = index.entries;
        const stale = { inputs: { [paths[0]]: { hash: "stale", stats: "" } } };
        this.entries = new Map(
          entries.map(([path, each]) => [path, each.isVolatile ? { ...each, ...stale } : each]),
        );
        this.groups = new Map(index.groups);
      }
    });
  }

  isCurrent(stamps: Stamps): boolean {
    return areCurrent(stamps, () => {
      this.isChanged = true;
    });
  }

  store(content: Content): Summary {
    const pictures = content.pictures.map(({ width, height, data }) => ({ width, height, data }));
    const bytes = deflateSync(serialize({ ...content, pictures }), { level: 1 });
    const hash = digestOf(bytes);
    if (!this.write(`${hash}.bin`, bytes)) this.held.set(hash, bytes);
    const area = pictures.reduce((sum, { width, height }) => sum + width * height, 0);
    return { hash, count: pictures.length, area };
  }

  /** Undefined if it is lost or damaged. */
  contentOf(summary: Summary): Content | undefined {
    const bytes = this.bytesOf(summary);
    return bytes && deserialize(inflateSync(bytes));
  }

  /** Forgets the sources whose content is lost, so that they are read again. */
  forgetLost(): void {
    for (const [path, { summary }] of this.entries) {
      if (summary && !this.bytesOf(summary)) this.entries.delete(path);
    }
  }

  /** Writes the index, and removes the contents that it no longer names. */
  save(): void {
    if (!this.isChanged) return;
    this.isChanged = false;
    const { key, entries, groups } = this;
    const text = JSON.stringify({ version: VERSION, key, entries: [...entries], groups: [...groups] });
    this.write(INDEX, `${JSON.stringify(digestOf(text))}\n${text}`);
    const used = new Set([...entries.values()].map(({ summary }) => summary?.hash));
    for (const hash of this.held.keys()) {
      if (!used.has(hash)) this.held.delete(hash);
    }
    for (const name of namesIn(this.folder)) {
      const hash = /^([\da-f]{32})\.bin$/.exec(name)?.[1];
      if (hash && !used.has(hash)) attempt(() => rmSync(join(this.folder, name)));
    }
  }

  private bytesOf({ hash }: Summary): Uint8Array | undefined {
    const bytes = this.held.get(hash) ?? attempt(() => readFileSync(join(this.folder, `${hash}.bin`)));
    return bytes && digestOf(bytes) === hash ? bytes : undefined;
  }

  /** Each file is checked against its hash when it is read, so none needs to be synced. */
  private write(name: string, bytes: Uint8Array | string): boolean {
    const [path, temporary] = [join(this.folder, name), join(this.folder, `${process.pid}.tmp`)];
    const isWritten = attempt(() => {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(temporary, bytes);
      renameSync(temporary, path);
      return true;
    });
    return isWritten === true;
  }
}

/** In the nearest `node_modules` above a folder, or else among this user's caches. */
function usualFolder(folder: string): string {
  const modules = join(folder, "node_modules");
  if (existsSync(modules)) return join(modules, ".cache", "celwork");
  return dirname(folder) === folder
    ? envPaths("celwork", { suffix: "" }).cache
    : usualFolder(dirname(folder));
}
