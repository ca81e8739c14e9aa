// Automatic weights by heat diffusion, after Baran and Popović (2007). Each vertex is warmed by the nearest bone in
// its sight, and the heat spreads along the mesh, so it never jumps a gap.

import { between, cross, distance } from "../../viewport/geometry.js";
import { type Edge, type Point, shareAlong, type Triangle } from "../plane.js";
import type { Weights } from "../shape.js";
import { outlineOf } from "../triangulate.js";
import { tidyWeights } from "./tidy.js";

/** A bone from its joint to its tip, in clip space. */
export interface Segment {
  readonly name: string;
  readonly joint: Point;
  readonly tip: Point;
}

/** How far the weights blend even on a bone's axis, as a share of its length. */
const SOFTNESS = 0.2;
/** This much is taken off each weight, so that a bone's pull ends somewhere. */
const FAINTEST = 0.02;
const OVER_RELAXATION = 1.5;
const PRECISION = 1e-5;
const MOST_SWEEPS = 2000;

/** Without triangles, each vertex follows the nearest bones. */
export function heatWeights(
  points: readonly Point[],
  triangles: readonly Triangle[],
  bones: readonly Segment[],
): Weights[] {
  const { areas, links } = laplacianOf(points, triangles);
  const outline = outlineOf(points, triangles);
  const gaps = points.map((point, vertex) =>
    bones.map(({ joint, tip }) => {
      const nearest = between(joint, tip, shareAlong(point, joint, tip));
      return { direct: distance(point, nearest), isSeen: !crossesGap(points, outline, vertex, nearest) };
    }),
  );
  const reached = new Set([...points.keys()].filter((vertex) => gaps[vertex].some(({ isSeen }) => isSeen)));
  for (const vertex of reached) {
    for (const [other] of links[vertex]) {
      reached.add(other);
    }
  }

  const sources = gaps.map((own, vertex) => {
    // An island that sees no bone goes by the direct distances.
    const distances = own.map(({ direct, isSeen }) => (isSeen || !reached.has(vertex) ? direct : Infinity));
    const least = Math.min(...distances);
    if (least === Infinity) {
      return { heat: 0, shares: bones.map(() => 0) };
    }
    // Bones that are nearly as near share the vertex, so that it matters little on which side of a joint it fell.
    const nearness = distances.map((each) => Math.exp((least ** 2 - each ** 2) / (areas[vertex] / 3 || 1)));
    const total = nearness.reduce((sum, each) => sum + each);
    const shares = nearness.map((each) => each / total);
    const length = bones.reduce((sum, { joint, tip }, at) => sum + shares[at] * distance(joint, tip), 0);
    return {
      heat: areas[vertex] / (least ** 2 + (SOFTNESS * length) ** 2 + areas[vertex] / 100) || 1,
      shares,
    };
  });

  const temperatures = bones.map((_, bone) => {
    const values = Float64Array.from(sources, ({ shares }) => shares[bone]);
    for (let sweep = 0, change = Infinity; sweep < MOST_SWEEPS && change > PRECISION; sweep++) {
      change = 0;
      sources.forEach(({ heat, shares }, vertex) => {
        let sum = heat * shares[bone];
        let total = heat;
        for (const link of links[vertex]) {
          sum += link[1] * values[link[0]];
          total += link[1];
        }
        const step = sum / total - values[vertex];
        values[vertex] += OVER_RELAXATION * step;
        change = Math.max(change, Math.abs(step));
      });
    }
    return values;
  });
  return points.map((_, vertex) => {
    const values = temperatures.map((each) => each[vertex] + PRECISION);
    const floor = Math.min(FAINTEST, Math.max(...values) / 2);
    return tidyWeights(new Map(bones.map(({ name }, bone) => [name, values[bone] - floor])));
  });
}

/** Each vertex's share of the area, and how well each edge conducts: its cotangent weight, kept positive. */
function laplacianOf(
  points: readonly Point[],
  triangles: readonly Triangle[],
): { areas: number[]; links: [vertex: number, conductance: number][][] } {
  const areas = points.map(() => 0);
  const links = points.map(() => new Map<number, number>());
  for (const triangle of triangles) {
    triangle.forEach((vertex, at) => {
      const [one, other] = [triangle[(at + 1) % 3], triangle[(at + 2) % 3]];
      const [p, a, b] = [points[vertex], points[one], points[other]];
      const twice = Math.abs(cross(p, a, b));
      const cotangent =
        twice > 0 ? ((a[0] - p[0]) * (b[0] - p[0]) + (a[1] - p[1]) * (b[1] - p[1])) / twice : 0;
      areas[vertex] += twice / 6;
      links[one].set(other, (links[one].get(other) ?? 0) + cotangent / 2);
      links[other].set(one, Number(links[one].get(other)));
    });
  }
  return {
    areas,
    links: links.map((own) => [...own].map(([to, each]) => [to, Math.min(Math.max(each, 0.01), 20)])),
  };
}

/** Whether the straight way from a vertex to a point comes back into the mesh from outside. */
function crossesGap(points: readonly Point[], outline: readonly Edge[], vertex: number, to: Point): boolean {
  const from = points[vertex];
  return outline.some(([first, second]) => {
    const a = points[first];
    const b = points[second];
    return cross(a, b, from) < 0 && cross(a, b, to) > 0 && cross(from, to, a) * cross(from, to, b) <= 0;
  });
}
