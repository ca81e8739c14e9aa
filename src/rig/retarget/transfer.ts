import { vec3 } from "gl-matrix";
import { CelworkError } from "../../base/errors.js";
import type { HumanoidBones } from "../data/humanoid-map.js";
import { type RigClip, rebind, type Warn } from "../data/rig-clip.js";
import type { RigParts } from "../data/rig-parts.js";
import type { Skeleton } from "../data/skeleton.js";
import type { BoneKey } from "../data/spec.js";
import type { Track } from "../data/track.js";
import { findRoot } from "../find-root.js";
import type { Body } from "./body.js";
import { type BoneMap, readBoneMap } from "./bone-map.js";
import { Hierarchy } from "./hierarchy.js";
import { overlay } from "./keys.js";
import { linkBodies } from "./links.js";
import { type Recognition, recognise } from "./recognise.js";
import { neutralBody, standing } from "./reference-pose.js";
import { Retargeter } from "./retargeter.js";
import {
  convertTracks,
  hasSameAxes,
  hasSameOffsets,
  type Pair,
  similarityOf,
  wouldStretch,
} from "./same-skeleton.js";
import { inverse } from "./vectors.js";

/** Makes a clip of the source into one of the target. */
export type Transfer = (clip: RigClip) => RigClip;

/** How the bones of a source of clips go with those of a rig. */
export interface BoneMatch {
  /** The humanoid bones that were found in the source, and the VRM names of those that it would need as well to be one. */
  readonly source: { readonly roles: HumanoidBones; readonly missing: readonly string[] };
  /** The same for the rig that would take the clips. */
  readonly target: BoneMatch["source"];
  /** The rig's bone for each of the source's that has a namesake, or that the map pairs. Both are indices. */
  readonly pairs: ReadonlyMap<number, number>;
}

export function matchBones(
  from: RigParts,
  to: RigParts,
  given: Readonly<Record<string, BoneKey>>,
): BoneMatch {
  const map = readBoneMap(given, from.skeleton, to.skeleton);
  const [source, target] = recogniseBoth([new Hierarchy(from), new Hierarchy(to)], map);
  return { source, target, pairs: pairsByName(from.skeleton, to.skeleton, map.pairs) };
}

/** Chooses how clips get from one rig to another, or throws if there is no way. */
export function planTransfer(
  sourceRig: RigParts,
  targetRig: RigParts,
  given: Readonly<Record<string, BoneKey>>,
  warn: Warn,
): Transfer {
  const trees = [new Hierarchy(sourceRig), new Hierarchy(targetRig)];
  const [source, target] = trees;
  const [from, to] = [sourceRig.skeleton, targetRig.skeleton];
  const map = readBoneMap(given, from, to);
  const pairs = pairsByName(from, to, map.pairs);
  const slots = new Set(sourceRig.clips.flatMap(({ tracks }) => tracks.map(({ slot }) => slot)));
  /** Binds by name the tracks whose slots `isBound` takes. `convert` makes the others. */
  const bind =
    (isBound: (slot: number) => boolean = () => true, convert?: (clip: RigClip) => Track[]): Transfer =>
    (clip) =>
      rebind(
        { ...clip, tracks: clip.tracks.filter(({ slot }) => isBound(slot)) },
        from,
        to,
        pairs,
        warn,
        convert?.(clip),
      );

  const found = recogniseBoth(trees, map);
  const bodies = found.map(({ roles, missing }, side) => {
    const body = missing.length > 0 ? undefined : neutralBody(trees[side], roles);
    return body && side === 0 ? standing(body) : body;
  });
  const humanoids = bodies.filter((body): body is Body => body?.isUpright === true);
  const parts = new Set(humanoids.length === 2 ? Object.values(found[0].roles) : []);
  const compared: Pair[] = [...pairs].filter(([bone]) => slots.has(bone) || parts.has(bone));
  const sameOffsets = hasSameOffsets(
    source,
    target,
    compared,
    source.pathTo(bodies[0]?.hips ?? findRoot(sourceRig)),
  );
  if (humanoids.length === 2) {
    const isSame =
      Object.entries(found[0].roles).every(
        ([role, bone = -1]) => !/Arm|Leg/.test(role) || pairs.get(bone) === found[1].roles[role],
      ) &&
      sameOffsets &&
      hasSameAxes(source, target, compared);
    return isSame ? bind() : bind((slot) => slot >= from.bones.length, retargeting(humanoids, pairs, map));
  }

  // Anything else goes by name. Where the same shape is in other units or axes, or a map pairs other shapes, keys are converted.
  const isMapped = map.pairs.size > 0 && humanoids.length === 0;
  const similarity =
    sameOffsets || compared.length < (isMapped ? 2 : 3)
      ? undefined
      : similarityOf(source, target, compared, isMapped ? Infinity : undefined);
  const animated = new Set([...slots].map((slot) => from.slots[slot].bone));
  const shared = [...animated].filter((bone) => pairs.has(bone)).length;
  const fewest = Math.min(animated.size, Math.max(to.names.length, 1));
  // Three bones of the same names and lengths are no accident, however many others each rig has.
  const isKin =
    sameOffsets && compared.filter(([bone]) => from.bones[bone].translation.some(Boolean)).length >= 3;
  // A face, a pair of arms or a list of bones' names cannot be retargeted, and may take or give turns by name.
  const isPart = bodies.includes(undefined) && shared >= fewest && !wouldStretch(source, target, compared);
  const hasNames = isMapped || isKin || shared * 2 >= fewest;
  if (!hasNames || (humanoids.length > 0 && !sameOffsets && similarity === undefined && !isPart)) {
    throw refusal(found, bodies, shared, animated.size);
  }
  return similarity === undefined
    ? bind()
    : bind(
        (slot) => !pairs.has(slot),
        (clip) => convertTracks(clip, trees, pairs, () => similarity),
      );
}

/** The target's bone for each of the source's, parents first. Namesakes pair up in turn, and so do all the bones of twins. */
function pairsByName(from: Skeleton, to: Skeleton, given: ReadonlyMap<number, number>): Map<number, number> {
  const taken = new Set(given.values());
  const areTwins =
    from.bones.length === to.bones.length &&
    from.bones.every(
      ({ name, parent }, bone) => name === to.bones[bone].name && parent === to.bones[bone].parent,
    ) &&
    from.bones.every(
      ({ name, translation }, bone) => name !== "" || vec3.equals(translation, to.bones[bone].translation),
    );
  const namesakes = new Map(
    from.names.flatMap((name) => from.namesakes(name).map((bone, at) => [bone, to.namesakes(name)[at]])),
  );
  return new Map(
    from.order.flatMap((bone) => {
      const namesake = namesakes.get(bone) ?? (areTwins ? bone : -1);
      const partner = given.get(bone) ?? (taken.has(namesake) ? -1 : namesake);
      return partner < 0 ? [] : [[bone, partner]];
    }),
  );
}

/** A bone that the map pairs with a known bone of the other rig has that one's role. */
function recogniseBoth(trees: readonly Hierarchy[], { roles, pairs }: BoneMap): Recognition[] {
  const found = trees.map((tree, side) => recognise(tree, roles[side]));
  const lead = Number(found[0].missing.length > found[1].missing.length);
  const partners = new Map([...pairs].map((pair) => [pair[lead], pair[1 - lead]]));
  const passed = Object.entries(found[lead].roles).filter(([, bone = -1]) => partners.has(bone));
  if (passed.length > 0) {
    const more = Object.fromEntries(passed.map(([role, bone = -1]) => [role, partners.get(bone)]));
    found[1 - lead] = recognise(trees[1 - lead], { ...more, ...roles[1 - lead] });
  }
  return found;
}

function retargeting(
  [source, target]: readonly Body[],
  pairs: ReadonlyMap<number, number>,
  map: BoneMap,
): (clip: RigClip) => Track[] {
  const links = linkBodies(source, target, map.pairs);
  const retargeter = new Retargeter(source, target, links);
  // Capes, tails and the like go by name, unless they carry a part of the body.
  const carriers = [[...links.values()].map((link) => link.from), [...links.keys()]].map(
    (bones, side) => new Set(bones.flatMap((bone) => [source, target][side].tree.pathTo(bone))),
  );
  const extras = new Map([...pairs].filter((pair) => pair.every((bone, side) => !carriers[side].has(bone))));
  const similarity = (bone: number): { turn: number[]; scale: number } => {
    const above = links.get(target.tree.pathTo(bone).findLast((each) => links.has(each)) ?? -1);
    return { turn: above ? inverse(above.align) : retargeter.turn, scale: retargeter.scale };
  };
  return (clip) =>
    overlay(retargeter.tracksOf(clip), convertTracks(clip, [source.tree, target.tree], extras, similarity));
}

function refusal(
  found: readonly Recognition[],
  bodies: readonly (Body | undefined)[],
  shared: number,
  animated: number,
): CelworkError {
  const causes = ["the source", "this rig"].flatMap((owner, side) => {
    const { missing } = found[side];
    if (missing.length === 0) {
      return bodies[side]?.isUpright === false ? [`${owner} does not stand on two legs`] : [];
    }
    const example = side === 0 ? `{ "its bone": "${missing[0]}" }` : `{ ${missing[0]}: "its bone" }`;
    return [`${owner} needs these bones in a map, as in ${example}: ${missing.join(", ")}`];
  });
  const reason = `these clips cannot be put on this rig, which is another skeleton, with ${shared} of the ${animated} bones that they move; as a humanoid, ${causes.join(", and ")}`;
  return new CelworkError("invalid-argument", reason);
}
