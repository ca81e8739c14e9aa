// Between a bone's transform, which is in its parent's space, and its matrix to clip space. Constraints play no part.
import type { BoneSpec, TransformSpec } from "celwork/skeleton";

export type Transform = Required<TransformSpec>;
/** A bone's fields, in the set-up pose or in any other. */
export type BonePose = Readonly<TransformSpec & Pick<BoneSpec, "inherit">>;

export const NO_TRANSFORM: Transform = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  shearX: 0,
  shearY: 0,
};

const RADIANS = Math.PI / 180;
const TINY = 1e-9;
const known = new WeakMap<readonly BoneSpec[], Map<string, DOMMatrixReadOnly>>();

/** Each bone's matrix to clip space, by its name. `bones` is a skeleton's frozen list, such as `skeleton.get("bones")`. */
export function setUpMatrices(bones: readonly BoneSpec[]): ReadonlyMap<string, DOMMatrixReadOnly> {
  let matrices = known.get(bones);
  if (matrices === undefined) {
    matrices = new Map();
    const flipped = new Set(bones.filter(({ scaleX = 1 }) => scaleX < 0).map(({ name }) => name));
    for (const bone of bones) {
      const { name, parent = "" } = bone;
      matrices.set(name, worldOf(bone, matrices.get(parent), flipped.has(parent)));
    }
    known.set(bones, matrices);
  }
  return matrices;
}

/**
 * The matrix to clip space of a bone, or of an attachment within its bone.
 * `isParentFlipped` is whether the parent's own `scaleX` is negative, which only "noRotation" heeds.
 */
export function worldOf(
  pose: BonePose,
  parent: DOMMatrixReadOnly = new DOMMatrix(),
  isParentFlipped = false,
): DOMMatrix {
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 } = pose;
  const [across, down] = [(rotation + shearX) * RADIANS, (rotation + shearY) * RADIANS];
  const [a, b] = [Math.cos(across) * scaleX, Math.sin(across) * scaleX];
  const local = new DOMMatrix([a, b, -Math.sin(down) * scaleY, Math.cos(down) * scaleY, 0, 0]);
  const world = inheritedAxes(pose, parent, isParentFlipped).multiply(local);
  ({ x: world.e, y: world.f } = parent.transformPoint({ x, y }));
  return world;
}

/**
 * The inverse of `worldOf`. Of the transforms that give `world`, it is the one most like `near`, whose `inherit` applies:
 * whole turns, `shearX` and the scales' signs stay if they can. Under a parent of no area, it is `near` itself.
 */
export function localOf(
  world: DOMMatrixReadOnly,
  parent: DOMMatrixReadOnly = new DOMMatrix(),
  near: BonePose = {},
  isParentFlipped = false,
): Transform {
  const was = transformOf(near);
  if (Math.abs(determinantOf(parent)) < TINY) {
    return was;
  }
  const { inherit } = near;
  const { x, y } = parent.inverse().transformPoint({ x: world.e, y: world.f });
  const frame = turningFrame(near, parent, isParentFlipped);
  const mirrors = determinantOf(frame) < 0;
  const negatesShear = inherit === "angle" && mirrors;
  const shearX = negatesShear ? 0 : was.shearX;
  const shearsInClipSpace = inherit?.startsWith("noScale") || inherit === "angleNoReflection";
  const withSign = (sign: number): Transform => {
    const turn = shearsInClipSpace ? (inherit === "noScale" && mirrors ? shearX : -shearX) : 0;
    const axis = frame.inverse().rotate(turn).multiply(world);
    const angle = angleOf(sign * axis.a, sign * axis.b) - (shearsInClipSpace ? 0 : shearX);
    const rotation = Math.hypot(axis.a, axis.b) < TINY ? was.rotation : nearest(angle, was.rotation, 360);
    const outer = inheritedAxes({ inherit, rotation }, parent, isParentFlipped);
    const { a, b, c, d } = outer.rotate(rotation).inverse().multiply(world);
    const slant = angleOf(d, negatesShear ? c : -c);
    const shearY = Math.hypot(c, d) < TINY ? was.shearY : nearest(slant, was.shearY, 180);
    const scaleY = Math.hypot(c, d) * Math.sign(Math.cos((shearY - slant) * RADIANS));
    return { x, y, rotation, scaleX: sign * Math.hypot(a, b), scaleY, shearX, shearY };
  };
  const cost = ({ rotation, scaleX, scaleY }: Transform): number =>
    Math.abs(rotation - was.rotation) +
    360 * (Number(scaleX < 0 !== was.scaleX < 0) + Number(scaleY < 0 !== was.scaleY < 0));
  const [plain, flipped] = [withSign(1), withSign(-1)];
  return cost(flipped) < cost(plain) ? flipped : plain;
}

/** Only the transform's fields, with their defaults. */
export function transformOf(pose: BonePose): Transform {
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 } = pose;
  return { x, y, rotation, scaleX, scaleY, shearX, shearY };
}

/** As a file should hold it: rounded, and with `undefined` for each default. */
export function tidyTransform(transform: Partial<Transform>): TransformSpec {
  return Object.fromEntries(
    Object.entries(transform).map(([field, value]) => {
      const tidy = rounded(value, field.startsWith("scale") ? 5 : 3);
      return [field, tidy === NO_TRANSFORM[field as keyof Transform] ? undefined : tidy];
    }),
  );
}

export function rounded(value: number, digits = 3): number {
  // Adding 0 turns -0 into 0.
  return Number(value.toFixed(digits)) + 0;
}

/** Of a direction, in degrees clockwise from the x axis. */
export function angleOf(x: number, y: number): number {
  return Math.atan2(y, x) / RADIANS;
}

/** Negative for a matrix that mirrors, and 0 for one that flattens. */
export function determinantOf({ a, b, c, d }: DOMMatrixReadOnly): number {
  return a * d - b * c;
}

function nearest(angle: number, to: number, period: number): number {
  return angle + period * Math.round((to - angle) / period);
}

/** What stands for the parent's matrix, apart from the position. */
function inheritedAxes(
  pose: BonePose,
  parent: DOMMatrixReadOnly,
  isParentFlipped: boolean,
): DOMMatrixReadOnly {
  const { inherit, rotation = 0, shearY = 0 } = pose;
  const frame = turningFrame(pose, parent, isParentFlipped);
  const mirrors = determinantOf(frame) < 0;
  if (inherit === "noScale" || inherit === "noScaleOrReflection") {
    const along = turnOf(frame.rotate(rotation));
    return (mirrors && inherit === "noScale" ? along.flipY() : along).rotate(-rotation);
  }
  if (inherit === "angle" && mirrors) {
    const slant = Math.abs(Math.cos(shearY * RADIANS)) > 1e-4 ? 2 * Math.tan(shearY * RADIANS) : 0;
    return frame
      .rotate(rotation)
      .multiply(new DOMMatrix([1, 0, slant, 1, 0, 0]))
      .rotate(-rotation);
  }
  return inherit === "angleNoReflection" && mirrors ? frame.flipY().rotate(-2 * rotation) : frame;
}

/** The matrix through which a bone's `rotation` gives its direction in clip space. Its translation has no meaning. */
export function turningFrame(
  { inherit = "all" }: BonePose,
  parent: DOMMatrixReadOnly,
  isParentFlipped = false,
): DOMMatrixReadOnly {
  const angle = angleOf(parent.a, parent.b);
  switch (inherit) {
    case "position":
      return new DOMMatrix();
    case "noRotation":
      return parent.rotate(isParentFlipped ? 180 - angle : -angle);
    case "noRotationOrReflection": {
      const across = Math.hypot(parent.a, parent.b);
      const down = across > TINY ? Math.abs(determinantOf(parent)) / across : Math.hypot(parent.c, parent.d);
      return turnOf(parent).scale(across, down).rotate(-angle);
    }
    case "angle":
    case "angleNoReflection":
      return determinantOf(parent) < 0 ? turnOf(parent).flipY() : turnOf(parent);
    default:
      return parent;
  }
}

function turnOf({ a, b }: DOMMatrixReadOnly): DOMMatrix {
  return new DOMMatrix().rotate(angleOf(a, b));
}
