import { ATLAS, armatureOf, fileOf, randomFile, SQUARE } from "../../dragonbones/files.js";
import { block, maskOf, psdFile } from "../../support/psd-writer.js";
import { type Seed, seedOf } from "./seed.js";

/** What the random files leave out. */
const REST = fileOf(
  armatureOf(
    [
      SQUARE,
      { type: "mesh", name: "trimmed", share: "plain" },
      { type: "boundingBox", name: "box", subType: "ellipse", width: 4, height: 6 },
      {
        type: "path",
        name: "way",
        closed: true,
        lengths: [9, 20],
        vertices: [0, -3, 0, 0, 0, 3, 4, 6, 4, 9, 4, 12],
      },
    ],
    {
      bone: [{ name: "root" }, { name: "cart", parent: "root", length: 5 }],
      path: [{ name: "rail", target: "body", bones: ["cart"], position: 0.5, rotateMode: "chainScale" }],
      animation: [
        {
          name: "a",
          duration: 6,
          frame: [
            { duration: 2, sound: "thud", events: [{ name: "step", ints: [1] }] },
            { duration: 4 },
            { action: "b" },
          ],
          slot: [
            {
              name: "body",
              displayFrame: [1, 2, 3].map((value) => ({ duration: 2, value })),
              colorFrame: [{ duration: 3, curve: [0.2, 0, 0.8, 1] }, { value: { aM: 40, rM: 50, rO: 90 } }],
            },
          ],
        },
        { name: "b" },
      ],
    },
  ),
);

export function dragonBonesSeeds(): Seed[] {
  const beside = { "hero_tex.json": Buffer.from(JSON.stringify(ATLAS)) };
  const files = [randomFile(1), randomFile(2), REST, { ...REST, textureAtlas: [ATLAS] }];
  return files.map((file) => seedOf("hero_ske.json", file, beside));
}

export const dragonBonesAtlasSeeds = (): Seed[] => [seedOf("hero_tex.json", ATLAS)];

export function psdSeeds(): Seed[] {
  const mask = maskOf([1, 1, 4, 4], (x) => 60 * x);
  const layers = [
    block("paper", [0, 0, 16, 12], [90, 90, 90, 255]),
    {
      name: "group",
      mask,
      children: [block("a", [1, 2, 5, 4], [255, 0, 0, 200], { blendMode: "multiply", mask })],
    },
    block("b", [-2, 3, 6, 3], [0, 0, 255, 255], {
      clipping: true,
      opacity: 0.5,
      effects: { stroke: [{ enabled: true }] },
    }),
  ];
  return [{}, { psb: true }, { compress: true }].map((options) =>
    seedOf("parts.psd", psdFile(layers, {}, options)),
  );
}
