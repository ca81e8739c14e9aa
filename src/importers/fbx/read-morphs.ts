import type { FBXNode } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError } from "../../base/errors.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import { nameOf, numbersOf } from "./document.js";
import { type FbxNode, placeOf } from "./read-nodes.js";
import type { FbxScene } from "./scene.js";

/** One slider of a mesh. It passes through its shapes in turn, each of which is a morph target. */
export interface MorphChannel {
  readonly id: number;
  readonly name: string;
  readonly shapes: readonly FBXNode[];
  /** The percentage at which each shape shows in full. They rise. */
  readonly stops: readonly number[];
  readonly restPercent: number;
}

export function readMorphChannels(mesh: FbxNode, geometry: number, scene: FbxScene): MorphChannel[] {
  let count = 0;
  return scene
    .children(geometry, "Deformer", "BlendShape")
    .flatMap(({ id }) => scene.children(id, "Deformer", "BlendShapeChannel"))
    .flatMap(({ id, node }) => {
      const shapes = scene.children(id, "Geometry", "Shape").map((shape) => shape.node);
      count += shapes.length;
      if (count > RIG_LIMITS.morphTargets) {
        const reason = `may have at most ${RIG_LIMITS.morphTargets} morph targets`;
        throw new CelworkError("limit-exceeded", reason, { place: placeOf(mesh.name) });
      }
      // Blender writes a weight for each point here.
      const given = numbersOf(node, "FullWeights");
      const isSound =
        given.length === shapes.length && shapes.every((_, at) => given[at] > (given[at - 1] ?? 0));
      const stops = shapes.map((_, at) => (isSound ? given[at] : (100 * (at + 1)) / shapes.length));
      const restPercent = numbersOf(node, "DeformPercent")[0] || 0;
      return shapes.length > 0 ? { id, name: nameOf(node), shapes, stops, restPercent } : [];
    });
}

/** The weight of each of a channel's shapes. Past either end, the nearest stretch goes on. */
export function weightsAt({ stops }: MorphChannel, percent: number): number[] {
  const next = stops.findIndex((stop, at) => percent <= stop || at === stops.length - 1);
  const from = stops[next - 1] ?? 0;
  const share = (percent - from) / (stops[next] - from);
  return stops.map((_, at) => (at === next ? share : at === next - 1 ? 1 - share : 0));
}

/** A shape's offsets for every point. Undefined if all are 0. */
export function offsetsOf(
  shape: FBXNode,
  field: "Vertices" | "Normals",
  pointCount: number,
  { budget }: FbxScene,
): Float32Array | undefined {
  const [points, given] = [numbersOf(shape, "Indexes"), numbersOf(shape, field)];
  budget.spend("meshNumbers", points.length + given.length);
  let offsets: Float32Array | undefined;
  for (let at = 0; at < Math.min(given.length, points.length * 3); at++) {
    if (given[at] !== 0 && offsets === undefined) {
      budget.spend("meshNumbers", pointCount * 3);
      offsets = new Float32Array(pointCount * 3);
    }
    if (offsets !== undefined) {
      offsets[points[Math.floor(at / 3)] * 3 + (at % 3)] = given[at];
    }
  }
  return offsets;
}
