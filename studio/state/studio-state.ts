import { computed, effect, signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import type { Model } from "../rig/model.js";
import { followRenames } from "../states/model/renames.js";
import { Editor } from "./editor.js";
import { Notices } from "./notices.js";

interface OpenDialog {
  readonly content: ComponentChild;
}

/** What the page shows: the open work, its dialogs and its notices. */
export class StudioState {
  readonly notices: Notices = new Notices(() => this.editor.peek()?.version.peek().spec);
  /** What is open. With nothing, the gallery shows. */
  readonly work = signal<Editor | Model | undefined>(undefined);
  readonly editor = computed(() => (this.work.value instanceof Editor ? this.work.value : undefined));
  /** The dialogs that are open, the topmost last. */
  readonly dialogs = signal<readonly OpenDialog[]>([]);

  constructor() {
    let earlier: Editor | Model | undefined;
    effect(() => {
      const work = this.work.value;
      void (work instanceof Editor ? work.watch() : work?.settings.value);
      if (work === earlier) {
        this.notices.workChanged();
      } else {
        this.notices.clear("error");
      }
      earlier = work;
    });
  }

  /** Replaces what is open, without asking. `files.show` asks about unsaved edits first. */
  setWork(work: Editor | Model | undefined): void {
    this.editor.peek()?.clock.pause();
    if (this.work.peek() !== undefined) {
      this.notices.clear();
    }
    if (work instanceof Editor) {
      work.complete = followRenames;
    }
    this.work.value = work;
  }

  /** Shows a dialog until it calls `close`, and gives what it passed. */
  ask<Answer>(make: (close: (answer?: Answer) => void) => ComponentChild): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const dialog: OpenDialog = {
        content: make((answer) => {
          this.dialogs.value = this.dialogs.peek().filter((other) => other !== dialog);
          resolve(answer);
        }),
      };
      this.dialogs.value = [...this.dialogs.peek(), dialog];
    });
  }

  /** Runs something that the user asked for, and shows its failure instead of throwing it. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notices.fail(error);
    }
  }
}
