import type { Editor } from "../state/editor.js";
import type { Studio } from "../state/studio.js";
import type { Model } from "../state/work.js";
export class Files {
  constructor(private readonly studio: Studio) {}
  async start(): Promise<void> {}
  /** Replaces what is open, once the user has dealt with any unsaved edits. Returns false if they cancel. */
  async show(work: Editor | Model | undefined): Promise<boolean> {
    this.studio.setWork(work);
    return true;
  }
  async save(_: Editor): Promise<void> {}
  /** Hands exported files to the user, and tells them where they went. The main file comes last. */
  async deliver(_: readonly File[]): Promise<void> {}
}
