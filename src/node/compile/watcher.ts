import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { CelworkError, type Fault, messageOf } from "../../base/errors.js";
import { attempt } from "../system-error.js";
import type { Compiler, Run } from "./compiler.js";
import type { CompileOptions } from "./options.js";
import { statsAt } from "./stamps.js";

/** Milliseconds from a change to the run, in which the rest of a save can arrive. */
const GATHER_TIME = 10;
/** Milliseconds between looks at all files, for the changes that no system reports: on a share, or behind a link. */
const POLL_TIME = 2000;
/** The most of the processor that those looks may take, in a very large folder. */
const POLL_SHARE = 0.02;
/** Milliseconds from a run to its tidying. */
const TIDY_TIME = 150;
const NOTHING: Run = {
  modules: [],
  compiled: [],
  fresh: [],
  written: [],
  removed: [],
  warnings: [],
  notes: [],
  failures: [],
};

/** Runs a compiler whenever a file changes. A failure of a whole run is reported like a broken source. */
export class Watcher {
  /** By the folder's path and identity, since one that is made anew must be watched anew. */
  private readonly watchers = new Map<string, FSWatcher | undefined>();
  private timer: NodeJS.Timeout | undefined;
  private tidying: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private running: Promise<void> = Promise.resolve();
  private isQueued = false;
  private isClosed = false;
  private latest = NOTHING;

  constructor(
    private readonly compiler: Compiler,
    private readonly onRun: (run: Run) => void,
    private readonly options = { keepsAlive: false },
  ) {}

  /** Compiles what there is, and then goes on watching. */
  start(controls: Pick<CompileOptions, "onProgress"> = {}): Promise<void> {
    this.running = this.step(() => this.compiler.runUntilSettled(controls));
    return this.running;
  }

  /** Ends the watching, and waits for a run that is under way. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.watchOnly([]);
    await this.running;
    this.compiler.save();
  }

  private runIn(delay: number): void {
    if (this.isClosed || Date.now() + delay >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = Date.now() + delay;
    this.timer = setTimeout(() => {
      this.dueAt = Infinity;
      if (this.isQueued) return;
      this.isQueued = true;
      this.running = this.running.then(() => {
        this.isQueued = false;
        return this.isClosed ? undefined : this.step(() => this.compiler.run());
      });
    }, delay);
    if (!this.options.keepsAlive) this.timer.unref();
  }

  private async step(run: () => Promise<Run>): Promise<void> {
    const { compiler } = this;
    const start = performance.now();
    let delay = Infinity;
    try {
      this.latest = await run();
      delay = compiler.delay;
    } catch (error) {
      const faults: readonly Fault[] =
        error instanceof CelworkError ? error.faults : [{ code: "tool-failed", reason: messageOf(error) }];
      this.latest = {
        ...NOTHING,
        modules: this.latest.modules,
        warnings: this.latest.warnings,
        failures: [faults],
      };
    }
    if (this.isClosed || compiler.settings.signal?.aborted) return;
    this.onRun(this.latest);
    const isIdle = this.latest.compiled.length + this.latest.written.length === 0;
    this.runIn(Math.min(delay, Math.max(POLL_TIME, isIdle ? (performance.now() - start) / POLL_SHARE : 0)));
    this.tidying ??= setTimeout(() => this.tidy(), this.watchers.size > 0 ? TIDY_TIME : 0).unref();
  }

  /** The work after a run that can wait until the new art is on the screen. */
  private tidy(): void {
    const { compiler } = this;
    this.tidying = undefined;
    this.running = this.running.then(() => {
      if (this.isClosed) return;
      compiler.save();
      const folders = new Set([...compiler.sourceFolders, ...compiler.inputs.map((path) => dirname(path))]);
      // What changed in a folder before it was watched has not been reported.
      if (this.watchOnly([...folders])) this.runIn(GATHER_TIME);
    });
  }

  /** Tells whether any of the folders is new. */
  private watchOnly(folders: readonly string[]): boolean {
    const wanted = new Map<string, string>();
    for (const folder of folders) {
      const stats = statsAt(folder);
      if (stats?.isDirectory()) wanted.set(`${stats.ino} ${stats.birthtimeMs} ${folder}`, folder);
    }
    for (const [key, watcher] of this.watchers) {
      if (!wanted.has(key) && this.watchers.delete(key)) watcher?.close();
    }
    const added = [...wanted].filter(([key]) => !this.watchers.has(key));
    for (const [key, folder] of added) {
      // Hidden files are no sources, and the temporary files of an output among them would start one more run.
      const onChange = (_: string, name: string | null): void => {
        if (!name?.startsWith(".")) this.runIn(GATHER_TIME);
      };
      // A folder that the system refuses to watch is left to the polling.
      const watcher = attempt(() => watch(folder, { persistent: false }, onChange));
      this.watchers.set(
        key,
        watcher?.on("error", () => watcher.close()),
      );
    }
    return added.length > 0;
  }
}
