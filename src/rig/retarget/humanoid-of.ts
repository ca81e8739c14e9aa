import type { HumanoidBones } from "../data/humanoid-map.js";
import type { RigParts } from "../data/rig-parts.js";
import { Body } from "./body.js";
import { Hierarchy } from "./hierarchy.js";
import { recognise } from "./recognise.js";

/** The bones of a rig that stands on two legs. Its trunk is named by its place between the hips, the arms and the head. */
export function humanoidOf(rig: RigParts): HumanoidBones | undefined {
  const tree = new Hierarchy(rig);
  const { roles, missing } = recognise(tree);
  const body = missing.length === 0 ? new Body(tree, roles) : undefined;
  if (!body?.isUpright) {
    return undefined;
  }
  const [, spine, ...above] = body.spine;
  const [upperChest, chest] = above.length > 1 ? above.toReversed() : [undefined, above[0]];
  const trunk = { spine, chest, upperChest, neck: body.neck.slice(1, -1)[0] };
  const all = { ...trunk, ...roles, hips: body.hips };
  return Object.freeze(Object.fromEntries(Object.entries(all).filter(([, bone]) => bone !== undefined)));
}
