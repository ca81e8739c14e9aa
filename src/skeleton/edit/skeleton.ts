import { CelworkError, invalidData } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { Clip } from "../../model/edit/clip.js";
import { replaceInMasks } from "../../model/edit/machines.js";
import { type Changes, unset, View } from "../../model/edit/part.js";
import { type PartKind, PartList } from "../../model/edit/part-list.js";
import { fieldSlot, parseChanges, type Slot } from "../../model/edit/slot.js";
import { ANIMATION_ENTRIES } from "../../model/schema/animation.js";
import { inOrder } from "../../model/schema/tidy.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { BoneSpec, SkeletonSpec, SkinSpec, SlotSpec } from "../../model/skeleton-spec.js";
import type { AnimationSpec, ClipSpec } from "../../model/spec.js";
import type { NestedSkeletonSpec } from "../../model/timeline-spec.js";
import { constraintSchema } from "../format/constraint-schema.js";
import {
  boneSchema,
  nestedSkeletonSchema,
  SKELETON_ENTRIES,
  skinSchema,
  slotSchema,
} from "../format/skeleton-schema.js";
import { NamedSpecs } from "./named-specs.js";
import { Bone, Constraint, type ConstraintFields, SkeletonSlot, Skin } from "./parts.js";
import { mapList, withFields } from "./records.js";
import {
  type Follower,
  followBone,
  followConstraint,
  followSkin,
  followSlot,
  followSlotOrder,
  type Revision,
} from "./references.js";

type ListName = "bones" | "slots" | "skins" | "constraints";

/**
 * A live view of the skeleton of some data. A part that is removed takes its keys with it, and a slot its attachments.
 * Removing one that anything else needs throws.
 *
 * @example
 * const skeleton = data.addSkeleton({ bones: [{ name: "root" }] });
 * skeleton.bones.add({ name: "arm", parent: "root", length: 20 }).set("rotation", 45);
 */
export class Skeleton extends View<SkeletonSpec, ListName | "wears"> {
  /** Each comes after its parent. */
  readonly bones: PartList<BoneSpec, Bone>;
  /** Bottom first. Draw order keys keep to their slots as these are added, moved and removed. */
  readonly slots: PartList<SlotSpec, SkeletonSlot>;
  /** The one called "default" is always worn. */
  readonly skins: PartList<SkinSpec, Skin>;
  /** In the order in which they apply. */
  readonly constraints: PartList<ConstraintSpec, Constraint>;
  /** The skeletons that its slots can show. */
  readonly nested: NamedSpecs<NestedSkeletonSpec>;
  private readonly clips: PartList<ClipSpec, Clip>;

  /** @internal */
  constructor(root: Slot<AnimationSpec>, clips: PartList<ClipSpec, Clip>) {
    const field = fieldSlot(root, ANIMATION_ENTRIES, "skeleton");
    super({ ...field, read: () => field.read() ?? wasRemoved() });
    this.clips = clips;
    this.bones = this.listOf("bones", followBone, {
      schema: boneSchema,
      makeHandle: (slot) => new Bone({ ...slot, write: (spec) => this.writeBone(slot, spec) }),
    });
    this.slots = this.listOf("slots", followSlot, {
      schema: slotSchema,
      makeHandle: (slot) => new SkeletonSlot(slot),
    });
    this.skins = this.listOf("skins", followSkin, {
      schema: skinSchema,
      makeHandle: (slot) => new Skin(slot, this),
    });
    this.constraints = this.listOf("constraints", followConstraint, {
      schema: constraintSchema,
      makeHandle: (slot) => new Constraint(slot as Slot<ConstraintFields>),
    });
    this.nested = new NamedSpecs(fieldSlot(root, ANIMATION_ENTRIES, "nested"), {
      noun: "nested skeleton",
      schema: nestedSkeletonSchema,
      most: SKELETON_LIMITS.nested,
    });
  }

  /** Sets several fields as one edit. Nothing follows the parts of a list that is replaced as a whole. */
  update(changes: Changes<SkeletonSpec> | string): void {
    const { slot } = this;
    const parsed = parseChanges(slot.path(), SKELETON_ENTRIES, changes);
    slot.write(inOrder({ ...slot.read(), ...parsed }, SKELETON_ENTRIES));
  }

  /** @internal */
  revise({ bone, slot, skin, constraint, wears, timeline, layer }: Revision): void {
    if (bone) this.bones.revise(bone);
    if (slot) this.slots.revise(slot);
    if (skin) this.skins.revise(skin);
    if (constraint) this.constraints.revise(constraint);
    if (wears)
      this.slot.write(withFields(this.slot.read(), { wears: mapList(this.slot.read().wears, wears) }));
    if (timeline)
      this.clips.revise((clip) => withFields(clip, { timeline: clip.timeline && timeline(clip.timeline) }));
    for (const clip of layer ? this.clips : []) {
      const siblings = clip.get("layers");
      clip.layers.revise((spec) => layer?.(spec, siblings) ?? spec);
    }
  }

  /** @internal */
  protected defaults(): Partial<SkeletonSpec> {
    return { ...unset(SKELETON_ENTRIES), slots: [], skins: [], wears: [], constraints: [] };
  }

  private listOf<Spec extends { name: string }, Handle extends object>(
    field: ListName,
    follow: Follower,
    { schema, makeHandle }: Pick<PartKind<Spec, Handle>, "schema" | "makeHandle">,
  ): PartList<Spec, Handle> {
    const list = fieldSlot(this.slot, SKELETON_ENTRIES, field) as Slot<unknown> as Slot<Spec[] | undefined>;
    const read = (): Spec[] => list.read() ?? [];
    const noun = field.slice(0, -1);
    const write = (specs: Spec[]): void => {
      const [before, after] = [read(), specs].map((each) => each.map(({ name }) => name));
      const [had, has] = [new Set(before), new Set(after)];
      // Even for a moment within a batch, a name that two parts share would confuse all that names it.
      if (has.size < after.length && had.size === before.length) {
        const name = after.find((each) => !has.delete(each));
        throw invalidData(
          `another ${noun} is called ${quote(String(name))}; rename that one first`,
          `skeleton.${field}`,
        );
      }
      const [gone, added] = [before.find((name) => !has.has(name)), after.find((name) => !had.has(name))];
      const isRenamed = gone !== undefined && added !== undefined;
      list.document.batch(() => {
        list.write(specs.length > 0 ? specs : undefined);
        if (field === "slots" && !isRenamed && JSON.stringify(before) !== JSON.stringify(after)) {
          this.revise(followSlotOrder(before, after));
        }
        if (gone !== undefined) {
          this.revise(follow(gone, added));
        }
        if (gone !== undefined && field === "bones") {
          // A sprite layer of the same name stays in a mask.
          const isLayer = (): boolean => [...this.clips].some(({ layers }) => layers.find({ name: gone }));
          replaceInMasks(list.document, gone, () => [isLayer() ? gone : [], added ?? []].flat());
        }
      });
    };
    const limits = { fewest: Number(field === "bones"), most: SKELETON_LIMITS[field] };
    return new PartList(
      { ...list, read, write },
      { noun, schema, ...limits, namesOf: ({ name }) => [name], makeHandle },
    );
  }

  /** If its parent now comes later, the bone and those below it move to just after that. */
  private writeBone(slot: Slot<BoneSpec>, spec: BoneSpec): void {
    slot.document.batch(() => {
      slot.write(spec);
      const { bones } = this.slot.read();
      const end = bones.findIndex(({ name }) => name === spec.parent) + 1;
      const below = new Set<string | undefined>([spec.name]);
      const moved = bones
        .slice(0, end)
        .filter(({ name, parent }) => (name === spec.name || below.has(parent)) && below.add(name));
      if (moved.length > 0 && !below.has(spec.parent)) {
        const others = bones.slice(0, end).filter(({ name }) => !below.has(name));
        this.slot.write({ ...this.slot.read(), bones: [...others, ...moved, ...bones.slice(end)] });
      }
    });
  }
}

function wasRemoved(): never {
  throw new CelworkError("disposed", "this skeleton was removed");
}
