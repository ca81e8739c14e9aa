import { quat, vec3 } from "gl-matrix";
import type { HumanoidBones } from "../data/humanoid-map.js";
import { Skeleton } from "../data/skeleton.js";
import type { RigTransform } from "../data/spec.js";
import { compose, decompose, identity, inverseOf, product } from "../data/transforms.js";
import { Body } from "./body.js";
import { Ground } from "./ground.js";
import { Hierarchy } from "./hierarchy.js";
import { tracksOf } from "./pose.js";
import { across, DEGREE, minus } from "./vectors.js";

// Retargeting measures a body in a neutral pose. That is usually its rest pose, but not always.

const stands = ({ isUpright, up }: Body): boolean => isUpright && up[1] === 1;

/** Tools save a model in whichever frame was showing. Its skin's bind pose is then taken, if that stands in its place. */
export function neutralBody(tree: Hierarchy, roles: HumanoidBones): Body {
  const saved = new Body(tree, roles);
  const changes = bindPoseOf(tree, roles);
  const isPosed = [...changes].some(
    ([bone, { rotation }]) =>
      tree.isBelow(bone, saved.hips) &&
      Math.abs(quat.dot(rotation, [...tree.rig.skeleton.bones[bone].rotation])) < Math.cos(DEGREE),
  );
  if (!isPosed) {
    return saved;
  }
  const bound = reposed(saved, (bone) => changes.get(bone));
  // Inverse bind matrices may be in a space of the mesh's own, with other axes, units or origin.
  const isInPlace =
    vec3.length(across(minus(bound.centre, saved.centre), bound.up)) < bound.legs[0].length &&
    Math.abs(Math.log(bound.legs[0].length / saved.legs[0].length)) < 0.05 &&
    (!stands(saved) || Math.abs(quat.dot(bound.facing, saved.facing)) > Math.cos(22.5 * DEGREE));
  return stands(bound) && isInPlace && new Ground(bound).isGrounded ? bound : saved;
}

/** Some captures rest in a heap, or on their backs. Their first frame is then taken, if that stands. */
export function standing(body: Body): Body {
  const clip = body.tree.rig.clips.find(({ tracks }) => tracks.length > 0);
  if (stands(body) || clip === undefined) {
    return body;
  }
  const [rotations, translations] = [tracksOf(clip, "rotation"), tracksOf(clip, "translation")];
  const posed = reposed(body, (bone) => ({
    rotation: rotations[bone]?.valueAt(0, []),
    translation: translations[bone]?.valueAt(0, []).slice(0, 3),
  }));
  return stands(posed) ? posed : body;
}

/** The transforms that put the joints which are, or carry, parts of the body where they were bound. */
function bindPoseOf(
  tree: Hierarchy,
  roles: HumanoidBones,
): Map<number, { translation: number[]; rotation: number[] }> {
  const { skeleton, palette } = tree.rig;
  const carriers = new Set(Object.values(roles).flatMap((bone = -1) => tree.pathTo(bone)));
  const worlds: number[][] = [];
  const changes = new Map<number, { translation: number[]; rotation: number[] }>();
  for (const bone of skeleton.order.filter((each) => carriers.has(each))) {
    const rest = skeleton.slots[bone];
    const parent = worlds[skeleton.bones[bone].parent] ?? identity();
    if (tree.joints.has(bone)) {
      const bound = inverseOf(palette.inverseBinds[palette.bones.indexOf(bone)]);
      const { translation, rotation } = decompose(product(inverseOf(parent), bound));
      changes.set(bone, { translation, rotation });
    }
    worlds[bone] = product(parent, compose({ ...rest, ...changes.get(bone) }));
  }
  return changes;
}

function reposed({ tree, roles, saved }: Body, changeOf: (bone: number) => RigTransform | undefined): Body {
  const bones = saved.bones.map(({ name, parent, ...rest }, bone) => {
    const { translation = rest.translation, rotation = rest.rotation } = changeOf(bone) ?? {};
    return { name, parent, translation, rotation, scale: rest.scale };
  });
  const { skins, meshes, palette, clips, givenHumanoid } = tree.rig;
  const skeleton = new Skeleton({ bones }, () => {});
  return new Body(new Hierarchy({ skeleton, skins, meshes, palette, clips, givenHumanoid }), roles, saved);
}
