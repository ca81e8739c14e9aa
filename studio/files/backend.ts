import type { Editor } from "../state/editor.js";
import type { DraftRecord } from "./draft-record.js";

/** Where work goes: through the server to the disk, or on a static site to the browser's downloads. */
export interface Backend {
  readonly drafts: DraftStore;
  /** Returns false if the user cancels. */
  save(editor: Editor, asksForName: boolean): Promise<boolean>;
  deliver(files: readonly File[]): Promise<void>;
}

export interface DraftStore {
  /** The records by their ids, unchecked: any release may have written them. */
  list(): Promise<Map<string, unknown>>;
  /** A `.celz` that has the draft's images under their names. */
  images(id: string): Promise<Blob>;
  /** Without `images`, the earlier ones stay. Returns false if it then has none. */
  put(id: string, record: DraftRecord, images?: Blob): Promise<boolean>;
  remove(id: string): Promise<void>;
}
