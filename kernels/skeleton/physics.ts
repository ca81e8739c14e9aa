// The physics constraint. Its values are `mix, inertia, strength, damping, mass, wind, gravity`, and its settings
// `x, y, rotation, scaleX, shearX, limit`. A step reads one state and writes another, so the program may run twice.
import { angleBetween, Plane, rotation, TINY } from "./plane";
import { Constraint } from "./records";
import { base, Current } from "./state";

/** Pixels in the unit of length of wind and gravity. */
const UNIT: f32 = 100;
const DEGREES: f32 = 57.29577951308232;
/** Pixels on each axis. `src/skeleton/extent.ts` counts on this, and on a scale that at most doubles. */
const FURTHEST: f32 = 1000;
/** Faster than any spring moves, and far from overflow. */
const FASTEST: f32 = 1e9;

/** What all the springs of a pose share. For each constraint, the offset of its `Spring` follows. */
@unmanaged
class Springs {
  // Three vectors: the axes and the origin of the last step's clip space in this one's, and the world's directions.
  lastAxes: v128;
  lastOrigin: v128;
  directions: v128;
  /** The length of the step, or 0 to only show the springs. */
  seconds: f32;
  /** How far they show from their earlier offsets to their present ones. */
  share: f32;
  /** From a spring to where a step writes it. */
  toNext: usize;
  /** Set by a step that changes an offset. */
  hasMoved: i32;
}

/** An offset is `x, y` in pixels, a turn in degrees, and a share of the bone's length. */
@unmanaged
class Spring {
  earlier: v128;
  offset: v128;
  /** In a second. */
  velocity: v128;
  /** Where the bone's origin was without the offset, and its tip with it. NaN before its first step. */
  ends: v128;
}

let address: usize = 0;

/** Gives the pose that has been begun its springs. Without them, its physics constraints do nothing. */
export function useSprings(springs: usize): void {
  address = springs;
}

export function applyPhysics(constraint: Constraint, index: i32): bool {
  const mix = Current.value(constraint, 0);
  if (address === 0 || mix === 0) {
    return false;
  }
  const springs = changetype<Springs>(address);
  const spring = changetype<Spring>(address + load<usize>(address + offsetof<Springs>() + (index << 2)));
  if (springs.seconds > 0) {
    step(constraint, spring, changetype<Spring>(changetype<usize>(spring) + springs.toNext));
  } else {
    const share = springs.share;
    show(constraint, f32x4.add(Plane.scaled(spring.earlier, 1 - share), Plane.scaled(spring.offset, share)));
  }
  return true;
}

/** The shares of an offset that move the bone's origin and its x axis. */
function sharesOf(constraint: Constraint): v128 {
  const shares = v128.load(base + constraint.settings);
  const shear = f32x4(0, 0, Current.setting(constraint, 4), 0);
  return Plane.scaled(f32x4.add(shares, shear), Current.value(constraint, 0));
}

function show(constraint: Constraint, offset: v128): void {
  const world = Current.world(constraint.target);
  const shown = f32x4.mul(offset, sharesOf(constraint));
  const across = f32x4.extract_lane(shown, 2);
  const down =
    f32x4.extract_lane(offset, 2) * (Current.setting(constraint, 2) * Current.value(constraint, 0));
  const turned = Plane.product(rotation(across), world.axes);
  world.origin = f32x4.add(world.origin, Plane.matrix(shown, f32x4.splat(0)));
  world.axes = Plane.matrix(
    Plane.scaled(turned, 1 + f32x4.extract_lane(shown, 3)),
    Plane.down(down === across ? turned : Plane.product(rotation(down), world.axes)),
  );
}

/** From a point to where it was at the last step, cut short at `most` pixels. */
function wayBack(was: v128, point: v128, most: f32): v128 {
  const springs = changetype<Springs>(address);
  const way = f32x4.sub(f32x4.add(Plane.product(springs.lastAxes, was), springs.lastOrigin), point);
  const length = Plane.length(way);
  // The NaN of a first step fails both comparisons.
  return length <= most ? way : length < Infinity ? Plane.scaled(way, most / length) : f32x4.splat(0);
}

/** NaN becomes 0. */
function within(vector: v128, most: v128): v128 {
  return f32x4.pmax(f32x4.pmin(v128.and(vector, f32x4.eq(vector, vector)), most), f32x4.neg(most));
}

/** From the bone's origin to its tip, with an offset that is already multiplied by its shares. */
function leverOf(bone: i32, shown: v128): v128 {
  const lever = Plane.product(rotation(f32x4.extract_lane(shown, 2)), Current.world(bone).axes);
  return Plane.scaled(lever, Current.bone(bone).length * (1 + f32x4.extract_lane(shown, 3)));
}

/** The bone first tries to stay where it was. Then the spring, the wind and gravity pull on it. */
function step(constraint: Constraint, spring: Spring, next: Spring): void {
  const springs = changetype<Springs>(address);
  const seconds = springs.seconds;
  const bone = constraint.target;
  const origin = Current.world(bone).origin;
  const shares = sharesOf(constraint);
  const inertia = Current.value(constraint, 1);
  const most = Current.setting(constraint, 5) * seconds;
  let earlier = spring.offset;

  const shift = Plane.scaled(wayBack(spring.ends, origin, most), inertia);
  let offset = f32x4.add(earlier, Plane.matrix(shift, f32x4.splat(0)));
  let shown = f32x4.mul(offset, shares);
  const lever = leverOf(bone, shown);
  const length = Plane.length(lever);
  const force = Plane.product(
    springs.directions,
    Plane.point(Current.value(constraint, 5), Current.value(constraint, 6)),
  );
  let pull = Plane.matrix(Plane.scaled(force, UNIT), f32x4.splat(0));
  if (length > TINY) {
    const tip = f32x4.add(f32x4.add(origin, shown), lever);
    const lag = wayBack(Plane.down(spring.ends), tip, most);
    const turn = angleBetween(lever, f32x4.add(lever, lag));
    offset = f32x4.add(
      offset,
      Plane.scaled(f32x4(0, 0, turn, Plane.dot(lag, lever) / length / length), inertia),
    );
    const torque = (Plane.cross(lever, force) / UNIT) * DEGREES;
    pull = Plane.matrix(pull, Plane.point(torque, Plane.dot(lever, force) / length));
  }

  if (abs(Plane.x(spring.ends)) < Infinity) {
    const strength = max<f32>(Current.value(constraint, 2), 0);
    // A spring too stiff for the step would blow up. More mass prevents that, and it comes to rest in the same place.
    const stiffness = strength + (Plane.length(force) * length) / UNIT;
    const mass = max(max(Current.value(constraint, 4), stiffness * seconds * seconds), TINY);
    const change = Plane.scaled(f32x4.sub(pull, Plane.scaled(offset, strength)), seconds / mass);
    const velocity = within(f32x4.add(spring.velocity, change), f32x4.splat(FASTEST));
    const damping = max<f32>(min<f32>(Current.value(constraint, 3), 1), 0);
    offset = f32x4.add(offset, Plane.scaled(velocity, seconds));
    next.velocity = Plane.scaled(
      velocity,
      seconds === 1 / f32(60) ? damping : Mathf.pow(damping, 60 * seconds),
    );
  }

  const isUsed = f32x4.ne(shares, f32x4.splat(0));
  const bounded = v128.and(within(offset, f32x4(FURTHEST, FURTHEST, 720, 1)), isUsed);
  next.velocity = v128.and(next.velocity, f32x4.eq(bounded, offset));
  // A change too small to see is dropped, so that the spring does come to rest.
  const moves = f32x4.gt(f32x4.abs(f32x4.sub(bounded, earlier)), f32x4(1e-4, 1e-4, 1e-4, 1e-6));
  offset = v128.bitselect(bounded, earlier, moves);
  springs.hasMoved |= i32(v128.any_true(moves));
  // A bone that has gone right round is not wound up.
  const angle = f32x4.extract_lane(offset, 2);
  const turns = f32x4(0, 0, f32x4.extract_lane(shares, 2) === 1 ? angle - Plane.wrap(angle) : 0, 0);
  earlier = f32x4.sub(earlier, turns);
  offset = f32x4.sub(offset, turns);

  shown = f32x4.mul(offset, shares);
  next.earlier = earlier;
  next.offset = offset;
  next.ends = Plane.matrix(origin, f32x4.add(f32x4.add(origin, shown), leverOf(bone, shown)));
  show(constraint, offset);
}
