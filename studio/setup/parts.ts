// Finding the parts of a skeleton.
import type { AnimationData } from "celwork";
import type {
  AttachmentSpec,
  BoneSpec,
  ConstraintSpec,
  Skeleton,
  SkeletonSpec,
  SkinSpec,
} from "celwork/skeleton";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";

export type Kind = "bone" | "slot" | "attachment" | "skin" | "constraint";

/** Where an attachment is kept. */
export interface Place {
  readonly skin: string;
  readonly slot: string;
  readonly attachment: string;
}

export interface Placed extends Place {
  readonly spec: AttachmentSpec;
}

export const DEFAULT_SKIN = "default";
const KINDS: readonly Kind[] = ["attachment", "slot", "bone", "constraint", "skin"];

/** Undefined for a part of a clip. */
export function kindOf(part: Part): Kind | undefined {
  return KINDS.find((kind) => part[kind] !== undefined);
}

export function nameOf(part: Part): string {
  return part[kindOf(part) ?? "bone"] ?? "";
}

/** The names of those of some parts that are of one kind. */
export function namesOfKind(parts: readonly Part[], kind: Kind): string[] {
  return parts.filter((part) => kindOf(part) === kind).map(nameOf);
}

export function placesIn(parts: readonly Part[]): Place[] {
  return parts.filter((part): part is Place => part.attachment !== undefined);
}

export function placeOf({ skin, slot, attachment }: Place): Place {
  return { skin, slot, attachment };
}

export function isSamePlace(one: Place | undefined, other: Place): boolean {
  return one?.skin === other.skin && one.slot === other.slot && one.attachment === other.attachment;
}

/** Data without a skeleton gets one, of a root alone. */
export function skeletonOf(data: AnimationData): Skeleton {
  return data.skeleton ?? data.addSkeleton({ bones: [{ name: "root" }] });
}

/** A skin's attachments for one slot. The default skin is made when it is first needed. */
export function attachmentsAt(data: AnimationData, { skin, slot }: Omit<Place, "attachment">) {
  const { skins } = skeletonOf(data);
  return (skins.find({ name: skin }) ?? skins.add({ name: skin }, 0)).attachments(slot);
}

export function attachmentsIn(skins: readonly SkinSpec[] = []): Placed[] {
  return skins.flatMap(({ name: skin, attachments = {} }) =>
    Object.entries(attachments).flatMap(([slot, named]) =>
      Object.entries(named).map(([attachment, spec]) => ({ skin, slot, attachment, spec })),
    ),
  );
}

/** Those of one slot, in every skin. */
export function attachmentsOf(data: AnimationData, slot: string): Placed[] {
  return attachmentsIn(data.skeleton?.get("skins")).filter((each) => each.slot === slot);
}

/** The mesh that a linked mesh takes its shape from. */
export function sourceOf({ spec, slot }: Placed): Place | undefined {
  return spec.type === "linkedMesh"
    ? { skin: spec.skin ?? DEFAULT_SKIN, slot: spec.slot ?? slot, attachment: spec.mesh }
    : undefined;
}

/** The skins that the viewport shows besides the default one, the topmost last. */
export function wornSkins(editor: Editor): readonly string[] {
  const { wears = [], skins = [] } = editor.settledVersion.value.spec.skeleton ?? {};
  const names = new Set(skins.map(({ name }) => name));
  return (editor.skins.value ?? wears).filter((name) => name !== DEFAULT_SKIN && names.has(name));
}

/** What each slot shows in the set-up pose, by the slot's name, bottom first. */
export function shownAttachments(
  { slots = [], skins }: Pick<Readonly<SkeletonSpec>, "slots" | "skins">,
  worn: readonly string[],
): Map<string, Placed> {
  const layers = [DEFAULT_SKIN, ...worn].flatMap((name) => skins?.find((skin) => skin.name === name) ?? []);
  const shown = new Map<string, Placed>();
  for (const { name: slot, attachment = "" } of slots) {
    for (const { name: skin, attachments = {} } of layers) {
      if (Object.hasOwn(attachments, slot) && Object.hasOwn(attachments[slot], attachment)) {
        shown.set(slot, { skin, slot, attachment, spec: attachments[slot][attachment] });
      }
    }
  }
  return shown;
}

/** Some bones and all below them. */
export function withDescendants(bones: readonly BoneSpec[], names: Iterable<string>): Set<string> {
  const all = new Set(names);
  for (const { name, parent } of bones) {
    if (parent !== undefined && all.has(parent)) {
      all.add(name);
    }
  }
  return all;
}

/** From its parent up to its root. */
export function ancestorsOf(bones: readonly BoneSpec[], name: string): string[] {
  const parents = new Map(bones.map((bone) => [bone.name, bone.parent]));
  const ancestors: string[] = [];
  for (let parent = parents.get(name); parent !== undefined; parent = parents.get(parent)) {
    ancestors.push(parent);
  }
  return ancestors;
}

/** The bones that a constraint moves, and the one that it follows. */
export function bonesOf(spec: ConstraintSpec): string[] {
  return spec.type === "physics" ? [spec.bone] : [...spec.bones, ...("target" in spec ? [spec.target] : [])];
}

export function quoted(name: string): string {
  return `“${name}”`;
}

/** The slots that some parts are, or lie in. */
export function slotsIn(parts: readonly Part[]): string[] {
  return [...new Set(parts.flatMap(({ slot }) => slot ?? []))];
}

/** A slot's only attachment stands for the slot, which would be of no use without it. */
export function wholeSlots(data: AnimationData, parts: readonly Part[]): Part[] {
  return parts.map((part) =>
    part.attachment !== undefined && attachmentsOf(data, part.slot ?? "").length === 1
      ? { slot: part.slot }
      : part,
  );
}
