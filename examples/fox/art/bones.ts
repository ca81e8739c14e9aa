/** The bones, and how parts that are drawn in clip space are put on them. */
import type { BoneSpec, MeshAttachmentSpec, TransformSpec } from "celwork/skeleton";
import type { Part } from "./parts.js";

type Place = readonly [x: number, y: number];
/** Where it starts and ends in clip space. Without an end, it points right. */
type Bone = readonly [name: string, parent: string | undefined, start: Place, end?: Place];

/** The far limbs are the near ones, this many pixels to the right. */
export const FAR_LEG = 19;
export const FAR_ARM = 28;

const limbs = (side: string, leg: number, arm: number): Bone[] => [
  [`${side}-thigh`, "hips", [leg - 10, -68], [leg - 10, -41]],
  [`${side}-shin`, `${side}-thigh`, [leg - 10, -41], [leg - 10, -14]],
  // A foot is its leg's IK target, so it stays put while the hips move.
  [`${side}-foot`, "root", [leg - 10, -14]],
  [`${side}-arm`, "chest", [arm - 13, -113], [arm - 13, -89]],
  [`${side}-forearm`, `${side}-arm`, [arm - 13, -89], [arm - 13, -65]],
  [`${side}-hand`, `${side}-forearm`, [arm - 13, -65], [arm - 13, -55]],
];

const chain = (name: string, parent: string, joints: Place[]): Bone[] =>
  joints.slice(1).map((end, at) => [`${name}${at + 1}`, at === 0 ? parent : `${name}${at}`, joints[at], end]);

const BONES: Bone[] = [
  ["root", undefined, [0, 0]],
  ["shadow", "root", [0, 0]],
  ["hips", "root", [0, -68]],
  ["waist", "hips", [0, -76], [0, -98]],
  ["chest", "waist", [0, -98], [0, -126]],
  ["head", "chest", [2, -130]],
  ["near-ear", "head", [-22, -194], [-42, -248]],
  ["far-ear", "head", [28, -198], [43, -251]],
  ...limbs("near", 0, 0),
  ...limbs("far", FAR_LEG, FAR_ARM),
  ["blaster", "far-hand", [15, -63], [15, -20]],
  ["flash", "blaster", [28, -2], [28, 8]],
  ...chain("tail", "hips", [
    [-16, -73],
    [-48, -76],
    [-80, -81],
    [-110, -88],
    [-138, -104],
  ]),
  ...chain("scarf", "chest", [
    [-18, -122],
    [-42, -122],
    [-66, -122],
    [-92, -122],
  ]),
];

export const round = (value: number, digits = 2): number => Number(value.toFixed(digits)) + 0;

const boneNamed = (name: string | undefined): Bone => BONES.find(([own]) => own === name) ?? BONES[0];

function angleOf([, , [x, y], end]: Bone): number {
  return end ? Math.atan2(end[1] - y, end[0] - x) : 0;
}

/** From clip space to a bone's. */
export function within(name: string | undefined, [x, y]: Place): [number, number] {
  const bone = boneNamed(name);
  const [across, down, angle] = [x - bone[2][0], y - bone[2][1], angleOf(bone)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [round(across * cos + down * sin), round(down * cos - across * sin)];
}

/** A place and an angle of clip space, in a bone's. Zeros are left out. */
export function placed(bone: string | undefined, place: Place, angle = 0): TransformSpec {
  const [x, y] = within(bone, place);
  const turn = angle - angleOf(boneNamed(bone));
  const rotation = round((Math.atan2(Math.sin(turn), Math.cos(turn)) * 180) / Math.PI);
  return { x: x || undefined, y: y || undefined, rotation: rotation || undefined };
}

export const bones: BoneSpec[] = BONES.map((bone) => {
  const [name, parent, start, end] = bone;
  const length = end && round(Math.hypot(end[0] - start[0], end[1] - start[1]));
  return { name, parent, ...placed(parent, start, angleOf(bone)), length };
});

/** A grid over a part. Each vertex passes from one bone of the chain to the next within `ease` pixels of their joint. */
export function meshOf(
  [left, top, width, height]: Part["area"],
  names: string[],
  [columns, rows]: Place,
  ease: number,
): Omit<MeshAttachmentSpec, "sprite"> {
  const uvs = Array.from({ length: (columns + 1) * (rows + 1) }, (_, vertex): Place => {
    return [(vertex % (columns + 1)) / columns, Math.floor(vertex / (columns + 1)) / rows];
  });
  const weights = uvs.map(([u, v]) => {
    const places = names.map((name) => within(name, [left + u * width, top + v * height]));
    const passed = places.map(([along], index) => {
      const share = index === 0 ? 1 : Math.min(Math.max(0.5 + along / (2 * ease), 0), 1);
      return round(share);
    });
    return places.flatMap((place, index) => {
      const weight = round(passed[index] - (passed[index + 1] ?? 0));
      return weight > 0 ? [index, ...place, weight] : [];
    });
  });
  const triangles = Array.from({ length: columns * rows }, (_, cell) => {
    const corner = cell + Math.floor(cell / columns);
    const below = corner + columns + 1;
    return [corner, corner + 1, below, corner + 1, below + 1, below];
  });
  return {
    type: "mesh",
    bones: names,
    weights,
    uvs: uvs.flat().map((share) => round(share, 4)),
    triangles: triangles.flat(),
  };
}
