// All that the tables and the kernel take on trust about one skeleton, beyond its schema.
import { invalidData, plural } from "../../base/errors.js";
import { listSome, quote } from "../../base/suggest.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { ImageLibrary } from "../../model/resolve-images.js";
import type { Scope } from "../../model/scope.js";
import type { AttachmentArtSpec, AttachmentSpec, BoneSpec, SkeletonSpec } from "../../model/skeleton-spec.js";
import type { NestedSkeletonSpec } from "../../model/timeline-spec.js";
import { own } from "../own.js";
import { DEFAULT_SKIN } from "../tables/skeleton-index.js";
import type { Budget } from "./budget.js";
import { checkGeometry, influencesIn, isGeometry } from "./check-geometry.js";
import { faultOfName, SkeletonNames } from "./named-parts.js";

/** What the skeletons of some data share while they are checked. */
export interface Surroundings {
  readonly library: ImageLibrary;
  readonly nested: Readonly<Record<string, NestedSkeletonSpec>>;
  readonly budget: Budget;
  /** Gathers the images and the sprites that attachments show, as `image:name` and `sprite:name`. */
  readonly pictures: Set<string>;
}

export class SkeletonCheck extends SkeletonNames {
  /** What it takes by itself. */
  readonly size = { parts: 0, geometry: 0, updates: 0 };
  /** By the names of slots: the nested skeletons that each can show, and where one of them is named. */
  readonly nestedBySlot = new Map<string, Map<string, Scope>>();
  private longestPath = 0;

  constructor(
    spec: SkeletonSpec,
    private readonly around: Surroundings,
    readonly scope: Scope,
  ) {
    super(spec, scope);
    const { bones, slots, skins, constraints, size } = this;
    this.checkParents();
    slots.list.forEach(({ bone }, index) => {
      bones.find(bone, scope.at("slots", index), "bone");
    });
    skins.list.forEach((skin, index) => {
      const place = scope.at("skins", index);
      bones.findAll(skin.bones, place.at("bones"));
      constraints.findAll(skin.constraints, place.at("constraints"));
      for (const [slot, named] of Object.entries(skin.attachments ?? {})) {
        slots.find(slot, place.at("attachments"), slot);
        for (const [name, attachment] of Object.entries(named)) {
          this.checkAttachment(attachment, slot, name, place.at("attachments", slot, name));
        }
      }
    });
    spec.wears?.forEach((skin, index) => {
      if (skin !== DEFAULT_SKIN) skins.find(skin, scope.at("wears"), index);
    });
    constraints.list.forEach((constraint, index) => {
      this.checkConstraint(constraint, scope.at("constraints", index));
    });
    size.parts = bones.list.length + slots.list.length + constraints.list.length;
    size.updates = constraints.list.length * (bones.list.length + this.longestPath);
    around.budget.add("parts", size.parts, scope);
    around.budget.add("updates", size.updates, scope.at("constraints"));
  }

  private checkParents(): void {
    const { bones } = this;
    bones.list.forEach((bone, index) => {
      const place = this.scope.at("bones", index);
      const parent = bone.parent === undefined ? undefined : bones.find(bone.parent, place, "parent");
      if (parent !== undefined && Number(bones.numbers.get(parent.name)) >= index && !place.isFull) {
        const late = `${quote(parent.name)} comes later in the list; put each bone after its parent`;
        place.at("parent").fault(this.describeCycle(bone) ?? late);
      }
    });
  }

  private describeCycle(start: BoneSpec): string | undefined {
    const chain = new Set<BoneSpec>();
    let bone: BoneSpec | undefined = start;
    for (; bone !== undefined && !chain.has(bone); bone = this.bones.get(bone.parent ?? "")) {
      chain.add(bone);
    }
    const names = [...chain].map(({ name }) => name);
    return bone === start ? `makes a cycle of bones: ${listSome(names, 5, quote)}` : undefined;
  }

  private checkAttachment(spec: AttachmentSpec, slot: string, name: string, place: Scope): void {
    const { budget, nested } = this.around;
    const source = this.sourceOf(spec, slot);
    if (name === "") {
      place.fault("the name of an attachment must not be empty");
    }
    if (isGeometry(source)) {
      const triangles = source.type === "mesh" ? source.triangles.length / 3 : 0;
      const size = Math.max(influencesIn(source), source.bones?.length ?? 0) + triangles;
      this.size.geometry += size;
      budget.add("geometry", size, place);
    }
    budget.add("attachments", 1, place);
    if (place.isFull) {
      return;
    }
    if (spec.type === "picture" || spec.type === "mesh" || spec.type === "linkedMesh") {
      place.attempt(() => this.checkArt(spec, place));
    }
    if (isGeometry(spec)) {
      place.attempt(() => checkGeometry(spec));
      this.bones.findAll(spec.bones, place.at("bones"));
    }
    if (spec.type === "path") {
      this.longestPath = Math.max(this.longestPath, influencesIn(spec));
    } else if (spec.type === "clipping" && spec.end !== undefined) {
      this.slots.find(spec.end, place, "end");
    } else if (spec.type === "linkedMesh") {
      const link = { skin: spec.skin, slot: spec.slot ?? slot, name: spec.mesh };
      const type = this.findAttachment(link, place, "mesh")?.type ?? "mesh";
      if (type !== "mesh") {
        place.at("mesh").fault(`${quote(spec.mesh)} has the type "${type}"; link to one of the type "mesh"`);
      }
    } else if (spec.type === "skeleton") {
      const inner = own(nested, spec.skeleton);
      const shown = this.nestedBySlot.get(slot) ?? new Map<string, Scope>();
      this.nestedBySlot.set(slot, shown.set(spec.skeleton, place.at("skeleton")));
      if (inner === undefined) {
        faultOfName("nested skeleton", spec.skeleton, Object.keys(nested), place.at("skeleton"));
      } else if (spec.clip !== undefined && own(inner.clips, spec.clip) === undefined) {
        faultOfName("clip", spec.clip, Object.keys(inner.clips ?? {}), place.at("clip"));
      }
    }
  }

  private checkArt({ image, sprite, sequence, frame = 0 }: AttachmentArtSpec, place: Scope): void {
    const { library, pictures } = this.around;
    if ([image, sprite, sequence].filter((each) => each !== undefined).length !== 1) {
      throw invalidData('needs exactly one of "image", "sprite" and "sequence"');
    }
    const count = sequence?.length ?? 1;
    if (frame >= count) {
      throw invalidData(`is ${frame}, but it has ${plural(count, "picture")}, counted from 0`, "frame");
    }
    for (const shown of sequence?.map((name) => ({ sprite: name, image })) ?? [{ image, sprite }]) {
      pictures.add(image === undefined ? `sprite:${shown.sprite}` : `image:${image}`);
      place.attempt(() => library.spriteOf(shown), sequence && { sprite: "sequence" });
    }
  }

  private checkConstraint(spec: ConstraintSpec, place: Scope): void {
    const { bones, slots } = this;
    if (spec.type === "physics") {
      bones.find(spec.bone, place, "bone");
      return;
    }
    bones.findAll(spec.bones, place.at("bones"));
    if (spec.type === "path") {
      slots.find(spec.slot, place, "slot");
    } else {
      bones.find(spec.target, place, "target");
    }
    if (spec.type === "ik" && place.at("bones").isSound) {
      const [first, second] = spec.bones;
      if (spec.bones.length > 2) {
        place.at("bones").fault(`lists ${plural(spec.bones.length, "bone")}, but IK turns 1 or 2`);
      } else if (second !== undefined && bones.get(second)?.parent !== first) {
        place.at("bones", 1).fault(`${quote(second)} must be a child of ${quote(first)}`);
      }
    }
  }
}
