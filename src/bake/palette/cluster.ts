import { chooseColors } from "../../codecs/color/choose-colors.js";
import { BLUE_WEIGHT, GREEN_WEIGHT, opaqueColor, RED_WEIGHT } from "../../codecs/color/color-space.js";
import { BASE_CHROMA_WEIGHT, CHROMA_WEIGHT, distanceOf, type Lab, labOf, nearestTo } from "./oklab.js";

/** Packed colours, and how much each matters. */
export type Weights = Map<number, number>;

export function addWeight(weights: Weights, color: number, weight: number): void {
  weights.set(color, (weights.get(color) ?? 0) + weight);
}

export function totalOf(weights: Weights): number {
  return [...weights.values()].reduce((sum, weight) => sum + weight, 0);
}

/** The side of the cubes of Oklab within which weights are evened out. */
const CELL = 0.08;

/** Lowers the weight of colours that cover much, so that a plain suit of armour does not starve the face. */
export function evened(colors: readonly (readonly [color: number, weight: number])[]): Weights {
  const cells = colors.map(([color]) =>
    labOf(color).reduce((key, value) => key * 64 + Math.round(value / CELL), 0),
  );
  const totals: Weights = new Map();
  for (const [index, [, weight]] of colors.entries()) {
    addWeight(totals, cells[index], weight);
  }
  const weights: Weights = new Map();
  for (const [index, [color, weight]] of colors.entries()) {
    addWeight(weights, color, weight / Math.sqrt(totals.get(cells[index]) ?? 1));
  }
  return weights;
}

interface Member {
  readonly color: number;
  readonly lab: Lab;
  readonly weight: number;
}

interface Cluster {
  readonly mean: Lab;
  readonly weight: number;
  readonly members: readonly Member[];
}

/** The quantiser works on bytes, with a weight for each channel. These fit Oklab to that. */
const SCALES = [1 / RED_WEIGHT, CHROMA_WEIGHT ** 2 / GREEN_WEIGHT, CHROMA_WEIGHT ** 2 / BLUE_WEIGHT].map(
  (square) => 280 * Math.sqrt(square),
);
const ZEROS = [0, 128, 128];
const REFINEMENTS = 3;

/**
 * At most `count` of the colours, each with the weight of those that it stands for. Where some must go, so does one of
 * any two that are nearer than `leastGap`.
 */
export function cluster(weights: Weights, count: number, leastGap = 0): Weights {
  if (weights.size <= count) {
    return weights;
  }
  const members = [...weights].map(([color, weight]) => ({ color, weight, lab: labOf(color) }));
  let clusters = gather(members, firstMeans(members, count));
  for (let left = REFINEMENTS; left > 0; ) {
    const spare = clusters.findIndex((one) =>
      clusters.some(
        (other) =>
          other !== one &&
          one.weight <= other.weight &&
          distanceOf(one.mean, other.mean, BASE_CHROMA_WEIGHT) < leastGap,
      ),
    );
    left -= spare < 0 ? 1 : 0;
    const means = clusters.filter((_, index) => index !== spare).map(({ mean }) => mean);
    clusters = gather(members, means);
  }
  return new Map(clusters.map((each) => [typicalOf(each), each.weight]));
}

function firstMeans(members: readonly Member[], count: number): Lab[] {
  const cells: Weights = new Map();
  for (const { lab, weight } of members) {
    const [first, second, third] = lab.map((value, axis) => ZEROS[axis] + value * SCALES[axis]);
    addWeight(cells, opaqueColor(first, second, third), weight);
  }
  const histogram = { colors: Int32Array.from(cells.keys()), weights: Float32Array.from(cells.values()) };
  return chooseColors(histogram, count).map((cell) => {
    const along = (axis: number): number => (((cell >>> (8 * axis)) & 255) - ZEROS[axis]) / SCALES[axis];
    return [along(0), along(1), along(2)];
  });
}

/** One step of k-means. */
function gather(all: readonly Member[], means: readonly Lab[]): Cluster[] {
  const groups = means.map((): Member[] => []);
  for (const member of all) {
    groups[nearestTo(member.lab, means)].push(member);
  }
  return groups
    .filter((members) => members.length > 0)
    .map((members) => {
      const weight = members.reduce((sum, member) => sum + member.weight, 0);
      const along = (axis: number): number =>
        members.reduce((sum, member) => sum + member.lab[axis] * member.weight, 0) / weight;
      return { members, weight, mean: [along(0), along(1), along(2)] };
    });
}

/** A colour that is really there, since a mean is duller than any of its members. */
function typicalOf({ members, mean }: Cluster): number {
  const labs = members.map(({ lab }) => lab);
  return members[nearestTo(mean, labs)].color;
}
