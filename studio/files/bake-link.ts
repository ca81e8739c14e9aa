import { signal } from "@preact/signals";
import type { AnimationData, Checkpoint } from "celwork";
import { carryEdits } from "../rig/carry-edits.js";
import { Model } from "../rig/model.js";
import { Editor } from "../state/editor.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import { claimDraft } from "./draft-keeper.js";
import type { Recovery } from "./recovery.js";
import type { AsideMemory } from "./tab-memory.js";

const MOST_TOLD = 3;

interface LinkedFiles {
  readonly recovery: Recovery;
  show(work: Editor | Model): Promise<unknown>;
  recover(draft: string): Promise<unknown>;
  openPath(path: string): Promise<unknown>;
  mayClose(work: Editor | Model | undefined): Promise<boolean>;
  rememberWork(): void;
}

/** The side that is set aside. After a reload it has no `work`, and comes back from its draft or its file. */
interface Aside extends AsideMemory {
  readonly work?: Editor | Model;
}

/** Keeps a model and the sprites that were baked from it open together. One shows, and the other is set aside. */
export class BakeLink {
  readonly aside = signal<Aside | undefined>(undefined);
  /** Whether what is open is being set aside, and so keeps its edits and its draft. */
  isSwitching = false;
  private readonly bakes = new WeakMap<Editor, { readonly name: string; readonly version: Checkpoint }>();
  private release: (() => Promise<unknown>) | undefined;

  constructor(
    private readonly studio: StudioState,
    private readonly files: LinkedFiles,
  ) {}

  get memory(): AsideMemory | undefined {
    const aside = this.aside.peek();
    const { name = "", path } = aside?.work?.origin.peek() ?? aside ?? {};
    return aside && { name, path, draft: aside.draft, isModel: aside.isModel };
  }

  /** Takes the link up again after a reload, if anything holds the other side. */
  async resume(memory: AsideMemory | undefined): Promise<void> {
    if (memory !== undefined && (memory.path !== undefined || (await this.isStored(memory.draft)))) {
      await this.set(memory);
    }
  }

  /** Shows a bake of the open model. One under the same name as the last takes its place and its edits, as a step. */
  async showBake(data: AnimationData, name: string): Promise<void> {
    const earlier = this.aside.peek()?.work;
    const bake = earlier instanceof Editor ? this.bakes.get(earlier) : undefined;
    if (earlier instanceof Editor && bake?.name === name) {
      const { version, lost } = await carryEdits(bake.version, earlier.version.peek(), data);
      const more = lost.length > MOST_TOLD ? [`There are ${lost.length - MOST_TOLD} more.`] : [];
      const text = [
        "Some of your edits do not fit the new bake.",
        ...lost.slice(0, MOST_TOLD),
        ...more,
        "Undo brings the earlier sprites back.",
      ].join(" ");
      if (
        lost.length === 0 ||
        (await choose(this.studio, "Replace the sprites?", text, ["Cancel", "Replace"])) === "Replace"
      ) {
        earlier.replace("bake again", version);
        this.bakes.set(earlier, { name, version: data.checkpoint() });
        await this.flip();
      }
    } else if (await this.close()) {
      const editor = new Editor(data, { name }, false);
      this.bakes.set(editor, { name, version: editor.version.peek() });
      await this.switchTo(() => this.files.show(editor));
    }
  }

  /** Shows the other side. */
  async flip(): Promise<void> {
    const { files } = this;
    const aside = this.aside.peek();
    if (aside === undefined || this.isSwitching) {
      return;
    }
    const { work, draft = "", path } = aside;
    await this.switchTo(async () => {
      await this.release?.();
      if (work !== undefined) {
        await files.show(work);
        await files.recovery.supersede(draft);
      } else if (await this.isStored(draft)) {
        await files.recover(draft);
      } else if (path !== undefined) {
        await files.openPath(path);
      }
    });
  }

  /** Lets go of the other side, once the user has dealt with its unsaved edits. False if they cancel. */
  async close(): Promise<boolean> {
    const { work, draft } = this.aside.peek() ?? {};
    if (!(await this.files.mayClose(work))) {
      return false;
    }
    await this.set(undefined);
    // The draft of a side that was not asked about stays on offer in the gallery.
    if (work !== undefined && draft !== undefined) {
      await this.files.recovery.discard(draft);
    }
    return true;
  }

  private async switchTo(open: () => Promise<unknown>): Promise<void> {
    const [work, draft] = [this.studio.work.peek(), this.files.recovery.keeper?.id];
    this.isSwitching = true;
    try {
      await open();
    } finally {
      this.isSwitching = false;
      const hasSwitched = work !== undefined && this.studio.work.peek() !== work;
      const { name = "", path } = work?.origin.peek() ?? {};
      await this.set(
        hasSwitched ? { work, name, path, draft, isModel: work instanceof Model } : this.aside.peek(),
      );
      this.files.rememberWork();
    }
  }

  /** Its draft is claimed, so that no tab offers it as work that was left behind. */
  private async set(aside: Aside | undefined): Promise<void> {
    this.aside.value = aside;
    await this.release?.();
    this.release = aside?.draft === undefined ? undefined : claimDraft(aside.draft);
  }

  private async isStored(draft: string | undefined): Promise<boolean> {
    return (await this.files.recovery.list()).some(({ id }) => id === draft);
  }
}
