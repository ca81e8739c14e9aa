import type { Layer, ShownLayer } from "celwork";
import type { Editor } from "../state/editor.js";
import { frameExtentOf } from "../state/pictures.js";
import type { Point } from "./camera.js";
import { cornersOf, mapPoint } from "./geometry.js";

/** A layer that shows at the playhead, in clip space. */
export interface PlacedLayer {
  readonly layer: Layer;
  readonly shown: ShownLayer;
  /** From the layer's own space, in which its frames have their offsets and its children their origins. */
  readonly space: DOMMatrixReadOnly;
  readonly outline: readonly Point[];
  /** False if its eye, or that of a layer that carries it, is closed. */
  readonly isVisible: boolean;
}

/** Bottom first. */
export function placedLayers(editor: Editor): PlacedLayer[] {
  return editor.shownLayers.value.length === 0
    ? []
    : editor.showing.value.layers.map((shown) => placed(editor, shown));
}

/** Undefined while it does not show. */
export function placedLayerOf(editor: Editor, layer: Layer): PlacedLayer | undefined {
  const { index } = layer;
  const shown = editor.showing.value.layers.find((each) => each.index === index);
  return shown && placed(editor, shown);
}

function placed(editor: Editor, shown: ShownLayer): PlacedLayer {
  const layer = editor.shownLayers.value[shown.index];
  const { size, corner } = frameExtentOf(
    editor.data,
    layer.frames.get(shown.frame).toJSON(),
    layer.get("cells"),
  );
  const matrix = new DOMMatrix([...shown.matrix]);
  return {
    layer,
    shown,
    space: matrix.translate(-corner[0], -corner[1]),
    outline: cornersOf([0, 0, ...size]).map((point) => mapPoint(matrix, point)),
    isVisible: !lineageOf(editor, layer).some((each) => editor.isHidden(each)),
  };
}

/** A layer, and then those that carry it. The last one's `parent`, if it has one, is a bone. */
export function lineageOf(editor: Editor, layer: Layer): Layer[] {
  const name = layer.get("parent");
  const parent =
    name === undefined || name === layer.name ? undefined : editor.clip.value?.layers.find({ name });
  return parent === undefined ? [layer] : [layer, ...lineageOf(editor, parent)];
}

/** From the space of a layer's origin to clip space; undefined while its parent does not show. */
export function parentSpaceOf(editor: Editor, layer: Layer): DOMMatrixReadOnly | undefined {
  const name = layer.get("parent");
  const parent = lineageOf(editor, layer).at(1);
  if (name === undefined || parent !== undefined) {
    return parent ? placedLayerOf(editor, parent)?.space : new DOMMatrix();
  }
  const bone = editor.showing.value.bones?.find((each) => each.name === name);
  return bone && new DOMMatrix([...bone.matrix]);
}

/** The layers that are selected, or that have a frame or a channel which is, the latest last. */
export function selectedLayers(editor: Editor): Layer[] {
  const layers = editor.shownLayers.value;
  const indices = editor.parts.value.flatMap(({ layer }) => layer ?? []);
  return [...new Set(indices.toReversed())].toReversed().flatMap((index) => layers.at(index) ?? []);
}

/** Whether a selected layer or bone carries this layer. */
export function isCarried(editor: Editor, layer: Layer): boolean {
  const parts = editor.parts.value;
  const lineage = lineageOf(editor, layer);
  const bones = editor.version.value.spec.skeleton?.bones;
  for (let name = lineage.at(-1)?.get("parent"); name !== undefined; ) {
    if (parts.some(({ bone }) => bone === name)) {
      return true;
    }
    name = bones?.find((bone) => bone.name === name)?.parent;
  }
  return lineage.slice(1).some(({ index }) => parts.some((part) => part.layer === index));
}

/** Whether a layer moves when the selection does. */
export function followsSelection(editor: Editor, layer: Layer): boolean {
  const { index } = layer;
  return editor.parts.value.some((part) => part.layer === index) || isCarried(editor, layer);
}
