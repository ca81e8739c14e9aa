// The path constraint. Its values are `mixX, mixY, mixRotation, position, spacing`, and its settings
// `positionMode, spacingMode, rotateMode, rotation`.
import { turnInClipSpace } from "./bones";
import { angleBetween, Plane, rotation, rotationAlong, TINY } from "./plane";
import { Attachment, Constraint, CURVES } from "./records";
import { skinVertices } from "./skin";
import { base, Current } from "./state";

const SPACING_LENGTH = 0;
const SPACING_FRACTION = 2;
const SPACING_PROPORTIONAL = 3;
const ROTATE_TANGENT = 0;
const ROTATE_CHAIN = 1;
/** Straight pieces in which a curve is measured. `src/skeleton/tables` leaves room for them. */
const PIECES = 12;

// The path that is being followed: its vertices in clip space, and the distance to the end of each of its pieces.
let vertices: usize = 0;
let vertexCount = 0;
let distances: usize = 0;
let pieceCount = 0;
let piecesPerCurve = 0;
let isClosed = false;

/** Curve `n` starts at vertex `3n + 1`. */
function control(curve: i32, index: i32): v128 {
  const vertex = 3 * curve + 1 + index;
  return v128.load64_zero(vertices + ((vertex < vertexCount ? vertex : vertex - vertexCount) << 3));
}

function between(from: v128, to: v128, t: f32): v128 {
  return f32x4.add(from, Plane.scaled(f32x4.sub(to, from), t));
}

/** `x, y`, and then a vector along the curve. */
function onCurve(curve: i32, t: f32): v128 {
  const middle = between(control(curve, 1), control(curve, 2), t);
  const from = between(between(control(curve, 0), control(curve, 1), t), middle, t);
  const to = between(middle, between(control(curve, 2), control(curve, 3), t), t);
  const along = f32x4.sub(to, from);
  // Where a handle lies on its knot, the other handle gives the direction.
  const direction = Plane.length(along) > 1e-4 ? along : f32x4.sub(control(curve, 2), control(curve, 1));
  return Plane.matrix(between(from, to, t), direction);
}

/** Returns its length. */
function measure(path: Attachment): f32 {
  vertices = base + Current.skeleton.work;
  vertexCount = path.vertexCount;
  isClosed = path.end !== 0;
  distances = skinVertices(path, vertices);
  piecesPerCurve = path.lengths === 0 ? PIECES : 1;
  pieceCount = (vertexCount / 3 - (isClosed ? 0 : 1)) * piecesPerCurve;
  if (path.lengths !== 0) {
    distances = base + path.lengths;
    return load<f32>(distances + ((pieceCount - 1) << 2));
  }
  let total: f32 = 0;
  let previous = control(0, 0);
  for (let piece = 0; piece < pieceCount; piece++) {
    const point = onCurve(piece / PIECES, f32((piece % PIECES) + 1) / f32(PIECES));
    total += Plane.length(f32x4.sub(point, previous));
    store<f32>(distances + (piece << 2), total);
    previous = point;
  }
  return total;
}

/** As `onCurve`. A closed path goes round, and an open one goes on straight from its ends. */
function onPath(distance: f32, total: f32): v128 {
  const at = isClosed && total > TINY ? distance - floor(distance / total) * total : distance;
  if (at < 0 || at > total) {
    const curve = at < 0 ? 0 : pieceCount / piecesPerCurve - 1;
    const end = onCurve(curve, at < 0 ? 0 : 1);
    const way = rotationAlong(Plane.down(end));
    return Plane.matrix(f32x4.add(end, Plane.scaled(way, at < 0 ? at : at - total)), way);
  }
  let piece = 0;
  for (let last = pieceCount - 1; piece < last; ) {
    const middle = (piece + last) >> 1;
    if (load<f32>(distances + (middle << 2)) < at) {
      piece = middle + 1;
    } else {
      last = middle;
    }
  }
  const start: f32 = piece === 0 ? 0 : load<f32>(distances + ((piece - 1) << 2));
  const within = (at - start) / max(load<f32>(distances + (piece << 2)) - start, TINY);
  const curve = piece / piecesPerCurve;
  const first = f32(piece % piecesPerCurve);
  const guess = onCurve(curve, (first + within) / f32(piecesPerCurve));
  if (piecesPerCurve === 1 || within < 0.001 || within > 0.999) {
    return guess;
  }
  // Speed varies within a piece too. Distance is taken as a parabola through its ends and the guess, and solved again.
  const length = load<f32>(distances + (piece << 2)) - start;
  const reached = Plane.length(f32x4.sub(guess, onCurve(curve, first / f32(PIECES)))) / length;
  const bow: f32 = max<f32>(min<f32>((reached - within) / (within * (f32(1) - within)), 1), -1);
  const slope: f32 = bow + 1;
  const better: f32 = (within * 2) / (slope + sqrt<f32>(max<f32>(slope * slope - bow * within * 4, 0)));
  return onCurve(curve, (first + better) / f32(PIECES));
}

function lengthOf(bone: i32): f32 {
  return Current.bone(bone).length * Plane.length(Current.world(bone).axes);
}

/** The pixels along the path from a bone to the next. `share` is the path's length over that of all the bones. */
function spaceAfter(constraint: Constraint, bone: i32, total: f32, share: f32): f32 {
  const mode = i32(Current.setting(constraint, 1));
  const spacing = Current.value(constraint, 4);
  const length = Current.bone(bone).length;
  if (mode === SPACING_FRACTION) {
    return spacing * total;
  }
  if (mode === SPACING_PROPORTIONAL) {
    return spacing * (share > 0 ? lengthOf(bone) * share : total / f32(constraint.boneCount));
  }
  const scale: f32 = length > 0 ? Plane.length(Current.world(bone).axes) : 1;
  return (mode === SPACING_LENGTH ? length + spacing : spacing) * scale;
}

export function applyPath(constraint: Constraint): bool {
  const path = Current.attachment(Current.nameIn(constraint.target));
  const mixes = Plane.point(Current.value(constraint, 0), Current.value(constraint, 1));
  const mixRotation = Current.value(constraint, 2);
  if (
    changetype<usize>(path) === 0 ||
    path.kind !== CURVES ||
    (Plane.length(mixes) === 0 && mixRotation === 0)
  ) {
    return false;
  }
  const total = measure(path);
  const mode = i32(Current.setting(constraint, 2));
  const mirrors = Plane.determinant(Current.world(Current.boneOfSlot(constraint.target)).axes) < 0;
  const offset = Current.setting(constraint, 3) * (mirrors ? -1 : 1);
  // With tangents, the last bone's length takes no room.
  let together: f32 = 0;
  for (let index = 0; index < constraint.boneCount - (mode === ROTATE_TANGENT ? 1 : 0); index++) {
    together += lengthOf(Current.constrained(constraint, index));
  }

  let distance = Current.value(constraint, 3) * (Current.setting(constraint, 0) === 0 ? total : 1);
  let here = onPath(distance, total);
  for (let index = 0; index < constraint.boneCount; index++) {
    const bone = Current.constrained(constraint, index);
    const world = Current.world(bone);
    const space = spaceAfter(constraint, bone, total, together > TINY ? total / together : 0);
    distance += space;
    let next = onPath(distance, total);
    const chord = f32x4.sub(next, here);
    const length = lengthOf(bone);
    world.origin = f32x4.add(world.origin, f32x4.mul(f32x4.sub(here, world.origin), mixes));
    if (mode > ROTATE_CHAIN && length > TINY) {
      const factor: f32 = 1 + (Plane.length(chord) / length - 1) * mixRotation;
      world.axes = f32x4.mul(world.axes, f32x4(factor, factor, 1, 1));
    }
    const angle = angleBetween(world.axes, mode === ROTATE_TANGENT || space === 0 ? Plane.down(here) : chord);
    if (mode === ROTATE_CHAIN && offset === 0) {
      // The links of a chain stay joined, so the next starts at this one's far end, even if that is off the path.
      const link = Plane.scaled(Plane.product(rotation(angle), world.axes), Current.bone(bone).length);
      next = Plane.matrix(between(next, f32x4.add(here, link), mixRotation), Plane.down(next));
    }
    turnInClipSpace(bone, Plane.wrap(angle + offset) * mixRotation);
    here = next;
  }
  return true;
}
