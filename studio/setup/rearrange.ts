// Renaming, moving and copying the parts of a skeleton.
import type { AnimationData } from "celwork";
import type { AttachmentSpec, Skeleton } from "celwork/skeleton";
import { freeName, namesOf } from "../state/free-name.js";
import type { Part } from "../state/selection.js";
import { bindSlots, shiftAttachments, shiftBetween } from "./in-place.js";
import {
  attachmentsAt,
  attachmentsIn,
  attachmentsOf,
  DEFAULT_SKIN,
  isSamePlace,
  kindOf,
  nameOf,
  namesOfKind,
  type Place,
  type Placed,
  placesIn,
  quoted,
  skeletonOf,
  sourceOf,
  withDescendants,
} from "./parts.js";
import { matricesOf } from "./set-up-matrices.js";

/** An attachment is renamed in every skin, since keys and skins find it by that name. */
export function rename(data: AnimationData, part: Part, name: string | undefined): Part {
  const [skeleton, kind = "bone", from] = [skeletonOf(data), kindOf(part), nameOf(part)];
  const inSlot = attachmentsOf(data, part.slot ?? "");
  const taken =
    kind === "attachment" ? inSlot.map(({ attachment }) => attachment) : namesOf(skeleton[`${kind}s`]);
  if (!name?.trim()) {
    throw new Error(`The ${kind} needs a name.`);
  }
  if (taken.includes(name)) {
    throw new Error(`Another ${kind} is called ${quoted(name)}.`);
  }
  if (kind === "skin" && from === DEFAULT_SKIN) {
    throw new Error("The default skin keeps its name, by which it is always worn.");
  }
  if (kind === "attachment") {
    const slot = skeleton.slots.get(part.slot ?? "");
    for (const { skin } of inSlot.filter(({ attachment }) => attachment === from)) {
      moveAttachment(data, { skin, slot: slot.name, attachment: from }, { attachment: name });
    }
    if (slot.get("attachment") === from) {
      slot.set("attachment", name);
    }
    for (const { timeline } of data.clips) {
      const track = timeline?.slotTrack(slot.name, "attachment");
      if (track?.get().some(({ value }) => value === from)) {
        track.set(track.get().map((key) => (key.value === from ? { ...key, value: name } : key)));
      }
    }
  } else {
    skeleton[`${kind}s`].get(from).name = name;
  }
  return { ...part, [kind]: name };
}

/** Gives an attachment another skin, slot or name. It stays where it is, and its keys and the links to it follow. */
export function moveAttachment(data: AnimationData, from: Place, changes: Partial<Place>): Place {
  const skeleton = skeletonOf(data);
  const to = { skin: from.skin, slot: from.slot, attachment: from.attachment, ...changes };
  if (attachmentsAt(data, to).has(to.attachment)) {
    throw new Error(`The skin ${quoted(to.skin)} has ${quoted(to.attachment)} in that slot already.`);
  }
  const [before, after] = [from, to].map(({ slot }) =>
    matricesOf(skeleton).get(skeleton.slots.get(slot).get("bone")),
  );
  const shift = shiftBetween(before, after);
  shiftAttachments(data, (slot, place) =>
    slot === from.slot && isSamePlace(place, from) ? shift : undefined,
  );
  for (const placed of attachmentsIn(skeleton.get("skins"))) {
    const source = sourceOf(placed);
    if (isSamePlace(source, from)) {
      attachmentsAt(data, placed).set(placed.attachment, linkedTo(placed.spec, to, placed.slot));
    } else if (isSamePlace(placed, from)) {
      attachmentsAt(data, to).set(
        to.attachment,
        source ? linkedTo(placed.spec, source, to.slot) : placed.spec,
      );
    }
  }
  for (const { timeline } of data.clips) {
    const all = timeline?.get("attachments") ?? [];
    const at = all.findIndex(({ skin = DEFAULT_SKIN, slot, name }) =>
      isSamePlace({ skin, slot, attachment: name }, from),
    );
    if (at >= 0) {
      timeline?.set(
        "attachments",
        all.with(at, { ...all[at], skin: to.skin, slot: to.slot, name: to.attachment }),
      );
    }
  }
  attachmentsAt(data, from).remove(from.attachment);
  return to;
}

/** Moves what a slot holds under one name, in every skin, to another slot. Gives its name there. */
export function moveToSlot(
  data: AnimationData,
  { slot, attachment }: Omit<Place, "skin">,
  to: string,
): string {
  const taken = attachmentsOf(data, to).map((each) => each.attachment);
  const name = freeName(attachment, taken);
  for (const placed of attachmentsOf(data, slot).filter((each) => each.attachment === attachment)) {
    moveAttachment(data, placed, { slot: to, attachment: name });
  }
  const { slots } = skeletonOf(data);
  if (slots.get(slot).get("attachment") === attachment) {
    slots.get(slot).set("attachment", undefined);
  }
  if (taken.length === 0) {
    slots.get(to).set("attachment", name);
  }
  return name;
}

/** Makes a slot's attachments alternatives in another slot. The emptied slot goes, unless keys or other parts need it. */
export function mergeSlot(data: AnimationData, slot: string, into: string): void {
  const skeleton = skeletonOf(data);
  bindSlots(data, [slot], skeleton.slots.get(into).get("bone"));
  for (const attachment of new Set(attachmentsOf(data, slot).map((each) => each.attachment))) {
    moveToSlot(data, { slot, attachment }, into);
  }
  const isNeeded =
    [...data.clips].some(({ timeline }) => Object.hasOwn(timeline?.get("slots") ?? {}, slot)) ||
    skeleton.get("constraints").some((each) => each.type === "path" && each.slot === slot) ||
    attachmentsIn(skeleton.get("skins")).some(({ spec }) => spec.type === "clipping" && spec.end === slot);
  if (!isNeeded) {
    skeleton.slots.remove(slot);
  }
}

/** A linked mesh in `slot`, with the art of `spec`. */
export function linkedTo(spec: AttachmentSpec, source: Place, slot: string): AttachmentSpec {
  const { image, sprite, sequence, frame, color, sharesKeys } = spec as AttachmentSpec & {
    type: "linkedMesh";
  };
  return {
    type: "linkedMesh",
    ...{ image, sprite, sequence, frame, color, sharesKeys },
    mesh: source.attachment,
    slot: source.slot === slot ? undefined : source.slot,
    skin: source.skin === DEFAULT_SKIN ? undefined : source.skin,
  };
}

/** Moves slots or constraints, in their order, to just before the one that is now at `index`. */
export function reorder(
  list: Skeleton["slots" | "constraints"],
  names: readonly string[],
  index: number,
): void {
  const all = [...list].map(({ name }) => name);
  const next = all.slice(index).find((name) => !names.includes(name));
  for (const name of all.filter((each) => names.includes(each))) {
    const end = next === undefined ? list.count : list.get(next).index;
    list.move(name, list.get(name).index < end ? end - 1 : end);
  }
}

/** A bone is copied with the bones and the slots below it. No keys are copied. Gives the copies. */
export function duplicate(data: AnimationData, parts: readonly Part[]): Part[] {
  const skeleton = skeletonOf(data);
  const { bones, slots, skins, constraints } = skeleton;
  const below = withDescendants(skeleton.get("bones"), namesOfKind(parts, "bone"));
  const copies = new Map<string, string>();
  const follow = (bone: string): string => copies.get(bone) ?? bone;
  for (const bone of skeleton.get("bones").filter(({ name }) => below.has(name))) {
    copies.set(bone.name, freeName(bone.name, namesOf(bones)));
    bones.add({ ...bone, name: follow(bone.name), parent: bone.parent && follow(bone.parent) });
  }
  const made: Part[] = namesOfKind(parts, "bone").map((bone) => ({ bone: follow(bone) }));
  const chosenSlots = namesOfKind(parts, "slot");
  for (const slot of skeleton.get("slots")) {
    if (below.has(slot.bone) || chosenSlots.includes(slot.name)) {
      const name = freeName(slot.name, namesOf(slots));
      slots.add({ ...slot, name, bone: follow(slot.bone) }, slots.get(slot.name).index + 1);
      for (const { skin, attachment, spec } of attachmentsOf(data, slot.name)) {
        const copy = "bones" in spec ? { ...spec, bones: spec.bones?.map(follow) } : spec;
        attachmentsAt(data, { skin, slot: name }).set(attachment, copy);
      }
      made.push(...(chosenSlots.includes(slot.name) ? [{ slot: name }] : []));
    }
  }
  for (const place of placesIn(parts)) {
    const taken = attachmentsOf(data, place.slot).map(({ attachment }) => attachment);
    const attachment = freeName(place.attachment, taken);
    attachmentsAt(data, place).set(attachment, attachmentsAt(data, place).get(place.attachment));
    made.push({ ...place, attachment });
  }
  for (const original of namesOfKind(parts, "skin").map((name) => skins.get(name).toJSON())) {
    const skin = freeName(original.name === DEFAULT_SKIN ? "skin" : original.name, namesOf(skins));
    skins.add({ ...original, name: skin, attachments: undefined });
    for (const placed of attachmentsIn([original])) {
      attachmentsAt(data, { skin, slot: placed.slot }).set(placed.attachment, copyForSkin(placed));
    }
    made.push({ skin });
  }
  for (const original of namesOfKind(parts, "constraint").map((name) => constraints.get(name))) {
    const name = freeName(original.name, namesOf(constraints));
    constraints.add({ ...skeleton.get("constraints")[original.index], name }, original.index + 1);
    made.push({ constraint: name });
  }
  return made;
}

/** The same attachment for another skin. A mesh's is linked to it, so that they share their shape and their keys. */
export function copyForSkin(placed: Placed): AttachmentSpec {
  return placed.spec.type === "mesh" ? linkedTo(placed.spec, placed, placed.slot) : placed.spec;
}
