import type { BlendSpaceSpec } from "celwork";
import { tidy } from "../../ui/fields/numbers.js";
import type { State } from "./graph.js";

/** A clip, and its number for each axis. */
export type BlendPoint = readonly [clip: string, place: readonly number[]];

export function axesOf({ by }: BlendSpaceSpec): string[] {
  return [by].flat();
}

export function pointsOf({ points }: BlendSpaceSpec): BlendPoint[] {
  return Object.entries(points).map(([clip, place]) => [clip, [place].flat()]);
}

export function withPoints(blend: BlendSpaceSpec, list: readonly BlendPoint[]): BlendSpaceSpec {
  const points = list.map(([clip, [x, y]]) => [clip, y === undefined ? x : [x, y]]);
  return { ...blend, points: Object.fromEntries(points) };
}

/** The new point lies beyond the others, by their mean gap. */
export function withClip(blend: BlendSpaceSpec, clip: string): BlendSpaceSpec {
  const points = pointsOf(blend);
  if (points.some(([other]) => other === clip)) {
    throw new Error(`“${clip}” is in this blend space already.`);
  }
  return withPoints(blend, [...points, [clip, [beyond(points), 0].slice(0, axesOf(blend).length)]]);
}

/** `kept` has the earlier index of each axis. Points that would then meet are moved apart. */
export function withAxes(blend: BlendSpaceSpec, axes: readonly string[], kept = [0, 1]): BlendSpaceSpec {
  const points = pointsOf(blend).map(
    ([clip, place]): BlendPoint => [clip, axes.map((_, axis) => place[kept[axis]] ?? 0)],
  );
  for (const [index, [clip, place]] of points.entries()) {
    if (points.slice(0, index).some(([, other]) => String(other) === String(place))) {
      points[index] = [clip, place.with(0, beyond(points))];
    }
  }
  return withPoints({ ...blend, by: axes.length === 1 ? axes[0] : [axes[0], axes[1]] }, points);
}

/** Gives a state that has no states of its own a clip, or one more in its blend space. */
export function giveClip(state: State, clip: string): void {
  Object.assign(state, state.blend ? { blend: withClip(state.blend, clip) } : { clip });
}

function beyond(points: readonly BlendPoint[]): number {
  const xs = [...new Set(points.map(([, [x]]) => x))];
  return tidy(Math.max(...xs) + ((Math.max(...xs) - Math.min(...xs)) / (xs.length - 1) || 1));
}
