import { effect } from "@preact/signals";
import type { Editor } from "../state/editor.js";
import type { DraftStore } from "./backend.js";
import { bundleOf, pixelsIn } from "./draft-images.js";
import { DRAFT_VERSION, type DraftRecord } from "./draft-record.js";

/** Milliseconds from an edit to its draft, which also takes in those that follow meanwhile. */
const DELAY = 250;

function newDraftId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The ids of the drafts that some tab is working on. A site without HTTPS has no locks, and so cannot tell. */
export async function draftsInUse(): Promise<(string | undefined)[]> {
  return (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
}

/** Keeps a draft of an editor for as long as it has unsaved edits. No other keeper ever writes that draft. */
export class DraftKeeper {
  readonly id = newDraftId();
  private timer: number | undefined;
  /** The latest write. Each waits for the one before. */
  private turn = Promise.resolve(true);
  private storedPixels: ReturnType<typeof pixelsIn> | undefined;
  private isStored = false;
  private isClosed = false;
  private hasFailed = false;
  private readonly stopWatching: () => void;
  private unlock: (() => void) | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly store: DraftStore,
    private readonly onFailure: (error: unknown) => void,
  ) {
    navigator.locks?.request(this.id, () => new Promise<void>((resolve) => (this.unlock = resolve)));
    this.stopWatching = effect(() => {
      editor.watch();
      void [editor.isDirty.value, editor.origin.value];
      this.timer ??= window.setTimeout(() => this.flush(), DELAY);
    });
  }

  /** Brings the draft up to date now, and tells whether it could. A failure is reported once, until a write works. */
  flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.turn = this.turn.then(async () => {
      try {
        await this.write();
        this.hasFailed = false;
      } catch (error) {
        if (!this.hasFailed) {
          this.onFailure(error);
        }
        this.hasFailed = true;
      }
      return !this.hasFailed;
    });
    return this.turn;
  }

  /** For work that was saved, or given up. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.stopWatching();
    await this.flush();
    this.unlock?.();
  }

  private async write(): Promise<void> {
    const { editor, store, id } = this;
    if (this.isClosed || !editor.isDirty.peek()) {
      await (this.isStored && store.remove(id));
      this.isStored = false;
      this.storedPixels = undefined;
      return;
    }
    const { spec } = editor.version.peek();
    const record: DraftRecord = {
      version: DRAFT_VERSION,
      spec,
      time: Date.now(),
      origin: editor.origin.peek(),
      selection: editor.selection.peek(),
    };
    // Images are slow to pack and seldom change, so most drafts go without them.
    const pixels = pixelsIn(editor.data);
    const isKnown =
      this.storedPixels && [...pixels].every(([name, data]) => this.storedPixels?.get(name) === data);
    this.isStored = true;
    if (!isKnown) {
      await store.put(id, record, await bundleOf(editor.data));
      this.storedPixels = pixels;
    } else if (!(await store.put(id, record))) {
      // Another tab has removed the draft.
      this.storedPixels = undefined;
      await this.write();
    }
  }
}
