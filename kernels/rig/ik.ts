// A chain is solved in the space of its parent, so that no scale or mirror above it matters. It first bends until
// its ends are as far apart as its root and the target, then swings on to the target, and then rolls to the pole.

import { bendMany, bendTwo } from "./bend";
import { Bones } from "./bones";
import { Chain } from "./constraint-records";
import { directionIn, pointIn, relativeTo, toParent, worldOf } from "./frame";
import { parentOf, rotationOf, setRotation, translationOf, turnBone } from "./local-pose";
import { Rig } from "./records";
import { arc, multiply, rotate, slerpOne } from "./rotations";
import { across, lengthOf, perpendicular, ramp, unit, Vector } from "./vectors";

/** Within this share of the chain's length, a target on its root or a pole on its line has no direction. */
const NEAR: f32 = 0.01;
/** Uneven scale within a chain changes its length as it bends, so it is bent again, at most this often. */
const PASSES = 12;

export function solveIk(rig: Rig, chain: Chain): void {
  const top = chain.link(0).bone;
  const root = translationOf(rig, top);
  const base = worldOf(rig, parentOf(rig, top));
  const toTarget = f32x4.sub(base.innerPoint(chain.target), root);
  const toPole = chain.hasPole ? f32x4.sub(base.innerPoint(chain.pole), root) : toTarget;
  const distance = lengthOf(toTarget);
  findJoints(rig, chain);
  let length = measure(rig, chain);
  if (!(length > 0 && distance < Infinity)) {
    return;
  }

  const given = chordOf(chain);
  const fold = toParent(rig, top, chain.fold);
  let hinge = Vector.cross(given, chain.count > 1 ? fold : perpendicular(given, fold));
  for (let pass = 0; pass < PASSES && chain.count > 1; pass++) {
    const reach = soften(distance, length, chain.soft * length);
    hinge =
      chain.count === 2 ? bendTwo(chain, reach, fold) : bendMany(chain, chordOf(chain), length, reach, fold);
    const before = length;
    pointLinks(rig, chain, chain.count === 2 ? 1 : 0);
    length = measure(rig, chain);
    if (abs(length - before) < length * 1e-5) {
      break;
    }
  }

  const near = NEAR * length;
  const aim =
    distance >= 2 * near
      ? unit(toTarget)
      : unit(Bones.mix(given, unit(toTarget), f32x4.splat(ramp(distance, near, 2 * near))));
  // By way of the given direction, so that the joint points as nearly as it can where it did.
  let swing = multiply(arc(given, aim, hinge), arc(chordOf(chain), given, hinge));
  if (chain.hasPole) {
    const bulge = unit(Vector.cross(aim, rotate(swing, hinge)));
    const aside = across(toPole, aim);
    const share = ramp(lengthOf(aside), near, 2 * near);
    swing = multiply(arc(bulge, unit(Bones.mix(bulge, unit(aside), f32x4.splat(share))), aim), swing);
  }
  turnBone(rig, top, swing);

  for (let index = 0; chain.weight < 1 && index < chain.count; index++) {
    const link = chain.link(index);
    setRotation(rig, link.bone, slerpOne(link.given, rotationOf(rig, link.bone), chain.weight));
  }
}

/**
 * The distance that a chain reaches. A joint's angle changes without bound as the chain becomes straight, which is seen
 * as a pop. Within `zone` of the full length on either side, this makes the angle change evenly instead.
 */
function soften(distance: f32, length: f32, zone: f32): f32 {
  const left = length + zone - distance;
  return left <= 0 ? length : left >= 2 * zone ? distance : length - (left * left) / (4 * zone);
}

function findJoints(rig: Rig, chain: Chain): void {
  for (let index = 0; index < chain.count; index++) {
    const link = chain.link(index);
    link.given = rotationOf(rig, link.bone);
    link.next =
      index + 1 < chain.count
        ? pointIn(rig, link.bone, chain.link(index + 1).bone, f32x4.splat(0))
        : pointIn(rig, link.bone, chain.end, chain.tip);
  }
}

/** Sets each link's span from the pose, and returns their total length. */
function measure(rig: Rig, chain: Chain): f32 {
  const base = parentOf(rig, chain.link(0).bone);
  let length: f32 = 0;
  for (let index = 0; index < chain.count; index++) {
    const link = chain.link(index);
    link.span = directionIn(rig, base, link.bone, link.next);
    length += lengthOf(link.span);
  }
  return length;
}

/** Turns the links from `first` on along their spans. */
function pointLinks(rig: Rig, chain: Chain, first: i32): void {
  let above = parentOf(rig, chain.link(0).bone);
  const frame = relativeTo(rig, above, above);
  for (let index = first; index < chain.count; index++) {
    const link = chain.link(index);
    const parent = parentOf(rig, link.bone);
    frame.descend(rig, above, parent);
    above = parent;
    const from = unit(toParent(rig, link.bone, link.next));
    turnBone(rig, link.bone, arc(from, unit(frame.innerDirection(link.span)), from));
  }
}

/** The direction from the chain's root to its tip. */
function chordOf(chain: Chain): v128 {
  let sum = f32x4.splat(0);
  for (let index = 0; index < chain.count; index++) {
    sum = f32x4.add(sum, chain.link(index).span);
  }
  const first = chain.link(0).span;
  return unit(lengthOf(sum) > 1e-4 * lengthOf(first) ? sum : first);
}
