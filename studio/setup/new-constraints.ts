// Constraints for the selected bones, with settings that leave the pose as it is.
import type { AnimationData } from "celwork";
import type { Skeleton } from "celwork/skeleton";
import { freeName, namesOf } from "../state/free-name.js";
import type { Part } from "../state/selection.js";
import type { Point } from "../viewport/camera.js";
import { add, mapPoint, pointWithin, subtract, times } from "../viewport/geometry.js";
import { determinantOf, localOf, rounded, tidyTransform, transformOf, turningFrame } from "./bone-space.js";
import { placeBone } from "./in-place.js";
import { addSlot } from "./new-parts.js";
import { ancestorsOf, attachmentsOf, namesOfKind, quoted, skeletonOf, slotsIn } from "./parts.js";
import { matricesOf } from "./set-up-matrices.js";

/** A bone in the set-up pose, in clip space. */
function boneAt(skeleton: Skeleton, name: string) {
  const bone = skeleton.bones.get(name);
  const world = matricesOf(skeleton).get(name) ?? new DOMMatrix();
  const [joint, tip] = [mapPoint(world, [0, 0]), mapPoint(world, [bone.get("length"), 0])];
  return { bone, name, parent: bone.get("parent"), world, joint, tip };
}

/** Parents first. */
function selectedBones(skeleton: Skeleton, parts: readonly Part[]) {
  const bones = namesOfKind(parts, "bone").map((name) => boneAt(skeleton, name));
  if (bones.length === 0) {
    throw new Error("Select a bone first.");
  }
  return bones.sort((one, other) => one.bone.index - other.bone.index);
}

/** Adds a target bone under the root, so that the bones which follow it cannot move it. */
function addTarget(skeleton: Skeleton, first: string, wanted: string, world: DOMMatrixReadOnly): string {
  const name = freeName(`${wanted} target`, namesOf(skeleton.bones));
  skeleton.bones.add({ name, parent: ancestorsOf(skeleton.get("bones"), first).at(-1) });
  placeBone(skeleton, name, world);
  return name;
}

function nameFor(skeleton: Skeleton, wanted: string): string {
  return freeName(wanted, namesOf(skeleton.constraints));
}

/** For a bone, or a bone and its child. Gives the new target, at the tip. */
export function addIk(data: AnimationData, parts: readonly Part[]): Part[] {
  const skeleton = skeletonOf(data);
  const chain = selectedBones(skeleton, parts);
  const [first, last] = [chain[0], chain[chain.length - 1]];
  if (chain.length > 2 || (first !== last && last.parent !== first.name)) {
    throw new Error("Select one bone, or a bone and its child.");
  }
  if (last.bone.get("length") === 0) {
    throw new Error(`${quoted(last.name)} has no tip to reach with. Give it a length first.`);
  }
  const parent = matricesOf(skeleton).get(first.parent ?? "") ?? new DOMMatrix();
  const [upper, lower] = [subtract(last.joint, first.joint), subtract(last.tip, last.joint)];
  const side =
    (upper[0] * lower[1] - upper[1] * lower[0]) * determinantOf(turningFrame(first.bone.toJSON(), parent));
  // "leg" and "leg 2" are one limb.
  const limb = last.name.startsWith(`${first.name} `) ? first.name : last.name;
  const target = addTarget(skeleton, first.name, limb, new DOMMatrix().translate(...last.tip));
  const [name, bones] = [nameFor(skeleton, `${limb} IK`), chain.map((bone) => bone.name)];
  skeleton.constraints.add({ type: "ik", name, bones, target, bend: side < -1e-3 ? -1 : undefined });
  return [{ bone: target }];
}

/** Each bone swings, or if it has no length it bobs. */
export function addPhysics(data: AnimationData, parts: readonly Part[]): Part[] {
  const skeleton = skeletonOf(data);
  return selectedBones(skeleton, parts).map(({ name: bone, bone: handle }) => {
    const name = nameFor(skeleton, `${bone} physics`);
    const effect = handle.get("length") === 0 ? { x: 1, y: 1 } : { rotation: 1 };
    skeleton.constraints.add({ type: "physics", name, bone, ...effect, inertia: 0.5, damping: 0.85 });
    return { constraint: name };
  });
}

/** The other bones follow the one that was selected last. A bone alone gets a new target. */
export function addTransform(data: AnimationData, parts: readonly Part[]): Part[] {
  const skeleton = skeletonOf(data);
  const all = selectedBones(skeleton, parts);
  const latest = all.length > 1 ? namesOfKind(parts, "bone").at(-1) : undefined;
  const target = boneAt(skeleton, latest ?? addTarget(skeleton, all[0].name, all[0].name, all[0].world));
  const goal = localOf(target.world);
  const side = Math.sign(determinantOf(target.world));
  const spread = ({ scaleX, scaleY, shearY }: typeof goal): number =>
    shearY + (scaleX * scaleY < 0 ? 180 : 0);
  const direction = ({ rotation, scaleX }: typeof goal): number => rotation + (scaleX < 0 ? 180 : 0);
  return all
    .filter(({ name }) => name !== target.name)
    .map(({ name: bone, world, joint }) => {
      const [own, [x, y]] = [transformOf(localOf(world)), pointWithin(target.world, joint)];
      const name = nameFor(skeleton, `${bone} transform`);
      const turns = {
        rotation: side * (direction(own) - direction(goal)),
        shearY: side * (spread(own) - spread(goal)),
      };
      skeleton.constraints.add({
        type: "transform",
        name,
        bones: [bone],
        target: target.name,
        ...tidyTransform({ x, y, ...turns }),
        scaleX: rounded(Math.abs(own.scaleX) - Math.abs(goal.scaleX), 5) || undefined,
        scaleY: rounded(Math.abs(own.scaleY) - Math.abs(goal.scaleY), 5) || undefined,
      });
      return { constraint: name };
    });
}

/** The bones follow a selected path, or else a new one that runs through them. */
export function addPathConstraint(data: AnimationData, parts: readonly Part[]): Part[] {
  const skeleton = skeletonOf(data);
  const chain = selectedBones(skeleton, parts);
  const name = nameFor(skeleton, `${chain[0].name} path`);
  let slot = slotsIn(parts).find((each) =>
    attachmentsOf(data, each).some(({ spec }) => spec.type === "path"),
  );
  if (slot === undefined) {
    if (chain[0].parent === undefined) {
      throw new Error("A root has no parent to carry the path. Select bones below it.");
    }
    const carrier = boneAt(skeleton, chain[0].parent);
    const knots = [...chain.map(({ joint }) => joint), chain[chain.length - 1].tip];
    const vertices = curveThrough(knots.map((knot) => pointWithin(carrier.world, knot)));
    slot = addSlot(data, { name, bone: carrier.name }, { type: "path", vertices }).slot;
  }
  skeleton.constraints.add({
    type: "path",
    name,
    bones: chain.map((bone) => bone.name),
    slot,
    rotateMode: "chain",
  });
  return [{ constraint: name }];
}

function curveThrough(knots: readonly Point[]): number[] {
  return knots.flatMap((knot, at) => {
    const isEnd = at === 0 || at === knots.length - 1;
    const handle = times(subtract(knots[at + 1] ?? knot, knots[at - 1] ?? knot), isEnd ? 1 / 3 : 1 / 6);
    return [...subtract(knot, handle), ...knot, ...add(knot, handle)].map((value) => rounded(value));
  });
}
