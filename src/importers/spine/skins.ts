import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { MeshAttachmentSpec, SkinSpec } from "../../model/skeleton-spec.js";
import { readAttachment } from "./attachments.js";
import { CONSTRAINT_TYPES } from "./constraints.js";
import type { Entry } from "./entry.js";
import type { Attachment, Attachments, Constraints, Parts } from "./setup.js";

export const DEFAULT_SKIN = "default";

/** `boneEntries` say which bones only a skin switches on. */
export function readSkins(
  entries: readonly Entry[],
  boneEntries: readonly Entry[],
  constraints: Constraints,
  parts: Parts,
): { skins: SkinSpec[]; attachments: Attachments } {
  const switched = {
    bones: new Set(boneEntries.filter((entry) => entry.flag("skin")).map((entry) => entry.text("name"))),
    constraints: new Set(
      CONSTRAINT_TYPES.flatMap((type) => [...constraints[type].values()])
        .filter(({ entry }) => entry.flag("skin"))
        .map(({ spec }) => spec.name),
    ),
  };
  const attachments: Attachments = new Map();
  const budget = { regions: LIMITS.importedFrames };
  const skins = entries.map((entry): SkinSpec => {
    const name = entry.newName("skin", attachments);
    const slots = readSlotsOf(entry.object("attachments"), parts, budget);
    attachments.set(name, slots);
    entry.ignore("color", "slider");
    const bones = entry.references("bones", "bone", parts.bones);
    const listed = CONSTRAINT_TYPES.flatMap((type) =>
      entry
        .references(type, `${type} constraint`, constraints[type])
        .flatMap((each) => constraints[type].get(each)?.spec.name ?? []),
    );
    const specsOf = (named: Map<string, Attachment>) =>
      Object.fromEntries([...named].map(([key, { spec }]) => [key, spec]));
    return {
      name,
      bones: unlessEmpty(bones.filter((bone) => switched.bones.has(bone))),
      constraints: unlessEmpty(listed.filter((constraint) => switched.constraints.has(constraint))),
      attachments: Object.fromEntries([...slots].map(([slot, named]) => [slot, specsOf(named)])),
    };
  });

  // What needs a skin and is in none stays off. Here, that takes a skin that nobody wears.
  const [bones, unlisted] = (["bones", "constraints"] as const).map((kind) => {
    const listed = new Set(skins.flatMap((skin) => skin[kind] ?? []));
    return unlessEmpty([...switched[kind]].filter((name) => !listed.has(name)));
  });
  if (bones || unlisted) {
    const names = new UniqueNames();
    for (const { name } of skins) names.take(name);
    skins.push({ name: names.take("unassigned"), bones, constraints: unlisted });
  }
  for (const attachment of eachAttachment(attachments)) {
    meshOf(attachment, attachments);
  }
  return { skins, attachments };
}

function readSlotsOf(
  slots: Entry,
  parts: Parts,
  budget: { regions: number },
): Map<string, Map<string, Attachment>> {
  const readNamed = (named: Entry, slot: string): [string, Attachment][] =>
    named.keys.flatMap((key): [string, Attachment][] => {
      const attachment = readAttachment(named.object(key), slot, key, parts);
      budget.regions -= attachment?.regions.length ?? 0;
      if (budget.regions < 0) {
        named.fail(
          `the attachments come to more than ${LIMITS.importedFrames} pictures`,
          key,
          "limit-exceeded",
        );
      }
      return attachment ? [[key, attachment]] : [];
    });
  return new Map(
    slots.namesOf("slot", parts.slots).map((slot) => [slot, new Map(readNamed(slots.object(slot), slot))]),
  );
}

export function eachAttachment(attachments: Attachments): Attachment[] {
  return [...attachments.values()].flatMap((slots) =>
    [...slots.values()].flatMap((named) => [...named.values()]),
  );
}

/** The mesh that a linked mesh stands for; undefined for any other attachment. */
export function meshOf(
  { spec, entry, slot }: Attachment,
  attachments: Attachments,
): MeshAttachmentSpec | undefined {
  if (spec.type !== "linkedMesh") {
    return undefined;
  }
  const [inSkin, inSlot] = [spec.skin ?? DEFAULT_SKIN, spec.slot ?? slot];
  const mesh = attachments.get(inSkin)?.get(inSlot)?.get(spec.mesh)?.spec;
  return mesh?.type === "mesh"
    ? mesh
    : entry.fail(
        `the slot ${quote(inSlot)} has no mesh ${quote(spec.mesh)} in the skin ${quote(inSkin)}`,
        entry.either("parent", "source"),
      );
}

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
