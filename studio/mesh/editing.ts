import { computed, signal } from "@preact/signals";
import { type AnimationData, Player, type Showing } from "celwork";
import { type Track, valueAt } from "../keys/tracks.js";
import { wornSkins } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import { SetUpPose } from "../state/set-up-pose.js";
import type { Point } from "./plane.js";
import {
  type Address,
  findAttachment,
  hasVertices,
  type Offsets,
  offsetsOf,
  type Pose,
  poseOf,
  positionsOf,
  type Shape,
  shapeAt,
  specAt,
} from "./shape.js";
import { DEFAULT_DETAIL } from "./trace/trace.js";
import type { BrushMode } from "./weights/painting.js";

/** What the pointer does with the weights tool: choose bones, select vertices, or paint. */
export type WeightMode = "bind" | "select" | BrushMode;

/** In CSS pixels across. */
export const BRUSH_SIZES = { min: 10, max: 400 };

const NONE: ReadonlySet<number> = new Set();
const known = new WeakMap<Editor, MeshEditing>();

export function editingOf(editor: Editor): MeshEditing {
  const editing = known.get(editor) ?? new MeshEditing(editor);
  known.set(editor, editing);
  return editing;
}

export function deformTrackOf({ keyed: { skin, slot, name } }: Shape): Track {
  return { skin, slot, attachment: name, field: "deform" };
}

/** What the mesh and the weights tools work on, and their settings. */
export class MeshEditing {
  readonly detail = signal(DEFAULT_DETAIL);
  /** Whether, in set-up mode, the picture goes with the vertices that are moved. */
  readonly stretches = signal(false);
  /** Pixels within which other vertices follow those that are moved. */
  readonly softness = signal(0);
  readonly brushSize = signal(80);
  /** 0 to 1: the most that one stroke changes a weight by. */
  readonly strength = signal(0.25);
  readonly wantedMode = signal<WeightMode>("add");
  readonly wantedBone = signal<string | undefined>(undefined);

  /** As text, so that nothing renders again while the playhead moves and the attachment stays. */
  private readonly addressText = computed(() =>
    JSON.stringify(this.findAddress(this.editor.selection.value)),
  );
  private readonly picked = signal({ owner: "", vertices: NONE });
  private readonly setUpPose = new SetUpPose();

  /** The attachment that is selected, or else that the selected slot shows. */
  readonly address = computed(() => {
    const text = this.addressText.value;
    return text === undefined ? undefined : (JSON.parse(text) as Address);
  });

  readonly spec = computed(() => this.address.value && specAt(this.editor.watch(), this.address.value));

  readonly shape = computed(() => {
    const [address, spec] = [this.address.value, this.spec.value];
    return address && spec && hasVertices(spec) ? shapeAt(this.editor.watch(), address) : undefined;
  });

  /** What its deform keys give at the playhead. */
  readonly offsets = computed((): Offsets | undefined => {
    const [{ editor }, shape] = [this, this.shape.value];
    const clip = editor.mode.value === "setup" ? undefined : editor.clip.value;
    const value =
      shape &&
      clip &&
      valueAt<number[]>(editor.data, clip.index, deformTrackOf(shape), editor.clock.time.value);
    return shape && offsetsOf(shape, { value: value ?? [] });
  });

  /** The vertices as they are shown, in clip space. */
  readonly positions = computed((): readonly Point[] => {
    const shape = this.shape.value;
    return shape ? positionsOf(shape, poseOf(this.editor.showing.value), this.offsets.value) : [];
  });

  /** The selected vertices. The selection is dropped when they are numbered anew, as by an undo. */
  readonly selected = computed(() =>
    this.picked.value.owner === this.owner() ? this.picked.value.vertices : NONE,
  );

  /** The bone whose weights are shown and painted. */
  readonly bone = computed((): string | undefined => {
    const bones = this.shape.value?.bones ?? [];
    return bones.find((name) => name === this.wantedBone.value) ?? bones[0];
  });

  readonly mode = computed(
    (): WeightMode => (this.bone.value === undefined ? "bind" : this.wantedMode.value),
  );

  constructor(readonly editor: Editor) {}

  select(vertices: Iterable<number>): void {
    this.picked.value = { owner: this.owner(), vertices: new Set(vertices) };
  }

  /** The set-up pose as it is shown, which is after its constraints. A mesh that is bound in it does not move. */
  setUp(): Showing {
    const { editor } = this;
    if (editor.mode.peek() === "setup") {
      return editor.showing.peek();
    }
    const player = new Player(this.setUpPose.of(editor.version.peek()));
    player.skin = wornSkins(editor);
    player.play();
    return player.showing;
  }

  /** The attachments of all selected parts that are of some types. Tracing and automatic weights act on them all. */
  selectedOf(types: readonly string[]): Address[] {
    const found = this.editor.parts.value.flatMap((part) => this.findAddress(part) ?? []);
    const distinct = new Map(found.map((address) => [JSON.stringify(address), address]));
    return [...distinct.values()].filter((address) => types.includes(specAt(this.editor.data, address).type));
  }

  /** Changes the shape, as one step. */
  edit(label: string, change: (data: AnimationData, shape: Shape, setUp: Pose) => void): void {
    const shape = this.shape.peek();
    if (shape !== undefined) {
      const pose = poseOf(this.setUp());
      this.editor.edit(label, (data) => void change(data, shape, pose));
    }
  }

  private owner(): string {
    return `${this.addressText.value} ${this.shape.value?.influences.length}`;
  }

  private findAddress({ slot, skin, attachment }: Part): Address | undefined {
    const { editor } = this;
    const data = editor.watch();
    if (slot === undefined || (skin !== undefined && attachment !== undefined)) {
      return slot && skin && attachment ? { skin, slot, name: attachment } : undefined;
    }
    const clip = editor.mode.value === "setup" ? undefined : editor.clip.value;
    const name = clip
      ? valueAt<string | null>(data, clip.index, { slot, field: "attachment" }, editor.clock.time.value)
      : data.skeleton?.slots.get(slot).get("attachment");
    return name ? findAttachment(data, wornSkins(editor), slot, name) : undefined;
  }
}
