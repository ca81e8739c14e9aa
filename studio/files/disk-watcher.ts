import { batch } from "@preact/signals";
import type { Addins } from "celwork/addin";
import { load } from "celwork/web";
import type { Model } from "../rig/model.js";
import { Editor } from "../state/editor.js";
import type { Origin } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import { followArt } from "./follow-art.js";
import { ABSENT, explain, type Server } from "./server.js";
import { linkOf } from "./source-link.js";

/** Milliseconds between looks at the disk. */
const INTERVAL = 500;
const IS_GONE = "the file is gone";

interface WatchedFiles {
  readonly addins: Addins;
  isSaving(): boolean;
  reloadModel(model: Model): Promise<unknown>;
}

/** Notices when the open file or one of its images changes on disk. It polls, which works on every kind of disk. */
export class DiskWatcher {
  /** The stamp at the latest look. */
  private latest: string | undefined;
  /** A change on disk that has been handled, perhaps without a reload, and must not be reported again. */
  private known: { readonly origin: Origin; readonly stamp: string } | undefined;

  constructor(
    private readonly studio: StudioState,
    private readonly server: Server,
    private readonly files: WatchedFiles,
  ) {}

  start(): void {
    setTimeout(() => this.studio.attempt(() => this.look()).then(() => this.start()), INTERVAL);
  }

  private async look(): Promise<void> {
    const { studio, known } = this;
    const work = studio.work.peek();
    const origin = originOf(work);
    if (origin?.path === undefined) {
      return;
    }
    // A server that has stopped is reported by the next save or draft.
    const stamp = await this.server.stamp(origin.path).catch(() => origin.stamp);
    // The other program may be halfway through writing, so a change must last for two looks.
    const hasSettled = stamp === this.latest;
    this.latest = stamp;
    if (stamp !== ABSENT) {
      studio.notices.settled(IS_GONE);
    }
    const isNew = stamp !== origin.stamp && !(known?.origin === origin && known.stamp === stamp);
    if (stamp === undefined || !hasSettled || !isNew || !this.isAtRest(origin)) {
      return;
    }
    this.known = { origin, stamp };
    if (stamp === ABSENT) {
      studio.notices.warn([`${origin.path} is no longer on disk.`], IS_GONE);
      if (work instanceof Editor) {
        work.savedVersion.value = undefined;
      } else if (work !== undefined && work.settingsStamp !== ABSENT) {
        work.saved.value = undefined;
      }
    } else if (work instanceof Editor) {
      await this.reload(work, origin, origin.path);
    } else if (work !== undefined) {
      await this.files.reloadModel(work);
    }
  }

  /** Whether that is still what is open, and the user is in no dialog. */
  private isAtRest(origin: Origin): boolean {
    const { work, dialogs } = this.studio;
    return originOf(work.peek()) === origin && dialogs.peek().length === 0 && !this.files.isSaving();
  }

  private async reload(editor: Editor, origin: Origin, path: string): Promise<void> {
    const {
      studio,
      server,
      files: { addins },
    } = this;
    const link = linkOf(editor);
    if (link !== undefined) {
      const outcome = await followArt(studio, { server, addins }, link, () => this.isAtRest(origin));
      this.known = outcome === "later" ? undefined : this.known;
      if (outcome === "declined") editor.savedVersion.value = undefined;
      return;
    }
    const read = await server.read(path);
    const version = editor.version.peek();
    const data = await load(read.files, { ...read.options, addins }).catch((error) => {
      throw explain(error, read);
    });
    if (!this.isAtRest(origin) || editor.isEditing || editor.version.peek() !== version) {
      this.known = undefined;
      return;
    }
    if (!editor.isDirty.peek() || (await this.mayDropEdits(path))) {
      batch(() => {
        editor.replace("reload", data.checkpoint());
        editor.origin.value = { ...origin, stamp: read.stamp };
        editor.savedVersion.value = data.checkpoint();
      });
      studio.notices.tell(`Reloaded ${path}, which changed on disk`);
      studio.notices.warn(data.warnings);
    } else {
      // No version that Undo can reach is on disk any more.
      editor.savedVersion.value = undefined;
    }
  }

  private async mayDropEdits(path: string): Promise<boolean> {
    const text = `${path} or one of its images has changed on disk, and you have unsaved edits. If you reload, Undo brings them back.`;
    return (await choose(this.studio, "Changed on disk", text, ["Reload", "Keep my edits"])) === "Reload";
  }
}

export function originOf(work: Editor | Model | undefined): Origin | undefined {
  return work?.origin.peek();
}
