import { quat, vec3 } from "gl-matrix";
import type { Bvh } from "./parse-bvh.js";

// BVH says nothing of its units or of which way is up.

/** Metres in the units that files use: metres, decimetres, that of the CMU library, inches, centimetres and millimetres. */
const UNITS = [1, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001];
/** Metres along the bones of an adult, from a toe to the fingers. */
const LONGEST_PATH = 2.35;

/** The unit that brings the skeleton nearest to the size of an adult. Its pose does not matter. */
export function guessUnit({ joints }: Bvh): number {
  // The longest path down from each joint, and the longest between any two.
  const reach = joints.map(() => 0);
  let longest = 0;
  for (let index = joints.length - 1; index >= 0; index--) {
    const { parent, offset } = joints[index];
    if (parent >= 0) {
      const length = reach[index] + vec3.length(offset);
      longest = Math.max(longest, length + reach[parent]);
      reach[parent] = Math.max(reach[parent], length);
    }
  }
  const misfit = (unit: number): number => Math.abs(Math.log((longest * unit) / LONGEST_PATH));
  return UNITS.reduce((best, unit) => (misfit(unit) < misfit(best) ? unit : best));
}

/**
 * The turn that stands a file with z up on its feet, as Blender writes them; undefined where y is up. Such a skeleton is
 * longest along z at rest, and its root stays further from the plane z = 0 than from y = 0 while it moves.
 */
export function guessTurn({ joints, numbers, width, frames }: Bvh): number[] | undefined {
  const places: number[][] = [];
  const [low, high] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const { parent, offset } of joints) {
    const place = parent < 0 ? [0, 0, 0] : [...vec3.add([], places[parent], offset)];
    places.push(place);
    vec3.min(low, low, place);
    vec3.max(high, high, place);
  }
  const [, tall, deep] = vec3.subtract([], high, low);
  const [{ offset, channels }] = joints;
  const lowestAlong = (axis: number): number => {
    const column = channels.find((channel) => !channel.isRotation && channel.axis === axis)?.column;
    let lowest = column === undefined || frames === 0 ? offset[axis] : Infinity;
    for (let frame = 0; column !== undefined && frame < frames; frame++) {
      lowest = Math.min(lowest, numbers[frame * width + column]);
    }
    return lowest;
  };
  const isZUp = deep > 2 * tall && lowestAlong(2) > Math.max(lowestAlong(1), 0);
  return isZUp ? [...quat.setAxisAngle([], [1, 0, 0], -Math.PI / 2)] : undefined;
}
