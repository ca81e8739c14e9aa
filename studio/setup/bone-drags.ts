// Drawing a bone, and dragging a bone's tip.
import type { AnimationData } from "celwork";
import { type BoneShape, boneShapes, gripAt } from "../pose/bone-shapes.js";
import { freeName, namesOf } from "../state/free-name.js";
import type { Point } from "../viewport/camera.js";
import { beginEdit, clickOrDrag, dragEdit, type Follow, type Modifiers } from "../viewport/edit-drag.js";
import {
  add,
  angleOf,
  COARSE_TURN,
  distance,
  mapPoint,
  moveWithin,
  nearestTurn,
  pointWithin,
  rounded,
  roundTo,
  subtract,
  turned,
  turnWithin,
} from "../viewport/geometry.js";
import type { ViewProps } from "../viewport/view-props.js";
import { shownMatrices } from "./attachment-space.js";
import { PictureProbe } from "./auto-bind.js";
import { tidyTransform, turningFrame } from "./bone-space.js";
import { bindSlots, compensated } from "./in-place.js";
import { boneOf } from "./new-parts.js";
import { ancestorsOf, quoted, skeletonOf } from "./parts.js";
import { SetupState } from "./setup-state.js";

/** CSS pixels within which a new bone starts at another's tip. */
const SNAP_REACH = 10;

/** The bone whose tip is near a place of the viewport. The selected one comes first, and once chosen as the parent, it alone counts. */
export function tipNear({ editor, camera }: ViewProps, at: Point): BoneShape | undefined {
  const shapes = boneShapes(editor, camera);
  const selected = shapes.find(({ name }) => name === editor.selection.value.bone);
  const isChosen = selected?.parent !== undefined && selected.name !== SetupState.of(editor).drawn;
  const near = shapes.filter(({ tip }) => distance(tip, at) <= SNAP_REACH);
  return near.find((shape) => shape === selected) ?? (isChosen ? undefined : near.at(-1));
}

/** A drag draws a bone from its joint to its tip. A click selects a bone as the next parent, or else sets one without length. */
export function drawBone(view: ViewProps, press: PointerEvent): void {
  const { editor, camera } = view;
  const at = camera.placeOf(press);
  const snapped = press.altKey ? undefined : tipNear(view, at);
  const joint = snapped ? camera.toClip(snapped.tip) : rounded(camera.toClip(at), 0.1);
  const { clip, bone: selected } = editor.selection.peek();
  const matrices = shownMatrices(editor);
  const probe = new PictureProbe(editor);
  const state = SetupState.of(editor);
  const lineage = snapped
    ? [snapped.name, ...ancestorsOf(skeletonOf(editor.data).get("bones"), snapped.name)]
    : [];
  const limb = lineage.find((name) => probe.pictures.some(({ bone }) => bone === name));
  const follow: Follow = (pointer, keys) => {
    const tip = stepped(joint, pointer, keys);
    const slot = keys.altKey ? undefined : probe.looseUnder(joint, tip, limb)?.slot;
    const edits = (data: AnimationData) => {
      const { bones } = skeletonOf(data);
      const parent = boneOf(data, { bone: snapped?.name ?? selected });
      const space = matrices.get(parent) ?? new DOMMatrix();
      const isChained = snapped !== undefined && bones.get(parent).get("parent") !== undefined;
      const name = freeName(slot ?? (isChained ? parent : "bone"), namesOf(bones));
      const [x, y] = pointWithin(space, joint);
      const arm = moveWithin(space, subtract(tip, joint));
      const length = roundTo(Math.hypot(...arm), 0.01);
      const rotation = roundTo(angleOf(length > 0 ? arm : moveWithin(space, [1, 0])), 0.01);
      bones.add({ name, parent, ...tidyTransform({ x, y, rotation }), length: length || undefined });
      if (slot !== undefined) {
        bindSlots(data, [slot], name);
      }
      state.drawn = name;
      return { clip, bone: name };
    };
    return { edits, readout: describe(joint, tip) + (slot === undefined ? "" : `, takes ${quoted(slot)}`) };
  };
  const onClick = (): void => {
    const bone = gripAt(boneShapes(editor, camera), at)?.bone;
    if (bone !== undefined) {
      state.drawn = undefined;
      editor.pick([{ bone }]);
    } else {
      const edit = beginEdit(view, "add bone", (_, keys) => follow(joint, keys));
      edit.move(press);
      edit.end();
    }
  };
  clickOrDrag(press, onClick, () => dragEdit(view, press, "draw bone", follow));
}

/** Sets a bone's length and angle. Children that start at its tip keep to that. */
export function dragTip(view: ViewProps, press: PointerEvent, name: string): void {
  const { editor } = view;
  const { stays } = SetupState.of(editor);
  const spec = skeletonOf(editor.data).bones.get(name).toJSON();
  const matrices = shownMatrices(editor);
  const [world, parent] = [name, spec.parent ?? ""].map((each) => matrices.get(each) ?? new DOMMatrix());
  const [joint, frame] = [mapPoint(world, [0, 0]), turningFrame(spec, parent)];
  dragEdit(view, press, "reshape bone", (pointer, keys) => {
    const tip = stepped(joint, pointer, keys);
    const turn = nearestTurn(angleOf(subtract(tip, joint)) - angleOf([world.a, world.b]), 0);
    const rotation = roundTo((spec.rotation ?? 0) + turnWithin(frame, world, turn), 0.01);
    const edits = (data: AnimationData): void =>
      compensated(data, [name], stays, () => {
        const skeleton = skeletonOf(data);
        const length = roundTo(distance(joint, tip) / (Math.hypot(world.a, world.b) || 1), 0.01);
        skeleton.bones.get(name).update({ ...tidyTransform({ rotation }), length });
        for (const { name: child, parent, x = 0, y = 0 } of skeleton.get("bones")) {
          if (parent === name && distance([x, y], [spec.length ?? 0, 0]) < 0.5) {
            skeleton.bones.get(child).update({ x: length });
          }
        }
      });
    return { edits, readout: describe(joint, tip) };
  });
}

/** With Shift, the angle keeps to steps. */
function stepped(joint: Point, tip: Point, { shiftKey }: Modifiers): Point {
  const angle = roundTo(angleOf(subtract(tip, joint)), COARSE_TURN);
  return shiftKey ? add(joint, turned([distance(joint, tip), 0], angle)) : tip;
}

function describe(joint: Point, tip: Point): string {
  return `${Math.round(distance(joint, tip))} px at ${Math.round(angleOf(subtract(tip, joint)))}°`;
}
