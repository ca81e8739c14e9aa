// The boxes and sockets of the selected frames, which are edited all at once.

import type { Frame, FrameSpec } from "celwork";
import type { Editor, Edits } from "../state/editor.js";
import { freeName } from "../state/free-name.js";
import { frameExtentOf } from "../state/pictures.js";
import type { Point } from "./camera.js";
import { add, rounded, subtract } from "./geometry.js";
import type { PlacedLayer } from "./placed-layers.js";

export type MarkField = "boxes" | "sockets";

/** Each mark's numbers start with its `x, y`. */
type Named = Readonly<Record<string, readonly number[]>>;

export class Marks {
  /** The frame whose marks are drawn: the one that shows, unless only others are selected. */
  readonly frame: Frame;
  /** From that frame's pixels to clip space. */
  readonly space: DOMMatrixReadOnly;
  private readonly frames: readonly Frame[];

  constructor(
    private readonly editor: Editor,
    { layer, shown, space }: PlacedLayer,
  ) {
    const [showing, selected] = [layer.frames.get(shown.frame), editor.frames.value];
    this.frame = selected.includes(showing) ? showing : (editor.frame.value ?? showing);
    this.frames = selected.includes(this.frame) ? selected : [this.frame];
    this.space = space.translate(...this.cornerOf(this.frame));
  }

  entries(field: MarkField): [name: string, numbers: readonly number[]][] {
    return Object.entries(this.frame.get(field) ?? {});
  }

  /** A mark belongs to one frame, which must be in view while it is edited. */
  readonly reveal = (): void => {
    this.editor.clock.pause();
    const shown = this.editor.showing
      .peek()
      .layers.find(({ index }) => index === this.editor.layer.peek()?.index);
    if (shown?.frame !== this.frame.index) {
      this.editor.revealFrame();
    }
  };

  freeName(field: MarkField, wanted: string): string {
    return freeName(wanted, this.namesOf(field));
  }

  /** It lies at one place of the layer in every frame, whatever their offsets. */
  adding(field: MarkField, name: string, [x, y, ...rest]: readonly number[]): Edits {
    const place = add([x, y], this.cornerOf(this.frame));
    return this.editing(field, (all, frame) => ({
      ...all,
      [name]: [...rounded(subtract(place, this.cornerOf(frame))), ...rest],
    }));
  }

  /** Frames that lack the mark are left alone. */
  changing(field: MarkField, name: string, change: (numbers: readonly number[]) => readonly number[]): Edits {
    return this.editing(field, (all) =>
      Object.hasOwn(all, name) ? { ...all, [name]: change(all[name]) } : all,
    );
  }

  removing(field: MarkField, name: string): Edits {
    return this.editing(field, (all) =>
      Object.fromEntries(Object.entries(all).filter(([each]) => each !== name)),
    );
  }

  renaming(field: MarkField, name: string, given: string): Edits {
    return this.editing(field, (all) => {
      if (Object.hasOwn(all, name) && Object.hasOwn(all, given)) {
        throw new Error(`Another ${field === "boxes" ? "box" : "socket"} is called "${given}".`);
      }
      return Object.fromEntries(
        Object.entries(all).map(([each, mark]) => [each === name ? given : each, mark]),
      );
    });
  }

  private editing(field: MarkField, change: (all: Named, frame: Frame) => Named): Edits {
    return () => {
      for (const frame of this.frames) {
        const all = change(frame.get(field) ?? {}, frame);
        frame.set(field, Object.keys(all).length > 0 ? (all as FrameSpec[MarkField]) : undefined);
      }
    };
  }

  private namesOf(field: MarkField): string[] {
    return this.frames.flatMap((frame) => Object.keys(frame.get(field) ?? {}));
  }

  private cornerOf(frame: Frame): Point {
    return frameExtentOf(this.editor.data, frame.toJSON()).corner;
  }
}
