// Edits that change what a part hangs from, and leave it where it is in clip space.
import type { AnimationData } from "celwork";
import type { AttachmentSpec, BoneSpec, DeformKeySpec, Skeleton, VerticesSpec } from "celwork/skeleton";
import { determinantOf, localOf, rounded, tidyTransform, turningFrame, worldOf } from "./bone-space.js";
import {
  attachmentsAt,
  attachmentsIn,
  DEFAULT_SKIN,
  isSamePlace,
  type Place,
  type Placed,
  quoted,
  skeletonOf,
  sourceOf,
  withDescendants,
} from "./parts.js";
import { convertKeys } from "./rehung-keys.js";
import { matricesOf, ownMatrixOf } from "./set-up-matrices.js";

/** A change of coordinates; undefined where there is none. */
type Shift = DOMMatrixReadOnly | undefined;

/** What stays where it is while bones move. */
export interface Compensation {
  readonly pictures: boolean;
  readonly children: boolean;
}

/** From the coordinates of one space to those of another. One of no area cannot be left or entered. */
export function shiftBetween(from: Shift, to: Shift): Shift {
  if (from === undefined || to === undefined || Math.abs(determinantOf(to) * determinantOf(from)) < 1e-12) {
    return undefined;
  }
  const shift = to.inverse().multiply(from);
  const { a, b, c, d, e, f } = shift;
  return Math.hypot(a - 1, b, c, d - 1) > 2e-5 || Math.hypot(e, f) > 2e-3 ? shift : undefined;
}

/** Gives a bone the transform that puts it at `world`, with any other changes to its fields. */
export function placeBone(
  skeleton: Skeleton,
  name: string,
  world: DOMMatrixReadOnly,
  changes: Partial<BoneSpec> = {},
): void {
  const bone = skeleton.bones.get(name);
  const spec = { ...bone.toJSON(), ...changes };
  const parent = spec.parent === undefined ? undefined : skeleton.bones.get(spec.parent);
  const outer = parent && matricesOf(skeleton).get(parent.name);
  const local = localOf(world, outer, spec, parent && parent.get("scaleX") < 0);
  bone.update({ ...changes, ...tidyTransform(local) });
}

/** Changes a bone's parent, or what it inherits. Its keys go on moving it the same way. */
export function rehangBone(data: AnimationData, name: string, changes: Partial<BoneSpec>): void {
  const skeleton = skeletonOf(data);
  const { parent } = changes;
  if (parent !== undefined && withDescendants(skeleton.get("bones"), [name]).has(parent)) {
    throw new Error(`${quoted(name)} cannot hang from itself, or from a bone below it.`);
  }
  const chain = skeleton.get("constraints").find((each) => each.type === "ik" && each.bones[1] === name);
  if (chain !== undefined && "parent" in changes && parent !== skeleton.bones.get(name).get("parent")) {
    throw new Error(
      `The IK ${quoted(chain.name)} bends ${quoted(name)} with its parent. Remove that constraint first.`,
    );
  }
  const spaceOf = () => {
    const bone = skeleton.bones.get(name).toJSON();
    const outer = matricesOf(skeleton).get(bone.parent ?? "") ?? new DOMMatrix();
    return { outer, side: Math.sign(determinantOf(turningFrame(bone, outer))) };
  };
  const before = spaceOf();
  compensated(data, [name], { pictures: false, children: true }, () =>
    placeBone(skeleton, name, ownMatrixOf(skeleton, name), changes),
  );
  const after = spaceOf();
  convertKeys(data, name, shiftBetween(before.outer, after.outer), before.side * after.side < 0);
}

/** Runs an edit that moves some bones, and then puts back what is to stay. */
export function compensated(
  data: AnimationData,
  moved: readonly string[],
  stays: Compensation,
  edit: () => void,
): void {
  const skeleton = skeletonOf(data);
  const before =
    stays.children || stays.pictures ? matricesOf(skeleton) : new Map<string, DOMMatrixReadOnly>();
  const children = (stays.children ? skeleton.get("bones") : [])
    .filter(({ name, parent = "" }) => moved.includes(parent) && !moved.includes(name))
    .map(({ name }) => ({ name, world: ownMatrixOf(skeleton, name, before) }));
  edit();
  for (const { name, world } of children) {
    if (shiftBetween(world, ownMatrixOf(skeleton, name))) {
      placeBone(skeleton, name, world);
    }
  }
  if (stays.pictures) {
    const after = matricesOf(skeleton);
    const shifts = new Map([...before].map(([name, world]) => [name, shiftBetween(world, after.get(name))]));
    const boneOf = new Map(skeleton.get("slots").map(({ name, bone }) => [name, bone]));
    shiftAttachments(
      data,
      (slot) => shifts.get(boneOf.get(slot) ?? ""),
      (bone) => shifts.get(bone),
    );
  }
}

/** Gives slots another bone. */
export function bindSlots(data: AnimationData, slots: readonly string[], bone: string): void {
  const skeleton = skeletonOf(data);
  const matrices = matricesOf(skeleton);
  const shifts = new Map<string, Shift>();
  for (const slot of slots.map((name) => skeleton.slots.get(name))) {
    shifts.set(slot.name, shiftBetween(matrices.get(slot.get("bone")), matrices.get(bone)));
    slot.set("bone", bone);
  }
  shiftAttachments(data, (slot) => shifts.get(slot));
}

/** Changes the coordinates of every attachment, and of its deform keys, that lies in a slot or is weighted to a bone. */
export function shiftAttachments(
  data: AnimationData,
  ofSlot: (slot: string, place: Place) => Shift,
  ofBone: (bone: string, place: Place) => Shift = () => undefined,
): void {
  const withSources = (): [Placed, Placed][] =>
    attachmentsIn(skeletonOf(data).get("skins")).map((placed) => {
      const link = sourceOf(placed);
      return [placed, link ? { ...link, spec: attachmentsAt(data, link).get(link.attachment) } : placed];
    });
  for (const [placed, source] of withSources()) {
    // One list of vertices cannot serve two slots whose bones have moved apart.
    const isShared = source.slot !== placed.slot && (source.spec as VerticesSpec).vertices !== undefined;
    if (isShared && ofSlot(source.slot, source) !== ofSlot(placed.slot, placed)) {
      unlink(data, placed, source);
    }
  }
  const keyed = deformedIn(data);
  for (const [placed, source] of withSources()) {
    const { bones, weights } = source.spec as VerticesSpec;
    const shift = ofSlot(source.slot, source);
    const shifts = bones?.map((bone) => ofBone(bone, source));
    if (shifts ? shifts.some(Boolean) : shift !== undefined) {
      attachmentsAt(data, placed).set(placed.attachment, shifted(placed.spec, shift, shifts));
      const perPair = weights?.flatMap((numbers) => chunks(numbers, 4).map(([bone]) => shifts?.[bone]));
      for (const { track } of keyed.filter(({ place }) => isSamePlace(place, placed))) {
        track.set(track.get().map((key) => shiftedKey(key, (pair) => (perPair ? perPair[pair] : shift))));
      }
    }
  }
}

/** `ofBones` is for weights: a shift for each of the attachment's `bones`. */
function shifted(spec: AttachmentSpec, shift: Shift, ofBones?: readonly Shift[]): AttachmentSpec {
  if (spec.type === "linkedMesh") {
    return spec;
  }
  if (spec.type === "picture" || spec.type === "skeleton" || spec.type === "point") {
    const local = tidyTransform(localOf(worldOf(spec, shift), undefined, spec));
    return {
      ...spec,
      ...(spec.type === "point" ? { x: local.x, y: local.y, rotation: local.rotation } : local),
    };
  }
  return {
    ...spec,
    vertices: spec.vertices && chunks(spec.vertices, 2).flatMap(([x, y]) => moved(x, y, shift)),
    weights: spec.weights?.map((numbers) =>
      chunks(numbers, 4).flatMap(([bone, x, y, weight]) => [bone, ...moved(x, y, ofBones?.[bone]), weight]),
    ),
  };
}

export function chunks(numbers: readonly number[], size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, at) => numbers.slice(at * size, (at + 1) * size));
}

/** With a `weight` of 0, it is an offset and not a point. */
function moved(x: number, y: number, shift: Shift, weight = 1): number[] {
  if (shift === undefined) {
    return [x, y];
  }
  const { a, b, c, d, e, f } = shift;
  return [rounded(a * x + c * y + e * weight), rounded(b * x + d * y + f * weight)];
}

function shiftedKey(key: Readonly<DeformKeySpec>, ofPair: (pair: number) => Shift): DeformKeySpec {
  const { from = 0 } = key;
  const numbers = from % 2 === 0 ? key.value : [0, ...key.value];
  const pairs = chunks(numbers.length % 2 === 0 ? numbers : [...numbers, 0], 2);
  const value = pairs.flatMap(([x, y], at) => moved(x, y, ofPair(Math.floor(from / 2) + at), 0));
  return { ...key, value, from: from - (from % 2) || undefined };
}

/** Every track of deform keys. */
function deformedIn(data: AnimationData) {
  return [...data.clips].flatMap(({ timeline }) =>
    (timeline?.get("attachments") ?? []).flatMap(({ skin = DEFAULT_SKIN, slot, name, deform }) =>
      timeline && deform
        ? {
            timeline,
            place: { skin, slot, attachment: name },
            track: timeline.attachmentTrack({ skin, slot, name }, "deform"),
          }
        : [],
    ),
  );
}

/** Makes a linked mesh a mesh of its own, with copies of the keys that it shared. */
function unlink(data: AnimationData, link: Placed, source: Placed): void {
  if (link.spec.type === "linkedMesh" && source.spec.type === "mesh") {
    const { mesh: _mesh, slot: _slot, skin: _skin, sharesKeys = true, ...art } = link.spec;
    const { vertices, uvs, triangles } = source.spec;
    attachmentsAt(data, link).set(link.attachment, { ...art, type: "mesh", vertices, uvs, triangles });
    for (const { timeline, place, track } of sharesKeys ? deformedIn(data) : []) {
      if (isSamePlace(place, source)) {
        const own = { skin: link.skin, slot: link.slot, name: link.attachment };
        timeline.attachmentTrack(own, "deform").set(track.get());
      }
    }
  }
}
