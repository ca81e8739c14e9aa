import type { VerticesSpec } from "celwork/skeleton";
import { ancestorsOf, namesOfKind, shownAttachments, sourceOf, wornSkins } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Point } from "../viewport/camera.js";
import { dragEdit } from "../viewport/edit-drag.js";
import { distance, pointsOf, subtract } from "../viewport/geometry.js";
import { useGizmo } from "../viewport/gizmo.js";
import { useSlotDrag } from "../viewport/picking.js";
import { dragTransform } from "../viewport/transform.js";
import type { ViewProps } from "../viewport/view-props.js";
import { boneHandles } from "./bone-handles.js";
import { useBoneDrag } from "./bone-overlay.js";
import type { BoneGrip } from "./bone-shapes.js";
import { turnsToMoveTip } from "./chain-ik.js";
import { PosedBones } from "./posed-bones.js";
import { startPosing } from "./posing.js";

/** Lets the pointer and the gizmo pose bones at the playhead. */
export function PoseOverlay(view: ViewProps): null {
  const { editor, camera, handling } = view;
  const start = (press: PointerEvent, grip: BoneGrip): void => {
    try {
      dragBone(view, press, grip);
    } catch (error) {
      handling.fail(error);
    }
  };
  useGizmo(view, () => {
    const names = editor.clip.value ? namesOfKind(editor.parts.value, "bone") : [];
    return names.length > 0 ? boneHandles(new PosedBones(editor), names) : [];
  });
  useBoneDrag(editor, start);
  useSlotDrag(view, (press, { slot = "" }) => {
    const bone = boneUnder(editor, slot, camera.toClip(camera.placeOf(press)));
    if (!editor.parts.peek().some((part) => part.bone === bone)) {
      editor.pick([{ bone }]);
    }
    start(press, { bone, part: "body" });
    return true;
  });
  return null;
}

function dragBone(view: ViewProps, press: PointerEvent, { bone, part }: BoneGrip): void {
  const { editor, camera } = view;
  startPosing(editor);
  const bones = new PosedBones(editor);
  const selected = namesOfKind(editor.parts.peek(), "bone");
  const { length = 0 } = bones.specOf(bone);
  const lineage = [bone, ...ancestorsOf(bones.skeleton.bones, bone)];
  const end = lineage.findIndex((name) => !selected.includes(name) || bones.targetOf(name) !== undefined);
  const chain = lineage.slice(0, end < 0 ? undefined : end).reverse();
  if (part === "tip" && chain.length > 1) {
    const from = camera.toClip(camera.placeOf(press));
    const limb = {
      bones: chain.map((name) => bones.localOf(name)),
      length,
      parent: bones.matrixOf(bones.specOf(chain[0]).parent),
      isParentFlipped: bones.isParentFlipped(chain[0]),
    };
    dragEdit(view, press, "pose bones", (at) => ({
      edits() {
        for (const [index, turn] of turnsToMoveTip(limb, subtract(at, from)).entries()) {
          bones.add(chain[index], "rotation", turn);
        }
      },
    }));
    return;
  }
  const isTarget = bones.skeleton.constraints?.some((each) => each.type === "ik" && each.target === bone);
  const moves = part === "joint" || length === 0 || isTarget || bones.targetOf(bone) !== undefined;
  // The gizmo stands on the last of its things.
  const names = [...selected.filter((name) => name !== bone), bone];
  dragTransform(view, press, moves ? "move" : "turn", boneHandles(bones, names));
}

/** A slot's bone, or for a weighted mesh the one that moves it most at a point of clip space. */
function boneUnder(editor: Editor, slot: string, point: Point): string {
  const { slots = [], skins } = editor.version.peek().spec.skeleton ?? {};
  const { bone = "" } = slots.find(({ name }) => name === slot) ?? {};
  const { attachment, vertices = [] } = editor.showing.peek().slots?.find(({ name }) => name === slot) ?? {};
  const placed = shownAttachments(
    { slots: [{ name: slot, bone, attachment }], skins },
    wornSkins(editor),
  ).get(slot);
  const link = placed && sourceOf(placed);
  const mesh = link
    ? editor.data.skeleton?.skins.get(link.skin).attachments(link.slot).get(link.attachment)
    : placed?.spec;
  const { bones = [], weights = [] } = (mesh ?? {}) as VerticesSpec;
  const gaps = pointsOf(vertices).map((vertex) => distance(vertex, point));
  const influences = weights[gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap), Infinity))] ?? [];
  let heaviest = 0;
  for (let at = 4; at < influences.length; at += 4) {
    heaviest = influences[at + 3] > influences[heaviest + 3] ? at : heaviest;
  }
  return bones[influences[heaviest]] ?? bone;
}
