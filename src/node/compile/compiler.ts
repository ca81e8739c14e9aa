import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Fault, throwFaults, throwIfAborted } from "../../base/errors.js";
import { Cache } from "./cache.js";
import { Entries } from "./entries.js";
import { findSources, type Sources } from "./find-sources.js";
import type { Member } from "./groups.js";
import { locationOf, moduleOf } from "./names.js";
import { type CompileOptions, type Settings, settingsOf } from "./options.js";
import { type Written, writeModules } from "./write-modules.js";

/** What `compile` did. Paths start with the folders as they were given. */
export interface CompileResult {
  /** The module of each source. */
  readonly modules: readonly string[];
  /** The sources that were read, because they were new or had changed. */
  readonly compiled: readonly string[];
  /** The files that were added or replaced. */
  readonly written: readonly string[];
  /** The files that were no longer needed. */
  readonly removed: readonly string[];
  /** Of all sources, changed or not. Each starts with its file. */
  readonly warnings: readonly string[];
  /** What was rewritten in sidecars, to follow their art. Each starts with its file. */
  readonly notes: readonly string[];
}

/** The outcome of one run, with its failures. */
export interface Run extends CompileResult {
  /** The modules of the sources that were compiled. */
  readonly fresh: readonly string[];
  /** The faults of each broken source. */
  readonly failures: readonly (readonly Fault[])[];
}

/** How often files that are being saved are looked at, in milliseconds. */
const POLL_TIME = 50;

/**
 * Turns each source in a folder into a typed module for "celwork/runtime", and redoes only what has changed. A broken
 * source keeps its last good module. The others are written all the same, and then the faults are thrown together.
 *
 * @example await compile("art", "src/art");
 */
export async function compile(
  source: string | URL,
  output: string | URL,
  options: CompileOptions = {},
): Promise<CompileResult> {
  const { failures, fresh, ...result } = await new Compiler(source, output, options).runUntilSettled();
  throwFaults(failures.flat());
  return result;
}

/** Compiles one folder, any number of times. Wait for each run before starting the next. */
export class Compiler {
  readonly settings: Settings;
  private readonly cache: Cache;
  private readonly entries: Entries;
  private sources: Sources | undefined;
  private hashes: { readonly groups: unknown; readonly map: Map<string, string> } | undefined;

  constructor(source: string | URL, output: string | URL, options: CompileOptions, project = process.cwd()) {
    this.settings = settingsOf(source, output, options, project);
    this.cache = new Cache(this.settings);
    this.entries = new Entries(this.settings, this.cache);
  }

  /** Milliseconds until a file that is waited for must be looked at again. Infinite if there is none. */
  get delay(): number {
    return Math.max(this.entries.settlesAt - Date.now(), 0);
  }

  /** The source folder with those in it, by their absolute paths. */
  get sourceFolders(): readonly string[] {
    return this.sources?.folders ?? [];
  }

  /** The absolute paths of all that the sources read or looked for. */
  get inputs(): string[] {
    return this.entries.inputs;
  }

  /** The hash of each file of the output, by its absolute path. It is the same map until any changes. */
  get outputs(): ReadonlyMap<string, string> {
    const { groups } = this.cache;
    if (this.hashes?.groups !== groups) {
      const stamps = [...groups.values()].flatMap((group) => Object.entries(group));
      const present = stamps.filter(([, { hash }]) => hash !== "");
      this.hashes = { groups, map: new Map(present.map(([path, { hash }]) => [path, hash])) };
    }
    return this.hashes.map;
  }

  /** Runs until no file seems to be half written. */
  async runUntilSettled(controls: Pick<CompileOptions, "onProgress"> = this.settings): Promise<Run> {
    let all = await this.run(controls);
    while (this.delay < Infinity) {
      await sleep(Math.min(this.delay, POLL_TIME));
      const run = await this.run();
      const joined = (field: "compiled" | "written" | "removed" | "notes"): string[] => [
        ...new Set([...all[field], ...run[field]]),
      ];
      all = {
        ...run,
        compiled: joined("compiled"),
        written: joined("written"),
        removed: joined("removed"),
        notes: joined("notes"),
      };
    }
    this.save();
    return all;
  }

  /** Brings the output up to date, but for the sources that are waited for. Call `save` after it. */
  async run({ onProgress }: Pick<CompileOptions, "onProgress"> = {}): Promise<Run> {
    const { settings, cache, entries } = this;
    entries.compiled.clear();
    // Reading is the first half of the way, and packing the second.
    let [shown, total] = [0, 0];
    const show = (share: number): void => {
      shown = Math.max(shown, Math.floor(share * total));
      onProgress?.(shown, total);
    };
    try {
      for (;;) {
        throwIfAborted(settings.signal);
        entries.settlesAt = Infinity;
        const sources = await findSources(settings, entries, (done, files) => {
          total = files;
          show(done / files / 2);
        });
        this.sources = sources;
        total ||= sources.members.length;
        const files = await writeModules(sources, settings, cache, (done, all) => show((1 + done / all) / 2));
        if (files === undefined) continue;
        if (shown > 0 && shown < total) show(1);
        return this.resultOf(sources, files);
      }
    } catch (error) {
      // What was read is not lost to a file in the way, or to Ctrl-C.
      cache.save();
      throw error;
    }
  }

  /** Keeps what the latest run found for the next process. Nobody needs to wait for this. */
  save(): void {
    this.cache.save();
  }

  private resultOf({ members, entries, warnings, failures }: Sources, { written, removed }: Written): Run {
    const { source, output } = this.settings;
    const fileOf = ({ name }: Member): string => join(output, `${moduleOf(name)}.js`);
    const fresh = members.filter(
      ({ path }) => this.entries.compiled.has(path) && entries.get(path)?.faults.length === 0,
    );
    return {
      modules: members.map(fileOf),
      compiled: fresh.map(({ path }) => locationOf(source, path)),
      fresh: fresh.map(fileOf),
      written: written.map((path) => join(output, path)),
      removed: removed.map((path) => join(output, path)),
      warnings,
      notes: this.entries.notes.splice(0),
      failures,
    };
  }
}
