import { effect, signal } from "@preact/signals";
import { DRAFT_VERSION, type DraftRecord, type EditsRecord, type ModelRecord } from "./draft-record.js";
import type { DraftStore } from "./draft-store.js";

/** Milliseconds from an edit to its draft, which also takes in those that follow meanwhile. */
const DELAY = 250;

function newDraftId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The work that a draft is kept of. */
export interface DraftSource {
  /** Undefined while there is nothing to keep. It is asked again whenever a signal that it reads changes. */
  content(): EditsRecord | ModelRecord | undefined;
  /** What the bundle holds, by name. Each value stays the same object for as long as its bytes do. */
  bundled(): Map<string, object>;
  bundle(): Promise<Blob>;
}

/** The path is new with each run of the server. A tab of an earlier run can no longer save, so it holds no draft back. */
const lockOf = (id: string): string => `${location.pathname} ${id}`;

/** Whether some tab is working on a draft. A site without HTTPS has no locks, and so cannot tell. */
export async function isInUse(id: string): Promise<boolean> {
  return (await navigator.locks?.query())?.held?.some(({ name }) => name === lockOf(id)) ?? false;
}

/** Marks a draft as this tab's, until the function that it gives is called. */
export function claimDraft(id: string): () => Promise<unknown> {
  const release = new AbortController();
  const { signal } = release;
  const untilReleased = (): Promise<unknown> =>
    new Promise((resolve) =>
      signal.aborted ? resolve(undefined) : signal.addEventListener("abort", resolve),
    );
  const held = navigator.locks?.request(lockOf(id), { signal }, untilReleased).catch(() => undefined);
  return async () => {
    release.abort();
    return held;
  };
}

/** Keeps a draft of some work for as long as it needs one. No other keeper ever writes that draft. */
export class DraftKeeper {
  readonly id = newDraftId();
  /** Whether the latest write failed. */
  readonly hasFailed = signal(false);
  private timer: number | undefined;
  /** The latest write. Each waits for the one before. */
  private lastWrite = Promise.resolve(true);
  private writes = 0;
  private changedAt = 0;
  private storedParts: Map<string, object> | undefined;
  private isStored = false;
  private isDiscarded = false;
  private readonly stopWatching: () => void;
  private readonly unlock = claimDraft(this.id);

  constructor(
    private readonly source: DraftSource,
    private readonly store: DraftStore,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.stopWatching = effect(() => {
      source.content();
      this.changedAt = Date.now();
      this.timer ??= window.setTimeout(() => this.flush(), DELAY);
    });
  }

  /** Whether there is work that the draft does not hold yet. */
  get isBehind(): boolean {
    return (
      this.source.content() !== undefined &&
      (this.timer !== undefined || this.writes > 0 || this.hasFailed.peek())
    );
  }

  /** Brings the draft up to date now, and tells whether it could. A failure is reported once, until a write works. */
  flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writes++;
    this.lastWrite = this.lastWrite.then(async () => {
      try {
        await this.write();
        this.hasFailed.value = false;
      } catch (error) {
        if (!this.hasFailed.peek()) {
          this.onFailure(error);
        }
        this.hasFailed.value = true;
      }
      this.writes--;
      return !this.hasFailed.peek();
    });
    return this.lastWrite;
  }

  /** `keepsDraft` is false for work that was saved, or given up. */
  async close(keepsDraft: boolean): Promise<void> {
    this.isDiscarded = !keepsDraft;
    this.stopWatching();
    await this.flush();
    await this.unlock();
  }

  private async write(): Promise<void> {
    const { source, store, id } = this;
    const content = this.isDiscarded ? undefined : source.content();
    if (content === undefined) {
      await (this.isStored && store.remove(id));
      this.isStored = false;
      this.storedParts = undefined;
      return;
    }
    const record: DraftRecord = { version: DRAFT_VERSION, time: this.changedAt, ...content };
    // A bundle is slow to pack and seldom changes, so most writes go without one.
    const parts = source.bundled();
    const isKnown =
      this.storedParts && [...parts].every(([name, part]) => this.storedParts?.get(name) === part);
    this.isStored = true;
    if (!isKnown) {
      await store.put(id, record, await source.bundle());
      this.storedParts = parts;
    } else if (!(await store.put(id, record))) {
      // Another tab has removed the draft, or the server has stopped and the browser's store has taken over.
      this.storedParts = undefined;
      await this.write();
    }
  }
}
