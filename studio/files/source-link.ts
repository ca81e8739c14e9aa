import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Checkpoint } from "celwork";
import type { LinkedSource, Misfit, MisfitPlace, Recorded } from "celwork/formats";
import type { Editor } from "../state/editor.js";
import type { Notices } from "../state/notices.js";
import { listed } from "../state/words.js";
import { type SourceFiles, withSidecar } from "./source-files.js";

/** The art as it was at one time on disk, with the sidecar that was last read or written for it. */
interface Art {
  saved: LinkedSource;
  files: SourceFiles;
}

/** What a version of the data was edited from. Its sidecar holds what the data cannot: the misfits, and the comments. */
interface Basis {
  readonly source: LinkedSource;
  readonly art: Art;
}

const LINKS = new WeakMap<Editor, SourceLink>();

/** Undefined unless it is imported art whose edits go to a sidecar. */
export function linkOf(editor: Editor): SourceLink | undefined {
  // A link ends when the work is saved under another name.
  void editor.origin.value;
  return LINKS.get(editor);
}

/**
 * Ties an editor to the art that it shows. The art is never undone: a version that Undo reaches is first put on the
 * art as it is now, so that whatever shows can be saved.
 */
export class SourceLink {
  readonly basis: Signal<Basis>;
  /** Whether the skeleton or its keys were edited, which only a copy can hold. */
  readonly hasOtherBones = computed(() =>
    this.basis.value.source.hasOtherBones(this.editor.settledVersion.value),
  );
  art: Art;
  private readonly bases = new WeakMap<Checkpoint, Basis>();
  /** For a version on earlier art: the same on later art. */
  private readonly successors = new WeakMap<Checkpoint, Checkpoint>();
  private latest:
    | { readonly version: Checkpoint; readonly basis: Basis; readonly recorded: Recorded }
    | undefined;

  /** `source` is what the editor's data was edited from. */
  constructor(
    readonly editor: Editor,
    private readonly notices: Notices,
    saved: LinkedSource,
    files: SourceFiles,
    source = saved,
  ) {
    this.art = { saved, files };
    this.basis = signal({ source, art: this.art });
    this.bases.set(editor.version.peek(), this.basis.peek());
    editor.adapt = (version) => this.enter(version);
    LINKS.set(editor, this);
  }

  /** From now on the work is a file of its own. */
  end(): void {
    LINKS.delete(this.editor);
  }

  /** The sidecar for what shows. */
  record(): Recorded {
    const [version, basis] = [this.editor.version.peek(), this.basis.peek()];
    if (this.latest?.version !== version || this.latest.basis !== basis) {
      this.latest = { version, basis, recorded: basis.source.record(version) };
    }
    return this.latest.recorded;
  }

  markSaved(version: Checkpoint, source: LinkedSource): void {
    const { editor, art } = this;
    Object.assign(art, { saved: source, files: withSidecar(art.files, source.text) });
    this.bases.set(version, { source, art });
    batch(() => {
      const isShown = editor.version.peek() === version && !editor.isEditing;
      // The edits may have made a misfit fit again.
      const saved = isShown && !source.shows(version) ? this.linkSuccessor(version, source) : version;
      if (isShown) editor.swap(saved);
      editor.savedVersion.value = saved;
    });
  }

  /** Shows the work on art that was loaded again. Edits that no sidecar holds are lost. */
  moveTo(
    fresh: LinkedSource,
    files: SourceFiles,
  ): { renames: ReadonlyMap<string, string>; keepsHistory: boolean } {
    const { editor } = this;
    const [version, savedVersion] = [editor.version.peek(), editor.savedVersion.peek()];
    const recorded = this.record();
    const { source, isMerged } = recorded.source.moveTo(fresh, this.art.saved);
    // An earlier version would take away what was typed into the sidecar, or come back without its own edits.
    const keepsHistory = !isMerged && recorded.unheld.length === 0;
    this.art = { saved: fresh, files };
    batch(() => {
      if (!keepsHistory) {
        editor.history.done.value = editor.history.undone.value = [];
      }
      const name = editor.clip.peek()?.name ?? "";
      editor.swap(this.linkSuccessor(version, source), source.renames.get(name) ?? name);
      const candidates = [
        source.checkpoint,
        keepsHistory && savedVersion ? this.onPresentArt(savedVersion) : undefined,
      ];
      editor.savedVersion.value = candidates.find(
        (each) => each && this.bases.get(each)?.source.text === fresh.text,
      );
    });
    return { renames: source.renames, keepsHistory };
  }

  /** Deals with a misfit, as one step that can be undone. */
  settle({ text }: Misfit, choice: MisfitPlace | "keep" | "drop"): void {
    const { source, unheld } = this.record();
    if (unheld.length > 0) {
      throw new Error(`First undo your changes to ${listed(unheld)}, which the sidecar cannot hold.`);
    }
    const misfit = source.misfits.find((each) => each.text === text);
    if (misfit !== undefined) {
      const settled = source.settle(misfit, choice);
      this.bases.set(settled.checkpoint, { source: settled, art: this.art });
      this.editor.replace(
        `${typeof choice === "string" ? choice : "place"} what did not fit`,
        settled.checkpoint,
      );
    }
  }

  private enter(given: Checkpoint): Checkpoint {
    if (!this.bases.has(given)) {
      this.bases.set(given, this.basis.peek());
    }
    const version = this.onPresentArt(given);
    this.basis.value = this.bases.get(version) as Basis;
    return version;
  }

  private onPresentArt(version: Checkpoint): Checkpoint {
    const successor = this.successors.get(version);
    const { source, art } = this.bases.get(version) as Basis;
    if (successor !== undefined || art === this.art) {
      return successor ? this.onPresentArt(successor) : version;
    }
    const recorded = source.record(version);
    if (recorded.unheld.length > 0) {
      const text = `The changes to ${listed(recorded.unheld)} were made on the earlier art, and cannot be brought back.`;
      // The change of version that is under way would take it away again.
      queueMicrotask(() => this.notices.warn([text]));
    }
    return this.linkSuccessor(version, recorded.source.moveTo(this.art.saved, this.art.saved).source);
  }

  private linkSuccessor(version: Checkpoint, source: LinkedSource): Checkpoint {
    this.bases.set(source.checkpoint, { source, art: this.art });
    this.successors.set(version, source.checkpoint);
    return source.checkpoint;
  }
}
