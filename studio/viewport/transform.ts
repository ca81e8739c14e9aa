// Turns what the pointer and the keys do into changes of `Transformable`s.

import type { Edits } from "../state/editor.js";
import type { Point } from "./camera.js";
import { beginEdit, dragEdit, type Follow, type Modifiers } from "./edit-drag.js";
import { angleOf, COARSE_TURN, dot, nearestTurn, rounded, roundTo, subtract, turned } from "./geometry.js";
import { Snap } from "./snap.js";
import {
  type Action,
  allowing,
  type Change,
  changeOf,
  gizmoPlaceOf,
  type Transformable,
} from "./transformable.js";
import type { ViewProps } from "./view-props.js";

/** What a drag does. "scale" is uniform, and the stretches are along the gizmo's axes. */
export type Grip = Action | "stretch" | "stretch x" | "stretch y";

const NO_CHANGE = { move: [0, 0], turn: 0, scale: [1, 1] } as const;
const SCALE_STEP = 0.01;
/** CSS pixels. A scale that began nearer to its pivot than this would be too touchy. */
const SHORTEST_ARM = 24;

/** Moves, turns or scales things for as long as a press lasts, as one step. Default: those of the gizmo. */
export function dragTransform(
  view: ViewProps,
  press: PointerEvent,
  grip: Grip,
  given: readonly Transformable[] = view.handling.items,
): void {
  const items = allowing(given, actionOf(grip));
  if (items.length > 0) {
    view.editor.clock.pause();
    const from = view.camera.toClip(view.camera.placeOf(press));
    dragEdit(view, press, labelOf(actionOf(grip), items), follower(view, grip, items, from));
  }
}

/** Follows the pointer with no button held, until a click or Enter. Escape or the right button cancels it. */
export function startTransform(view: ViewProps, action: Action, given?: readonly Transformable[]): void {
  const { editor, camera, handling } = view;
  editor.clock.pause();
  const items = allowing(given ?? handling.items, action);
  if (items.length === 0) {
    return;
  }
  const pointer = handling.pointer.peek();
  let follow = pointer && follower(view, action, items, camera.toClip(pointer));
  const edit = beginEdit(view, labelOf(action, items), (at, keys) => {
    follow ??= follower(view, action, items, at);
    return follow(at, keys);
  });
  handling.readout.value = `Move the pointer to ${action}, then click`;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const stop = (isCancelled: boolean, used?: Event): void => {
    used?.preventDefault();
    used?.stopPropagation();
    listening.abort();
    (isCancelled ? edit.cancel : edit.end)();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape" || event.key === "Enter") {
      stop(event.key === "Escape", event);
    } else if (!event.repeat && event.key !== "Shift" && event.key !== "Alt") {
      stop(false);
    }
  };
  window.addEventListener("pointermove", edit.move, options);
  window.addEventListener("pointerdown", (event) => stop(event.button === 2, event), options);
  window.addEventListener("keydown", onKey, options);
}

/** Moves the gizmo's things by pixels of clip space, as one step. Gives false if there are none. */
export function nudge(
  { editor, handling }: ViewProps,
  move: Point,
  given?: readonly Transformable[],
): boolean {
  const items = allowing(given ?? handling.items, "move");
  if (items.length > 0) {
    editor.clock.pause();
    editor.edit(labelOf("move", items), editsOf(items, { ...NO_CHANGE, action: "move", move }));
  }
  return items.length > 0;
}

function follower(view: ViewProps, grip: Grip, items: readonly Transformable[], from: Point): Follow {
  const place = gizmoPlaceOf(items);
  const snap = new Snap(view, true);
  const action = actionOf(grip);
  const result = (change: Partial<Change>, readout: string): ReturnType<Follow> => ({
    edits: editsOf(items, { ...NO_CHANGE, action, ...change }),
    readout,
  });
  if (action === "move") {
    const { position, matrix } = items[items.length - 1];
    const outline = items.flatMap(({ outline, matrix: { e, f } }): readonly Point[] => outline ?? [[e, f]]);
    return (at, keys) => {
      const move = snap.move(position ?? [matrix.e, matrix.f], outline, subtract(at, from), keys);
      return result({ move }, rounded(move, 0.1).map(signed).join(", "));
    };
  }
  if (action === "turn") {
    const start = angleOf(subtract(from, place.pivot));
    let swept = 0;
    return (at, keys) => {
      swept = nearestTurn(angleOf(subtract(at, place.pivot)) - start, swept);
      const turn = keys.shiftKey
        ? roundTo(place.angle + swept, COARSE_TURN) - place.angle
        : roundTo(swept, snap.isOn(keys) ? 1 : 0.1);
      return result({ turn }, `${signed(roundTo(turn, 0.1))}°`);
    };
  }
  const arm = subtract(from, place.scalePivot);
  const scaleAt = (at: Point, keys: Modifiers): Point => {
    const along = (degrees: number): number => {
      const axis = turned([1, 0], degrees);
      const reach = dot(arm, axis);
      const length = Math.max(Math.abs(reach), SHORTEST_ARM / view.camera.view.peek().zoom);
      const factor = 1 + dot(subtract(at, from), axis) / (reach < 0 ? -length : length);
      // Nothing could be scaled up again from 0.
      return roundTo(factor, snap.isOn(keys) ? SCALE_STEP : SCALE_STEP / 10) || SCALE_STEP;
    };
    return grip === "scale" || keys.shiftKey || !place.stretches
      ? [along(angleOf(arm)), along(angleOf(arm))]
      : [grip === "stretch y" ? 1 : along(place.angle), grip === "stretch x" ? 1 : along(place.angle + 90)];
  };
  return (at, keys) => {
    const scale = scaleAt(at, keys);
    return result(
      { scale },
      [...new Set(scale)].map((factor) => `${roundTo(100 * factor, 0.1)}%`).join(" × "),
    );
  };
}

function editsOf(items: readonly Transformable[], change: Change): Edits {
  const place = gizmoPlaceOf(items);
  return (data) => {
    for (const item of items) {
      item.apply(changeOf(item, place, change), data);
    }
  };
}

export function actionOf(grip: Grip): Action {
  return grip === "move" || grip === "turn" ? grip : "scale";
}

function labelOf(action: Action, items: readonly Transformable[]): string {
  const [{ noun }] = items;
  const isMixed = items.some((item) => item.noun !== noun);
  return `${action} ${isMixed ? "selection" : items.length > 1 ? `${noun}s` : noun}`;
}

function signed(value: number): string {
  return value > 0 ? `+${value}` : String(value);
}
