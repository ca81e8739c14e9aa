import { RigData } from "celwork/rig";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { rigWith } from "../gltf/support.js";
import { randomOf } from "../rig/support.js";
import { image } from "../support/data.js";
import {
  BLUE,
  colorsIn,
  drawnIn,
  expectNear,
  GREEN,
  paint,
  patchOf,
  quad,
  RED,
  range,
  rigOf,
  still,
  toByte,
  toLinear,
  WHITE,
} from "./support.js";

const SQUARE = [-1, 0, 1, 2];
const CLEAR = [0, 0, 0, 0];
const glass = (bytes, alpha) => paint([...bytes.slice(0, 3), alpha * 255], { alphaMode: "blend" });
const textured = (pixels, fields = {}) => ({
  unlit: true,
  texture: { image: pixels, wrap: ["clamp", "clamp"], filter: "nearest", ...fields },
});
const corners = image(2, 2, (x, y) => [RED, GREEN, BLUE, WHITE][y * 2 + x]);
const cornersOf = ({ at }) => [at(-0.5, 1.5), at(0.5, 1.5), at(-0.5, 0.5), at(0.5, 0.5)];

test.each([0.5, 1e-3])("a surface that is nearer by %d wins, in either order", async (gap) => {
  const meshes = [quad([...SQUARE, gap], paint(RED)), quad(SQUARE, paint(BLUE))];
  for (const order of [meshes, meshes.toReversed()]) {
    expect(colorsIn((await still(order)).image)).toEqual(new Set([RED.join()]));
  }
});

test.each([1, 2, 4, 7])(
  "shared edges have no cracks and blend once, at %d samples a side",
  async (supersample) => {
    // Half of the inner corners lie exactly on samples, so that edges run through them.
    const { fraction, below } = randomOf(supersample);
    const positions = range(81).flatMap((index) => {
      const cell = [index % 9, Math.floor(index / 9)];
      const isOnSample = below(2);
      const shift = (line) => (line % 8 === 0 ? 0 : isOnSample ? 0.5 / supersample : fraction() * 1.8 - 0.9);
      return [...cell.map((line) => line * 4 + shift(line)), 0];
    });
    const indices = range(64).flatMap((cell) => {
      const order = below(2) ? [0, 1, 10, 0, 10, 9] : [0, 1, 9, 1, 10, 9];
      return order.map((step) => cell + (cell >> 3) + step);
    });
    const { image } = await still([{ bone: 0, positions, indices, material: glass(WHITE, 0.4) }], {
      pixelsPerUnit: 1,
      supersample,
    });
    expect([drawnIn(image).length, colorsIn(image)]).toEqual([32 * 32, new Set(["255,255,255,102"])]);
  },
);

describe("textures", () => {
  test("are upright, from pixels or from a PNG", async () => {
    const png = await sharp(corners.data, { raw: { width: 2, height: 2, channels: 4 } })
      .png()
      .toBuffer();
    for (const source of [corners, new Uint8Array(png)]) {
      expect(cornersOf(await still([quad(SQUARE, textured(source))]))).toEqual([RED, GREEN, BLUE, WHITE]);
    }
  });

  test("keep every byte when unlit", async () => {
    const ramp = image(256, 1, (x) => [x, 255 - x, (x * 7) % 256, 255]);
    const result = await still([quad([0, 0, 256, 1], textured(ramp))], { pixelsPerUnit: 1 });
    expect(drawnIn(result.image).flatMap(({ color }) => color)).toEqual([...ramp.data]);
  });

  test.each([
    ["repeat", "012012012"],
    ["clamp", "000012222"],
    ["mirror", "210012210"],
  ])("wrap by %s, on each axis alone", async (mode, expected) => {
    const uvs = [-1, 2, 2, 2, 2, -1, -1, -1];
    const grid = image(3, 3, (x, y) => [x * 100, y * 100, 0, 255]);
    for (const axis of [0, 1]) {
      const wrap = range(2).map((index) => (index === axis ? mode : mode === "clamp" ? "repeat" : "clamp"));
      const { at } = await still([quad([0, 0, 9, 9], textured(grid, { wrap }), { uvs })]);
      expect(
        range(9)
          .map((step) => at(step + 0.5, 8.5 - step)[axis] / 100)
          .join(""),
      ).toBe(expected);
    }
  });

  test("are mixed in linear light by the linear filter", async () => {
    const pair = image(2, 1, (x) => (x ? WHITE : [0, 0, 0, 255]));
    const { at } = await still([quad([0, 0, 2, 1], textured(pair, { filter: "linear" }))]);
    const places = [0.25, 0.75, 1.05, 1.35, 1.75];
    expectNear(
      places.map((x) => at(x, 0.5)[0]),
      [0, 0.25, 0.55, 0.85, 1].map(toByte),
      2,
    );
  });

  test("are multiplied by the factor and the vertex colour", async () => {
    const material = { ...textured(image(1, 1, () => [200, 150, 100, 204])), color: [0.5, 1, 0.8, 0.5] };
    const colors = range(4).flatMap(() => [1, 0.3, 0.5, 0.2]);
    const { at } = await still([quad(SQUARE, material, { colors })]);
    expectNear(
      at(0, 1),
      [...[toLinear(200) * 0.5, toLinear(150) * 0.3, toLinear(100) * 0.4].map(toByte), 255],
      1,
    );
  });

  test.each([
    [{ offset: [0.5, 0] }, [GREEN, RED, WHITE, BLUE]],
    [{ scale: [1, 0.5] }, [RED, GREEN, RED, GREEN]],
    [{ rotation: Math.PI / 2, offset: [0, 1] }, [BLUE, RED, WHITE, GREEN]],
  ])("follow the KHR_texture_transform %j", async (transform, expected) => {
    const png = await sharp(corners.data, { raw: { width: 2, height: 2, channels: 4 } })
      .png()
      .toBuffer();
    const rig = await rigWith((model) => {
      const { positions, uvs, indices } = quad(SQUARE, undefined);
      const attributes = {
        POSITION: model.accessor("VEC3", positions),
        TEXCOORD_0: model.accessor("VEC2", uvs),
      };
      const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: transform } };
      Object.assign(model.json, {
        extensionsUsed: ["KHR_texture_transform", "KHR_materials_unlit"],
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        skins: undefined,
        animations: undefined,
        meshes: [
          {
            primitives: [
              { attributes, indices: model.accessor("SCALAR", Uint16Array.from(indices)), material: 0 },
            ],
          },
        ],
        materials: [{ pbrMetallicRoughness: { baseColorTexture }, extensions: { KHR_materials_unlit: {} } }],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728 }],
        images: [{ bufferView: model.view(png), mimeType: "image/png" }],
      });
    });
    expect(cornersOf(await still(rig))).toEqual(expected);
  });
});

describe("alpha", () => {
  const alphas = image(4, 1, (x) => [255, 0, 0, [0, 100, 160, 255][x]]);

  test.each([
    [{}, [RED, RED, RED, RED]],
    [{ alphaMode: "mask" }, [BLUE, BLUE, RED, RED]],
    [{ alphaMode: "mask", alphaCutoff: 0.2 }, [BLUE, RED, RED, RED]],
    [{ alphaMode: "mask", alphaCutoff: 1 }, [BLUE, BLUE, BLUE, RED]],
    [{ alphaMode: "mask", alphaCutoff: 0 }, [RED, RED, RED, RED]],
  ])("with %j, holes show what lies behind", async (fields, expected) => {
    const { at } = await still([
      quad([0, 0, 4, 1, 1], { ...textured(alphas), ...fields }),
      quad([0, 0, 4, 1], paint(BLUE)),
    ]);
    expect(range(4).map((x) => at(x + 0.5, 0.5))).toEqual(expected);
  });

  test("glass is hidden by what is nearer, and tints what is farther", async () => {
    const { at } = await still([
      quad([0, 0, 3, 1], glass(RED, 0.25)),
      quad([0, 0, 1, 1, 1], paint(GREEN)),
      quad([1, 0, 2, 1, -1], paint(BLUE)),
    ]);
    expect(at(0.5, 0.5)).toEqual(GREEN);
    expectNear(at(1.5, 0.5), [toByte(0.25), 0, toByte(0.75), 255], 1);
    expectNear(at(2.5, 0.5), [255, 0, 0, 64], 1);
  });

  test.each([8, 12])("of %d panes in any order, the nearest 8 are blended back to front", async (count) => {
    const depths = range(count).map((index) => (index * 5 + 3) % count);
    const colorAt = (depth) => (depth < 8 ? [RED, GREEN][depth % 2] : BLUE);
    const { at } = await still(depths.map((depth) => quad([...SQUARE, -depth], glass(colorAt(depth), 0.2))));
    const alpha = 1 - 0.8 ** 8;
    expectNear(at(0, 1), [toByte(1 / 1.8), toByte(0.8 / 1.8), 0, alpha * 255], 2);
  });
});

describe("sides", () => {
  const LIGHT = { light: [0, 0], intensity: 0.6, ambient: 0.1 };
  const LIT = [...range(3).map(() => toByte(0.7)), 255];
  const normals = range(4).flatMap(() => [0, 0, 1]);
  const post = quad([2, 0, 3, 1], paint(RED, { doubleSided: true }));

  test("a back is not drawn, unless the material is double-sided: then it is lit as a front", async () => {
    const backOf = async (material) =>
      (await still([quad(SQUARE, material, { normals }), post], { ...LIGHT, heading: 270 })).image;
    expect(patchOf(await backOf({})).area).toBe(100);
    const both = drawnIn(await backOf({ doubleSided: true })).filter(({ color }) => color[1] > 0);
    expect(both).toHaveLength(400);
    expectNear(both[0].color, LIT, 1);
  });

  test.each([
    ["given", { normals }],
    ["missing", {}],
  ])("a mirrored node keeps its front, with normals %s", async (_, fields) => {
    const bones = [{ name: "root" }, { scale: [-1, 1, 1], parent: 0 }, { scale: [1, -1, 1], parent: 1 }];
    const { at } = await still(
      rigOf(
        range(3).map((bone) => quad([1, 1, 2, 2], {}, { bone, ...fields })),
        { bones },
      ),
      LIGHT,
    );
    for (const place of [
      [1.5, 1.5],
      [-1.5, 1.5],
      [-1.5, -1.5],
    ])
      expectNear(at(...place), LIT, 1, `at ${place}`);
    expect(at(1.5, -1.5)).toEqual(CLEAR);
  });

  test("a node that a clip mirrors keeps its front", async () => {
    const tracks = [
      {
        bone: 0,
        property: "scale",
        times: [0, 1000],
        values: [
          [1, 1, 1],
          [-1, 1, 1],
        ],
      },
    ];
    const { picture } = await still(
      rigOf([quad([1, 0, 2, 1], paint(RED))], { clips: [{ name: "flip", tracks }] }),
      { fps: 2 },
    );
    expect([0, 500, 1000].map((time) => patchOf(picture("flip", time)).area)).toEqual([100, 0, 100]);
  });
});

test("morph targets move positions and normals, at rest and in a clip", async () => {
  const targets = [
    { positions: [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0], normals: range(4).flatMap(() => [1, 0, -1]) },
  ];
  const spec = {
    bones: [{ name: "root", morphWeights: [0.5] }],
    meshes: [quad([0, 0, 1, 1], {}, { targets, normals: range(4).flatMap(() => [0, 0, 1]) })],
  };
  const light = { light: [90, 0], intensity: 1, ambient: 0 };
  const seen = (image) => [patchOf(image).area, drawnIn(image)[0].color[0]];
  expectNear(seen((await still(new RigData(spec), light)).image), [200, toByte(Math.SQRT1_2)], 1);

  const clips = [
    { name: "grow", tracks: [{ bone: 0, property: "morphWeights", times: [0, 1000], values: [0, 1] }] },
  ];
  const { picture } = await still(new RigData({ ...spec, clips }), light);
  expectNear(
    [0, 500, 1000].flatMap((time) => seen(picture("grow", time))),
    [100, 0, 200, toByte(Math.SQRT1_2), 300, 255],
    1,
  );
});

test("triangles with no area draw nothing, and spoil nothing", async () => {
  const slivers = {
    bone: 0,
    positions: [0, 1, 1, 0, 1, 1, 0, 1, 1, -1, 0, 1, 0, 1, 1, 1, 2, 1],
    material: { doubleSided: true },
  };
  const { image } = await still([quad(SQUARE, paint(RED)), slivers]);
  expect([patchOf(image).area, colorsIn(image)]).toEqual([400, new Set([RED.join()])]);
});
