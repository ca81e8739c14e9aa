import { signal } from "@preact/signals";
import type { Editor, Edits } from "../state/editor.js";
import type { Notices } from "../state/notices.js";
import type { Part } from "../state/selection.js";
import type { Point } from "./camera.js";
import type { Bounds } from "./geometry.js";
import type { Transformable } from "./transformable.js";

/** The `x` and the `y` of clip space that something has snapped to. */
export type Guides = readonly [x: number | undefined, y: number | undefined];

/** Takes a drag that began with `press` on a slot's picture. It gives false to leave the drag to the viewport. */
export type SlotDrag = (press: PointerEvent, slot: Part) => boolean;

/** What the viewport's handles share: what they act on, and what a drag shows while it lasts. */
export class Handling {
  /** In the viewport; undefined while the pointer is outside. */
  readonly pointer = signal<Point | undefined>(undefined);
  /** Whether the pointer is on the picture itself, with no button held. */
  readonly isHovering = signal(false);
  /** Shown beside the pointer. */
  readonly readout = signal<string | undefined>(undefined);
  readonly guides = signal<Guides | undefined>(undefined);
  /** In clip space. */
  readonly marquee = signal<Bounds | undefined>(undefined);
  readonly sources = signal<readonly { readonly current: () => readonly Transformable[] }[]>([]);
  slotDrag: SlotDrag | undefined;

  constructor(readonly notices: Notices) {}

  readonly fail = (error: unknown): void => this.notices.fail(error);

  /** Makes one step, or says why it cannot. */
  edit(editor: Editor, label: string, edits: Edits): void {
    try {
      editor.edit(label, edits);
    } catch (error) {
      this.fail(error);
    }
  }

  /** What the gizmo acts on now. */
  get items(): Transformable[] {
    return this.sources.value.flatMap((source) => source.current());
  }

  endDrag(): void {
    this.readout.value = this.guides.value = this.marquee.value = undefined;
  }
}
