// Layers as things for the gizmo. A layer is scaled about one centre, turned about another, and then moved.

import type { AnimationData, Layer } from "celwork";
import { setKey, shiftTrack, type Value, valueAt } from "../keys/tracks.js";
import type { Editor } from "../state/editor.js";
import { frameExtentOf } from "../state/pictures.js";
import type { Point } from "./camera.js";
import { nearestSpot, split, withKnot } from "./curve.js";
import { routeOf, timed } from "./curve-route.js";
import {
  add,
  distance,
  mapPoint,
  moveWithin,
  pointWithin,
  rounded,
  roundTo,
  subtract,
  turnWithin,
} from "./geometry.js";
import {
  isCarried,
  lineageOf,
  type PlacedLayer,
  parentSpaceOf,
  placedLayerOf,
  selectedLayers,
} from "./placed-layers.js";
import type { Transformable } from "./transformable.js";

type Field = "path" | "rotate" | "scale";

/** Pixels within which a layer counts as being on a point of its path. */
const ON_POINT = 0.5;

/** The selected layers, but for those that would move twice because something selected carries them. */
export function layerTransformables(editor: Editor): Transformable[] {
  return selectedLayers(editor).flatMap((layer) => {
    const isLeftOut =
      isCarried(editor, layer) || lineageOf(editor, layer).some((each) => editor.isHidden(each));
    const parent = isLeftOut ? undefined : parentSpaceOf(editor, layer);
    return parent === undefined ? [] : transformableOf(editor, layer, parent);
  });
}

/** A channel's value at the playhead. That of the path includes the origin. */
export function valueNow<Result extends Value>(editor: Editor, layer: Layer, field: Field): Result {
  return valueAt(
    editor.watch(),
    editor.selection.peek().clip,
    { layer: layer.index, field },
    editor.clock.time.value,
  );
}

/** What a layer turns and scales about. A channel that it lacks would take the other's centre, or the picture's. */
export function centersOf(
  data: AnimationData,
  { layer, shown }: PlacedLayer,
): Record<"rotate" | "scale", Point> {
  const [rotate, scale] = [layer.get("rotate"), layer.get("scale")].map(
    (each) => each && (each.center ?? [0, 0]),
  );
  const { size, corner } = frameExtentOf(data, layer.frames.get(shown.frame).toJSON(), layer.get("cells"));
  // An origin in the picture, or at a parent, was put there on purpose. One at its corner was not.
  const isInside =
    corner.every((side, axis) => side <= 0 && side + size[axis] >= 0) && corner.some((side) => side < 0);
  const middle = [corner[0] + size[0] / 2, corner[1] + size[1] / 2];
  const usual = isInside || layer.get("parent") !== undefined ? [0, 0] : middle;
  // A path that orients the layer turns it about the same centre.
  const turning = rotate ?? (layer.get("path")?.orient ? [0, 0] : (scale ?? usual));
  const scaling = scale ?? turning;
  return { rotate: [turning[0], turning[1]], scale: [scaling[0], scaling[1]] };
}

/** The edit that puts both centres at a point of the layer's own space, with the picture staying where it is now. */
export function pivotSetter(editor: Editor, { layer, space }: PlacedLayer): (center: Point) => void {
  const parent = parentSpaceOf(editor, layer) ?? new DOMMatrix();
  const travelled = subtract(valueNow<Point>(editor, layer, "path"), layer.get("origin"));
  return (center) => {
    const place = pointWithin(parent, mapPoint(space, center));
    layer.set("origin", rounded(subtract(subtract(place, center), travelled)));
    layer.channel("rotate").set({ values: [0], ...layer.get("rotate"), center: [...center] });
    if (layer.get("scale") !== undefined) {
      layer.channel("scale").update({ center: [...center] });
    }
  };
}

function transformableOf(editor: Editor, layer: Layer, parent: DOMMatrixReadOnly): Transformable {
  const placed = placedLayerOf(editor, layer);
  const [clip, time] = [editor.selection.peek().clip, editor.clock.time.value];
  const position = valueNow<Point>(editor, layer, "path");
  const centers = placed && centersOf(editor.data, placed);
  const { a, b, c, d } = placed?.space ?? parent;
  const matrix = new DOMMatrix([a, b, c, d, ...mapPoint(parent, add(position, centers?.rotate ?? [0, 0]))]);
  return {
    noun: "layer",
    matrix,
    position: mapPoint(parent, position),
    scalePivot: placed && centers && mapPoint(placed.space, centers.scale),
    outline: placed?.outline,
    actions: placed ? undefined : ["move"],
    apply({ action, move, turn, scale }, data) {
      const isKeyed = editor.autoKey.peek();
      const change = <Old extends Value>(field: Field, changed: (old: Old) => Value): void => {
        const track = { layer: layer.index, field };
        const center = field !== "path" && layer.get(field) === undefined ? centers?.[field] : undefined;
        (isKeyed ? setKey : shiftTrack)(
          data,
          clip,
          track,
          time,
          changed(valueAt<Old>(data, clip, track, time)),
        );
        if (field !== "path" && center?.some(Boolean)) {
          layer.channel(field).update({ center: [...center] });
        }
      };
      const shift = rounded(moveWithin(parent, move));
      if (shift.some(Boolean) && !(isKeyed && keyOnCurve(layer, position, shift))) {
        change<Point>("path", (old) => add(old, shift));
      }
      if (action === "turn" && turn !== 0) {
        change<number>("rotate", (old) => roundTo(old + turnWithin(parent, matrix, turn), 0.01));
      }
      if (action === "scale" && scale.some((factor) => factor !== 1)) {
        change<Point>("scale", (old) => old.map((each, axis) => Number((each * scale[axis]).toPrecision(4))));
      }
    },
  };
}

/** On a bent path, a key is a point where the layer now is. Gives false for any other path. */
function keyOnCurve(layer: Layer, position: Point, shift: Point): boolean {
  const route = layer.get("path");
  if (route?.svg === undefined || route.jump || route.enabled === false) {
    return false;
  }
  const [curve, place] = [timed(route), subtract(position, layer.get("origin"))];
  const near = curve.knots.findIndex(({ at }) => distance(at, place) < ON_POINT);
  const spot = near < 0 ? nearestSpot(curve, place) : undefined;
  const [keyed, index] = spot ? [split(curve, spot), spot.index + 1] : [curve, Math.max(near, 0)];
  layer
    .channel("path")
    .set(routeOf(route, withKnot(keyed, index, { at: add(keyed.knots[index].at, shift) })));
  return true;
}
