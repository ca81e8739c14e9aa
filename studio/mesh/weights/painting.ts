import type { AnimationData } from "celwork";
import { clamp } from "../../state/clamp.js";
import { distance } from "../../viewport/geometry.js";
import { edgesOf, type Point } from "../plane.js";
import { rewrite } from "../rewrite.js";
import { type Pose, positionsOf, type Shape, sumWeights, type Weights, weightsOf } from "../shape.js";
import { automaticWeights } from "./binding.js";
import { tidyWeights } from "./tidy.js";

export type BrushMode = "add" | "subtract" | "smooth";

/** The rounds of averaging that a smoothing brush gives at its full strength. */
const SMOOTHING_ROUNDS = 3;

/** From 1 in the middle to 0 at the rim, which is at 1. */
export function falloff(share: number): number {
  return share >= 1 ? 0 : (1 - share ** 2) ** 2;
}

/** Changes the weights of a shape that is bound. `pose` is the set-up pose, in which nothing moves. */
export class WeightPainter {
  private readonly weights: readonly Weights[];
  private readonly positions: readonly Point[];
  /** By a bone, the automatic weights of all the others. */
  private readonly fallbacks = new Map<string, readonly Weights[]>();
  private smoothed: readonly Weights[] | undefined;

  constructor(
    private readonly data: AnimationData,
    private readonly shape: Shape,
    private readonly pose: Pose,
  ) {
    this.weights = weightsOf(shape);
    this.positions = positionsOf(shape, pose);
  }

  /** Gives some vertices one weight for a bone. Their other bones share the rest. */
  set(vertices: ReadonlySet<number>, bone: string, weight: number): void {
    this.write((vertex) => (vertices.has(vertex) ? this.withWeight(vertex, bone, weight) : undefined));
  }

  /** `amounts` has 0 to 1 for each vertex. They count from the weights that the painter began with. */
  paint(mode: BrushMode, bone: string, amounts: readonly number[]): void {
    this.write((vertex) => {
      const [weights, amount] = [this.weights[vertex], amounts[vertex]];
      if (amount === 0) {
        return undefined;
      }
      if (mode === "smooth") {
        this.smoothed ??= this.smooth();
        return sumWeights([...scaled(weights, 1 - amount), ...scaled(this.smoothed[vertex], amount)]);
      }
      return this.withWeight(vertex, bone, (weights.get(bone) ?? 0) + (mode === "add" ? amount : -amount));
    });
  }

  /** Undefined if nothing changes. A vertex with no other bone shares the rest out as automatic weights would. */
  private withWeight(vertex: number, bone: string, wanted: number): Weights | undefined {
    const [weights, weight] = [new Map(this.weights[vertex]), clamp(wanted, 0, 1)];
    const others = this.shape.bones.filter((each) => each !== bone);
    if (weight === (weights.get(bone) ?? 0) || others.length === 0) {
      return undefined;
    }
    if (!others.some((each) => Number(weights.get(each)) > 0)) {
      const fallback = this.fallbacks.get(bone) ?? automaticWeights(this.data, this.shape, this.pose, others);
      this.fallbacks.set(bone, fallback);
      return tidyWeights(new Map([...fallback[vertex], [bone, weight]]), bone);
    }
    return tidyWeights(weights.set(bone, weight), bone);
  }

  private smooth(): readonly Weights[] {
    const { shape, positions } = this;
    const neighbours = positions.map(() => new Set<number>());
    const loops = shape.triangles.length > 0 ? shape.triangles : [[...positions.keys()]];
    for (const [from, to] of loops.flatMap(edgesOf)) {
      neighbours[from].add(to);
      neighbours[to].add(from);
    }
    let all = this.weights;
    for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
      all = all.map((own, vertex, earlier) => {
        // Near neighbours count for more, so that an even slope stays as it is.
        const around = [...neighbours[vertex]];
        const pulls = around.map((other) => 1 / (distance(positions[vertex], positions[other]) + 1e-3));
        const total = pulls.reduce((sum, pull) => sum + pull, 0);
        const parts = around.flatMap((other, at) => scaled(earlier[other], pulls[at] / total / 2));
        return sumWeights([...scaled(own, total > 0 ? 0.5 : 1), ...parts]);
      });
    }
    return all;
  }

  private write(weightsFor: (vertex: number) => Weights | undefined): void {
    const vertices = this.weights.map((_, vertex) => {
      const weights = weightsFor(vertex);
      return weights === undefined ? vertex : { from: [[vertex, 1] as const], weights };
    });
    if (vertices.some((vertex) => typeof vertex !== "number")) {
      rewrite(this.data, this.shape, this.pose, { vertices });
    }
  }
}

function scaled(weights: Weights, factor: number): [string, number][] {
  return [...weights].map(([bone, weight]) => [bone, weight * factor]);
}
