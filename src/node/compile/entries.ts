import { dirname } from "node:path";
import { throwIfAborted } from "../../base/errors.js";
import type { Cache, Entry } from "./cache.js";
import type { Candidate } from "./list-files.js";
import type { Settings } from "./options.js";
import type { Reading } from "./read-source.js";
import { areCurrent, statsAt } from "./stamps.js";

/** How long files must have lain still, in milliseconds, before what looks like an unfinished save is believed. */
const SETTLE_TIME = 1000;
/** Milliseconds until a source is read again, if its files changed while it was read. */
const RETRY_TIME = 20;
/** Loads at a time, so that one decodes while another waits for the disk. */
const CONCURRENT = 4;
/** Animated images load even when they are cut off, with this warning. */
const CUT_OFF = /the file ends at byte/;

/** Keeps the cache's entries up to date with the files, and waits for those that are being saved. */
export class Entries {
  /** The paths that were read and taken, and what was changed in their sidecars. The caller empties both. */
  readonly compiled = new Set<string>();
  readonly notes: string[] = [];
  /** When the first file that is waited for must be looked at again, as `Date.now` counts. */
  settlesAt = Infinity;
  /** What was read from files that may be half written, and when that was. */
  private readonly doubted = new Map<string, Reading & { readonly since: number }>();
  /** When each source that has gone was first missed. */
  private readonly missed = new Map<string, number>();

  constructor(
    private readonly settings: Settings,
    private readonly cache: Cache,
  ) {}

  /** The absolute paths of all that was read or looked for. */
  get inputs(): string[] {
    const entries = [...this.cache.entries.values(), ...[...this.doubted.values()].map(({ entry }) => entry)];
    return entries.flatMap(({ inputs }) => Object.keys(inputs));
  }

  /** The entry of each candidate. `onProgress` counts files, and is called only if some must be read. */
  async of(candidates: readonly Candidate[], onProgress: (done: number) => void): Promise<Entry[]> {
    const entries = candidates.map((candidate) => this.current(candidate));
    const stale = [...entries.keys()].filter((index) => entries[index] === undefined);
    const sizeOf = ({ frames }: Candidate): number => frames?.length ?? 1;
    let done = candidates.reduce((sum, each, index) => sum + (entries[index] ? sizeOf(each) : 0), 0);
    const renewAll = async (indices: Iterable<number>): Promise<void> => {
      for (const index of indices) {
        throwIfAborted(this.settings.signal);
        onProgress(done);
        entries[index] = await this.renew(candidates[index]);
        done += sizeOf(candidates[index]);
      }
    };
    // A bake has threads of its own.
    const isBake = (index: number): boolean => candidates[index].kind === "bake";
    const queue = stale.filter((index) => !isBake(index)).values();
    await Promise.all(Array.from({ length: CONCURRENT }, () => renewAll(queue)));
    await renewAll(stale.filter(isBake));
    return entries as Entry[];
  }

  /** Of the sources that have gone, those that may be about to come back: many editors save by removing and renaming. */
  returning(isGone: (path: string, entry: Entry) => boolean): [string, Entry][] {
    return [...this.cache.entries].filter(([path, entry]) => {
      if (!isGone(path, entry) || entry.summary === undefined) return false;
      const since = this.missed.get(path) ?? Date.now();
      this.missed.set(path, since);
      return this.waitsFor(lostInputs(entry), since);
    });
  }

  /** Forgets all paths but these. */
  keepOnly(paths: ReadonlyMap<string, unknown>): void {
    for (const map of [this.cache.entries, this.doubted, this.missed]) {
      for (const path of map.keys()) {
        if (!paths.has(path) && map.delete(path)) this.cache.isChanged = true;
      }
    }
  }

  /** The cached entry, if its files have not changed. */
  private current(candidate: Candidate): Entry | undefined {
    const entry = this.cache.entries.get(candidate.path);
    this.missed.delete(candidate.path);
    if (entry === undefined || !this.isCurrent(entry, candidate)) return undefined;
    this.doubted.delete(candidate.path);
    return entry;
  }

  /** Reads a file again. While it seems to be half written, its earlier entry stands. */
  private async renew(candidate: Candidate): Promise<Entry> {
    const { cache, doubted } = this;
    const { path } = candidate;
    const earlier = cache.entries.get(path);
    let reading = doubted.get(path);
    if (reading === undefined || !this.isCurrent(reading.entry, candidate)) {
      const { readSource } = await import("./read-source.js");
      reading = { ...(await readSource(candidate, this.settings, cache)), since: Date.now() };
    }
    const { entry, since } = reading;
    if (this.hasMoved(entry) || this.waitsFor(suspectFiles(entry, earlier), since)) {
      doubted.set(path, reading);
      return earlier ?? { ...entry, summary: undefined, faults: [], warnings: [], isWaiting: true };
    }
    const isBroken = entry.faults.length > 0 && earlier !== undefined;
    const taken = isBroken
      ? { ...entry, summary: earlier.summary, parts: [...new Set([...earlier.parts, ...entry.parts])] }
      : entry;
    doubted.delete(path);
    cache.entries.set(path, taken);
    cache.isChanged = true;
    this.compiled.add(path);
    if (reading.updateSidecar) {
      this.notes.push(...(await reading.updateSidecar()));
      this.hasMoved(entry);
    }
    return taken;
  }

  private isCurrent({ inputs, frames }: Entry, candidate: Candidate): boolean {
    return frames?.join("/") === candidate.frames?.join("/") && this.cache.isCurrent(inputs);
  }

  /** Whether files have changed since they were read, a moment ago. If so, another run follows. */
  private hasMoved({ inputs }: Entry): boolean {
    const hasMoved = !areCurrent(inputs);
    if (hasMoved) this.settlesAt = Math.min(this.settlesAt, Date.now() + RETRY_TIME);
    return hasMoved;
  }

  /** `since` bounds the wait, for a disk whose clock runs ahead. */
  private waitsFor(paths: readonly string[], since: number): boolean {
    const changed = paths.reduce((latest, path) => Math.max(latest, changeTimeOf(path)), -Infinity);
    const settlesAt = Math.min(changed, since) + SETTLE_TIME;
    const waits = Date.now() < settlesAt;
    if (waits) this.settlesAt = Math.min(this.settlesAt, settlesAt);
    return waits;
  }
}

/** The files that would explain, by being half saved, why a source has failed, stopped being one, or lost a part. */
function suspectFiles(entry: Entry, earlier: Entry | undefined): string[] {
  const { inputs, faults, warnings, summary } = entry;
  const isOdd =
    faults.length > 0 || warnings.some((each) => CUT_OFF.test(each)) || (earlier?.summary && !summary);
  const lacksOne = faults.some(({ code }) => code === "file-not-found");
  const own = isOdd ? Object.keys(inputs).filter((path) => lacksOne || inputs[path].hash !== "") : [];
  return [...own, ...(earlier ? lostInputs(earlier) : [])];
}

/** The files that an entry read, and that are gone. */
function lostInputs({ inputs }: Entry): string[] {
  return Object.keys(inputs).filter((path) => inputs[path].hash !== "" && !statsAt(path));
}

/** For a file that is gone, that of its folder. */
function changeTimeOf(path: string): number {
  return statsAt(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changeTimeOf(dirname(path)));
}
