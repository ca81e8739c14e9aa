// What a press in the viewport does while the mesh or the weights tool is on.
import { type BoneShape, boneShapes, gripAt } from "../pose/bone-shapes.js";
import { extendsSelection } from "../state/selection.js";
import { drag } from "../ui/drag.js";
import { clickOrDrag } from "../viewport/edit-drag.js";
import { type Bounds, distance, touches } from "../viewport/geometry.js";
import { dragMarquee } from "../viewport/picking.js";
import { dragTransform } from "../viewport/transform.js";
import type { ViewProps } from "../viewport/view-props.js";
import { editingOf } from "./editing.js";
import { selectedVertices } from "./moving.js";
import { distanceToSegment, leastIndex, type Point } from "./plane.js";
import { poseOf, type Shape } from "./shape.js";
import { addVertex } from "./vertex-edits.js";
import { toggleBone } from "./weights/binding.js";
import { type BrushMode, falloff, WeightPainter } from "./weights/painting.js";

/** CSS pixels within which the pointer takes a vertex, and within which a new one goes onto the outline. */
const VERTEX_REACH = 8;
const OUTLINE_REACH = 5;

/** The vertex at a place of the viewport. */
export function vertexAt({ editor, camera }: ViewProps, at: Point): number | undefined {
  const gaps = editingOf(editor).positions.value.map((point) => distance(camera.toScreen(point), at));
  const nearest = leastIndex(gaps, (gap) => gap);
  return gaps[nearest] <= VERTEX_REACH ? nearest : undefined;
}

/** The bones that a click can take: any while they are being bound, and otherwise those that are. */
export function pickableBones({ editor, camera }: ViewProps): BoneShape[] {
  const { mode, shape } = editingOf(editor);
  return boneShapes(editor, camera).filter(
    ({ name }) => mode.value === "bind" || shape.value?.bones.includes(name),
  );
}

export function press(view: ViewProps, event: PointerEvent): void {
  const { editor, camera, picture } = view;
  const editing = editingOf(editor);
  const [at, shape, mode] = [camera.placeOf(event), editing.shape.peek(), editing.mode.peek()];
  if (shape === undefined || (event.altKey && vertexAt(view, at) === undefined)) {
    const hit = picture.partAt(at);
    editor.pick(hit?.slot === undefined ? [] : [hit]);
    return;
  }
  if (editor.tool.peek() === "mesh") {
    pressVertices(view, event, true);
    return;
  }
  const bone = gripAt(pickableBones(view), at)?.bone;
  if (mode === "bind") {
    if (bone !== undefined) {
      editing.wantedMode.value = "bind";
      editing.wantedBone.value = bone;
      editing.edit(shape.bones.includes(bone) ? "unbind bone" : "bind bone", (...given) =>
        toggleBone(...given, bone),
      );
    }
  } else if (mode === "select") {
    pressVertices(view, event, false, () => {
      editing.wantedBone.value = bone ?? editing.wantedBone.peek();
      return bone !== undefined;
    });
  } else if (event.ctrlKey || event.metaKey) {
    editing.wantedBone.value = bone ?? editing.wantedBone.peek();
  } else {
    paint(view, event, shape, mode);
  }
}

/** `takesClick` is asked about a click beside all vertices, which otherwise selects none. */
function pressVertices(
  view: ViewProps,
  event: PointerEvent,
  moves: boolean,
  takesClick?: () => boolean,
): void {
  const editing = editingOf(view.editor);
  const [vertex, before] = [vertexAt(view, view.camera.placeOf(event)), editing.selected.peek()];
  const kept = extendsSelection(event) ? [...before] : [];
  const onClick = (): void => {
    if (vertex !== undefined) {
      editing.select(kept.includes(vertex) ? kept.filter((each) => each !== vertex) : [...kept, vertex]);
    } else if (!takesClick?.()) {
      editing.select(kept);
    }
  };
  view.editor.clock.pause();
  clickOrDrag(event, onClick, () => {
    if (vertex === undefined || !moves) {
      const follow = (bounds: Bounds): void => {
        const boxed = editing.positions.peek().flatMap((point, at) => (touches(bounds, [point]) ? at : []));
        editing.select([...kept, ...boxed]);
      };
      dragMarquee(view, event, follow, () => editing.select(before));
      return;
    }
    if (!before.has(vertex)) {
      editing.select([...kept, vertex]);
    }
    dragTransform(view, event, "move", selectedVertices(editing, vertex));
  });
}

/** A stroke gives each vertex the most that the brush had over it, so the pointer's speed does not matter. */
function paint(
  { editor, camera, handling }: ViewProps,
  start: PointerEvent,
  shape: Shape,
  mode: BrushMode,
): void {
  const editing = editingOf(editor);
  const [bone = "", selected] = [editing.bone.peek(), editing.selected.peek()];
  const painter = new WeightPainter(editor.data, shape, poseOf(editing.setUp()));
  const gesture = editor.begin("paint weights");
  let amounts = shape.influences.map(() => 0);
  let from = camera.placeOf(start);
  const reach = (event: PointerEvent): void => {
    const [to, radius, earlier] = [camera.placeOf(event), editing.brushSize.peek() / 2, amounts];
    const positions =
      editing.shape.peek()?.influences.length === amounts.length ? editing.positions.peek() : [];
    amounts = earlier.map((amount, vertex) => {
      const isOpen = vertex in positions && (selected.size === 0 || selected.has(vertex));
      const gap = isOpen ? distanceToSegment(camera.toScreen(positions[vertex]), from, to) : Infinity;
      return Math.max(amount, editing.strength.peek() * falloff(gap / radius));
    });
    from = to;
    try {
      if (amounts.some((amount, vertex) => amount > earlier[vertex])) {
        gesture.update(() => painter.paint(mode, bone, amounts));
      }
    } catch (error) {
      handling.fail(error);
    }
  };
  reach(start);
  drag(start, { move: (_across, _down, event) => reach(event), end: gesture.finish, cancel: gesture.cancel });
}

export function addVertexAt(view: ViewProps, at: Point): void {
  const { editor, camera } = view;
  const editing = editingOf(editor);
  if (vertexAt(view, at) === undefined) {
    const added: number[] = [];
    const reach = OUTLINE_REACH / camera.view.peek().zoom;
    editing.edit("add vertex", (...given) => added.push(addVertex(...given, camera.toClip(at), reach)));
    editing.select(added);
  }
}
