import { unknownName } from "../../base/arguments.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type {
  AttachmentSpec,
  BoneSpec,
  SkeletonSpec,
  SkinSpec,
  SlotSpec,
  VerticesSpec,
} from "../../model/skeleton-spec.js";
import { own } from "../own.js";

export const DEFAULT_SKIN = "default";

/** The parts of a checked skeleton, by their names. */
export class SkeletonIndex {
  readonly bones: readonly BoneSpec[];
  readonly slots: readonly SlotSpec[];
  readonly constraints: readonly ConstraintSpec[];
  readonly skins: ReadonlyMap<string, SkinSpec>;
  readonly boneNumbers: ReadonlyMap<string, number>;
  readonly slotNumbers: ReadonlyMap<string, number>;
  readonly constraintNumbers: ReadonlyMap<string, number>;
  /** For each bone; -1 for none. */
  readonly parents: readonly number[];
  /** For each slot, the number of each name that a skin has for it. Numbers below that of the slots stand for nothing. */
  readonly nameNumbers: readonly Map<string, number>[];
  /** By those numbers. */
  readonly names: { readonly slot: number; readonly name: string | undefined }[];

  constructor(readonly spec: SkeletonSpec) {
    const numbersOf = (parts: readonly { name: string }[]): Map<string, number> =>
      new Map(parts.map(({ name }, index) => [name, index]));
    this.bones = spec.bones;
    this.slots = spec.slots ?? [];
    this.constraints = spec.constraints ?? [];
    this.skins = new Map(spec.skins?.map((skin) => [skin.name, skin]));
    this.boneNumbers = numbersOf(this.bones);
    this.slotNumbers = numbersOf(this.slots);
    this.constraintNumbers = numbersOf(this.constraints);
    this.parents = this.bones.map(({ parent }) => (parent === undefined ? -1 : this.bone(parent)));
    this.names = this.slots.map((_, slot) => ({ slot, name: undefined }));
    this.nameNumbers = this.slots.map(() => new Map());
    for (const { slot, name } of this.attachments()) {
      if (!this.nameNumbers[slot].has(name)) {
        this.nameNumbers[slot].set(name, this.names.push({ slot, name }) - 1);
      }
    }
  }

  bone(name: string): number {
    return this.boneNumbers.get(name) as number;
  }

  /** For a name that comes from the user. */
  checkedBone(name: string): number {
    if (!this.boneNumbers.has(name)) {
      throw unknownName("bone", name, this.boneNumbers.keys());
    }
    return this.bone(name);
  }

  slot(name: string): number {
    return this.slotNumbers.get(name) as number;
  }

  boneOfSlot(slot: number): number {
    return this.bone(this.slots[slot].bone);
  }

  /** A name that no skin has stands for nothing. */
  nameNumber(slot: number, name: string | null | undefined): number {
    return this.nameNumbers[slot].get(name ?? "") ?? slot;
  }

  *attachments(
    skins: Iterable<SkinSpec> = this.skins.values(),
  ): Generator<{ slot: number; name: string; spec: AttachmentSpec }> {
    for (const { attachments = {} } of skins) {
      for (const [slot, named] of Object.entries(attachments)) {
        for (const [name, spec] of Object.entries(named)) {
          yield { slot: this.slot(slot), name, spec };
        }
      }
    }
  }

  attachment(skin: string | undefined, slot: string, name: string): AttachmentSpec | undefined {
    return own(own(this.skins.get(skin ?? DEFAULT_SKIN)?.attachments, slot), name);
  }

  /** The mesh that a linked mesh stands for, or else the attachment itself. */
  sourceOf(spec: AttachmentSpec, slot: number): AttachmentSpec {
    return spec.type === "linkedMesh"
      ? (this.attachment(spec.skin, spec.slot ?? this.slots[slot].name, spec.mesh) as AttachmentSpec)
      : spec;
  }

  /** For each vertex, four numbers for each bone that moves it: the bone's number, `x, y` and its weight. */
  influencesOf(spec: AttachmentSpec, slot: number): number[][] {
    const { vertices = [], bones = [], weights } = this.sourceOf(spec, slot) as VerticesSpec;
    const numbers = bones.map((name) => this.bone(name));
    const bone = this.boneOfSlot(slot);
    return (
      weights?.map((vertex) => {
        const copy = [...vertex];
        for (let at = 0; at < copy.length; at += 4) copy[at] = numbers[copy[at]];
        return copy;
      }) ??
      Array.from({ length: vertices.length / 2 }, (_, at) => [
        bone,
        vertices[2 * at],
        vertices[2 * at + 1],
        1,
      ])
    );
  }

  constrainedBones(spec: ConstraintSpec): number[] {
    return (spec.type === "physics" ? [spec.bone] : spec.bones).map((name) => this.bone(name));
  }
}
