import { computed, type Signal, signal } from "@preact/signals";
import type { AnimationData, ClipSpec, Layer, LayerSpec, LayerTiming } from "celwork";
import type { Editor, Edits } from "../state/editor.js";
import { idOf, type Part, type Selection } from "../state/selection.js";
import type { Studio } from "../state/studio.js";
import { type DragHandlers, drag } from "../ui/drag.js";
import { Axis } from "./axis.js";
import { layOutLanes } from "./lanes.js";

/** A layer, as its lanes show it. */
export interface Track extends LayerTiming {
  readonly index: number;
  readonly spec: LayerSpec;
  readonly delay: number;
  /** For how long the layer shows, in milliseconds from its delay. */
  readonly life: number;
}

/** What a drag has made of the data so far, and the words that go beside the pointer. */
export interface DragResult {
  readonly edits: Edits;
  readonly hint: string;
}

/** The state that the timeline's parts share. */
export class Sheet {
  readonly axis: Axis;
  readonly view: Signal<"layers" | "keys" | "curves">;
  readonly showsChannels = signal(true);
  /** The layer or the event whose name is being typed. */
  readonly renaming = signal<"layer" | "event" | undefined>(undefined);
  /** Set while something is dragged. */
  readonly hint = signal<{ text: string; x: number; y: number } | undefined>(undefined);

  /** The box that is being drawn round frames, in the lanes' pixels. */
  readonly marquee = signal<Record<"left" | "top" | "width" | "height", number> | undefined>(undefined);

  readonly clip = computed(
    (): ClipSpec | undefined => this.editor.version.value.spec.clips[this.clipIndex.value],
  );
  readonly clipIndex = computed(() => this.editor.selection.value.clip);
  readonly lanes = computed(() => layOutLanes(this.clip.value?.layers ?? [], this.showsChannels.value));

  /** The ids of the selected parts, and of the layers that they are in. */
  private readonly marked = computed(
    () => new Set(this.editor.parts.value.flatMap((part) => [idOf(part), idOf({ layer: part.layer })])),
  );

  /** Filled as lanes come into view, and emptied by each edit. */
  private readonly tracks = computed(() => {
    void this.editor.version.value;
    void this.clipIndex.value;
    return new Map<number, Track>();
  });

  constructor(
    readonly editor: Editor,
    readonly studio: Studio,
  ) {
    this.axis = new Axis(editor.clock.span);
    this.view = signal(editor.data.skeleton === undefined ? "layers" : "keys");
  }

  track(index: number): Track {
    const tracks = this.tracks.value;
    const track = tracks.get(index) ?? this.makeTrack(index);
    tracks.set(index, track);
    return track;
  }

  layer(index: number, data: AnimationData = this.editor.data): Layer {
    return data.clips.get(this.clipIndex.peek()).layers.get(index);
  }

  /** A selection within the clip that shows. */
  at(part: Omit<Selection, "clip"> = {}): Selection {
    return { clip: this.clipIndex.peek(), ...part };
  }

  /** A layer counts if any part of it is selected. */
  isSelected(part: Part): boolean {
    return this.marked.value.has(idOf(part));
  }

  select(part?: Omit<Selection, "clip">): void {
    this.editor.select(this.at(part));
  }

  rename(part: "layer" | "event" | undefined): void {
    this.renaming.value = part;
  }

  edit(label: string, edits: Edits): void {
    void this.studio.attempt(() => this.editor.edit(label, edits));
  }

  /** Makes a drag one step that can be undone. `move` is given the milliseconds that the pointer has covered. */
  drag(start: PointerEvent, label: string, move: (shift: number, event: PointerEvent) => DragResult): void {
    if (start.button !== 0) {
      return;
    }
    start.stopPropagation();
    const gesture = this.editor.begin(label);
    const startTime = this.axis.timeAt(start.clientX);
    let failure: unknown;
    let latest: string | undefined;
    const handlers: DragHandlers = {
      move: (_across, _down, event) => {
        const { edits, hint } = move(this.axis.timeAt(event.clientX) - startTime, event);
        this.hint.value = { text: hint, x: event.clientX, y: event.clientY };
        if (hint !== latest) {
          latest = hint;
          try {
            gesture.update(edits);
            failure = undefined;
          } catch (error) {
            failure = error;
          }
        }
      },
      end: () => {
        gesture.finish();
        this.hint.value = undefined;
        if (failure !== undefined) {
          this.studio.notices.fail(failure);
        }
      },
      cancel: () => {
        gesture.cancel();
        this.hint.value = undefined;
      },
    };
    drag(start, handlers);
  }

  private makeTrack(index: number): Track {
    const spec = this.editor.version.peek().spec.clips[this.clipIndex.peek()].layers[index];
    const { timing } = this.layer(index);
    const { delay = 0 } = spec;
    const life = Math.max(Math.min(timing.hideAt, this.editor.clock.span.peek() - delay), 0);
    return { ...timing, index, spec, delay, life };
  }
}
