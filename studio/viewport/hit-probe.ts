import { AnimationData, type Checkpoint, type Clip, Player, type Showing } from "celwork";
import { DEFAULT_SKIN } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import type { Point } from "./camera.js";
import { boundsOf, pointsOf, pointWithin, times } from "./geometry.js";
import { type PlacedLayer, parentSpaceOf, placedLayers } from "./placed-layers.js";

type ShownSlot = NonNullable<Showing["slots"]>[number];

/** Finds what draws a pixel, by showing the layers and slots near it one at a time. */
export class HitProbe {
  /** A child shows only with its parent, so layers are tried in a copy of the data in which none has one. */
  private copy: { version: Checkpoint; clip: Clip | undefined; data: AnimationData } | undefined;

  constructor(private readonly editor: Editor) {}

  /** The topmost layer or slot at a point of clip space. It is as exact as a picture at that zoom. */
  partAt(point: Point, zoom: number): Part | undefined {
    const { editor } = this;
    const isNear = (outline: readonly Point[]): boolean => {
      const [low, high] = boundsOf(outline);
      return point.every((value, axis) => value >= low[axis] && value <= high[axis]);
    };
    const layers = placedLayers(editor).filter(({ outline }) => isNear(outline));
    const indices = layers.map(({ shown }) => shown.index);
    const layer = layers.findLast(
      (placed) => placed.isVisible && this.drawsLayer(placed, indices, point, zoom),
    );
    if (layer !== undefined) {
      return { layer: layer.shown.index };
    }
    const near = (editor.showing.peek().slots ?? []).filter(
      ({ vertices }) => vertices.length > 0 && isNear(pointsOf(vertices)),
    );
    if (near.length === 0) {
      return undefined;
    }
    const probe = probeOf(editor.data, zoom);
    editor.pose(probe);
    const show = (shown: ShownSlot, visible: boolean): void => {
      probe.override(slotPartOf(editor, shown).slot ?? "", { visible });
      for (const index of indices) {
        probe.override(index, { visible: false });
      }
    };
    for (const shown of near) {
      show(shown, false);
    }
    const slot = near.findLast((shown) => {
      show(shown, true);
      return probe.hitTest(...times(point, zoom));
    });
    return slot && slotPartOf(editor, slot);
  }

  private drawsLayer(
    { layer, shown }: PlacedLayer,
    near: readonly number[],
    point: Point,
    zoom: number,
  ): boolean {
    const { editor } = this;
    const data = this.flatData();
    const probe = probeOf(data, zoom);
    probe.play(editor.clip.peek()?.name);
    probe.pause();
    probe.seek(editor.showing.peek().time);
    for (const { name } of editor.version.peek().spec.skeleton?.slots ?? []) {
      probe.override(name, { visible: false });
    }
    // Without their parents, any of the layers may lie there.
    for (const index of data === editor.data ? near : editor.shownLayers.peek().keys()) {
      probe.override(index, { visible: index === shown.index });
    }
    const local = pointWithin(parentSpaceOf(editor, layer) ?? new DOMMatrix(), point);
    return shown.alpha > 0 && probe.hitTest(...times(local, zoom));
  }

  /** The data, or if need be a copy whose selected clip has no parents. */
  private flatData(): AnimationData {
    const { editor } = this;
    const [version, clip] = [editor.version.peek(), editor.clip.peek()];
    if (editor.shownLayers.peek().every((layer) => layer.get("parent") === undefined)) {
      return editor.data;
    }
    if (this.copy?.version !== version || this.copy.clip !== clip) {
      const data = new AnimationData();
      data.restore(version);
      data.batch(() => {
        for (const layer of data.clips.get(clip?.index ?? 0).layers) {
          layer.set("parent", undefined);
        }
      });
      this.copy = { version, clip, data };
    }
    return this.copy.data;
  }
}

function probeOf(data: AnimationData, zoom: number): Player {
  return new Player(data, { anchor: [0, 0], scaleX: zoom, scaleY: zoom });
}

/** The slot that holds what is shown, and in set-up mode its attachment in the topmost skin that has it. */
export function slotPartOf(editor: Editor, { name, attachment }: ShownSlot): Part {
  const { slots = [], skins = [], wears = [] } = editor.version.peek().spec.skeleton ?? {};
  if (!slots.some((slot) => slot.name === name)) {
    // It belongs to a nested skeleton.
    return { slot: slots.find((slot) => name.startsWith(`${slot.name}/`))?.name };
  }
  const skin = [DEFAULT_SKIN, ...(editor.skins.peek() ?? wears)].findLast(
    (worn) => skins.find((each) => each.name === worn)?.attachments?.[name]?.[attachment],
  );
  return editor.mode.peek() === "setup" && skin !== undefined
    ? { slot: name, skin, attachment }
    : { slot: name };
}
