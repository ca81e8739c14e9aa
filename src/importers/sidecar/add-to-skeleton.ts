import { quote, suggest } from "../../base/suggest.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { AttachmentSpec, SkeletonSpec } from "../../model/skeleton-spec.js";

interface Mark {
  readonly kind: "sockets" | "boxes";
  readonly name: string;
  /** Default: the root. */
  readonly bone: string | undefined;
  readonly attachment: AttachmentSpec;
}

/** Gives each socket and box of the sidecar a slot on its bone, with a point or a box in the default skin. */
export function addToSkeleton(skeleton: SkeletonSpec, sidecar: Sidecar): SkeletonSpec {
  const bones = new Set(skeleton.bones.map(({ name }) => name));
  const slots = [...(skeleton.slots ?? [])];
  const skins = [...(skeleton.skins ?? [])];
  const at = skins.findIndex(({ name }) => name === "default");
  const attachments = new Map(Object.entries(skins[at]?.attachments ?? {}));
  const taken = new Set([
    ...bones,
    ...slots.map(({ name }) => name),
    ...slots.map(({ attachment }) => attachment),
  ]);
  const slotNames = new UniqueNames(slots.map(({ name }) => name));
  for (const { name } of slots) slotNames.take(name);
  for (const { kind, name, bone = skeleton.bones[0].name, attachment } of marksIn(sidecar)) {
    if (!bones.has(bone)) {
      sidecar.warn(
        [kind, name],
        `is not applied: the art has no bone ${quote(bone)}; ${suggest(bone, bones)}`,
      );
    } else if (name === "" || taken.has(name)) {
      sidecar.warn([kind, name], "is not applied: the skeleton has a part of this name; choose another");
    } else {
      const slot = slotNames.take(name);
      slots.push({ name: slot, bone, attachment: name });
      attachments.set(slot, { [name]: attachment });
    }
  }
  if (slots.length === (skeleton.slots?.length ?? 0)) {
    return skeleton;
  }
  const skin = { ...(skins[at] ?? { name: "default" }), attachments: Object.fromEntries(attachments) };
  return { ...skeleton, slots, skins: at < 0 ? [skin, ...skins] : skins.with(at, skin) };
}

function marksIn(sidecar: Sidecar): Mark[] {
  const sockets = Object.entries(sidecar.spec.sockets ?? {}).flatMap(([name, given]): Mark[] => {
    const { bone, offset = [0, 0] } = Array.isArray(given) ? { bone: undefined, offset: given } : given;
    if (!Array.isArray(offset)) {
      sidecar.warn(
        ["sockets", name],
        "is not applied: in a 2D skeleton, an offset is [x, y] or [x, y, angle]",
      );
      return [];
    }
    const [x, y, rotation = 0] = offset;
    return [{ kind: "sockets", name, bone, attachment: { type: "point", x, y, rotation } }];
  });
  const boxes = Object.entries(sidecar.spec.boxes ?? {}).map(([name, given]): Mark => {
    const { bone, rect } = Array.isArray(given) ? { bone: undefined, rect: given } : given;
    const [x, y, width, height] = rect;
    const vertices = [x, y, x + width, y, x + width, y + height, x, y + height];
    return { kind: "boxes", name, bone, attachment: { type: "box", vertices } };
  });
  return [...sockets, ...boxes];
}
