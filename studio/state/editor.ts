import { batch, computed, type Signal, signal } from "@preact/signals";
import { type AnimationData, type Checkpoint, type Clip, type Frame, type Layer, Player } from "celwork";
import { BEFORE_END, spanOf } from "./clip-span.js";
import { Clock } from "./clock.js";
import { History, type Moment } from "./history.js";
import type { Mode, Tool } from "./mode.js";
import type { Origin } from "./origin.js";
import {
  extendsSelection,
  fitSelection,
  idOf,
  type Part,
  partsOf,
  type Selection,
  selectionOf,
} from "./selection.js";
import { SetUpPose } from "./set-up-pose.js";

/** Makes some edits. It may return what is to be selected afterwards. */
// biome-ignore lint/suspicious/noConfusingVoidType: most edits return nothing.
export type Edits = (data: AnimationData) => Selection | void;

/** A drag, or any other run of edits that is undone as one step. */
export interface Gesture {
  /** Applies edits to the data as it was when the gesture began. If they throw, the latest good ones stay. */
  update(edits: Edits): void;
  finish(): void;
  cancel(): void;
}

/** An animation that is open: its data, what is selected, the playhead, and the undo history. */
export class Editor {
  readonly history = new History();
  /** Changes with each edit. Read it wherever the data is shown, since the parts' handles stay the same. */
  readonly version: Signal<Checkpoint>;
  /** The version that is on disk; undefined if none is. */
  readonly savedVersion: Signal<Checkpoint | undefined>;
  readonly origin: Signal<Origin>;
  readonly selection: Signal<Selection>;
  /** Every part that is selected, the latest last. */
  readonly parts = computed(() => partsOf(this.selection.value));
  readonly mode = signal<Mode>("animate");
  readonly tool = signal<Tool>("select");
  /** On, a handle sets a key at the playhead. Off, it changes the whole clip. */
  readonly autoKey: Signal<boolean>;
  /** The skins that the viewport shows. Default: those of a new player. */
  readonly skins = signal<readonly string[] | undefined>(undefined);
  /** The layers whose eye has been switched. That changes the viewport and exports, but not what is saved. */
  readonly switchedLayers = signal<ReadonlySet<Layer>>(new Set());
  /** The version without the drag that is under way, for what takes too long to follow each move. */
  readonly settledVersion = computed(() => this.gestureStart.value ?? this.version.value);
  readonly isDirty = computed(() => this.version.value !== this.savedVersion.value);
  /** Gives the version to show in place of one that an edit or Undo leads to. Linked art sets it. */
  adapt = (version: Checkpoint): Checkpoint => version;
  /** Makes the further edits that an edit calls for, in the same step. Opening the work sets it. */
  complete = (_data: AnimationData, _earlier: Checkpoint["spec"]): void => {};

  readonly clip = computed((): Clip | undefined => {
    const { clips } = this.watch();
    return clips.count > 0 ? clips.get(this.selection.value.clip) : undefined;
  });

  readonly layer = computed((): Layer | undefined => {
    this.watch();
    const { layer } = this.selection.value;
    return layer === undefined ? undefined : this.clip.value?.layers.get(layer);
  });

  readonly frame = computed((): Frame | undefined => {
    this.watch();
    const { frame } = this.selection.value;
    return frame === undefined ? undefined : this.layer.value?.frames.get(frame);
  });

  /** Every frame that is selected. */
  readonly frames = computed((): readonly Frame[] => {
    this.watch();
    const layers = this.clip.value?.layers;
    return this.parts.value.flatMap(({ layer, frame }) =>
      layer === undefined || frame === undefined ? [] : (layers?.get(layer).frames.get(frame) ?? []),
    );
  });

  readonly clock = new Clock(
    computed(() => {
      this.watch();
      return spanOf(this.clip.value);
    }),
  );

  /** The selected clip's layers. The set-up pose has none. */
  readonly shownLayers = computed((): readonly Layer[] => {
    this.watch();
    return this.mode.value === "setup" ? [] : [...(this.clip.value?.layers ?? [])];
  });

  /** The bones, the slots and the layers at the playhead, hidden layers included. */
  readonly showing = computed(() => {
    this.pose(this.sampler);
    for (const layer of this.shownLayers.value) {
      if (layer.hidden) {
        this.sampler.override(layer.index, { visible: true });
      }
    }
    return this.sampler.showing;
  });

  private readonly setUpPose = new SetUpPose();
  private readonly setUpData = computed(() => ({ data: this.setUpPose.of(this.version.value) }));
  private readonly sampler: Player;
  private gesture: Gesture | undefined;
  private readonly gestureStart = signal<Checkpoint | undefined>(undefined);

  /** `isSaved` is false for work that would be lost if it were closed now. */
  constructor(
    readonly data: AnimationData,
    origin: Origin,
    isSaved = true,
  ) {
    this.sampler = new Player(data);
    const clip = data.clips.find({ name: this.sampler.clip })?.index ?? 0;
    this.version = signal(data.checkpoint());
    this.savedVersion = signal(isSaved ? data.checkpoint() : undefined);
    this.origin = signal(origin);
    this.autoKey = signal(data.skeleton !== undefined);
    this.selection = signal(fitSelection({ clip }, data));
  }

  /** The data. A component or a computed signal that calls this runs again after each edit. */
  watch(): AnimationData {
    void this.version.value;
    return this.data;
  }

  /** Whether the viewport leaves a layer out. One that is hidden in the data starts so. */
  isHidden(layer: Layer): boolean {
    return layer.hidden !== this.switchedLayers.value.has(layer);
  }

  /** Poses a player in the selected clip at a time, by default the playhead's. It subscribes to edits, as `watch` does. */
  pose(player: Player, time = this.clock.time.value): void {
    this.watch();
    const isSetUp = this.mode.value === "setup";
    const data = isSetUp ? this.setUpData.value.data : this.data;
    if (player.animation !== data) {
      player.animation = data;
    }
    if (data.skeleton !== undefined) {
      player.skin = this.skins.value?.filter((name) => data.skeleton?.skins.find({ name }));
    }
    const clip = this.clip.value;
    if (isSetUp) {
      player.play();
    } else if (clip !== undefined) {
      player.play(clip.name);
      player.pause();
      // Where keys are set, the end of a loop shows its last pose and not its first.
      const takesKeys = this.clock.isOpenEnded.value || clip.timeline !== undefined;
      const loopEnd = takesKeys && clip.length === Infinity ? this.clock.span.value : Infinity;
      player.seek(Math.min(time, (clip.get("next") === undefined ? loopEnd : clip.length) - BEFORE_END));
    }
  }

  select(selection: Selection): void {
    batch(() => {
      const fitted = fitSelection(selection, this.data);
      const isOtherClip = fitted.clip !== this.selection.peek().clip;
      // An unchanged selection stays the same object, so that what shows only the selection does not render again.
      const isKept =
        selection === this.selection.peek() && JSON.stringify(fitted) === JSON.stringify(selection);
      // This comes first, since the clock reads the selected clip, and an edit may have removed the earlier one.
      this.selection.value = isKept ? selection : fitted;
      this.clock.seek(isOtherClip ? 0 : this.clock.time.peek());
      if (!this.clock.isPlaying.peek()) {
        this.revealFrame();
      }
    });
  }

  /** Selects some parts. With Shift or Ctrl held, they join the selection, or leave it if all are in it. */
  pick(parts: readonly Part[], keys?: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">): void {
    const kept = extendsSelection(keys) ? this.parts.peek() : [];
    const picked = new Set(parts.map(idOf));
    const rest = kept.filter((part) => !picked.has(idOf(part)));
    const wereAllIn = kept.length - rest.length === picked.size;
    this.select(selectionOf(this.selection.peek().clip, wereAllIn ? rest : [...rest, ...parts]));
  }

  setMode(mode: Mode): void {
    this.gesture?.finish();
    batch(() => {
      this.clock.pause();
      this.mode.value = mode;
      this.tool.value = "select";
    });
  }

  /** Moves the playhead to the selected frame, unless that shows already or is never played. */
  revealFrame(): void {
    const [layer, { frame }] = [this.layer.peek(), this.selection.peek()];
    if (layer === undefined || frame === undefined) {
      return;
    }
    const { items = [0], times = [0] } = layer.timing.channels.playlist ?? {};
    const shown = this.showing.peek().layers.find(({ index }) => index === layer.index);
    if (shown?.frame !== frame && items.includes(frame)) {
      this.clock.seek(layer.get("delay") + times[items.indexOf(frame)]);
    }
  }

  /** Makes one step that can be undone. A bad edit throws, and changes nothing. */
  edit(label: string, edits: Edits): void {
    const gesture = this.begin(label);
    try {
      gesture.update(edits);
    } finally {
      gesture.finish();
    }
  }

  /** Takes the contents of other data, as one step that can be undone. The same clip stays selected. */
  replace(label: string, version: Checkpoint): void {
    const gesture = this.begin(label);
    this.swap(version);
    gesture.finish();
  }

  /** Like `replace`, but with no undo step. `name` is that of the clip to select. */
  swap(version: Checkpoint, name = this.clip.peek()?.name): void {
    const [selection, switched] = [this.selection.peek(), this.switchedLayers.peek()];
    const clip = version.spec.clips.findIndex((each) => each.name === name);
    const ids = new Set(layersById(this.data).flatMap(([id, layer]) => (switched.has(layer) ? id : [])));
    batch(() => {
      this.goTo({
        version,
        mode: this.mode.peek(),
        selection: clip < 0 ? selection : { ...selection, clip },
      });
      const same = layersById(this.data).flatMap(([id, layer]) => (ids.has(id) ? layer : []));
      this.switchedLayers.value = new Set([...switched, ...same]);
    });
  }

  /** Whether a drag is under way. */
  get isEditing(): boolean {
    return this.gesture !== undefined;
  }

  begin(label: string): Gesture {
    this.gesture?.finish();
    const before = this.now();
    const whileOpen = (action: () => void): void => (this.gesture === gesture ? action() : undefined);
    const gesture: Gesture = {
      update: (edits) => whileOpen(() => this.apply(before.version, edits)),
      finish: () =>
        whileOpen(() => {
          this.gesture = this.gestureStart.value = undefined;
          if (this.version.peek() !== before.version) {
            this.history.record({ label, before, after: this.now() });
          }
        }),
      cancel: () =>
        whileOpen(() => {
          this.gesture = undefined;
          this.goTo(before);
          this.gestureStart.value = undefined;
        }),
    };
    this.gesture = gesture;
    this.gestureStart.value = before.version;
    return gesture;
  }

  undo(): void {
    this.gesture?.finish();
    batch(() => this.goTo(this.history.undo() ?? this.now()));
  }

  redo(): void {
    this.gesture?.finish();
    batch(() => this.goTo(this.history.redo() ?? this.now()));
  }

  private apply(base: Checkpoint, edits: Edits): void {
    const { data } = this;
    data.restore(base);
    try {
      const selection = data.batch(() => edits(data)) ?? this.selection.peek();
      this.complete(data, base.spec);
      this.goTo({ version: data.checkpoint(), selection, mode: this.mode.peek() });
    } finally {
      data.restore(this.version.peek());
    }
  }

  private goTo({ version: given, selection, mode }: Moment): void {
    batch(() => {
      const version = this.adapt(given);
      this.data.restore(version);
      this.version.value = version;
      if (mode !== this.mode.peek()) {
        this.setMode(mode);
      }
      this.select(selection);
    });
  }

  private now(): Moment {
    return { version: this.version.peek(), selection: this.selection.peek(), mode: this.mode.peek() };
  }
}

/** Each layer, with an id that finds it again in another version of the file. */
function layersById({ clips }: AnimationData): [id: string, layer: Layer][] {
  return [...clips].flatMap(({ name, layers }) =>
    Array.from(layers, (layer, index): [string, Layer] => [
      JSON.stringify([name, layer.name ?? index]),
      layer,
    ]),
  );
}
