import { batch } from "@preact/signals";
import { type AnimationData, CelworkError } from "celwork";
import type { Addins } from "celwork/addin";
import { load } from "celwork/web";
import { isBareSheet } from "../opening/load-work.js";
import type { Model } from "../rig/model.js";
import { Editor } from "../state/editor.js";
import type { Origin } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import { ABSENT, type DiskFile, type Server } from "./server.js";

/** Milliseconds between looks at the disk. */
const INTERVAL = 500;

/** The page has only the files that the server found, so the server says better why one is missing or out of reach. */
export function explain(error: unknown, { failure }: DiskFile): unknown {
  const isMissing = (each: unknown): boolean =>
    each instanceof CelworkError && ["file-not-found", "not-allowed"].includes(each.code);
  return isMissing(error) && isMissing(failure) ? failure : error;
}

interface WatchedFiles {
  readonly addins: Addins;
  isSaving(): boolean;
  reloadModel(model: Model): Promise<unknown>;
}

/** Notices when the open file or one of its images changes on disk. Asking works on every kind of disk. */
export class DiskWatcher {
  /** The stamp at the latest look. */
  private latest: string | undefined;
  /** A change that has been dealt with, though not taken up. */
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
    const isNew = stamp !== origin.stamp && !(known?.origin === origin && known.stamp === stamp);
    if (stamp === undefined || !hasSettled || !isNew || !this.isAtRest(origin)) {
      return;
    }
    this.known = { origin, stamp };
    if (stamp === ABSENT) {
      studio.notices.warn([`${origin.path} is no longer on disk.`]);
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
    const read = await this.server.read(path);
    const version = editor.version.peek();
    const loaded = await this.load(read.files, read);
    // The file has only the pixels, so how it was cut up can stay.
    const isSheet = isBareSheet(loaded);
    const spec = new File([JSON.stringify(version.spec)], "edits.cel.json");
    const data = isSheet ? await this.load([spec, ...read.files], read) : loaded;
    if (!this.isAtRest(origin) || editor.version.peek() !== version) {
      this.known = undefined;
      return;
    }
    if (isSheet || !editor.isDirty.peek() || (await this.mayDropEdits(path))) {
      batch(() => {
        editor.replace("reload", data.checkpoint());
        editor.origin.value = { ...origin, stamp: read.stamp };
        editor.savedVersion.value = isSheet ? undefined : data.checkpoint();
      });
      this.studio.notices.tell(`Reloaded ${path}, which changed on disk`);
      this.studio.notices.warn(data.warnings);
    } else {
      // No version that Undo can reach is on disk any more.
      editor.savedVersion.value = undefined;
    }
  }

  private load(files: readonly File[], read: DiskFile): Promise<AnimationData> {
    return load(files, { ...read.options, path: files[0].name, addins: this.files.addins }).catch((error) => {
      throw explain(error, read);
    });
  }

  private async mayDropEdits(path: string): Promise<boolean> {
    const text = `${path} or one of its images has changed on disk, and you have unsaved edits. If you reload, Undo brings them back.`;
    return (await choose(this.studio, "Changed on disk", text, ["Reload", "Keep my edits"])) === "Reload";
  }
}

export function originOf(work: Editor | Model | undefined): Origin | undefined {
  return work?.origin.peek();
}
