import { CelworkError } from "../../base/errors.js";
import { strict } from "../data/checks.js";
import type { HumanoidBones } from "../data/humanoid-map.js";
import { type RigClip, rebind, type Warn } from "../data/rig-clip.js";
import type { RigParts } from "../data/rig-parts.js";
import { Skeleton } from "../data/skeleton.js";
import type { BoneKey } from "../data/spec.js";
import { Body } from "./body.js";
import { type BoneMap, readBoneMap } from "./bone-map.js";
import { Hierarchy } from "./hierarchy.js";
import { linkBodies } from "./links.js";
import { tracksOf } from "./pose.js";
import { type Recognition, recognise } from "./recognise.js";
import { Retargeter } from "./retargeter.js";
import { convertTracks, hasSameAxes, hasSameOffsets, type Pair, similarityOf } from "./same-skeleton.js";
import { inverse } from "./vectors.js";

/** Makes a clip of the source into one of the target. */
export type Transfer = (clip: RigClip) => RigClip;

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
  const bind: Transfer = (clip) => rebind(clip, from, to, pairs, warn);
  const found = recogniseBoth(trees, map);
  const areHumanoid = found.every(({ missing }) => missing.length === 0);

  const animated = new Set(
    sourceRig.clips.flatMap(({ tracks }) => tracks.map(({ slot }) => from.slots[slot].bone)),
  );
  const posed = new Set(sourceRig.clips.flatMap(({ tracks }) => tracks.map(({ slot }) => slot)));
  const limbs = new Set(
    areHumanoid && from.order.some((bone) => posed.has(bone)) ? Object.values(found[0].roles) : [],
  );
  const shared = [...pairs].filter(([bone]) => animated.has(bone));
  const compared: Pair[] = [...pairs].filter(([bone]) => posed.has(bone) || limbs.has(bone));
  const hasNames =
    map.pairs.size > 0 || shared.length * 2 >= Math.min(animated.size, Math.max(to.names.length, 1));
  const limbsAgree = Object.entries(found[0].roles).every(
    ([role, bone = -1]) => !/Arm|Leg/.test(role) || pairs.get(bone) === found[1].roles[role],
  );
  const sameOffsets = hasSameOffsets(source, target, compared);
  if (
    animated.size === 0 ||
    (areHumanoid && limbsAgree && sameOffsets && hasSameAxes(source, target, compared))
  ) {
    return bind;
  }

  const bodies = areHumanoid ? [standing(source, found[0].roles), new Body(target, found[1].roles)] : [];
  if (areHumanoid && bodies.every(({ isUpright }) => isUpright)) {
    return retargeting(bodies, pairs, map, warn, from);
  }
  if (!hasNames) {
    throw refusal(found, bodies, shared.length, animated.size);
  }
  // Anything else is bound by name. Where the same shape is in other units or axes, its keys are converted.
  const similarity = sameOffsets || compared.length < 3 ? undefined : similarityOf(source, target, compared);
  return similarity === undefined
    ? bind
    : (clip) =>
        rebind(
          { ...clip, tracks: clip.tracks.filter(({ slot }) => !pairs.has(slot)) },
          from,
          to,
          pairs,
          warn,
          convertTracks(clip, trees, pairs, () => similarity),
        );
}

/** The target's bone for each of the source's, parents first. Namesakes pair up in turn. */
function pairsByName(from: Skeleton, to: Skeleton, given: ReadonlyMap<number, number>): Map<number, number> {
  const taken = new Set(given.values());
  const namesakes = new Map(
    from.names.flatMap((name) => from.namesakes(name).map((bone, at) => [bone, to.namesakes(name)[at]])),
  );
  return new Map(
    from.order.flatMap((bone) => {
      const namesake = namesakes.get(bone) ?? -1;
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

/** Some captures rest in a heap, or on their backs. Their first frame is then taken as the rest pose, if that stands. */
function standing(tree: Hierarchy, roles: HumanoidBones): Body {
  const { rig } = tree;
  const stands = ({ isUpright, up }: Body): boolean => isUpright && up[1] === 1;
  const body = new Body(tree, roles);
  const clip = rig.clips.find(({ tracks }) => tracks.length > 0);
  if (stands(body) || clip === undefined) {
    return body;
  }
  const [rotations, translations] = [tracksOf(clip, "rotation"), tracksOf(clip, "translation")];
  const bones = rig.skeleton.bones.map(({ name, parent, scale, rotation, translation }, bone) => ({
    name,
    parent,
    scale,
    rotation: rotations[bone]?.valueAt(0, []) ?? rotation,
    translation: translations[bone]?.valueAt(0, []).slice(0, 3) ?? translation,
  }));
  const { skins, meshes, palette, clips, givenHumanoid } = rig;
  const skeleton = new Skeleton({ bones }, strict);
  const posed = new Body(new Hierarchy({ skeleton, skins, meshes, palette, clips, givenHumanoid }), roles);
  return stands(posed) ? posed : body;
}

function retargeting(
  [source, target]: readonly Body[],
  pairs: ReadonlyMap<number, number>,
  map: BoneMap,
  warn: Warn,
  from: Skeleton,
): Transfer {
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
  return (clip) => {
    const morphs = clip.tracks.filter(({ slot }) => slot >= from.bones.length);
    const tracks = [
      ...retargeter.tracksOf(clip),
      ...convertTracks(clip, [source.tree, target.tree], extras, similarity),
    ];
    return rebind({ ...clip, tracks: morphs }, from, target.tree.rig.skeleton, pairs, warn, tracks);
  };
}

function refusal(
  found: readonly Recognition[],
  bodies: readonly Body[],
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
  const reason = `these clips cannot be put on this rig, which has ${shared} of the ${animated} bones that they move; as a humanoid, ${causes.join(", and ")}`;
  return new CelworkError("invalid-argument", reason);
}
