import type { AnimationSpec } from "celwork";
import type { Editor } from "../state/editor.js";
import type { Selection } from "../state/selection.js";
import type { Origin } from "../state/work.js";

/** Where work goes: through the server to the disk, or on a static site to the browser's downloads. */
export interface Backend {
  readonly drafts: DraftStore;
  /** Returns false if the user cancels. */
  save(editor: Editor, asksForName: boolean): Promise<boolean>;
  deliver(files: readonly File[]): Promise<void>;
}

/** Unsaved work, but for its pixels. */
export interface Draft {
  readonly id: string;
  readonly origin: Origin;
  /** When it was kept, as `Date.now` gives. */
  readonly time: number;
  readonly spec: AnimationSpec;
  readonly selection: Selection;
}

export interface DraftStore {
  list(): Promise<Draft[]>;
  /** A `.celz` that has the draft's images under their names. */
  images(id: string): Promise<Blob>;
  /** Without `images`, the earlier ones stay. Returns false if it then has none. */
  put(draft: Draft, images?: Blob): Promise<boolean>;
  remove(id: string): Promise<void>;
}
