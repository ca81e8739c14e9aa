import type { AnimationData } from "celwork";
import type { ConstraintSpec, VerticesSpec } from "celwork/skeleton";
import { counted } from "../inspector/form.js";
import type { Part } from "../state/selection.js";
import { rounded } from "./bone-space.js";
import { bindSlots, rehangBone, shiftAttachments, shiftBetween } from "./in-place.js";
import {
  ancestorsOf,
  attachmentsAt,
  attachmentsIn,
  DEFAULT_SKIN,
  isSamePlace,
  namesOfKind,
  type Placed,
  placesIn,
  quoted,
  skeletonOf,
  sourceOf,
  withDescendants,
} from "./parts.js";
import { matricesOf } from "./set-up-matrices.js";

const MOST_NAMED = 3;

/** Some parts, and all that cannot be without them. */
export class Removal {
  private readonly bones: ReadonlySet<string>;
  private readonly slots: ReadonlySet<string>;
  private readonly skins: readonly string[];
  private readonly attachments: readonly Placed[];
  private readonly constraints: readonly string[];
  /** Those that stay, though they are weighted to bones that go. */
  private readonly reweighted: readonly Placed[];

  /** With `keepsCarried`, the children and the slots of a bone go over to the nearest bone above it that stays. */
  constructor(
    private readonly data: AnimationData,
    private readonly parts: readonly Part[],
    keepsCarried = false,
  ) {
    const skeleton = skeletonOf(data);
    const named = namesOfKind(parts, "bone");
    const bones = keepsCarried ? new Set(named) : withDescendants(skeleton.get("bones"), named);
    const carried = skeleton.get("slots").filter(({ bone }) => !keepsCarried && bones.has(bone));
    const slots = new Set([...namesOfKind(parts, "slot"), ...carried.map(({ name }) => name)]);
    const skins = namesOfKind(parts, "skin");
    if (skins.includes(DEFAULT_SKIN)) {
      throw new Error("The default skin is always worn, and cannot be removed.");
    }
    const all = attachmentsIn(skeleton.get("skins"));
    const goes = ({ skin, slot, attachment }: Omit<Placed, "spec">): boolean =>
      slots.has(slot) ||
      skins.includes(skin) ||
      placesIn(parts).some((place) => isSamePlace(place, { skin, slot, attachment }));
    const isLost = (spec: ConstraintSpec): boolean =>
      namesOfKind(parts, "constraint").includes(spec.name) ||
      (spec.type === "physics"
        ? bones.has(spec.bone)
        : (spec.type === "path" ? slots.has(spec.slot) : bones.has(spec.target)) ||
          spec.bones[spec.type === "ik" ? "some" : "every"]((bone) => bones.has(bone)));
    [this.bones, this.slots, this.skins] = [bones, slots, skins];
    this.attachments = all.filter((each) => goes(each) || goes(sourceOf(each) ?? each));
    this.constraints = skeleton.get("constraints").flatMap((spec) => (isLost(spec) ? spec.name : []));
    this.reweighted = all.filter(
      (each) => !goes(each) && (each.spec as VerticesSpec).bones?.some((bone) => bones.has(bone)),
    );
  }

  get isEverything(): boolean {
    return this.bones.size === skeletonOf(this.data).bones.count;
  }

  /** Whether bones or slots go only because a bone above them does, and another bone could take them. */
  get canKeepCarried(): boolean {
    const [bones, slots] = (["bone", "slot"] as const).map((kind) => namesOfKind(this.parts, kind));
    const { bones: list } = skeletonOf(this.data);
    return (
      (this.bones.size > bones.length || this.slots.size > slots.length) &&
      bones.every((name) => list.get(name).get("parent") !== undefined)
    );
  }

  /** What else goes or changes, in sentences; undefined if nothing does. */
  describe(): string | undefined {
    if (this.isEverything) {
      return "That is the whole skeleton. Its slots, skins and constraints go with it, and its keys in every clip.";
    }
    const others = (kind: "bone" | "slot" | "constraint", names: Iterable<string>): string | false =>
      listed(
        kind,
        [...names].filter((name) => !this.parts.some((part) => part[kind] === name)),
      );
    const attachments = this.attachments.length - placesIn(this.parts).length;
    const clips = this.keyedClips();
    const losses = [
      others("bone", this.bones),
      others("slot", this.slots),
      attachments > 0 && counted(attachments, "attachment"),
      others("constraint", this.constraints),
      clips.length > 0 && `keys in ${listed("clip", clips)}`,
    ].filter((loss) => loss !== false);
    const weighted = listed("slot", [...new Set(this.reweighted.map(({ slot }) => slot))]);
    const layers = this.carriedLayers().length;
    const sentences = [
      losses.length > 0 && `This also removes ${losses.join("; ")}.`,
      weighted && `Weights in ${weighted} go over to the bone above.`,
      layers > 0 && `${counted(layers, "layer")} will no longer follow a bone.`,
    ];
    return sentences.filter(Boolean).join(" ") || undefined;
  }

  apply(): void {
    const { data, bones, slots } = this;
    const skeleton = skeletonOf(data);
    const [before, matrices] = [skeleton.get("bones"), matricesOf(skeleton)];
    for (const layer of this.carriedLayers()) {
      const [x, y] = layer.get("origin");
      const origin = new DOMPoint(x, y).matrixTransform(matrices.get(layer.get("parent") ?? ""));
      layer.update({ parent: undefined, origin: [rounded(origin.x), rounded(origin.y)] });
    }
    if (this.isEverything) {
      data.removeSkeleton();
      return;
    }
    const heirOf = (bone: string): string =>
      [bone, ...ancestorsOf(before, bone), ...before.map(({ name }) => name)].find(
        (name) => !bones.has(name),
      ) ?? bone;
    for (const constraint of [...skeleton.constraints]) {
      const { bones: own = [] } = constraint.toJSON();
      if (this.constraints.includes(constraint.name)) {
        skeleton.constraints.remove(constraint);
      } else if (own.some((bone) => bones.has(bone))) {
        constraint.set(
          "bones",
          own.filter((bone) => !bones.has(bone)),
        );
      }
    }
    for (const place of this.attachments) {
      attachmentsAt(data, place).remove(place.attachment);
    }
    this.mendSlots();
    shiftAttachments(
      data,
      () => undefined,
      (bone) => (bones.has(bone) ? shiftBetween(matrices.get(bone), matrices.get(heirOf(bone))) : undefined),
    );
    for (const place of this.reweighted) {
      const spec = attachmentsAt(data, place).get(place.attachment) as VerticesSpec;
      const heirs = spec.bones?.map(heirOf) ?? [];
      const names = [...new Set(heirs)];
      const weights = spec.weights?.map((numbers) =>
        numbers.map((number, at) => (at % 4 === 0 ? names.indexOf(heirs[number]) : number)),
      );
      attachmentsAt(data, place).update(place.attachment, { bones: names, weights });
    }
    for (const { name, bone } of skeleton.get("slots")) {
      if (slots.has(name)) {
        skeleton.slots.remove(name);
      } else if (bones.has(bone)) {
        bindSlots(data, [name], heirOf(bone));
      }
    }
    for (const { name, parent = "" } of before) {
      if (!bones.has(name) && bones.has(parent)) {
        rehangBone(data, name, { parent: heirOf(parent) });
      }
    }
    for (const name of bones) skeleton.bones.remove(name);
    for (const name of this.skins) skeleton.skins.remove(name);
  }

  /** What named a slot or an attachment that is gone: a clipping's end, a slot's attachment, and keys that play a nested clip. */
  private mendSlots(): void {
    const { data, slots } = this;
    const skeleton = skeletonOf(data);
    const [order, left] = [
      skeleton.get("slots").map(({ name }) => name),
      attachmentsIn(skeleton.get("skins")),
    ];
    for (const { spec, ...place } of left) {
      if (spec.type === "clipping" && spec.end !== undefined && slots.has(spec.end)) {
        const end = order.slice(0, order.indexOf(spec.end)).findLast((name) => !slots.has(name));
        attachmentsAt(data, place).update(place.attachment, { end });
      }
    }
    for (const { slot, attachment, spec } of this.attachments) {
      const isLeft = left.some((each) => each.slot === slot && each.attachment === attachment);
      if (!isLeft && skeleton.slots.get(slot).get("attachment") === attachment) {
        skeleton.slots.get(slot).set("attachment", undefined);
      }
      const playable = left.flatMap(({ slot: own, spec }) =>
        own === slot && spec.type === "skeleton"
          ? Object.keys(skeleton.nested.get(spec.skeleton).clips ?? {})
          : [],
      );
      for (const { timeline } of spec.type === "skeleton" ? data.clips : []) {
        const track = timeline?.slotTrack(slot, "play");
        track?.set(track.get().filter(({ value }) => playable.includes(value)));
      }
    }
  }

  private keyedClips(): string[] {
    const has = (keys: object | undefined, names: Iterable<string>): boolean =>
      [...names].some((name) => Object.hasOwn(keys ?? {}, name));
    return [...this.data.clips].flatMap((clip) => {
      const { bones, slots, constraints, attachments = [] } = clip.get("timeline") ?? {};
      const isDeformed = attachments.some(({ skin = DEFAULT_SKIN, slot, name }) =>
        this.attachments.some((place) => isSamePlace(place, { skin, slot, attachment: name })),
      );
      const isKeyed = has(bones, this.bones) || has(slots, this.slots) || has(constraints, this.constraints);
      return isKeyed || isDeformed ? clip.name : [];
    });
  }

  private carriedLayers() {
    return [...this.data.clips].flatMap(({ layers }) =>
      [...layers].filter((layer) => {
        const name = layer.get("parent") ?? "";
        return this.bones.has(name) && (layers.find({ name }) ?? layer) === layer;
      }),
    );
  }
}

/** Such as: the bones “a”, “b”, “c” and 4 more. */
function listed(noun: string, names: readonly string[]): string | false {
  const rest = names.length - MOST_NAMED;
  const shown = [...names.slice(0, MOST_NAMED).map(quoted), ...(rest > 0 ? [`${rest} more`] : [])];
  return (
    names.length > 0 &&
    `the ${noun}${names.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(shown)}`
  );
}
