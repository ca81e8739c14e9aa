import { quat } from "gl-matrix";
import type { Ground } from "./ground.js";
import { largestShare, liftAnkle } from "./leg-ik.js";
import { aim, type Rotation, smoothstep } from "./vectors.js";

/** A foot is planted up to the first of these heights, and free above the second. In leg lengths. */
const PLANTED = 0.025;
const FREE = 0.1;

/** What planting may change besides turns. */
export interface Stance {
  /** Of the hips. */
  rise: number;
  /** Of each leg that has no knee, which slides up into the body instead. */
  slides: number[];
}

/**
 * Brings each of the target's feet as near the ground as the source's is. It tilts a large foot less, raises or
 * lowers the hips, and then bends the knees. `place` works out the target's positions for a stance.
 */
export function plantFeet(source: Ground, target: Ground, place: (stance: Stance) => void): void {
  const { legs } = target.body;
  const { length } = source.body.legs[0];
  const scale = target.hipHeight / source.hipHeight;
  const heights = [0, 1].map((side) => source.footHeight(side));
  const least = Math.min(...heights);
  // A foot that is nearly on the ground is taken to be on it, and one that is deep in it to be in water or on a ledge.
  const snap = (height: number): number =>
    height * scale * smoothstep(PLANTED, FREE, (height < 0 ? -height / 3 : height) / length);
  const goals = heights.map(snap);
  const standing = smoothstep(0.1, 0.3, (source.heightOf(source.body.centre) - least) / length);
  const errorOf = (side: number): number => goals[side] - target.footHeight(side);
  const stance = { rise: 0, slides: [0, 0] };
  const raise = (rise: number): void => {
    stance.rise += rise;
    place(stance);
  };
  const settle = (share: number): void => {
    const [left, right] = goals.map(
      (goal) => 1 - smoothstep(0, FREE, (goal - Math.min(...goals)) / scale / length),
    );
    raise((share * (errorOf(0) * left + errorOf(1) * right)) / (left + right));
  };

  raise(0);
  legs.forEach((leg, side) => {
    const allowed =
      Math.max(source.tiltDepth(side), 0) * scale + Math.max(goals[side], 0) + leg.length * 0.02;
    levelFoot(target, side, (target.tiltDepth(side) - allowed) * standing);
  });
  settle(standing);
  // A body that lies or rolls rests on its trunk and head, whatever their size.
  if (standing < 1) {
    raise((1 - standing) * Math.max(Math.min(snap(source.trunkHeight), 0) - target.trunkHeight, 0));
  }
  const contacts = heights.map(
    (height) => standing * (1 - smoothstep(PLANTED, FREE * 2, Math.abs(height) / length)),
  );
  const sinkOf = (side: number): number => errorOf(side) - Math.max(goals[side], 0);
  const liftOf = (side: number): number => Math.max(errorOf(side) * contacts[side], sinkOf(side));
  legs.forEach((leg, side) => {
    if (leg.upper === leg.lower) {
      stance.slides[side] = standing * liftOf(side);
    } else {
      liftAnkle(target.body, leg, liftOf(side));
    }
  });
  // Such a leg cannot slide out of the body, so the hips come down instead.
  const drop = Math.min(...stance.slides, 0);
  stance.slides = stance.slides.map((slide) => slide - drop);
  raise(drop);
  for (const side of [0, 1]) levelFoot(target, side, sinkOf(side) * standing);
  settle(standing ** 4);
  // What is left over is shared between a foot that floats and one that sinks.
  raise((standing ** 4 * Math.max(sinkOf(0), sinkOf(1), 0)) / 2);
}

/** Turns a foot toward level, until its lowest point has risen by `lift`. */
function levelFoot(ground: Ground, side: number, lift: number): void {
  const { pose, legs, up } = ground.body;
  const { end } = legs[side];
  if (end === undefined || lift <= 0) {
    return;
  }
  const bones = ground.footBones[side];
  const [turns, goal] = [bones.map((bone) => pose.turns[bone]), ground.footHeight(side) + lift];
  const level = aim(turns[0], up, up);
  const isLow = (share: number): boolean => {
    bones.forEach((bone, at) => {
      pose.turns[bone] = quat.slerp([], turns[at], level, share) as Rotation;
      if (at > 0) pose.place(bone);
    });
    return ground.footHeight(side) < goal;
  };
  isLow(largestShare(isLow));
}
