import { vec3 } from "gl-matrix";
import type { Body, Limb } from "./body.js";
import { across, aim, DEGREE, inverse, minus, plus, rotate, times, unit, type Vector } from "./vectors.js";

/** How far a thigh or a shin may leave the direction of the source's. */
const MOST_TURN = 8 * DEGREE;

/** The most, from 0 to 1, at which `holds` still does. */
export function largestShare(holds: (share: number) => boolean): number {
  let share = Number(holds(1));
  for (let step = share ? 0 : 0.5; step > 0.001; step /= 2) {
    share += holds(share + step) ? step : 0;
  }
  return share;
}

/** Turns a leg's two bones so that its ankle rises by `lift`, or by as much of it as `MOST_TURN` allows. */
export function liftAnkle(body: Body, { upper, lower, bones }: Limb, lift: number): void {
  const { turns } = body.pose;
  const [thigh, shin] = [rotate(turns[upper], bones[0]), rotate(turns[lower], bones[1])];
  const [a, b, leg] = [vec3.length(thigh), vec3.length(shin), plus(thigh, shin)];
  // A straight knee bends the way that its thigh faces.
  const front = rotate(times(turns[upper], inverse(body.toTPose.get(upper) ?? turns[upper])), [0, 0, 1]);
  const kneeward = plus(across(thigh, unit(leg)), front, a * 0.02);
  const solve = (share: number): Vector[] => {
    const ankle = plus(leg, body.up, lift * share);
    const [axis, reach] = [unit(ankle), Math.max(vec3.length(ankle), a * 1e-6)];
    const along = Math.max(Math.min((a * a - b * b + reach * reach) / (2 * reach), a), -a);
    const knee = plus(
      vec3.scale([], axis, along) as Vector,
      unit(across(kneeward, axis)),
      Math.sqrt(a * a - along * along),
    );
    return [knee, minus(ankle, knee)];
  };
  const fits = ([knee, rest]: Vector[]): boolean =>
    Math.max(vec3.angle(knee, thigh), vec3.angle(rest, shin)) <= MOST_TURN;
  const share = lift === 0 ? 0 : largestShare((each) => fits(solve(each)));
  if (share > 0) {
    const [knee, rest] = solve(share);
    turns[upper] = aim(turns[upper], bones[0], knee);
    turns[lower] = aim(turns[lower], bones[1], rest);
  }
}
