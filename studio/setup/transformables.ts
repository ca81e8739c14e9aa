// What the gizmo acts on in set-up mode.
import type { AnimationData } from "celwork";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import { add, between, boundsOf, moveWithin, turnWithin } from "../viewport/geometry.js";
import type { Change, Transformable } from "../viewport/transformable.js";
import {
  attachmentOutline,
  type Matrices,
  shownMatrices,
  slotSpaceOf,
  verticesOf,
} from "./attachment-space.js";
import { determinantOf, tidyTransform, transformOf, turningFrame, worldOf } from "./bone-space.js";
import { type Compensation, compensated, shiftAttachments, shiftBetween } from "./in-place.js";
import {
  ancestorsOf,
  attachmentsAt,
  isSamePlace,
  namesOfKind,
  type Place,
  type Placed,
  placesIn,
  shownAttachments,
  skeletonOf,
  sourceOf,
  withDescendants,
  wornSkins,
} from "./parts.js";
import { matricesOf } from "./set-up-matrices.js";
import { SetupState } from "./setup-state.js";

/** What a selected bone carries along is left out, so that nothing moves twice. */
export function selectedTransformables(editor: Editor): Transformable[] {
  const [data, parts] = [editor.watch(), editor.parts.value];
  const spec = editor.version.value.spec.skeleton;
  if (spec === undefined) {
    return [];
  }
  const { stays } = SetupState.of(editor);
  const matrices = shownMatrices(editor);
  const bones = namesOfKind(parts, "bone");
  const carrying = stays.pictures
    ? new Set()
    : stays.children
      ? new Set(bones)
      : withDescendants(spec.bones, bones);
  const slots = namesOfKind(parts, "slot");
  const shown = shownAttachments(spec, wornSkins(editor));
  return parts.flatMap((part: Part) => {
    const { bone, slot = "" } = part;
    if (bone !== undefined) {
      const isCarried =
        !stays.children && ancestorsOf(spec.bones, bone).some((above) => bones.includes(above));
      return boneTransformable(data, bone, matrices, stays, isCarried);
    }
    const [place] = slots.includes(slot) ? [] : placesIn([part]);
    const own = place && { ...place, spec: attachmentsAt(data, place).get(place.attachment) };
    const placed = part.attachment === undefined ? shown.get(slot) : own;
    return placed === undefined || carrying.has(skeletonOf(data).slots.get(slot).get("bone"))
      ? []
      : attachmentTransformable(data, placed, matrices, own === undefined);
  });
}

function boneTransformable(
  data: AnimationData,
  name: string,
  matrices: Matrices,
  stays: Compensation,
  isCarried: boolean,
): Transformable {
  const { bones } = skeletonOf(data);
  const spec = bones.get(name).toJSON();
  const [matrix, parent] = [name, spec.parent ?? ""].map((each) => matrices.get(each) ?? new DOMMatrix());
  const frame = turningFrame(
    spec,
    parent,
    spec.parent !== undefined && bones.get(spec.parent).get("scaleX") < 0,
  );
  const turnsBack = spec.inherit === "angleNoReflection" && determinantOf(frame) < 0;
  const apply = ({ action, move, turn, scale }: Change, edited: AnimationData): void =>
    compensated(edited, [name], stays, () => {
      // Compensation for a selected parent may have changed it within this edit.
      const bone = skeletonOf(edited).bones.get(name);
      const now = transformOf(bone.toJSON());
      const outer = stays.children
        ? (matricesOf(skeletonOf(edited)).get(spec.parent ?? "") ?? parent)
        : parent;
      const [x, y] = add([now.x, now.y], moveWithin(outer, move));
      const changes = {
        move: { x, y },
        turn: { rotation: now.rotation + (turnsBack ? -turn : turnWithin(frame, matrix, turn)) },
        scale: { scaleX: now.scaleX * scale[0], scaleY: now.scaleY * scale[1] },
      };
      bone.update(tidyTransform(changes[action]));
    });
  return {
    noun: "bone",
    matrix,
    length: spec.length,
    actions: isCarried ? ["turn", "scale"] : undefined,
    apply,
  };
}

/** With `isWholeSlot`, all that its slot holds in any skin moves with it. */
function attachmentTransformable(
  data: AnimationData,
  placed: Placed,
  matrices: Matrices,
  isWholeSlot: boolean,
): Transformable {
  const { spec, slot } = placed;
  const space = slotSpaceOf(data, slot, matrices);
  const outline = attachmentOutline(data, placed, matrices);
  const hasTransform = spec.type === "picture" || spec.type === "point" || spec.type === "skeleton";
  const matrix = hasTransform
    ? worldOf(spec, space)
    : new DOMMatrix().translate(...between(...boundsOf(outline)));
  const link = sourceOf(placed);
  const shape =
    link !== undefined && (link.slot === slot || verticesOf(data, placed).weights) ? link : placed;
  const moves = (place: Place): boolean => isSamePlace(place, shape) || (isWholeSlot && place.slot === slot);
  const apply = ({ move, turn, scale }: Change, edited: AnimationData): void => {
    const { e, f } = matrix;
    const stretch =
      determinantOf(matrix) === 0 ? undefined : matrix.scale(...scale).multiply(matrix.inverse());
    const change = new DOMMatrix()
      .translate(e + move[0], f + move[1])
      .rotate(turn)
      .translate(-e, -f)
      .multiply(stretch);
    const within = (bone: DOMMatrixReadOnly | undefined) => shiftBetween(bone && change.multiply(bone), bone);
    const shift = within(space);
    shiftAttachments(
      edited,
      (_, place) => (moves(place) ? shift : undefined),
      (bone, place) => (moves(place) ? within(matrices.get(bone)) : undefined),
    );
  };
  const actions = spec.type === "point" ? (["move", "turn"] as const) : undefined;
  return { noun: isWholeSlot ? "slot" : "attachment", matrix, outline, position: outline[0], actions, apply };
}
