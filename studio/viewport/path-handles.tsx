import type { Layer } from "celwork";
import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Route } from "../inspector/channels/route.js";
import type { Editor, Edits } from "../state/editor.js";
import type { Point } from "./camera.js";
import {
  bent,
  type Curve,
  type Knot,
  nearestSpot,
  type Side,
  split,
  withHandle,
  withKnot,
  withLastKnot,
  withOtherKind,
  withoutKnot,
} from "./curve.js";
import { curveOf, reshape, svgOf } from "./curve-route.js";
import { dragEdit } from "./edit-drag.js";
import { add, pointWithin, rounded, subtract } from "./geometry.js";
import { focusHandle, Handle } from "./handle.js";
import { parentSpaceOf } from "./placed-layers.js";
import type { ViewProps } from "./view-props.js";

interface PathProps {
  readonly view: ViewProps;
  readonly layer: Layer;
  readonly route: Route;
}

/** More would hide the picture, and make each frame slow. */
const MOST_POINTS = 150;
const SIDES = ["before", "after"] as const;

/** A layer's path, with its points and their Bézier handles. A drag on a segment bends it. */
export function PathHandles({ view, layer, route }: PathProps): JSX.Element | null {
  const { editor, camera, handling } = view;
  const curve = useMemo(() => curveOf(route), [route]);
  const drawn = useMemo(() => svgOf(curve), [curve]);
  const space = pathSpaceOf(editor, layer);
  if (space === undefined) {
    return null;
  }
  const knots = curve.knots.slice(0, MOST_POINTS);
  const changing = (change: (curve: Curve) => Curve): Edits => reshaping(layer, route, change);
  const pointOf = (event: MouseEvent): Point => pointWithin(space, camera.toClip(camera.placeOf(event)));

  const bend = (press: PointerEvent): void => {
    const from = pointOf(press);
    const spot = nearestSpot(curve, from);
    // A layer that jumps is never between its points.
    if (press.button === 0 && spot !== undefined && !route.jump) {
      press.preventDefault();
      camera.focus();
      dragEdit(view, press, "bend path", (at) => ({
        edits: changing((now) => bent(now, spot, subtract(pointWithin(space, at), from))),
      }));
    }
  };
  const insert = (event: MouseEvent): void => {
    const spot = nearestSpot(curve, pointOf(event));
    if (spot !== undefined) {
      handling.edit(
        editor,
        "add path point",
        changing((now) => split(now, spot)),
      );
      focusHandle(view, `Move path point ${spot.index + 2}`);
    }
  };
  const pointHandle = ({ at, before, after }: Knot, index: number): JSX.Element => {
    const name = `path point ${index + 1}`;
    const set = (value: Point) => ({
      edits: changing((now) => withKnot(now, index, { at: value })),
      readout: value.join(", "),
    });
    return (
      <Handle
        view={view}
        kind={(before ?? after) ? "path" : "corner"}
        target={{ name, value: at, space, movesLayer: true, set }}
        hint="A double click makes it smooth, or a corner"
        removal={
          curve.knots.length > 1 ? { name, edits: changing((now) => withoutKnot(now, index)) } : undefined
        }
        onDblClick={() =>
          handling.edit(
            editor,
            `reshape ${name}`,
            changing((now) => withOtherKind(now, index)),
          )
        }
      />
    );
  };
  const sideHandle = (knot: Knot, index: number, side: Side): JSX.Element | undefined => {
    const name = `handle ${side} point ${index + 1}`;
    const handle = knot[side];
    return (
      handle && (
        <Handle
          view={view}
          kind="tangent"
          target={{
            name,
            value: add(knot.at, handle),
            space,
            movesLayer: true,
            set: (value, { altKey }) => ({
              edits: changing((now) => withHandle(now, index, side, subtract(value, knot.at), altKey)),
            }),
          }}
          hint="Alt moves it without the other"
          removal={{ name, edits: changing((now) => withKnot(now, index, { [side]: undefined })) }}
        />
      )
    );
  };
  const arms = knots.flatMap((knot) => SIDES.map((side) => knot[side] && `M${knot.at}l${knot[side]}`));
  const { x, y, zoom } = camera.view.value;
  return (
    <>
      <svg class="overlay" aria-hidden="true">
        <g transform={`translate(${x} ${y}) scale(${zoom}) ${space}`}>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: the points are buttons, and the inspector adds them too. */}
          <path class="route-grip" d={drawn} onPointerDown={bend} onDblClick={insert}>
            <title>Drag to bend the path. A double click adds a point</title>
          </path>
          <path class="route" d={drawn} />
          <path class="tangents" d={arms.join("")} />
        </g>
      </svg>
      {knots.map((knot, index) => (
        // With another count, no handle may inherit the focus, or a second Delete would remove the next point.
        <Fragment key={`${index} of ${curve.knots.length}`}>
          {sideHandle(knot, index, "before")}
          {sideHandle(knot, index, "after")}
          {pointHandle(knot, index)}
        </Fragment>
      ))}
    </>
  );
}

/** Adds a point of clip space to the end of the path that is selected, if one is. */
export function extendPath({ editor, handling }: ViewProps, point: Point): void {
  const layer = editor.selection.peek().channel === "path" ? editor.layer.peek() : undefined;
  const [route, space] = [layer?.get("path"), layer && pathSpaceOf(editor, layer)];
  if (layer && route && space && editor.mode.peek() === "animate") {
    const at = rounded(pointWithin(space, point), 1);
    handling.edit(
      editor,
      "add path point",
      reshaping(layer, route, (curve) => withLastKnot(curve, at)),
    );
  }
}

function reshaping(layer: Layer, route: Route, change: (curve: Curve) => Curve): Edits {
  return () => layer.channel("path").set(reshape(route, change));
}

function pathSpaceOf(editor: Editor, layer: Layer): DOMMatrixReadOnly | undefined {
  return parentSpaceOf(editor, layer)?.translate(...layer.get("origin"));
}
