import { refuse, texts, unknownName } from "../base/arguments.js";
import { CompiledAnimation } from "../compile/compiled-animation.js";
import type { PlayableData } from "../model/playable-data.js";
import type { PictureAttachmentSpec } from "../model/skeleton-spec.js";
import type { SkeletalParts } from "../stage/skeletal.js";
import type { Aim } from "./aims.js";
import { regionsOf } from "./tables/attachment-table.js";
import type { Binding, BorrowedPicture, Swaps } from "./tables/binding.js";
import { DEFAULT_SKIN, SkeletonIndex } from "./tables/skeleton-index.js";

/** What one player changes of its skeleton. It holds names, so that it outlasts edits and other data. */
export class Changes {
  /** As it was given. */
  skin: string | readonly string[] | undefined = undefined;
  swaps: Swaps | undefined = undefined;
  aims: readonly Aim[] = [];
  /** Set while the targets of its aims are being found. One that hangs from its own bones is found without the aims. */
  isFindingTargets = false;
  /** For `skin` and `swaps`, made when it is needed. */
  binding: Binding | undefined = undefined;

  static of(parts: SkeletalParts): Changes {
    parts.skeleton ??= new Changes();
    return parts.skeleton as Changes;
  }

  wear(skin: string | readonly string[] | undefined, { skins }: SkeletonIndex): void {
    for (const name of typeof skin === "string" ? [skin] : texts(skin ?? [], "the skins")) {
      if (!skins.has(name) && name !== DEFAULT_SKIN) {
        throw unknownName("skin", name, skins.keys());
      }
    }
    this.skin = typeof skin === "object" && skin !== null ? Object.freeze([...skin]) : (skin ?? undefined);
    this.binding = undefined;
  }

  /** Less the skins that an edit or other data has taken away. Undefined if that leaves none. */
  skinIn({ skins }: SkeletonIndex): string | readonly string[] | undefined {
    const { skin } = this;
    const exists = (name: string): boolean => skins.has(name) || name === DEFAULT_SKIN;
    if (typeof skin !== "object") {
      return skin !== undefined && exists(skin) ? skin : undefined;
    }
    return skin.every(exists) ? skin : skin.some(exists) ? skin.filter(exists) : undefined;
  }

  swap(slot: string, shown: string | BorrowedPicture | undefined): void {
    const swaps = new Map(this.swaps);
    if (shown === undefined) {
      swaps.delete(slot);
    } else {
      swaps.set(slot, shown);
    }
    this.swaps = swaps.size > 0 ? swaps : undefined;
    this.binding = undefined;
  }
}

/** What `override` means by an attachment of a slot. Throws if there is no such thing. */
export function findSwap(
  index: SkeletonIndex,
  slot: string,
  name: string,
  from: PlayableData | undefined,
): string | BorrowedPicture {
  if (typeof name !== "string") {
    refuse("the attachment", "a name", name);
  }
  if (from !== undefined) {
    return borrow(from, slot, name);
  }
  const names = index.nameNumbers[index.slot(slot)];
  if (!names.has(name)) {
    throw unknownName(`attachment in the slot ${JSON.stringify(slot)} called`, name, names.keys());
  }
  return name;
}

/** A picture that the other data has in a slot of the same name keeps its own placement. */
function borrow(from: PlayableData, slot: string, name: string): BorrowedPicture {
  const { spec, library } = CompiledAnimation.usable(from).source;
  const index = new SkeletonIndex(spec.skeleton ?? { bones: [] });
  const pictures = [...index.attachments()].filter((each) => regionsOf(each.spec, library).length > 0);
  const namesakes = pictures.filter((each) => each.name === name);
  const inSlot = namesakes.find((each) => index.slots[each.slot].name === slot);
  const attachment = (inSlot ?? namesakes[0])?.spec;
  if (attachment !== undefined) {
    const placement: PictureAttachmentSpec | undefined =
      inSlot && attachment.type === "picture" ? attachment : undefined;
    return { name, regions: regionsOf(attachment, library), placement, pivot: undefined };
  }
  const sprite =
    library.sprites.get(name) ?? (library.images.has(name) ? library.spriteOf({ image: name }) : undefined);
  if (sprite === undefined) {
    const known = [...pictures.map((each) => each.name), ...library.sprites.keys(), ...library.images.keys()];
    throw unknownName("picture in the other data called", name, new Set(known));
  }
  const { region, pivot } = sprite;
  // Packers give every sprite its corner or its middle, which says nothing of where it is held.
  const isUsual = [0, 0.5].some(
    (share) =>
      Math.abs(pivot[0] - share * region.width) < 1 && Math.abs(pivot[1] - share * region.height) < 1,
  );
  return { name, regions: [region], placement: undefined, pivot: isUsual ? undefined : pivot };
}
