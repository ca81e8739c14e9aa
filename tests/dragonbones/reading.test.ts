import { Player, Stage } from "celwork";
import { load } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { bytesOf, failureOf, folderWith, loadJson, playerAt, SHEET } from "../loading/support.js";
import { pixelAt } from "../support/data.js";
import { ATLAS, armatureOf, fileOf, SQUARE } from "./files.js";

const open = (file, options = {}) => loadJson(file, { "hero_tex.json": bytesOf(ATLAS) }, options);
const openOne = (display, fields = {}) => open(fileOf(armatureOf(display, fields)));
const PLAIN = [{ name: "plain" }];
const clip = (fields) => ({ animation: [{ name: "a", duration: 10, ...fields }] });
const rounded = (numbers) => numbers.map((value) => Math.round(value * 100) / 100 + 0);

/** The colour at a point of clip space. In the image, red is x and green is y. */
function colorAt(data, x, y, time = 0) {
  const [stage, renderer] = [new Stage({ width: 40, height: 40 }), new SoftwareRenderer()];
  stage.add(new Player(data, { x: 20, y: 20 })).play(undefined, { startTime: 0 });
  stage.update(time);
  stage.draw(renderer);
  return [...pixelAt(renderer.toImage(), 20 + x, 20 + y)];
}

test.each([
  ["a picture", { name: "plain" }, [-5, -3], [0, 0]],
  ["a trimmed picture", { name: "trimmed" }, [-4, -4], [12, 0]],
  ["a turned picture", { name: "turned" }, [-6, -3], [27, 0]],
  [
    "a mesh on a turned region",
    { ...SQUARE, name: "turned", vertices: [0, 0, 12, 0, 12, 6, 0, 6] },
    [0, 0],
    [27, 0],
  ],
  [
    "a mesh on a trimmed region",
    { ...SQUARE, name: "trimmed", vertices: [0, 0, 8, 0, 8, 6, 0, 6] },
    [0, 0],
    [12, 0],
  ],
])("the first stored pixel of %s is in its place", async (_, display, [x, y], source) => {
  expect(colorAt(await openOne([display]), x, y)).toEqual([...source, 99, 255]);
});

test("colours multiply and then offset, and tween", async () => {
  const colorFrame = [
    { duration: 10, tweenEasing: 0 },
    { duration: 0, value: { rM: 20, rO: 200, bM: 0 } },
  ];
  const data = await openOne(PLAIN, clip({ slot: [{ name: "body", colorFrame }] }));
  const [red, , blue] = colorAt(data, 0, 0, 500);
  expect(Math.abs(red - (5 * 0.6 + 100)) + Math.abs(blue - 99 / 2)).toBeLessThan(2.5);
  expect(data.warnings).toEqual([]);
});

test("events and sounds come with their data, and an action goes on to another clip", async () => {
  const frame = [
    { duration: 2 },
    { duration: 3, events: [{ name: "step", bone: "root", ints: [4] }] },
    { sound: "thud", duration: 2 },
    { action: "b" },
  ];
  const data = await openOne(PLAIN, {
    animation: [
      { name: "a", duration: 10, playTimes: 0, frame },
      { name: "b", duration: 5 },
    ],
  });
  const [player, heard] = [playerAt(data), []];
  player.on("event", ({ name, time, userData }) => heard.push([name, time, userData]));
  player.update(750);
  expect(heard).toEqual([
    ["step", 200, { bone: "root", ints: [4] }],
    ["thud", 500, { sound: true }],
  ]);
  expect(player.showing.clip).toBe("b");
});

test("the default action names the default clip", async () => {
  const data = await openOne(PLAIN, {
    animation: [{ name: "a" }, { name: "b" }],
    defaultActions: [{ gotoAndPlay: "b" }],
  });
  expect(playerAt(data).showing.clip).toBe("b");
});

test.each([
  [{ subType: "rectangle", width: 20, height: 10 }, [-7, -5, 20, 10]],
  [{ subType: "ellipse", width: 20, height: 10 }, [-7, -5, 20, 10]],
  [{ subType: "polygon", vertices: [0, 0, 8, 0, 0, 4] }, [3, 0, 8, 4]],
])("the bounding box %j is a box", async (shape, expected) => {
  const data = await openOne([{ type: "boundingBox", name: "hurt", transform: { x: 3 }, ...shape }]);
  const { x, y, width, height } = playerAt(data).box("hurt");
  expect(rounded([x, y, width, height])).toEqual(expected);
});

test.each([true, false])(
  "a shared mesh takes the other's deform only if inheritDeform is %s",
  async (inheritDeform) => {
    const shared = { type: "mesh", name: "turned", share: "plain", inheritDeform };
    const keys = {
      slot: [{ name: "body", displayFrame: [{ value: 1 }] }],
      ffd: [{ slot: "body", name: "plain", frame: [{ offset: 2, vertices: [5] }] }],
    };
    const [slot] = playerAt(await openOne([SQUARE, shared], clip(keys))).showing.slots;
    expect(slot).toMatchObject({
      attachment: "turned",
      vertices: [0, 0, inheritDeform ? 15 : 10, 0, 10, 6, 0, 6],
    });
  },
);

test("the weight of an IK constraint tweens", async () => {
  const bone = [
    { name: "root", length: 10 },
    { name: "goal", transform: { y: 50 } },
  ];
  const frame = [{ duration: 10, tweenEasing: 0, weight: 0 }, { duration: 0 }];
  const data = await openOne(PLAIN, {
    bone,
    ik: [{ name: "aim", bone: "root", target: "goal" }],
    ...clip({ ik: [{ name: "aim", frame }] }),
  });
  expect(playerAt(data, 500).socket("root").angle).toBeCloseTo(45, 1);
});

test("a path constraint lays a bone on its path", async () => {
  const path = {
    type: "path",
    name: "body",
    constantSpeed: true,
    lengths: [90],
    vertices: [0, -30, 0, 0, 0, 30, 0, 60, 0, 90, 0, 120],
  };
  const bone = [{ name: "root" }, { name: "cart", parent: "root", length: 5 }];
  const data = await openOne([path], {
    bone,
    path: [{ name: "rail", target: "body", bones: ["cart"], position: 0.5 }],
  });
  const { x, y, angle } = playerAt(data).socket("cart");
  expect(rounded([x, y, angle])).toEqual([0, 45, 90]);
});

const flame = {
  ...armatureOf(
    PLAIN,
    clip({
      playTimes: 0,
      bone: [
        {
          name: "root",
          translateFrame: [
            { duration: 10, tweenEasing: 0 },
            { duration: 0, x: 100 },
          ],
        },
      ],
    }),
  ),
  name: "flame",
};
const torch = armatureOf([{ type: "armature", name: "flame" }], { animation: [{ name: "pose" }] });

test("a nested armature moves while its holder keeps a pose", async () => {
  const [slot] = playerAt(await open(fileOf(flame, torch)), 2500).showing.slots;
  expect([slot.name, ...rounded([slot.vertices[0]])]).toEqual(["body/body", 45]);
});

test("skeleton picks an armature, and a wrong name suggests the right one", async () => {
  expect(playerAt(await open(fileOf(flame, torch), { skeleton: "flame" })).showing.clip).toBe("a");
  const error = await failureOf(open(fileOf(flame, torch), { skeleton: "flam" }));
  expect(error).toMatchObject({
    code: "unknown-name",
    message: expect.stringContaining('did you mean "flame"'),
  });
  expect((await failureOf(open(fileOf(flame), { skeleton: 1 }))).code).toBe("invalid-argument");
  expect((await load(SHEET, { skeleton: "flame" })).warnings).toEqual([
    'only a DragonBones file takes "skeleton"',
  ]);
});

const page = (index, fields = {}) => ({ ...ATLAS, SubTexture: [ATLAS.SubTexture[index]], ...fields });
const half = { ...ATLAS, name: "hero_sd", scale: 0.5 };

test.each([
  ["its own name", { "hero_tex.json": ATLAS, "hero_sd_tex.json": half }, {}, 10],
  ["texture.json", { "texture.json": ATLAS }, {}, 10],
  ["numbered pages", { "hero_tex_0.json": page(1), "hero_tex_1.json": page(0) }, {}, 10],
  ["its regions", { "a.json": half, "b.json": "{", "c.json": ATLAS, "texture.json": page(3) }, {}, 10],
  ["the option", { "hero_tex.json": ATLAS, "small.json": half }, { atlas: "small.json" }, 20],
])("the atlas is found by %s", async (_, files, options, width) => {
  const file = fileOf(armatureOf([{ name: "plain" }, { name: "trimmed" }]));
  const at = folderWith({ "hero_ske.json": file, "sheet.png": SHEET, ...files });
  const data = await load(at("hero_ske.json"), options);
  const [{ vertices }] = playerAt(data).showing.slots;
  expect([vertices[2] - vertices[0], data.warnings]).toEqual([width, []]);
});

test("an atlas may be inside the file, or load by itself", async () => {
  expect(
    playerAt(await loadJson({ ...fileOf(armatureOf(PLAIN)), textureAtlas: [ATLAS] })).showing.slots,
  ).toHaveLength(1);
  expect(Object.keys((await loadJson(ATLAS)).toJSON().sprites)).toEqual([
    "plain",
    "trimmed",
    "turned",
    "both",
  ]);
  expect((await failureOf(loadJson(fileOf(armatureOf(PLAIN))))).message).toContain("put hero_tex.json");
});

const DISPLAY = "armature[0].skin[0].slot[0].display[0]";
const BOUND = { ...SQUARE, slotPose: [1, 0, 0, 1, 0, 0], bonePose: [0, 1, 0, 0, 1, 0, 0] };

test.each([
  [
    DISPLAY,
    'the slot "body" shows "plane", which is not in the atlas hero_tex.json',
    [{ name: "plane" }],
    {},
  ],
  [
    `${DISPLAY}.triangles[1]`,
    "the index 4 is not one of the 4 vertices",
    [{ ...SQUARE, triangles: [0, 4, 1] }],
    {},
  ],
  [`${DISPLAY}.uvs`, "must hold 8 numbers", [{ ...SQUARE, uvs: [0] }], {}],
  [`${DISPLAY}.vertices`, "entry 1 must be a number", [{ ...SQUARE, vertices: [0, "x"] }], {}],
  [`${DISPLAY}.weights[1]`, "the index 7 is not one of the 1 bones", [{ ...BOUND, weights: [1, 7, 1] }], {}],
  [`${DISPLAY}.weights[0]`, "cannot have 9000000 bones", [{ ...BOUND, weights: [9e6, 0, 1] }], {}],
  [`${DISPLAY}.share`, 'has no mesh "gone"', [{ type: "mesh", name: "plain", share: "gone" }], {}],
  ["armature[0]", 'shows itself: "hero" > "hero"', [{ type: "armature", name: "hero" }], {}],
  [
    "armature[0].bone[1]",
    "cycle",
    PLAIN,
    {
      bone: [
        { name: "root", parent: "arm" },
        { name: "arm", parent: "root" },
      ],
    },
  ],
  [
    "armature[0].bone[0].parent",
    'there is no bone "gone"',
    PLAIN,
    { bone: [{ name: "root", parent: "gone" }] },
  ],
  ["armature[0].bone[1].name", "used twice", PLAIN, { bone: [{ name: "root" }, { name: "root" }] }],
  ["armature[0].bone[0]", "surface", PLAIN, { bone: [{ name: "root", type: "surface" }] }],
  ["armature[0].bone", "at most 10000", PLAIN, { bone: Array(10_001).fill({}) }],
  ["armature[0].animation[0].duration", "whole number", PLAIN, clip({ duration: 1e12 })],
  ["armature[0].animation[0].timeline", "5.6", PLAIN, clip({ timeline: [{ type: 60 }] })],
  [
    "armature[0].animation[0].zOrder.frame[0].zOrder[1]",
    "free one of the 1 places",
    PLAIN,
    clip({ zOrder: { frame: [{ zOrder: [0, 5] }] } }),
  ],
])("a fault at %s says %s", async (place, words, display, fields) => {
  expect(await failureOf(openOne(display, fields))).toMatchObject({
    place,
    message: expect.stringContaining(words),
  });
});

test.each(["2.3", "4.0", "6.0", undefined])(
  "the version %s is named, with how to export",
  async (version) => {
    const error = await failureOf(open({ ...fileOf(armatureOf(PLAIN)), version }));
    expect(error).toMatchObject({
      code: "unsupported-format",
      message: expect.stringContaining("data version 5.5"),
    });
    expect(error.message).toContain(version ?? "no version");
  },
);

test.each([
  ['the blend mode "overlay"', PLAIN, { slot: [{ name: "body", parent: "root", blendMode: "overlay" }] }],
  ["past black or white", PLAIN, { slot: [{ name: "body", parent: "root", color: { rO: -90 } }] }],
  ['the armature "gone"', [{ type: "armature", name: "gone" }], {}],
  ['no bone "gone"', PLAIN, clip({ bone: [{ name: "gone" }] })],
  ["offset of a single timeline", PLAIN, clip({ bone: [{ name: "root", offset: 0.5 }] })],
])("a warning names %s", async (words, display, fields) => {
  expect((await openOne(display, fields)).warnings).toEqual([expect.stringContaining(words)]);
});

test("the armatures that the default leaves out are named", async () => {
  const file = fileOf(flame, torch, { ...flame, name: "spark" });
  expect((await open(file)).warnings).toEqual([
    expect.stringMatching(/"hero" was opened, without "spark"; pick one with --skeleton/),
  ]);
  expect((await open(file, { skeleton: "hero" })).warnings).toEqual([]);
});
