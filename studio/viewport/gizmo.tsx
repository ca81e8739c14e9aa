import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { px } from "../ui/px.js";
import type { Point } from "./camera.js";
import { add, turned } from "./geometry.js";
import { actionOf, dragTransform, type Grip } from "./transform.js";
import { allowing, gizmoPlaceOf, type Transformable } from "./transformable.js";
import type { ViewProps } from "./view-props.js";

/** CSS pixels from the pivot. */
const RING = 42;
const ARM = 62;
/** CSS pixels between a handle and a bone's tip. */
const CLEARANCE = 18;

/**
 * Gives the viewport's gizmo some things to act on, for as long as the component shows. The gizmo, a drag on a selected
 * picture, the arrow keys and G, R and S then work on them. `source` is called whenever they are needed, which may be
 * before the next render, so it must read the selection and the pose from the editor itself.
 *
 * @example useGizmo(view, () => selectedTransformables(view.editor));
 */
export function useGizmo({ handling: { sources } }: ViewProps, source: () => readonly Transformable[]): void {
  const latest = useRef(source);
  latest.current = source;
  useLayoutEffect(() => {
    sources.value = [...sources.peek(), latest];
    return () => {
      sources.value = sources.peek().filter((other) => other !== latest);
    };
  }, [sources]);
}

/** The handles that move, turn and scale the selection. The viewport has one. */
export function Gizmo(view: ViewProps): JSX.Element | null {
  const { editor, camera, handling, settings } = view;
  const isWanted = settings.handles.value && editor.tool.value === "select" && !editor.clock.isPlaying.value;
  const items = isWanted ? handling.items : [];
  if (items.length === 0) {
    return null;
  }
  const place = gizmoPlaceOf(items);
  const [pivot, scalePivot] = [camera.toScreen(place.pivot), camera.toScreen(place.scalePivot)];
  const up = place.isMirrored ? 1 : -1;
  const from = (start: Point, way: Point): Point => add(start, turned(way, place.angle));
  const { length = 0, matrix } = items[items.length - 1];
  const tip = length * Math.hypot(matrix.a, matrix.b) * camera.view.value.zoom;
  const across = Math.abs(tip - ARM) < CLEARANCE ? tip + CLEARANCE : ARM;
  const [right, top] = [from(scalePivot, [across, 0]), from(scalePivot, [0, up * ARM])];
  const allows = (grip: Grip): boolean => allowing(items, actionOf(grip)).length > 0;
  const press = (grip: Grip) => (event: PointerEvent) => {
    if (event.button === 0) {
      event.preventDefault();
      camera.focus();
      dragTransform(view, event, grip);
    }
  };
  const handle = (grip: Grip, label: string, hint: string, [left, top]: Point): JSX.Element | false =>
    allows(grip) && (
      <button
        type="button"
        class="handle"
        tabIndex={-1}
        data-kind={grip}
        aria-label={label}
        title={`${label} ${hint}`}
        style={{ ...px({ left, top }), rotate: `${place.angle}deg` }}
        onPointerDown={press(grip)}
      />
    );
  const scaleHint = "(S). Shift keeps the proportions";
  const corner = (ARM * Math.SQRT1_2 * 9) / 8;
  return (
    <div class="gizmo">
      <svg class="overlay" aria-hidden="true">
        {allows("scale") && place.stretches && (
          <>
            <path class="axis x" d={`M${scalePivot}L${right}`} />
            <path class="axis y" d={`M${scalePivot}L${top}`} />
          </>
        )}
        {allows("turn") && (
          <>
            <circle class="ring-grip" cx={pivot[0]} cy={pivot[1]} r={RING} onPointerDown={press("turn")} />
            <circle class="ring-edge" cx={pivot[0]} cy={pivot[1]} r={RING} />
            <circle class="ring" cx={pivot[0]} cy={pivot[1]} r={RING} />
          </>
        )}
      </svg>
      {handle("turn", "Turn", "(R). Shift keeps to steps of 15°", from(pivot, turned([RING, 0], up * 135)))}
      {place.stretches && handle("stretch x", "Scale across", scaleHint, right)}
      {place.stretches && handle("stretch y", "Scale up and down", scaleHint, top)}
      {handle("stretch", "Scale", scaleHint, from(scalePivot, [corner, up * corner]))}
      {handle(
        "move",
        "Move",
        "(G, or the arrow keys). Shift keeps to one axis, and Alt does not snap",
        pivot,
      )}
    </div>
  );
}
