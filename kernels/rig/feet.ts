// The clips' floor is the level plane through the character's origin. Each foot keeps its height and its tilt over that
// floor, but over the plane of the ground beneath it instead.
import { alignment } from "./align";
import { Feet, Foot } from "./constraint-records";
import { worldOf } from "./frame";
import { solveIk } from "./ik";
import { parentOf, setTranslation, translationOf, turnBone } from "./local-pose";
import { Rig } from "./records";
import { arc, rotate } from "./rotations";
import { addScaled, dotOf, heightOf, lengthOf, perpendicular, ramp, scaled, unit, Vector } from "./vectors";

/** The least height of a step, as a share of the foot's length. */
const STEP: f32 = 0.5;

function upwards(height: f32): v128 {
  return f32x4(0, height, 0, 0);
}

function level(vector: v128): v128 {
  return f32x4.replace_lane(vector, 1, 0);
}

/** Writes where the ground's height is needed. Each probe has the height of its ankle. */
export function findProbes(rig: Rig, feet: Feet): void {
  for (let index = 0; index < feet.count; index++) {
    const foot = feet.foot(index);
    const frame = worldOf(rig, foot.bone);
    const ahead = frame.direction(foot.ahead);
    const up = frame.direction(foot.up);
    // This holds however far the foot is pitched.
    const heading = addScaled(scaled(ahead, heightOf(up)), up, -heightOf(ahead));
    const forwards = scaled(perpendicular(upwards(1), heading), lengthOf(ahead));
    const left = Vector.cross(upwards(1), forwards);
    const middle = addScaled(frame.origin, forwards, (foot.heel + foot.toe) / 2);
    foot.heelProbe = addScaled(frame.origin, forwards, foot.heel);
    foot.toeProbe = addScaled(frame.origin, forwards, foot.toe);
    foot.leftProbe = addScaled(middle, left, foot.halfWidth);
    foot.rightProbe = addScaled(middle, left, -foot.halfWidth);
    foot.levelX = frame.innerDirection(f32x4(1, 0, 0, 0));
    foot.levelZ = frame.innerDirection(f32x4(0, 0, 1, 0));
    foot.leg.target = frame.origin;
  }
}

/** Runs after `findProbes`, once each probe has the ground's height. */
export function placeFeet(rig: Rig, feet: Feet): void {
  let lowest: f32 = Infinity;
  let highest: f32 = -Infinity;
  let allowed: f32 = Infinity;
  for (let index = 0; index < feet.count; index++) {
    const foot = feet.foot(index);
    const leg = foot.leg;
    const ankle = leg.target;
    const frame = worldOf(rig, leg.link(0).bone);
    const hip = frame.origin;
    frame.descend(rig, leg.link(0).bone, leg.end);
    leg.tip = frame.innerPoint(ankle);
    const length = lengthOf(f32x4.sub(frame.origin, hip)) + lengthOf(f32x4.sub(ankle, frame.origin));
    const rise = fitToGround(feet, foot, feet.reach * length);
    leg.target = f32x4.add(ankle, upwards(rise));
    lowest = min(lowest, rise);
    highest = max(highest, rise);
    allowed = min(allowed, rise + slackOf(f32x4.sub(hip, ankle), length));
  }
  if (feet.hips >= 0) {
    // The hips stay if they can. They follow ground that is higher or lower for every foot.
    const shift = min(max(lowest, min<f32>(highest, 0)), allowed);
    const inParent = worldOf(rig, parentOf(rig, feet.hips)).innerDirection(upwards(shift));
    setTranslation(rig, feet.hips, f32x4.add(translationOf(rig, feet.hips), inParent));
  }
  for (let index = 0; index < feet.count; index++) {
    const foot = feet.foot(index);
    const leg = foot.leg;
    solveIk(rig, leg);
    // In some rigs the foot does not hang from the shin, and must be carried along.
    if (!isBelow(rig, foot.bone, leg.end)) {
      const ankle = worldOf(rig, leg.end).point(leg.tip);
      setTranslation(rig, foot.bone, worldOf(rig, parentOf(rig, foot.bone)).innerPoint(ankle));
    }
    const parent = worldOf(rig, parentOf(rig, foot.bone));
    const goalX = rotate(foot.tilt, f32x4(1, 0, 0, 0));
    const goalZ = rotate(foot.tilt, f32x4(0, 0, 1, 0));
    turnBone(rig, foot.bone, alignment(rig, foot.bone, parent, foot.levelZ, goalZ, foot.levelX, goalX));
  }
}

/** Sets the foot's tilt, and returns how far its ankle rises. */
function fitToGround(feet: Feet, foot: Foot, reach: f32): f32 {
  const ankle = foot.leg.target;
  const heel = fromAnkle(foot.heelProbe, ankle, reach);
  const toe = fromAnkle(foot.toeProbe, ankle, reach);
  const left = fromAnkle(foot.leftProbe, ankle, reach);
  const right = fromAnkle(foot.rightProbe, ankle, reach);
  const found = f32x4.add(slopeBetween(heel, toe), slopeBetween(right, left));
  // Probes that lie in no plane, or in one that is much too steep, are astride the edge of a step. The foot stays level there.
  const kink = abs(heightOf(heel) + heightOf(toe) - heightOf(left) - heightOf(right));
  const evenness = ramp(kink / lengthOf(level(f32x4.sub(toe, heel))), STEP, STEP / 2);
  const slope = scaled(unit(found), upTo(lengthOf(found), feet.steepest) * evenness);
  // The plane of that slope rests on the highest probe.
  const normal = f32x4.sub(upwards(1), slope);
  const height = max(
    max(dotOf(heel, normal), dotOf(toe, normal)),
    max(dotOf(left, normal), dotOf(right, normal)),
  );
  const weighted = addScaled(upwards(1), slope, -feet.weight);
  foot.tilt = arc(upwards(1), unit(weighted), upwards(1));
  return height * feet.weight + heightOf(ankle) * (lengthOf(weighted) - 1);
}

/** A probe's place beside the ankle, with the height that the foot follows. Its reach allows for a slope from the origin. */
function fromAnkle(probe: v128, ankle: v128, reach: f32): v128 {
  const beside = level(f32x4.sub(probe, ankle));
  const height = heightOf(probe);
  return f32x4.add(beside, upwards(copysign(upTo(abs(height), reach + lengthOf(level(probe)) / 2), height)));
}

/** A size up to `most` is kept. A larger one falls evenly, to 0 at twice that. */
function upTo(size: f32, most: f32): f32 {
  return size <= most ? size : size < 2 * most ? 2 * most - size : 0;
}

/** A level vector that points uphill, whose length is the rise over the run. */
function slopeBetween(from: v128, to: v128): v128 {
  const run = level(f32x4.sub(to, from));
  const squared = dotOf(run, run);
  return squared > 0 ? scaled(run, (heightOf(to) - heightOf(from)) / squared) : run;
}

/** How far an ankle can sink below its hip. It takes half of the leg's spare length, so that the knee does not lock. */
function slackOf(toHip: v128, length: f32): f32 {
  const longest = (lengthOf(toHip) + length) / 2;
  const beside = level(toHip);
  return max<f32>(sqrt(max<f32>(longest * longest - dotOf(beside, beside), 0)) - heightOf(toHip), 0);
}

function isBelow(rig: Rig, bone: i32, above: i32): bool {
  while (bone >= 0 && bone !== above) {
    bone = parentOf(rig, bone);
  }
  return bone === above;
}
