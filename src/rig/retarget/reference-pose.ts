import type { HumanoidBones } from "../data/humanoid-map.js";
import { Skeleton } from "../data/skeleton.js";
import { Body } from "./body.js";
import { Hierarchy } from "./hierarchy.js";
import { tracksOf } from "./pose.js";

/** Some captures rest in a heap, or on their backs. Their first frame is then taken as the rest pose, if that stands. */
export function standing(tree: Hierarchy, roles: HumanoidBones): Body {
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
  const skeleton = new Skeleton({ bones }, () => {});
  const posed = new Body(new Hierarchy({ skeleton, skins, meshes, palette, clips, givenHumanoid }), roles);
  return stands(posed) ? posed : body;
}
