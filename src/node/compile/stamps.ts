import { createHash } from "node:crypto";
import { readdirSync, type Stats, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { JUNK } from "../../importers/sequence/file-kinds.js";
import type { Platform } from "../../loader/platform.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import { contentAt } from "../output-record.js";
import { attempt } from "../system-error.js";

/** How a file or a folder stood when it was read. Both fields are empty for one that was not there. */
export interface Stamp {
  /** Of a file's bytes, or of the names in a folder. */
  readonly hash: string;
  /** Its size and times, which spare reading it again. Empty if it had only just changed. */
  stats: string;
}

/** By absolute path. */
export type Stamps = Record<string, Stamp>;

export function digestOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

export function statsAt(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

/** Text that changes when the file does. It is empty while a further write could still get the same time. */
function describe(stats: Stats | undefined): string {
  // Some file systems count in whole seconds, or in two. The others follow the kernel's tick.
  const tick = stats && stats.mtimeMs % 1000 === 0 && stats.ctimeMs % 10 === 0 ? 2000 : 20;
  return stats && Math.abs(Date.now() - stats.ctimeMs) > tick
    ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
    : "";
}

function hashAt(path: string, stats: Stats | undefined): string {
  const names = stats?.isDirectory() ? attempt(() => readdirSync(path)) : undefined;
  const listing = names?.filter((name) => !JUNK.test(name)).sort();
  const content = listing?.join("/") ?? (stats && contentAt(path));
  return content === undefined ? "" : digestOf(content);
}

export function stampOf(path: string): Stamp {
  const stats = statsAt(path);
  return { stats: describe(stats), hash: hashAt(path, stats) };
}

/** Whether all files hold what they did. It renews the stamps of those that were only touched, and says so. */
export function areCurrent(stamps: Stamps, onRenewed?: () => void): boolean {
  return Object.entries(stamps).every(([path, stamp]) => {
    const stats = statsAt(path);
    const described = describe(stats);
    if (described !== "" && described === stamp.stats) return true;
    if (hashAt(path, stats) !== stamp.hash) return false;
    if (described !== stamp.stats) {
      stamp.stats = described;
      onRenewed?.();
    }
    return true;
  });
}

/** A platform that stamps all that it reads, lists and looks for in vain. */
export function stamping(
  platform: Platform,
  stamps: Stamps,
  onRead: (path: string, bytes: Uint8Array) => void,
): Platform {
  const stamp = (location: string): void => {
    if (!isWebUrl(location)) stamps[resolve(location)] ??= stampOf(location);
  };
  return {
    ...platform,
    async read(location, ...rest) {
      if (isWebUrl(location)) return platform.read(location, ...rest);
      // The times come first, so that a write during the read is noticed later.
      const stats = describe(statsAt(location));
      try {
        const bytes = await platform.read(location, ...rest);
        stamps[resolve(location)] ??= { stats, hash: digestOf(bytes) };
        onRead(resolve(location), bytes);
        return bytes;
      } catch (error) {
        if (statsAt(location)?.isFile()) stamps[resolve(location)] ??= { stats, hash: "" };
        else if (!statsAt(location)) stamps[resolve(location)] ??= { stats: "", hash: "" };
        throw error;
      }
    },
    async list(location) {
      stamp(location);
      return platform.list?.(location);
    },
    async findIgnoringCase(location) {
      stamp(dirname(location));
      return platform.findIgnoringCase?.(location);
    },
  };
}
