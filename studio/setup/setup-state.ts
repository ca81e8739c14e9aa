import { signal } from "@preact/signals";
import type { AnimationData } from "celwork";
import type { Editor } from "../state/editor.js";
import { reasonOf } from "../state/errors.js";
import { type Part, selectionOf } from "../state/selection.js";
import type { StudioState } from "../state/studio-state.js";
import { capitalised } from "../state/words.js";
import type { Camera } from "../viewport/camera.js";
import type { Compensation } from "./in-place.js";

/** An edit of the skeleton. It may give the parts that are to be selected afterwards. */
// biome-ignore lint/suspicious/noConfusingVoidType: most edits return nothing.
export type SkeletonEdit = (data: AnimationData) => readonly Part[] | void;

/** A request for the user to click a bone in the viewport. */
export interface BoneRequest {
  readonly prompt: string;
  take(bone: string): void;
}

const states = new WeakMap<Editor, SetupState>();

/** What the panes of set-up mode share, and their way to edit. */
export class SetupState {
  readonly keepsPictures = signal(false);
  readonly keepsChildren = signal(false);
  readonly request = signal<BoneRequest | undefined>(undefined);
  /** The bone that was drawn last. While another is selected, the user has chosen that as the next parent. */
  drawn: string | undefined;
  /** The viewport's, once that has shown. */
  camera: Camera | undefined;

  private constructor(readonly editor: Editor) {}

  static of(editor: Editor): SetupState {
    const state = states.get(editor) ?? new SetupState(editor);
    states.set(editor, state);
    return state;
  }

  get stays(): Compensation {
    return { pictures: this.keepsPictures.value, children: this.keepsChildren.value };
  }

  /** One undo step. A bad edit throws. */
  edit(label: string, edit: SkeletonEdit): void {
    const { editor } = this;
    editor.edit(label, (data) => {
      const parts = edit(data);
      return parts ? selectionOf(editor.selection.peek().clip, parts) : undefined;
    });
  }

  /** One undo step. A bad edit says why in a notice, and gives false. */
  attempt(studio: StudioState, label: string, edit: SkeletonEdit): boolean {
    try {
      this.edit(label, edit);
      return true;
    } catch (error) {
      studio.notices.fail(new Error(`Could not ${label}. ${capitalised(reasonOf(error))}`));
      return false;
    }
  }
}
