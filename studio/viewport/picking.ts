// Selects with the pointer on the picture itself.

import { useLayoutEffect } from "preact/hooks";
import { boneShapes } from "../pose/bone-shapes.js";
import type { Editor } from "../state/editor.js";
import { extendsSelection, type Part, selectionOf } from "../state/selection.js";
import { drag } from "../ui/drag.js";
import type { Point } from "./camera.js";
import { clickOrDrag } from "./edit-drag.js";
import { type Bounds, boundsOf, hullOf, touches } from "./geometry.js";
import type { SlotDrag } from "./handling.js";
import { slotPartOf } from "./hit-probe.js";
import { placedLayers } from "./placed-layers.js";
import { dragTransform } from "./transform.js";
import type { ViewProps } from "./view-props.js";

interface Pickable {
  readonly part: Part;
  /** In clip space. */
  readonly outline: readonly Point[];
}

/**
 * Takes the drags that start on a slot's picture, for as long as the component shows. A click still selects the slot.
 * Without a handler, a drag in set-up mode selects the attachment and moves the gizmo's things.
 */
export function useSlotDrag({ handling }: ViewProps, handler: SlotDrag): void {
  useLayoutEffect(() => {
    handling.slotDrag = handler;
    return () => {
      handling.slotDrag = handling.slotDrag === handler ? undefined : handling.slotDrag;
    };
  });
}

/** A click selects what is drawn there. A drag moves it, or else selects by a marquee. */
export function pressPicture(view: ViewProps, press: PointerEvent): void {
  const { editor, camera, picture, handling } = view;
  const hit = picture.partAt(camera.placeOf(press));
  const isAdding = extendsSelection(press);
  const same = editor.parts
    .peek()
    .filter(({ layer, slot }) => hit && layer === hit.layer && slot === hit.slot);
  const onClick = (): void => {
    // A double click adds to the path, so its first click must leave that selected.
    const isOnPath = editor.selection.peek().channel === "path" && (hit === undefined || same.length > 0);
    if (isAdding || !isOnPath) {
      editor.pick(isAdding && same.length > 0 ? same : hit ? [hit] : [], press);
    }
  };
  clickOrDrag(press, onClick, () => {
    // With Shift or Ctrl a marquee can start anywhere, even on a backdrop.
    if (hit === undefined || (isAdding && same.length === 0)) {
      boxParts(view, press, isAdding);
    } else if (hit.slot !== undefined && handling.slotDrag?.(press, hit)) {
      return;
    } else if (hit.slot !== undefined && editor.mode.peek() !== "setup") {
      boxParts(view, press, isAdding);
    } else {
      editor.clock.pause();
      if (same.length === 0) {
        editor.pick([hit]);
      }
      dragTransform(view, press, "move");
    }
  });
}

export function selectAll(view: ViewProps): void {
  view.editor.pick(pickables(view).map(({ part }) => part));
}

/** Draws a marquee for as long as a press lasts. `follow` gets its bounds in clip space. */
export function dragMarquee(
  { camera, handling }: ViewProps,
  press: PointerEvent,
  follow: (bounds: Bounds) => void,
  onCancel: () => void,
): void {
  const from = camera.toClip(camera.placeOf(press));
  drag(press, {
    move(_across, _down, event) {
      const bounds = boundsOf([from, camera.toClip(camera.placeOf(event))]);
      handling.marquee.value = bounds;
      follow(bounds);
    },
    end: () => handling.endDrag(),
    cancel() {
      handling.endDrag();
      onCancel();
    },
  });
}

function boxParts(view: ViewProps, press: PointerEvent, isAdding: boolean): void {
  const { editor } = view;
  editor.clock.pause();
  const before = editor.selection.peek();
  const kept = isAdding ? editor.parts.peek() : [];
  const all = pickables(view);
  let latest: string | undefined;
  const follow = (bounds: Bounds): void => {
    const parts = all.filter(({ outline }) => touches(bounds, outline)).map(({ part }) => part);
    if (JSON.stringify(parts) !== latest) {
      latest = JSON.stringify(parts);
      editor.select(selectionOf(before.clip, [...kept, ...parts]));
    }
  };
  dragMarquee(view, press, follow, () => editor.select(before));
}

function pickables({ editor, camera }: ViewProps): Pickable[] {
  const layers = placedLayers(editor)
    .filter(({ isVisible }) => isVisible)
    .map(({ shown, outline }) => ({ part: { layer: shown.index }, outline }));
  const bones = boneShapes(editor, camera).map(({ name, joint, tip }) => ({
    part: { bone: name },
    outline: [camera.toClip(joint), camera.toClip(tip)],
  }));
  return [...(editor.mode.peek() === "setup" ? slots(editor) : layers), ...bones];
}

function slots(editor: Editor): Pickable[] {
  return (editor.showing.peek().slots ?? []).map((shown) => ({
    part: slotPartOf(editor, shown),
    outline: hullOf(shown.vertices),
  }));
}
