import { signal } from "@preact/signals";
import type { Addins } from "celwork/addin";
import type { LoadOptions, LoadSource } from "celwork/web";
import { isChosenSidecar, openMainOf, pathOf, rethrowForChosen } from "../opening/chosen-files.js";
import { loadWork } from "../opening/load-work.js";
import { whatToOpen } from "../opening/what-to-open.js";
import { Model } from "../rig/model.js";
import type { Editor } from "../state/editor.js";
import { messageOf } from "../state/errors.js";
import { nameIn, type Origin, stemOf } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { chooseFiles } from "../ui/choose-files.js";
import { refusedFields } from "../ui/fields/refused-fields.js";
import { choose } from "../ui/questions.js";
import type { Backend } from "./backend.js";
import { BakeLink } from "./bake-link.js";
import { Disk, ownPathFor } from "./disk.js";
import { DiskWatcher, originOf } from "./disk-watcher.js";
import { Downloads } from "./downloads.js";
import { findInFolder } from "./find-in-folder.js";
import { isModelFile, readModel } from "./model-reading.js";
import { reloadModel } from "./model-reloading.js";
import { saveModel } from "./model-saving.js";
import { Recovery } from "./recovery.js";
import { ABSENT, type DiskFile, explain, type FolderListing, Server } from "./server.js";
import { hasSidecar } from "./source-files.js";
import { linkOf } from "./source-link.js";
import { recall, remember } from "./tab-memory.js";

/** Opening, saving and exporting, and seeing that no work is lost on the way. */
export class Files {
  /** Undefined on a static site. */
  readonly server = Server.find();
  readonly folder = signal<FolderListing | undefined>(undefined);
  readonly recovery: Recovery;
  readonly bakeLink: BakeLink;
  private readonly backend: Backend;
  private saving: Promise<string | undefined> | undefined;

  constructor(
    private readonly studio: StudioState,
    private readonly addins: Addins,
  ) {
    const downloads = new Downloads(studio);
    this.backend = this.server ? new Disk(studio, this.server, downloads, addins) : downloads;
    this.recovery = new Recovery(studio, addins, this.server);
    this.bakeLink = new BakeLink(studio, this);
  }

  /** Opens what this tab had before a reload, or a draft that the user picks, or the command line's file. */
  async start(): Promise<void> {
    const { studio, server, recovery } = this;
    const memory = recall();
    window.addEventListener("beforeunload", (event) => {
      const open = [studio.work.peek(), this.bakeLink.aside.peek()?.work];
      if (open.some((work) => work?.isDirty.peek()) || recovery.keeper?.isBehind) {
        event.preventDefault();
      }
      recovery.keeper?.flush();
    });
    // A hidden tab's timers are slow, and it may be ended without warning.
    document.addEventListener("visibilitychange", () => recovery.keeper?.flush());
    window.addEventListener("focus", () => studio.work.peek() ?? this.refreshGallery());
    if (server !== undefined) {
      new DiskWatcher(studio, server, {
        addins: this.addins,
        reloadModel: (model) => reloadModel(studio, server, model),
        isSaving: () => !!this.saving,
      }).start();
    }
    this.refreshGallery();
    await studio.attempt(() => recovery.start());
    await studio.attempt(() => this.bakeLink.resume(memory?.aside));
    await studio.attempt(() => this.recover(memory?.draft));
    const path = memory === undefined ? (await server?.setup())?.file : memory.path;
    if (path !== undefined && studio.work.peek() === undefined) {
      await this.openPath(path);
    }
  }

  /** Opens a source of any kind. If it cannot be loaded, that is thrown and what is open stays. False for a cancel. */
  async open(source: LoadSource, origin: Origin, options: LoadOptions = {}): Promise<boolean> {
    const { studio, recovery } = this;
    const read = isModelFile(origin.name)
      ? await readModel(this.server, source, origin, options, studio.work.peek())
      : undefined;
    const work = read
      ? new Model(read)
      : await loadWork(studio, source, origin, { ...options, addins: this.addins });
    const warn = (error: unknown): undefined =>
      void studio.notices.warn([
        `An earlier set-up of ${origin.name} could not be restored.`,
        messageOf(error),
      ]);
    const draft = work instanceof Model ? await recovery.recoverSetUp(work).catch(warn) : undefined;
    if (work === undefined || !(await this.show(work))) {
      return false;
    }
    studio.notices.warn(work instanceof Model ? work.warnings : work.data.warnings);
    studio.notices.warn(read?.warnings ?? []);
    if (draft !== undefined) {
      await recovery.supersede(draft);
      studio.notices.tell(`Restored your set-up of ${origin.name}`);
    }
    return true;
  }

  /** Opens a file of the server's folder. Returns false if the user cancels. */
  async openPath(path: string): Promise<boolean> {
    return this.server !== undefined && this.openRead(await this.server.read(path));
  }

  /** Opens files that were picked or dropped. */
  async openChosen(files: readonly File[]): Promise<void> {
    const chosen = await whatToOpen(this.studio, this.addins, files);
    if (!("files" in chosen)) {
      await this.show(chosen);
      return;
    }
    const open = async (main: File | undefined, sorted: readonly File[]): Promise<boolean> => {
      // A lone image may have a sidecar in the folder.
      const sought = main ?? (sorted.length === 1 ? sorted[0] : undefined);
      const read = sought && (await this.findInFolder(sought, sorted));
      const name = main && (await isChosenSidecar(main)) ? stemOf(main.name) : (main ?? sorted[0]).name;
      return read
        ? this.openRead(read)
        : this.open(sorted, { name }, { path: main && pathOf(main) }).catch(rethrowForChosen);
    };
    await openMainOf(chosen.files, open, chosen.main);
  }

  async chooseAndOpen(): Promise<void> {
    await this.openChosen(await chooseFiles({ multiple: true }));
  }

  /** A chosen file as it lies in the server's folder, if it needs others from there. */
  async findInFolder(main: File, chosen: readonly File[]): Promise<DiskFile | undefined> {
    return this.server && findInFolder(this.studio, this.server, main, chosen);
  }

  /** Restores a draft by its id, or else offers those that no tab has. */
  async recover(ownId?: string): Promise<void> {
    const { work, id } = (await this.recovery.recoverEdits(ownId)) ?? {};
    if (work !== undefined && id !== undefined && (await this.show(work))) {
      await this.recovery.supersede(id);
      this.studio.notices.tell(`Restored your unsaved edits to ${work.origin.peek().name}`);
    } else {
      await this.recovery.list();
    }
  }

  /** Replaces what is open, once the user has dealt with any unsaved edits. Returns false if they cancel. */
  async show(work: Editor | Model | undefined): Promise<boolean> {
    const { isSwitching } = this.bakeLink;
    const earlier = this.studio.work.peek();
    if (earlier && !isSwitching && !((await this.mayClose(earlier)) && (await this.bakeLink.close()))) {
      return false;
    }
    const closing = this.recovery.follow(work, isSwitching);
    this.studio.setWork(work);
    this.rememberWork();
    await closing;
    if (work === undefined) {
      this.refreshGallery();
    }
    return true;
  }

  /** Returns false if the user cancels. A save that is asked for during another follows it. */
  async save(work: Editor | Model, asksForName = false): Promise<boolean> {
    while (this.saving !== undefined) {
      await this.saving.catch(() => undefined);
    }
    this.saving =
      work instanceof Model
        ? saveModel(this.studio, this.server, work, asksForName)
        : this.backend.save(work, asksForName);
    try {
      const done = await this.saving;
      const refused = refusedFields(document);
      if (done !== undefined && refused.length > 0) {
        this.studio.notices.warn([`${done}, but without this, which was refused:`, ...refused]);
      } else if (done !== undefined) {
        this.studio.notices.workChanged();
        this.studio.notices.tell(done);
      }
      return done !== undefined;
    } finally {
      this.saving = undefined;
      this.rememberWork();
      await this.recovery.keeper?.flush();
    }
  }

  /** Hands exported files to the user, and tells them where they went. */
  deliver(files: readonly File[], output: string): Promise<void> {
    return this.backend.deliver(files, output);
  }

  private async openRead(read: DiskFile): Promise<boolean> {
    const { path, stamp, files, options, failure } = read;
    const isOpen = await this.open(files, { name: nameIn(path), path, stamp }, options).catch((error) => {
      throw explain(error, read);
    });
    // Only the server knows of a sidecar that it could not read.
    if (isOpen && (failure?.code === "not-allowed" || failure?.code === "io-failed")) {
      this.studio.notices.warn([`Its sidecar was not applied. ${failure.message}`]);
    }
    const editor = isOpen ? this.studio.editor.peek() : undefined;
    const [link, copy] = [editor && linkOf(editor), ownPathFor(path)];
    if (link && !hasSidecar(link.art.files) && (await this.server?.stamp(copy).catch(() => ABSENT))) {
      const where = `Edits that were saved in ${copy} do not show here. Open that file to see them; Save leaves it alone.`;
      this.studio.notices.warn([where]);
    }
    return isOpen;
  }

  /** Has the user deal with any unsaved edits. Returns false if they cancel. */
  async mayClose(work: Editor | Model | undefined): Promise<boolean> {
    const { studio } = this;
    if (work === undefined || !work.isDirty.peek()) {
      return true;
    }
    const text = `${work.origin.peek().name} has edits that are not saved.`;
    const answer = await choose(studio, "Save your edits?", text, ["Cancel", "Discard", "Save"]);
    // More may have been edited while it was being saved.
    return answer === "Discard" || (answer === "Save" && (await this.save(work)) && this.mayClose(work));
  }

  /** Notes what is open, for a reload. */
  rememberWork(): void {
    const path = originOf(this.studio.work.peek())?.path;
    remember({ draft: this.recovery.keeper?.id, path, aside: this.bakeLink.memory });
  }

  private refreshGallery(): void {
    this.studio.attempt(async () => {
      this.folder.value = await this.server?.folder();
      await this.recovery.list();
    });
  }
}
