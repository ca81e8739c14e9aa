import type { AnimationSpec } from "celwork";
import type { BoneSpec, KeySpec, MeshAttachmentSpec, TimelineSpec } from "celwork/skeleton";

const [LIMBS, JOINTS, BONE_LENGTH] = [11, 9, 30];
/** Each limb has meshes over thirds of it, of this many vertices along and across. */
const [MESHES_PER_LIMB, ALONG, ACROSS] = [3, 20, 5];
const DURATION = 2000;
/** Keys in a clip, for each bone: 50 in all. */
const KEYS = { rotation: 26, x: 12, y: 12 };
export const CLIPS = 30;

const boneName = (limb: number, joint: number): string => `limb ${limb}.${joint}`;
const count = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** A strip over three bones, on which each vertex follows two. */
function meshOf(limb: number, third: number): MeshAttachmentSpec {
  const places = count(ALONG * ACROSS, (at) => [
    Math.floor(at / ACROSS) / (ALONG - 1),
    (at % ACROSS) / (ACROSS - 1),
  ]);
  const weights = places.map(([u, v]) => {
    const [x, y, first] = [3 * BONE_LENGTH * u, 24 * (v - 0.5), Number(u > 0.5)];
    const share = 2 * u - first;
    return [first, x - first * BONE_LENGTH, y, 1 - share, first + 1, x - (first + 1) * BONE_LENGTH, y, share];
  });
  const triangles = count((ALONG - 1) * ACROSS, (at) =>
    at % ACROSS === ACROSS - 1 ? [] : [at, at + 1, at + ACROSS, at + 1, at + ACROSS + 1, at + ACROSS],
  ).flat();
  const bones = count(3, (joint) => boneName(limb, 3 * third + joint));
  return { type: "mesh", image: "sheet", bones, weights, uvs: places.flat(), triangles };
}

/** Every bone turns and moves on eased keys. */
function timelineOf(bones: readonly BoneSpec[], clip: number): TimelineSpec {
  const keysOf = (keys: number, size: number, phase: number): KeySpec[] =>
    count(keys, (key) => ({
      at: Math.round((DURATION * key) / (keys - 1)),
      value: Math.round(100 * size * Math.sin(phase + 1.3 * key)) / 100,
      ease: [0.42, 0, 0.58, 1],
    }));
  const tracks = bones.map(({ name }, bone) => [
    name,
    {
      x: keysOf(KEYS.x, 2, bone + clip),
      y: keysOf(KEYS.y, 2, bone - clip),
      rotation: keysOf(KEYS.rotation, 10, bone * (clip + 1)),
    },
  ]);
  return { duration: DURATION, bones: Object.fromEntries(tracks) };
}

/** A star of 100 bones, with 33 weighted meshes of 100 vertices, and clips of 5,000 keys each. `sheet` is its image's source. */
export function makeCharacter(sheet: string): AnimationSpec {
  const limbs = count(LIMBS, (limb) =>
    count(
      JOINTS,
      (joint): BoneSpec => ({
        name: boneName(limb, joint),
        parent: joint === 0 ? "root" : boneName(limb, joint - 1),
        x: joint === 0 ? 0 : BONE_LENGTH,
        rotation: joint === 0 ? (360 * limb) / LIMBS : 0,
        length: BONE_LENGTH,
      }),
    ),
  );
  const bones = [{ name: "root" }, ...limbs.flat()];
  const meshes = count(LIMBS, (limb) => count(MESHES_PER_LIMB, (third) => meshOf(limb, third))).flat();
  const slots = meshes.map(({ bones: [bone] = [] }) => ({ name: `on ${bone}`, bone, attachment: "skin" }));
  const attachments = Object.fromEntries(slots.map(({ name }, slot) => [name, { skin: meshes[slot] }]));
  return {
    celwork: 2,
    images: { sheet },
    skeleton: { bones, slots, skins: [{ name: "default", attachments }] },
    clips: count(CLIPS, (clip) => ({ name: `clip ${clip}`, timeline: timelineOf(bones, clip), layers: [] })),
  };
}
