import { exercisePalette, exerciseSettings, paletteSeeds, settingsSeeds } from "./bake.js";
import { Dice, type Mutation } from "./dice.js";
import * as exercises from "./exercise.js";
import { mutateBytes } from "./mutate/bytes.js";
import { mutateAseprite, mutateGltf, mutatePng, mutateWebp, mutateZip } from "./mutate/containers.js";
import { mutateBinaryFbx } from "./mutate/fbx.js";
import { mutateJson } from "./mutate/json.js";
import { mutateText } from "./mutate/text.js";
import { asepriteJsonSeeds, asepriteSeeds } from "./seeds/aseprite.js";
import { dragonBonesAtlasSeeds, dragonBonesSeeds, psdSeeds } from "./seeds/dragonbones.js";
import { asciiFbxSeeds, avatarSeeds, binaryFbxSeeds, bvhSeeds } from "./seeds/fbx.js";
import { apngSeeds, bmpSeeds, gifSeeds, stillSeeds, webpSeeds } from "./seeds/images.js";
import { modelSeeds } from "./seeds/models.js";
import { celJsonSeeds, celzSeeds, skeletonSeeds } from "./seeds/own.js";
import { type Seed, seedsIn } from "./seeds/seed.js";
import { sidecarSeeds } from "./seeds/sidecars.js";
import { spineSeeds } from "./seeds/spine.js";
import * as texts from "./seeds/texts.js";

interface Target {
  seeds(): Seed[] | Promise<Seed[]>;
  /** Which files of a corpus are seeds too. */
  files?: RegExp;
  mutate: Mutation;
  /** Default: it is loaded as an animation. */
  exercise?: exercises.Exercise;
}

export const TARGETS: Record<string, Target> = {
  "cel-json": { seeds: celJsonSeeds, mutate: mutateJson },
  "cel-skeleton": { seeds: skeletonSeeds, mutate: mutateJson },
  sidecar: { seeds: sidecarSeeds, mutate: mutateJson, exercise: exercises.exerciseSidecar },
  aseprite: { seeds: asepriteSeeds, files: /\.ase(prite)?$/, mutate: mutateAseprite },
  gltf: { seeds: modelSeeds, files: /\.gl(b|tf)$/, mutate: mutateGltf, exercise: exercises.exerciseRig },
  vrm: { seeds: avatarSeeds, mutate: mutateGltf, exercise: exercises.exerciseRig },
  fbx: { seeds: binaryFbxSeeds, mutate: mutateBinaryFbx, exercise: exercises.exerciseRig },
  "fbx-ascii": { seeds: asciiFbxSeeds, files: /\.fbx$/, mutate: mutateText, exercise: exercises.exerciseRig },
  bvh: { seeds: bvhSeeds, mutate: mutateText, exercise: exercises.exerciseRig },
  "json-atlas": {
    seeds: () => [...asepriteJsonSeeds(), ...texts.jsonAtlasSeeds()],
    files: /\.json$/,
    mutate: mutateJson,
  },
  spine: { seeds: spineSeeds, files: /\.json$/, mutate: mutateJson },
  dragonbones: { seeds: dragonBonesSeeds, files: /_ske\.json$/, mutate: mutateJson },
  "dragonbones-atlas": { seeds: dragonBonesAtlasSeeds, files: /_tex\.json$/, mutate: mutateJson },
  psd: { seeds: psdSeeds, files: /\.psd$/, mutate: mutateBytes },
  xml: { seeds: texts.xmlSeeds, files: /\.xml$/, mutate: mutateText },
  plist: { seeds: texts.plistSeeds, files: /\.plist$/, mutate: mutateText },
  libgdx: { seeds: texts.libgdxSeeds, files: /\.atlas(\.txt)?$/, mutate: mutateText },
  scene: { seeds: texts.sceneSeeds, mutate: mutateText, exercise: exercises.exerciseScene },
  svg: { seeds: texts.svgSeeds, mutate: mutateText, exercise: exercises.exercisePath },
  celz: { seeds: celzSeeds, mutate: mutateZip },
  gif: { seeds: gifSeeds, files: /\.gif$/, mutate: mutateBytes },
  apng: { seeds: apngSeeds, mutate: mutatePng },
  webp: { seeds: webpSeeds, files: /\.webp$/, mutate: mutateWebp },
  bmp: { seeds: bmpSeeds, files: /\.bmp$/, mutate: mutateBytes },
  "browser-image": {
    seeds: stillSeeds,
    files: /\.png$/,
    mutate: mutatePng,
    exercise: exercises.exerciseBrowserImage,
  },
  "bake-settings": { seeds: settingsSeeds, mutate: mutateJson, exercise: exerciseSettings },
  palette: { seeds: paletteSeeds, mutate: mutateText, exercise: exercisePalette },
  names: { seeds: texts.nameSeeds, mutate: mutateText, exercise: exercises.exerciseNames },
};

export interface Case {
  readonly input: Seed;
  run(): Promise<exercises.Outcome>;
}

/** The endless cases of a target, by number. The same seed and corpus give the same cases. */
export async function casesOf(name: string, seed: number, corpus?: string): Promise<(index: number) => Case> {
  const { seeds, files, mutate, exercise = exercises.exerciseAnimation } = TARGETS[name];
  const own = await seeds();
  const real = corpus && files ? seedsIn(corpus, files) : [];
  return (index) => {
    const dice = new Dice(`${name} ${seed} ${index}`);
    const choose = (): Seed => dice.pick(real.length > 0 && dice.chance(0.25) ? real : own);
    const original = choose();
    let { bytes } = original;
    for (let count = 1 + dice.small(6); count > 0; count--) {
      bytes = mutate(bytes, choose().bytes, dice);
    }
    const input = { ...original, bytes };
    return { input, run: () => exercise(input, dice) };
  };
}
