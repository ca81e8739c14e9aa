import { loadRig } from "celwork/node";
import { RigData, RigPlayer } from "celwork/rig";
import { describe, expect, test } from "vitest";
import { slide, turn } from "../rig/support.js";
import {
  BLUE,
  baked,
  example,
  expectNear,
  GREEN,
  gem,
  HEADINGS,
  paint,
  patchOf,
  project,
  RED,
  range,
  rigOf,
  still,
} from "./support.js";

const knight = await loadRig(example("knight.glb"));
const NOSE = [0, 1, 2];
const figure = (nose = NOSE) => rigOf([gem([0, 0.3, 0], 0.3, paint(BLUE)), gem(nose, 0.3, paint(RED))]);

test("heading 0 faces right, 90 the viewer, 180 left and 270 away", async () => {
  const { picture, anchor, pixelsPerUnit } = await baked(figure([0, 0.3, 2]), {
    directions: 4,
    pixelsPerUnit: 20,
  });
  const steps = [0, 90, 180, 270].map((heading) => {
    const [nose, body] = [RED, BLUE].map((color) => patchOf(picture("rest", 0, heading), color).center);
    return nose.map((value, axis) => value - body[axis]);
  });
  expectNear(steps.flat(), [40, 0, 0, 20, -40, 0, 0, -20], 0.4);
  expect([pixelsPerUnit, anchor.map(Number.isInteger)]).toEqual([20, [true, true]]);
});

test.each([
  [{}, 30],
  [{ view: "side" }, 0],
  [{ view: "isometric" }, 30],
  [{ view: "top-down" }, 90],
  [{ pitch: 52.5 }, 52.5],
  [{ view: "side", pitch: -50 }, -50],
])("%j looks down by %d°, with one scale and pivot for all headings", async (options, pitch) => {
  const result = await baked(figure(), { size: [70, 56], ...options });
  expect([result.size, result.data.size]).toEqual([
    [70, 56],
    [70, 56],
  ]);
  for (const heading of HEADINGS) {
    expectNear(
      patchOf(result.picture("rest", 0, heading), RED).center,
      project(result, NOSE, heading, pitch),
      0.25,
    );
  }
});

test.each([
  ["-z", [0, 1, -2]],
  ["+x", [2, 1, 0]],
  ["-x", [-2, 1, 0]],
])("a model that faces %s gives the frames of one that faces +z", async (forward, nose) => {
  const [usual, turned] = [
    await baked(figure(), { pixelsPerUnit: 10 }),
    await baked(figure(nose), { pixelsPerUnit: 10, forward }),
  ];
  for (const heading of HEADINGS) {
    const [expected, actual] = [usual, turned].map(({ picture, anchor }) =>
      patchOf(picture("rest", 0, heading), RED).center.map((value, axis) => value - anchor[axis]),
    );
    expectNear(actual, expected, 0.1);
  }
});

test("the pivot is on the ground under the character", async () => {
  expectNear((await baked(knight, { directions: 1, frames: 2, size: [16, 16] })).pivot, [0, 0, 0], 0.01);
  const bones = [{ name: "root", translation: [40, 7, -25] }];
  expectNear(
    (await baked(rigOf([gem([0, 1, 0], 1, {})], { bones }), { size: [16, 16] })).pivot,
    [40, 7, -25],
    0.01,
  );
});

describe("framing", () => {
  /** The least room between any vertex of any frame and each of the canvas's left, top, right and bottom. */
  function marginsOf(result, frames) {
    const margins = [Infinity, Infinity, Infinity, Infinity];
    const player = new RigPlayer(knight);
    for (const { name, duration } of knight.clips) {
      for (const frame of range(frames)) {
        player.play(name, { startTime: (-frame * duration) / frames });
        player.update(0);
        const { positions } = player.skin(0);
        for (let at = 0; at < positions.length; at += 3) {
          for (const heading of [0, 120, 240]) {
            const [x, y] = project(result, positions.subarray(at, at + 3), heading, 30);
            [x, y, result.size[0] - x, result.size[1] - y].forEach((room, side) => {
              margins[side] = Math.min(margins[side], room);
            });
          }
        }
      }
    }
    return margins;
  }

  test.each([[[64, 64]], [[90, 31]], [[33, 100]]])(
    "at %j the scale is the largest that crops nothing",
    async (size) => {
      const margins = marginsOf(await baked(knight, { directions: 3, frames: 4, size }), 4);
      expect(Math.min(...margins)).toBeGreaterThanOrEqual(-1e-3);
      expect(Math.min(margins[0] + margins[2], margins[1] + margins[3])).toBeLessThan(4);
    },
  );

  test("with a scale alone, the size is fitted", async () => {
    const result = await baked(knight, { directions: 3, frames: 4, pixelsPerUnit: 30 });
    const margins = marginsOf(result, 4);
    expect(result.pixelsPerUnit).toBe(30);
    expect(Math.min(...margins)).toBeGreaterThanOrEqual(-1e-3);
    expect(Math.max(margins[1], margins[3], Math.min(margins[0], margins[2]))).toBeLessThan(3);
  });

  test("a scale and a size are both kept, or else refused", async () => {
    const fitted = await baked(figure(), { pixelsPerUnit: 10 });
    expect(await baked(figure(), { pixelsPerUnit: 10, size: fitted.size })).toMatchObject({
      pixelsPerUnit: 10,
      size: fitted.size,
    });
    expect(await baked(figure(), { pixelsPerUnit: 10, size: [99, 77] })).toMatchObject({
      pixelsPerUnit: 10,
      size: [99, 77],
    });
    await expect(baked(figure(), { pixelsPerUnit: 10, size: [20, 20] })).rejects.toMatchObject({
      code: "invalid-argument",
    });
  });

  test.each([1e-3, 1e4])("a model %d times as large gives the same figure", async (scale) => {
    const patchAt = async (scale) => {
      const meshes = [gem([0, 1, 0], 1, paint(BLUE)), gem([0, 1, 0.7], 0.5, paint(RED))];
      const { picture } = await baked(rigOf(meshes, { bones: [{ scale }] }), { size: [40, 40] });
      const { area, center } = patchOf(picture("rest", 0, 45), RED);
      return [area / 10, ...center];
    };
    expectNear(await patchAt(scale), await patchAt(1), 0.2);
  });

  test("what stands still stays on its pixels in every clip and frame", async () => {
    const rig = rigOf([gem([0, 0.5, 0], 0.5, paint(BLUE)), gem([0, 2, 0], 0.3, paint(RED), { bone: 1 })], {
      bones: [{ name: "root" }, { name: "kite", parent: 0 }],
      clips: [
        { name: "up", tracks: [slide("kite", 500, [0, 0, 0], [0, 3.3, 0])] },
        { name: "out", tracks: [slide("kite", 500, [0, 0, 0], [2.7, 0, 0])] },
      ],
    });
    const { picture } = await baked(rig, { size: [50, 50], directions: 4, fps: 4, view: "side" });
    const moments = ["up", "out"].flatMap((clip) =>
      [0, 250, 500].flatMap((time) => [0, 90, 270].map((heading) => [clip, time, heading])),
    );
    expect(new Set(moments.map((moment) => JSON.stringify(patchOf(picture(...moment), BLUE)))).size).toBe(1);
  });
});

test("inPlace takes out the way over the ground and keeps the height, and without it a warning says that the loop jumps", async () => {
  const values = [
    [0, 0, 0],
    [2, 1, 3],
    [4, 0, 6],
  ];
  const rig = rigOf([gem([0, 1, 0], 1, paint(RED))], {
    clips: [{ name: "leap", tracks: [{ bone: 0, property: "translation", times: [0, 500, 1000], values }] }],
  });
  const wayOf = async (inPlace) => {
    const { picture, warnings } = await still(rig, { inPlace, fps: 2 });
    expect(warnings).toEqual(inPlace ? [] : [expect.stringMatching(/leap.*in place/)]);
    const [start, ...later] = [0, 500, 1000, 1500].map((time) => patchOf(picture("leap", time)).center);
    return later.flatMap((center) => center.map((value, axis) => value - start[axis]));
  };
  expectNear(await wayOf(false), [20, -10, 0, 0, 20, -10], 0.5);
  expectNear(await wayOf(true), [0, -10, 0, 0, 0, -10], 0.5);
});

test("hide takes out a node with its descendants, and the frame closes in on the rest", async () => {
  const bones = [{ name: "root" }, { name: "arm", parent: 0 }, { name: "hand", parent: 1 }];
  const body = gem([0, 1, 0], 1, paint(BLUE));
  const whole = rigOf(
    [body, gem([2, 1, 0], 1, paint(RED), { bone: 1 }), gem([4, 1, 0], 1, paint(GREEN), { bone: 2 })],
    { bones },
  );
  const options = { pixelsPerUnit: undefined, size: [40, 40] };
  const { image } = await still(whole, { ...options, hide: ["hand"] });
  expect([BLUE, RED, GREEN].map((color) => patchOf(image, color).area > 0)).toEqual([true, true, false]);
  expect((await still(whole, { ...options, hide: ["arm"] })).image).toEqual(
    (await still([body], options)).image,
  );
});

test("an attached model rides on its socket, is not cropped, and is hidden by what is nearer", async () => {
  const rig = new RigData({
    bones: [{ name: "root" }, { name: "arm", parent: 0, translation: [0, 1, 0] }],
    meshes: [gem([0, 1, 0], 1, paint(BLUE))],
    clips: [
      {
        name: "swing",
        tracks: [
          { bone: "arm", property: "rotation", times: [0, 1000], values: [turn("z", 0), turn("z", 90)] },
        ],
      },
    ],
  });
  rig.addSocket("hand", { bone: "arm", offset: { translation: [2, 0, 0], scale: 2 } });
  const prop = rigOf([gem([0, 0, 0], 0.15, paint(RED))], { bones: [{ translation: [0.5, 0, 0] }] });
  const result = await baked(rig, { attach: { hand: prop }, view: "side", fps: 1, size: [80, 80] });
  const propAt = (time, heading) => patchOf(result.picture("swing", time, heading), RED);
  expectNear(propAt(0, 90).center, project(result, [3, 1, 0]), 0.25);
  expectNear(propAt(1000, 45).center, project(result, [0, 4, 0], 45), 0.25);
  expectNear([propAt(1000, 90).area], [2 * (0.3 * result.pixelsPerUnit) ** 2], 3);
  expect([propAt(0, 0).area, Math.sign(propAt(0, 180).area)]).toEqual([0, 1]);
});
