import type { AnimationData, Showing } from "celwork";
import { skeletonOf } from "../../setup/parts.js";
import { between, distance, pointsOf } from "../../viewport/geometry.js";
import { type Point, type Triangle, triangleAt, trianglesOf } from "../plane.js";
import { findAttachment, hasVertices, poseOf, positionsOf, type Shape, shapeAt, specAt } from "../shape.js";
import { segmentOf } from "./binding.js";
import type { Segment } from "./heat.js";

/** The places along a bone that are tried. */
const SAMPLES = [0.1, 0.3, 0.5, 0.7, 0.9];
const QUAD = trianglesOf([0, 1, 2, 0, 2, 3]);

/**
 * The slot's bone, and those that lie mostly on the shape in the set-up pose. One that lies wholly on a picture of a nearer
 * relative belongs to that one, as an arm that hangs in front of a body does.
 */
export function guessBones(
  data: AnimationData,
  shape: Shape,
  setUp: Showing,
  skins: readonly string[],
): string[] {
  const { bones, slots } = skeletonOf(data);
  const pose = poseOf(setUp);
  const shareOn = (
    { joint, tip }: Segment,
    points: readonly Point[],
    triangles: readonly Triangle[],
  ): number =>
    SAMPLES.filter((share) => triangleAt(points, triangles, between(joint, tip, share)) >= 0).length /
    SAMPLES.length;
  const stepsUp = (from: string | undefined, to: string): number =>
    from === undefined ? Infinity : from === to ? 0 : 1 + stepsUp(bones.get(from).get("parent"), to);
  const rivals = (setUp.slots ?? []).flatMap(({ name, attachment, vertices }) => {
    const slot = slots.find({ name });
    const address = slot && name !== shape.keyed.slot && findAttachment(data, skins, name, attachment);
    if (!address) {
      return [];
    }
    const triangles = hasVertices(specAt(data, address)) ? shapeAt(data, address).triangles : QUAD;
    return [{ bone: slot.get("bone"), points: pointsOf(vertices), triangles }];
  });
  const positions = positionsOf(shape, pose);
  const found = [...bones]
    .map(({ name }) => segmentOf(data, pose, name))
    .filter(
      (segment) =>
        distance(segment.joint, segment.tip) > 0 && shareOn(segment, positions, shape.triangles) > 0.5,
    )
    .filter((segment) => {
      const own = stepsUp(segment.name, shape.slotBone);
      return !rivals.some(({ bone, points, triangles }) => {
        const isNearer = own === Infinity ? bone !== shape.slotBone : stepsUp(segment.name, bone) < own;
        return isNearer && shareOn(segment, points, triangles) === 1;
      });
    })
    .map(({ name }) => name);
  // A root without a length only says where the character stands.
  const own = bones.get(shape.slotBone);
  const isBareRoot = own.get("parent") === undefined && own.get("length") === 0;
  return [...new Set(isBareRoot && found.length > 0 ? found : [shape.slotBone, ...found])];
}
