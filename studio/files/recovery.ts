import { effect, signal } from "@preact/signals";
import type { Addins } from "celwork/addin";
import type { Model } from "../rig/model.js";
import { Editor } from "../state/editor.js";
import { messageOf, reasonOf } from "../state/errors.js";
import type { StudioState } from "../state/studio-state.js";
import { BrowserDrafts } from "./browser-drafts.js";
import { DraftKeeper, isInUse } from "./draft-keeper.js";
import { type Draft, readDraft } from "./draft-record.js";
import type { DraftStore } from "./draft-store.js";
import { offerDrafts } from "./drafts-dialog.js";
import { editorDraft, preloadWriting, restoreEditor } from "./editor-draft.js";
import { modelDraft, restoreModel } from "./model-draft.js";
import { isSetUpOf, restoreSetUp } from "./model-draft-1.js";
import { type Server, ServerGone } from "./server.js";
import { ServerDrafts } from "./server-drafts.js";

/** Work that was made from a draft, with that draft's id. */
interface Restored {
  readonly work: Editor | Model;
  readonly id: string;
}

const SERVER_GONE = [
  "The studio's server has stopped.",
  'Your work is being kept in this browser, and comes back when you run "celwork studio" again.',
];

const [IS_WAITING, IS_NOT_KEPT] = ["the draft waits in the browser", "no draft is kept"];

/** Keeps a draft of what is open, and brings earlier drafts back. */
export class Recovery {
  keeper: DraftKeeper | undefined;
  /** Drafts of edits that no tab is working on, as of the latest look. */
  readonly unclaimed = signal<readonly Draft[]>([]);
  private readonly store: DraftStore;

  constructor(
    private readonly studio: StudioState,
    private readonly addins: Addins,
    private readonly server: Server | undefined,
  ) {
    const onWaiting = (error: unknown): void => {
      const isFull = [
        `A draft of your work ${reasonOf(error)}.`,
        "It is being kept in this browser instead.",
      ];
      if (error === undefined) studio.notices.settled(IS_WAITING);
      else studio.notices.warn(error instanceof ServerGone ? SERVER_GONE : isFull, IS_WAITING);
    };
    this.store = server ? new ServerDrafts(server, onWaiting) : new BrowserDrafts();
  }

  async start(): Promise<void> {
    if (this.store instanceof ServerDrafts) {
      await Promise.all([preloadWriting(), this.store.handOverAll()]);
    }
  }

  /** Starts to keep a draft of other work. Edits have been saved or given up by now, unless they are only set aside. */
  follow(work: Editor | Model | undefined, keepsDraft: boolean): Promise<void> | undefined {
    const closing = this.keeper?.close(keepsDraft);
    const { notices } = this.studio;
    const onFailure = (error: unknown): void => {
      notices.warn(
        ["Your latest work is not being kept for later. Save it, or download it.", messageOf(error)],
        IS_NOT_KEPT,
      );
    };
    const source = work && (work instanceof Editor ? editorDraft(work) : modelDraft(work));
    this.keeper = source && new DraftKeeper(source, this.store, onFailure);
    const { keeper } = this;
    effect(() => void (keeper?.hasFailed.value || notices.settled(IS_NOT_KEPT)));
    return closing;
  }

  /** Brings `unclaimed` up to date, and gives every draft, the newest first. */
  async list(): Promise<Draft[]> {
    const drafts = [...(await this.store.list())].map(([id, record]) => readDraft(id, record));
    drafts.sort((one, other) => (other.record?.time ?? 0) - (one.record?.time ?? 0));
    const inUse = await Promise.all(drafts.map(({ id }) => isInUse(id)));
    this.unclaimed.value = drafts.filter(
      ({ record }, index) => !inUse[index] && !(record && "setUp" in record),
    );
    return drafts;
  }

  /** The edits of this tab's own draft, or else of one that the user picks. */
  async recoverEdits(ownId?: string): Promise<Restored | undefined> {
    const own = (await this.list()).find(({ id, record }) => id === ownId && record && !("setUp" in record));
    const { studio, store, addins, server } = this;
    const left = this.unclaimed.peek();
    const { id, record } =
      own ?? (left.length > 0 ? await offerDrafts({ studio, store, addins }, left) : undefined) ?? {};
    if (id === undefined || record === undefined || "setUp" in record) {
      return undefined;
    }
    if ("settings" in record) {
      return { work: await restoreModel(this.server, record, await this.store.bundle(id)), id };
    }
    const work = await restoreEditor(record, await store.bundle(id), {
      addins,
      server,
      notices: studio.notices,
    });
    return { work, id };
  }

  /** Sets a model up as a draft of version 1 has it, and gives the id of the draft that held that. */
  async recoverSetUp(model: Model): Promise<string | undefined> {
    for (const { id, record } of await this.list()) {
      if (record !== undefined && "setUp" in record && isSetUpOf(model, record)) {
        this.studio.notices.warn(await restoreSetUp(model, record, await this.store.bundle(id)));
        return id;
      }
    }
    return undefined;
  }

  discard(id: string): Promise<void> {
    return this.store.remove(id);
  }

  /** Restored work goes on in a new draft, since the old one may still be another tab's, as when a tab is duplicated. */
  async supersede(id: string): Promise<void> {
    if ((await this.keeper?.flush()) && !(await isInUse(id))) {
      this.unclaimed.value = this.unclaimed.peek().filter((draft) => draft.id !== id);
      await this.store.remove(id);
    }
  }
}
