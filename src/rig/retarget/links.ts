import { FINGERS, fingerRoles, SIDES } from "../data/humanoid-map.js";
import type { Body, Limb } from "./body.js";
import type { Point } from "./pose.js";
import { inverse, ORIGIN, type Rotation, times, type Vector } from "./vectors.js";

/** How a bone of the target turns. */
export interface Link {
  /** It turns as the source's bone `from` does, or `share` of the way from that to how `to` does. */
  readonly from: number;
  readonly to?: number;
  readonly share?: number;
  /** Takes it from its own rest pose to the source's. */
  readonly align: Rotation;
  /** For a limb: its direction at rest, and the two points of the source that it is to lie parallel to. */
  readonly aim?: readonly [Vector, Point, Point];
}

/** Gives each bone of the target that has a counterpart its link. `pairs` are the user's own, by source bone. */
export function linkBodies(
  source: Body,
  target: Body,
  pairs: ReadonlyMap<number, number>,
): Map<number, Link> {
  const links = new Map<number, Link>();
  const toTPose = (body: Body, bone: number): Rotation => body.toTPose.get(bone) ?? inverse(body.facing);
  const link = (
    bone: number | undefined,
    from: number | undefined,
    more?: Partial<Link>,
    like = bone,
  ): void => {
    if (bone !== undefined && from !== undefined && !links.has(bone)) {
      links.set(bone, {
        from,
        align: times(inverse(toTPose(source, from)), toTPose(target, like ?? bone)),
        ...more,
      });
    }
  };
  const linkLimb = (limb: Limb, { upper, lower, end, tip }: Limb): void => {
    const [start, middle] = [upper, lower].map((bone) => ({ bone, offset: ORIGIN }));
    const bends = limb.upper !== limb.lower && upper !== lower;
    link(limb.upper, upper, { aim: [limb.bones[0], start, bends ? middle : tip] });
    link(limb.lower, lower, { aim: [limb.bones[1], middle, tip] });
    link(limb.end, end ?? lower);
  };
  // Chains of differing lengths meet at their ends, and the bones between share the bend.
  const linkChain = (chain: readonly number[], from: readonly number[]): void => {
    for (const [at, bone] of from.length > 0 ? chain.entries() : []) {
      const place = (at * (from.length - 1)) / Math.max(chain.length - 1, 1);
      link(bone, from[Math.floor(place)], { to: from[Math.ceil(place)], share: place % 1 });
    }
  };

  linkChain(target.spine, source.spine);
  linkChain(target.neck, source.neck);
  SIDES.forEach((side, index) => {
    const arm = target.arms[index];
    linkLimb(arm, source.arms[index]);
    linkLimb(target.legs[index], source.legs[index]);
    for (const role of ["Shoulder", "Toes", "Eye", ...FINGERS.flatMap(fingerRoles)]) {
      link(target.roles[side + role], source.roles[side + role]);
    }
    // Where the fingers hang from the forearm, their first bones act as the hand.
    for (const bone of arm.end === undefined && arm.upper !== arm.lower
      ? target.tree.childrenOf(arm.lower)
      : []) {
      link(bone, source.arms[index].end, {}, arm.lower);
    }
  });
  link(target.roles.head, source.roles.head);
  link(target.roles.jaw, source.roles.jaw);
  for (const [from, bone] of pairs) {
    if (!target.toTPose.has(bone) && !target.tree.isBelow(target.hips, bone)) links.delete(bone);
    if (!target.tree.isBelow(target.hips, bone)) link(bone, from);
  }
  return links;
}
