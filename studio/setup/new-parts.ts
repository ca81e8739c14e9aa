// New bones, slots, skins and the attachments that have no picture.
import type { AnimationData } from "celwork";
import type { AttachmentSpec, SlotSpec } from "celwork/skeleton";
import { freeName, namesOf } from "../state/free-name.js";
import type { Part } from "../state/selection.js";
import type { Point } from "../viewport/camera.js";
import { boundsOf, cornersOf, pointWithin, subtract } from "../viewport/geometry.js";
import { attachmentOutline } from "./attachment-space.js";
import { rounded } from "./bone-space.js";
import { attachmentsAt, attachmentsOf, DEFAULT_SKIN, type Place, skeletonOf } from "./parts.js";
import { matricesOf } from "./set-up-matrices.js";

export type ShapeType = "point" | "box" | "clipping" | "path";

/** In pixels, where nothing suggests another size. */
const USUAL_LENGTH = 40;

/** The bone that a part is or hangs from; otherwise the first root. */
export function boneOf(data: AnimationData, { bone, slot }: Part = {}): string {
  const { bones, slots } = skeletonOf(data);
  return bone ?? (slot === undefined ? bones.get(0).name : slots.get(slot).get("bone"));
}

/** At its parent's tip. Data without a skeleton gets only the root. */
export function addBone(data: AnimationData, near: Part): Part {
  if (data.skeleton === undefined) {
    return { bone: boneOf(data) };
  }
  const { bones } = data.skeleton;
  const parent = bones.get(boneOf(data, near));
  const [name, length] = [freeName("bone", namesOf(bones)), parent.get("length")];
  bones.add({ name, parent: parent.name, x: length || undefined, length: length || USUAL_LENGTH });
  return { bone: name };
}

export function addSkin(data: AnimationData): Part {
  const { skins } = skeletonOf(data);
  return { skin: skins.add({ name: freeName("skin", namesOf(skins)) }).name };
}

export function addEmptySlot(data: AnimationData, near: Part): Part {
  const { slots } = skeletonOf(data);
  return { slot: slots.add({ name: freeName("slot", namesOf(slots)), bone: boneOf(data, near) }).name };
}

/** A slot with one attachment, which has the name that is wanted for the slot. Default: on top, in the default skin. */
export function addSlot(
  data: AnimationData,
  slot: SlotSpec,
  spec: AttachmentSpec,
  { skin = DEFAULT_SKIN, index }: { readonly skin?: string; readonly index?: number } = {},
): Place {
  const { slots } = skeletonOf(data);
  const { name } = slots.add(
    { attachment: slot.name, ...slot, name: freeName(slot.name, namesOf(slots)) },
    index,
  );
  const place = { skin, slot: name, attachment: slot.name };
  attachmentsAt(data, place).set(place.attachment, spec);
  return place;
}

/** It goes into an empty slot. Any other gets a new slot beside it, with a shape that fits its picture. */
export function addShape(data: AnimationData, near: Part, type: ShapeType): Part {
  const skeleton = skeletonOf(data);
  const bone = boneOf(data, near);
  const matrices = matricesOf(skeleton);
  const length = skeleton.bones.get(bone).get("length");
  const held = attachmentsOf(data, near.slot ?? "");
  const shown = held.find(({ attachment }) => attachment === near.attachment) ?? held.at(0);
  const outline = shown ? attachmentOutline(data, shown, matrices) : [];
  const size = length || USUAL_LENGTH;
  const corners: readonly Point[] =
    outline.length > 2
      ? outline.map((point) => pointWithin(matrices.get(bone) ?? new DOMMatrix(), point))
      : cornersOf([length === 0 ? -size / 2 : 0, -size / 2, size, size]);
  const [low, high] = boundsOf(corners);
  const [width, height] = subtract(high, low);
  const tidy = (points: readonly Point[]): number[] => points.flat().map((value) => rounded(value, 2));
  const along = (thirds: number): Point => [low[0] + (width * thirds) / 3, low[1] + height / 2];
  const vertices = tidy(
    type === "path" ? [-1, 0, 1, 2, 3, 4].map(along) : cornersOf([...low, width, height]),
  );
  const spec: AttachmentSpec = type === "point" ? { type, x: length || undefined } : { type, vertices };
  if (near.slot !== undefined && shown === undefined) {
    const place = { skin: DEFAULT_SKIN, slot: near.slot, attachment: type };
    attachmentsAt(data, place).set(type, spec);
    skeleton.slots.get(near.slot).set("attachment", type);
    return place;
  }
  const name = freeName(type, namesOf(skeleton.slots));
  return spec.type === "clipping" && near.slot !== undefined
    ? addSlot(
        data,
        { name, bone },
        { ...spec, end: near.slot },
        { index: skeleton.slots.get(near.slot).index },
      )
    : addSlot(data, { name, bone }, spec);
}
