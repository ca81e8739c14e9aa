// Puts pictures into a skeleton: as new slots, as further attachments of a slot, or as a skin's own.
import type { AnimationData } from "celwork";
import type { AttachmentArtSpec, AttachmentSpec } from "celwork/skeleton";
import { arranged, cutFromCanvas, type LoosePicture } from "../opening/loose-pictures.js";
import { freeName } from "../state/free-name.js";
import { nameIn } from "../state/origin.js";
import type { Part } from "../state/selection.js";
import type { Point } from "../viewport/camera.js";
import { frameOf, slotSpaceOf } from "./attachment-space.js";
import { localOf, tidyTransform } from "./bone-space.js";
import { addSlot, boneOf } from "./new-parts.js";
import {
  attachmentsAt,
  attachmentsIn,
  attachmentsOf,
  DEFAULT_SKIN,
  type Place,
  type Placed,
  skeletonOf,
} from "./parts.js";
import { copyForSkin } from "./rearrange.js";
import { matricesOf } from "./set-up-matrices.js";

export type Art = Pick<AttachmentArtSpec, "image" | "sprite">;

const NO_ART = { image: undefined, sprite: undefined, sequence: undefined, frame: undefined };

/**
 * With a slot, they join that. With a skin, each takes the place of the pictures that have its name. The rest get slots
 * of their own, on the bone if there is one, around a point of clip space. Gives the new attachments.
 */
export function addPictures(
  data: AnimationData,
  pictures: readonly LoosePicture[],
  into: Part,
  at: Point,
): Place[] {
  const skeleton = skeletonOf(data);
  const { slot, skin = DEFAULT_SKIN } = into;
  const before = attachmentsIn(skeleton.get("skins"));
  const cut = cutFromCanvas(pictures, data.size);
  adoptCanvas(data, cut.at(0)?.canvas);
  const hasCanvas = ({ canvas }: LoosePicture): boolean =>
    canvas !== undefined && String(canvas) === String(data.size);
  return arranged(cut, at, data.size).flatMap((picture) => {
    const art = { image: addImage(data, picture, skin) };
    const placedIn = (space: DOMMatrixReadOnly | undefined): AttachmentSpec => {
      const local = localOf(new DOMMatrix().translate(...picture.centre), space);
      return { type: "picture", ...art, ...tidyTransform(local) };
    };
    const give = (to: string, name: string): Place => {
      const own = hasCanvas(picture) ? placedIn(slotSpaceOf(data, to, matricesOf(skeleton))) : undefined;
      return givePicture(data, { skin, slot: to, attachment: name }, art, own);
    };
    const namesakes = skin === DEFAULT_SKIN ? [] : namesakesOf(before, picture.name, slot);
    if (namesakes.length > 0) {
      return namesakes.map((each) => give(each.slot, each.attachment));
    }
    if (slot !== undefined) {
      const shown =
        skin !== DEFAULT_SKIN && pictures.length === 1 && skeleton.slots.get(slot).get("attachment");
      return give(slot, shown || freeAttachmentName(data, slot, picture.name));
    }
    const bone = boneOf(data, into);
    const spec = placedIn(matricesOf(skeleton).get(bone));
    return addSlot(data, { name: picture.name, bone, ...picture.slot }, spec, { skin });
  });
}

/** A file with nothing in it takes the canvas of its first pictures. The root stands under their middle, and is the anchor. */
function adoptCanvas(data: AnimationData, canvas: Point | undefined): void {
  const { bones, slots } = skeletonOf(data);
  const isEmpty =
    bones.count === 1 && slots.count === 0 && [...data.clips].every(({ layers }) => layers.count === 0);
  if (canvas !== undefined && data.size === undefined && isEmpty) {
    const [x, y] = [Math.round(canvas[0] / 2), canvas[1]];
    Object.assign(data, { size: canvas, anchor: [x, y] });
    bones.get(0).update({ x, y });
  }
}

export function freeAttachmentName(data: AnimationData, slot: string, wanted: string): string {
  return freeName(
    wanted,
    attachmentsOf(data, slot).map(({ attachment }) => attachment),
  );
}

/**
 * Sets a picture at a place. It lies where the slot's other picture does, or as `own` says. Under the name of a mesh,
 * it is linked to that.
 */
export function givePicture(data: AnimationData, place: Place, art: Art, own?: AttachmentSpec): Place {
  const slot = skeletonOf(data).slots.get(place.slot);
  const held = attachmentsOf(data, place.slot).filter(({ spec }) => hasArt(spec));
  const named = held.filter(({ attachment }) => attachment === place.attachment);
  const present = named.find(({ skin }) => skin === place.skin);
  const shown = held.find(({ attachment }) => attachment === slot.get("attachment"));
  const model = named.find(({ skin }) => skin === DEFAULT_SKIN) ?? named.at(0) ?? shown ?? held.at(0);
  const like = present?.spec ?? (model && copyForSkin(model));
  const spec = own && (like === undefined || like.type === "picture") ? own : like;
  attachmentsAt(data, place).set(place.attachment, {
    type: "picture",
    ...spec,
    ...NO_ART,
    ...art,
  } as AttachmentSpec);
  if (held.length === 0 && slot.get("attachment") === undefined) {
    slot.set("attachment", place.attachment);
  }
  return place;
}

export function hasArt(spec: AttachmentSpec): spec is AttachmentSpec & AttachmentArtSpec {
  return spec.type === "picture" || spec.type === "mesh" || spec.type === "linkedMesh";
}

/** The attachments that go by a name, or that show a picture of that name: one for each slot and name. */
function namesakesOf(all: readonly Placed[], name: string, slot: string | undefined): Placed[] {
  const found = all.filter(({ spec, attachment, slot: own }) => {
    const { image, sprite } = hasArt(spec) ? frameOf(spec) : { image: undefined, sprite: undefined };
    const picture = image ?? sprite;
    return (
      picture !== undefined &&
      (slot ?? own) === own &&
      [attachment, picture].some((each) => nameIn(each) === name)
    );
  });
  return [...new Map(found.map((each) => [JSON.stringify([each.slot, each.attachment]), each])).values()];
}

function addImage(data: AnimationData, { name, image, src, filter }: LoosePicture, skin: string): string {
  const wanted = skin === DEFAULT_SKIN ? name : `${skin} ${name}`;
  const free = freeName(wanted.replace(/[\\/:*?"<>|]/g, " "), data.images.names);
  data.images.set(free, image, { src: free === name ? src : `${free}.png`, filter });
  return free;
}
