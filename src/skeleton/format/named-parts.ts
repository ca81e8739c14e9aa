import { quote, suggest } from "../../base/suggest.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { Scope } from "../../model/scope.js";
import type {
  AttachmentSpec,
  BoneSpec,
  SkeletonSpec,
  SkinSpec,
  SlotSpec,
} from "../../model/skeleton-spec.js";
import { own } from "../own.js";
import { DEFAULT_SKIN } from "../tables/skeleton-index.js";

/** The parts of one kind. Two of one name are a fault, and so is asking for a name that none has. */
export class Names<Part extends { name: string }> {
  readonly numbers = new Map<string, number>();

  constructor(
    private readonly noun: string,
    readonly list: readonly Part[],
    scope: Scope,
  ) {
    list.forEach(({ name }, index) => {
      if (this.numbers.has(name)) {
        scope.at(index, "name").fault(`another ${noun} is called ${quote(name)}; rename one`);
      } else {
        this.numbers.set(name, index);
      }
    });
  }

  get(name: string): Part | undefined {
    return this.list[this.numbers.get(name) ?? -1];
  }

  /** The name stands at `key` in `scope`. */
  find(name: string, scope: Scope, key: string | number): Part | undefined {
    return this.get(name) ?? faultOfName(this.noun, name, this.numbers.keys(), scope.at(key));
  }

  findAll(names: readonly string[] | undefined, scope: Scope): void {
    names?.forEach((name, index) => {
      this.find(name, scope, index);
    });
  }
}

export function faultOfName(noun: string, name: string, known: Iterable<string>, scope: Scope): undefined {
  return scope.isFull
    ? undefined
    : scope.fault(`there is no ${noun} ${quote(name)}; ${suggest(name, known)}`);
}

/** The parts of a skeleton that is being checked. */
export class SkeletonNames {
  readonly bones: Names<BoneSpec>;
  readonly slots: Names<SlotSpec>;
  readonly skins: Names<SkinSpec>;
  readonly constraints: Names<ConstraintSpec>;

  constructor({ bones, slots = [], skins = [], constraints = [] }: SkeletonSpec, scope: Scope) {
    this.bones = new Names("bone", bones, scope.at("bones"));
    this.slots = new Names("slot", slots, scope.at("slots"));
    this.skins = new Names("skin", skins, scope.at("skins"));
    this.constraints = new Names("constraint", constraints, scope.at("constraints"));
  }

  /** For an object at `scope` that has the fields `skin` and `slot`, and the attachment's name in `field`. */
  findAttachment(
    { skin = DEFAULT_SKIN, slot, name }: { skin?: string; slot: string; name: string },
    scope: Scope,
    field: string,
  ): AttachmentSpec | undefined {
    const holder = this.slots.find(slot, scope, "slot") && this.skins.find(skin, scope, "skin");
    const held = own(holder?.attachments, slot) ?? {};
    const found = own(held, name);
    if (holder !== undefined && found === undefined && !scope.isFull) {
      const lacks = `the skin ${quote(skin)} has no attachment ${quote(name)} for the slot ${quote(slot)}`;
      scope.at(field).fault(`${lacks}; ${suggest(name, Object.keys(held))}`);
    }
    return found;
  }

  /** The mesh that a linked mesh in a slot stands for, if there is one, or else the attachment itself. */
  sourceOf(spec: AttachmentSpec, slot: string): AttachmentSpec {
    if (spec.type !== "linkedMesh") {
      return spec;
    }
    const skin = this.skins.get(spec.skin ?? DEFAULT_SKIN);
    return own(own(skin?.attachments, spec.slot ?? slot), spec.mesh) ?? spec;
  }
}
