import { dirname } from "node:path";
import type { Cache, Entry } from "./cache.js";
import type { Candidate } from "./list-files.js";
import type { Settings } from "./options.js";
import { areCurrent, statsAt } from "./stamps.js";

/** How long files must have lain still, in milliseconds, before what looks like an unfinished save is believed. */
const SETTLE_TIME = 1000;
/** Animated images load even when they are cut off, with this warning. */
const CUT_OFF = /the file ends at byte/;

/** Keeps the cache's entries up to date with the files, and waits for those that are being saved. */
export class Entries {
  /** The paths that the latest run read and took. */
  readonly compiled = new Set<string>();
  /** When the first file that is waited for will have settled, as `Date.now` counts. */
  settlesAt = Infinity;
  /** What was read from files that may be half written, and when that was. */
  private readonly doubted = new Map<string, { readonly entry: Entry; readonly since: number }>();
  /** When each source that has gone was first missed. */
  private readonly missed = new Map<string, number>();

  constructor(
    private readonly settings: Settings,
    private readonly cache: Cache,
  ) {}

  /** The files of each entry that is waited for. */
  get doubtedInputs(): string[] {
    return [...this.doubted.values()].flatMap(({ entry }) => Object.keys(entry.inputs));
  }

  /** The cached entry, if its files have not changed. */
  current(candidate: Candidate): Entry | undefined {
    const entry = this.cache.entries.get(candidate.path);
    this.missed.delete(candidate.path);
    if (entry === undefined || !this.isCurrent(entry, candidate)) return undefined;
    this.doubted.delete(candidate.path);
    return entry;
  }

  /** Reads a file again. While it seems to be half written, the earlier entry stands, or else one that gives nothing. */
  async renew(candidate: Candidate): Promise<Entry> {
    const { cache, doubted } = this;
    const { path } = candidate;
    const earlier = cache.entries.get(path);
    let latest = doubted.get(path);
    if (latest === undefined || !this.isCurrent(latest.entry, candidate)) {
      const { readSource } = await import("./read-source.js");
      latest = { entry: await readSource(candidate, this.settings, cache), since: Date.now() };
    }
    const { entry, since } = latest;
    const lost = earlier ? lostInputs(earlier, entry) : [];
    const isNoLongerSource = earlier?.summary !== undefined && entry.summary === undefined;
    const isOdd = entry.faults.length > 0 || entry.warnings.some((warning) => CUT_OFF.test(warning));
    const watched = [...(isOdd || isNoLongerSource ? filesOf(entry) : []), ...lost];
    // A file that changed while it was read is read again at once.
    const hasMoved = !areCurrent(entry.inputs);
    if (hasMoved || this.waitsFor(watched, since)) {
      if (hasMoved) this.settlesAt = Date.now();
      doubted.set(path, latest);
      return earlier ?? { ...entry, summary: undefined, faults: [], warnings: [] };
    }
    const lastGood = entry.faults.length > 0 && earlier;
    const taken = lastGood
      ? { ...entry, summary: earlier.summary, parts: [...new Set([...earlier.parts, ...entry.parts])] }
      : entry;
    doubted.delete(path);
    cache.entries.set(path, taken);
    cache.isChanged = true;
    this.compiled.add(path);
    return taken;
  }

  /** Whether a source that has gone may be about to come back: many editors save by removing and renaming. */
  mayReturn(path: string, entry: Entry): boolean {
    const since = this.missed.get(path) ?? Date.now();
    this.missed.set(path, since);
    return entry.summary !== undefined && this.waitsFor(lostInputs(entry), since);
  }

  /** Forgets all paths but these. */
  keepOnly(paths: ReadonlySet<string>): void {
    for (const map of [this.cache.entries, this.doubted, this.missed]) {
      for (const path of map.keys()) {
        if (!paths.has(path) && map.delete(path)) this.cache.isChanged = true;
      }
    }
  }

  private isCurrent({ inputs, frames }: Entry, candidate: Candidate): boolean {
    const onRenewed = (): void => {
      this.cache.isChanged = true;
    };
    return frames?.join("/") === candidate.frames?.join("/") && areCurrent(inputs, onRenewed);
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

/** What an entry read. If a file was not found, also what it looked for. */
function filesOf({ inputs, faults }: Entry): string[] {
  const lacksOne = faults.some(({ code }) => code === "file-not-found");
  return Object.keys(inputs).filter((path) => lacksOne || inputs[path].hash !== "");
}

/** The files that an entry read, that are gone, and that a later entry did without. */
function lostInputs({ inputs }: Entry, later?: Entry): string[] {
  return Object.keys(inputs).filter(
    (path) => inputs[path].hash && !later?.inputs[path]?.hash && !statsAt(path),
  );
}

/** For a file that is gone, that of its folder. */
function changeTimeOf(path: string): number {
  return statsAt(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changeTimeOf(dirname(path)));
}
