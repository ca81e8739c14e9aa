import { expect, test } from "vitest";
import { difference } from "../pack/support.js";
import { randomOf } from "../rig/support.js";
import { image, pixelAt } from "../support/data.js";
import { referencePicture } from "./reference.js";
import { baked, range, rigOf } from "./support.js";

const FIRST_SEED = Number(process.env.SEED ?? 1) * 1000;
const SEEDS = range(Math.ceil(Number(process.env.RUNS ?? 100) / 25)).map((index) => FIRST_SEED + index);

/** Each adds one feature to a mesh of loose triangles, which cut through each other. */
const FEATURES = {
  "flat normals": () => ({}),
  "smooth normals": ({ list, vector }, vertices) => {
    const lean = vector(3).map((value) => Math.sign(value));
    return { normals: list(vertices, () => vector(3).map((value, axis) => value * 0.8 + lean[axis])).flat() };
  },
  "vertex colours": ({ list, fraction }, vertices) => ({ colors: list(vertices * 4, fraction) }),
  textures: ({ list, below, pick, fraction }, vertices) => {
    const pixels = image(2 + below(3), 2 + below(3), () => list(4, () => 64 + below(192)));
    const wrap = list(2, () => pick(["repeat", "clamp", "mirror"]));
    const texture = { image: pixels, wrap, filter: "linear" };
    return { uvs: list(vertices * 2, () => fraction() * 2 - 0.5), material: { texture } };
  },
  masks: (random, vertices) => ({
    ...FEATURES["vertex colours"](random, vertices),
    material: { alphaMode: "mask", alphaCutoff: 0.2 + random.fraction() * 0.3 },
  }),
  blending: () => ({ material: { alphaMode: "blend" } }),
  "unlit materials": () => ({ material: { unlit: true } }),
};

function soupOf(random, features) {
  const { list, vector, fraction, below } = random;
  return list(4, (index) => {
    const parts = features
      .filter(() => (features.length === 1 ? index > 0 : below(2)))
      .map((name) => FEATURES[name](random, 6));
    const material = { color: list(4, () => 0.3 + fraction() * 0.7), doubleSided: index > 1 };
    return Object.assign({ bone: 0, positions: vector(18) }, ...parts, {
      material: Object.assign(material, ...parts.map((part) => part.material)),
    });
  });
}

async function compare(seed, features, supersample) {
  const random = randomOf(seed);
  const { fraction } = random;
  const meshes = soupOf(random, features);
  const options = {
    directions: 1,
    heading: random.below(360),
    pitch: random.below(91),
    size: [37, 30],
    supersample,
    light: [fraction() * 180 - 90, fraction() * 120 - 40],
    intensity: 0.4 + fraction() * 0.3,
    ambient: 0.1 + fraction() * 0.2,
  };
  const result = await baked(rigOf(meshes), options);
  const picture = result.picture();
  const pixels = referencePicture(meshes, result, options).flatMap((expected, index) => {
    const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
    return expected ? { seed, x, y, expected: expected.map(Math.round), actual: pixelAt(picture, x, y) } : [];
  });
  expect(pixels.filter(({ expected, actual }) => difference(expected, actual) > 3).slice(0, 5)).toEqual([]);
  return pixels.filter(({ expected }) => expected[3] > 0).length;
}

async function compareSeeds(features, supersample) {
  let compared = 0;
  for (const seed of SEEDS) compared += await compare(seed * 8 + supersample, features, supersample);
  expect(compared).toBeGreaterThan(SEEDS.length * 30);
}

test.each(Object.keys(FEATURES))("random triangles with %s match the reference", async (feature) => {
  await compareSeeds([feature], 1);
});

test.each([1, 2, 3, 4])("random mixtures of all features match it at %d samples a side", async (samples) => {
  await compareSeeds(Object.keys(FEATURES), samples);
});
