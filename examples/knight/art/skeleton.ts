/** The knight's bones at rest. He faces +z, so his right hand is at -x. */
import { Bone, Euler, MathUtils, Quaternion, Vector3 } from "three";

export type Triple = readonly [number, number, number];

/** Each side's suffix, and the sign of its x. */
export const SIDES = [
  ["l", 1],
  ["r", -1],
] as const;

/** Where the sole ends, along z from the ankle. The foot rolls over these two edges. */
export const HEEL = -0.09;
export const TOE = 0.19;
export const ANKLE_HEIGHT = 0.11;

type Joint = readonly [name: string, parent: string | undefined, place: Triple];

/** Places are in the model's space. Parents come first. */
const JOINTS: readonly Joint[] = [
  ["root", undefined, [0, 0, 0]],
  ["hips", "root", [0, 0.52, 0]],
  ["spine", "hips", [0, 0.61, 0]],
  ["chest", "spine", [0, 0.73, 0]],
  ["head", "chest", [0, 0.92, 0]],
  ["plume.1", "head", [0, 1.4, -0.02]],
  ["plume.2", "plume.1", [0, 1.53, -0.16]],
  ["plume.3", "plume.2", [0, 1.47, -0.36]],
  ["cape.1", "chest", [0, 0.88, -0.17]],
  ["cape.2", "cape.1", [0, 0.68, -0.25]],
  ["cape.3", "cape.2", [0, 0.48, -0.3]],
  ...SIDES.flatMap(([side, sign]): Joint[] => [
    [`pauldron.${side}`, "chest", [sign * 0.28, 0.82, 0]],
    [`upperarm.${side}`, "chest", [sign * 0.28, 0.82, 0]],
    [`forearm.${side}`, `upperarm.${side}`, [sign * 0.28, 0.65, 0]],
    [`hand.${side}`, `forearm.${side}`, [sign * 0.28, 0.46, 0]],
    [`handslot.${side}`, `hand.${side}`, [sign * 0.28, 0.45, 0]],
    [`thigh.${side}`, "hips", [sign * 0.115, 0.5, 0]],
    [`shin.${side}`, `thigh.${side}`, [sign * 0.115, 0.305, 0]],
    [`foot.${side}`, `shin.${side}`, [sign * 0.115, ANKLE_HEIGHT, 0]],
  ]),
];

export const BONE_NAMES = JOINTS.map(([name]) => name);

/** Degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y). */
export function turn(degrees: Triple): Quaternion {
  const [pitch, yaw, roll] = degrees.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, "YXZ"));
}

export type Skeleton = Readonly<Record<string, Bone>>;

export function createSkeleton(): Skeleton {
  const bones: Record<string, Bone> = {};
  for (const [name, parent, place] of JOINTS) {
    const bone = new Bone();
    bone.name = name;
    bone.position.set(...place);
    if (parent !== undefined) {
      bone.position.sub(bones[parent].getWorldPosition(new Vector3()));
      bones[parent].add(bone);
    }
    if (name.startsWith("handslot")) {
      // A prop stands along its +y, and leaves the fist forwards.
      bone.quaternion.copy(turn([90, 0, 0]));
    }
    bones[name] = bone;
  }
  bones.root.updateMatrixWorld();
  return bones;
}
