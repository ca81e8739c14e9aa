// Poses a chain of bones by its tip, with no constraint in the data.
import { type BonePose, turningFrame, worldOf } from "../setup/bone-space.js";
import type { Point } from "../viewport/camera.js";
import {
  add,
  angleOf,
  between,
  distance,
  mapPoint,
  moveWithin,
  nearestTurn,
  subtract,
  times,
  turned,
} from "../viewport/geometry.js";

export interface Chain {
  /** Each is the parent of the next. */
  readonly bones: readonly BonePose[];
  /** Of the last bone. */
  readonly length: number;
  /** These two are of the first bone's parent. */
  readonly parent: DOMMatrixReadOnly;
  readonly isParentFlipped: boolean;
}

/** Pixels. */
const NEAR = 0.005;
const MOST_SWEEPS = 400;
/** Under a stretched parent, bones change their lengths as they turn, so the chain is solved again. */
const MOST_ROUNDS = 12;
/** A share of each bone's length. A chain that is quite straight would never fold. */
const KINK = 0.01;

/** The degrees by which each bone must turn for the chain's tip to move by `way`, or as far as it reaches. */
export function turnsToMoveTip({ bones, length, parent, isParentFlipped }: Chain, way: Point): number[] {
  const turns = bones.map(() => 0);
  const isFlipped = (at: number): boolean => (at === 0 ? isParentFlipped : (bones[at - 1].scaleX ?? 1) < 0);
  const place = (at: number, above: DOMMatrixReadOnly): DOMMatrix =>
    worldOf({ ...bones[at], rotation: (bones[at].rotation ?? 0) + turns[at] }, above, isFlipped(at));
  const endOf = (at: number): Point =>
    at + 1 < bones.length ? [bones[at + 1].x ?? 0, bones[at + 1].y ?? 0] : [length, 0];
  /** The first joint, and the end of each bone. With `wanted`, each bone first turns towards its end there. */
  const walk = (wanted?: readonly Point[]): Point[] => {
    let above = parent;
    const points = [mapPoint(parent, [bones[0].x ?? 0, bones[0].y ?? 0])];
    for (const [at, bone] of bones.entries()) {
      if (wanted !== undefined) {
        const frame = turningFrame(bone, above, isFlipped(at));
        const heading = (to: Point): number => angleOf(moveWithin(frame, subtract(to, points[at])));
        const end = mapPoint(place(at, above), endOf(at));
        const turn = distance(end, points[at]) > NEAR ? heading(wanted[at + 1]) - heading(end) : 0;
        turns[at] = nearestTurn(turns[at] + turn, 0);
      }
      above = place(at, above);
      points.push(mapPoint(above, endOf(at)));
    }
    return points;
  };
  let points = walk();
  const goal = add(points[bones.length], way);
  // In this space a stretched parent is undone, so that most chains keep their lengths.
  const { a, b, c, d } = turningFrame(bones[0], parent, isParentFlipped);
  const space = new DOMMatrix([a, b, c, d, 0, 0]);
  const rounds = a * d === b * c ? 0 : MOST_ROUNDS;
  for (let round = 0; round < rounds && distance(points[bones.length], goal) > NEAR; round++) {
    const within = points.map((point) => moveWithin(space, point));
    points = walk(reach(within, moveWithin(space, goal)).map((point) => mapPoint(space, point)));
  }
  return turns;
}

/** FABRIK: pulls the joints to the goal and back to the root by turns, keeping their distances. */
function reach(joints: readonly Point[], goal: Point): Point[] {
  const last = joints.length - 1;
  const lengths = joints.slice(1).map((joint, at) => distance(joints[at], joint));
  const points = joints.map((joint, at) =>
    at === 0 ? joint : add(joint, times(turned(subtract(joint, joints[at - 1]), -90), KINK)),
  );
  const pull = (at: number, to: number): void => {
    const share = lengths[Math.min(at, to)] / (distance(points[at], points[to]) || 1);
    points[at] = between(points[to], points[at], share);
  };
  for (
    let sweep = 0;
    sweep < MOST_SWEEPS && (sweep === 0 || distance(points[last], goal) > NEAR / 10);
    sweep++
  ) {
    points[last] = goal;
    for (let at = last - 1; at > 0; at--) pull(at, at + 1);
    for (let at = 1; at <= last; at++) pull(at, at - 1);
  }
  return points;
}
