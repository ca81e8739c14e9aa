import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { failureOf, mapImage, pictureOf, playerAt } from "../loading/support.js";
import { image, pixelAt } from "../support/data.js";
import { block, maskOf, psdFile } from "../support/psd-writer.js";

const [RED, BLUE, GREY] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [100, 100, 100, 255],
];
const PAPER = block("paper", [0, 0, 16, 12], GREY);
const AREA = [2, 3, 5, 4];

test("layers become slots in their places and their order, and survive saving", async () => {
  const map = { name: "map", left: -3, top: 5, imageData: mapImage(7, 3) };
  const data = await load(psdFile([PAPER, map, block("dot", [2, 6, 1, 1], RED)]));
  const expected = image(16, 12, (x, y) =>
    x === 2 && y === 6 ? RED : x < 4 && y >= 5 && y < 8 ? [x + 3, y - 5, 99, 255] : GREY,
  );
  expect(pictureOf(data).data).toEqual(expected.data);
  expect(pictureOf(await load(await toBytes(data))).data).toEqual(expected.data);
  const { bones, slots } = playerAt(data).showing;
  expect([data.format, data.warnings, bones.map(({ name }) => name)]).toEqual(["psd", [], ["root"]]);
  expect(slots[1]).toEqual({ name: "map", attachment: "map", vertices: [-3, 5, 4, 5, 4, 8, -3, 8] });
});

const half = maskOf(AREA, () => 128);
const red = (fields = {}) => block("red", AREA, RED, fields);

test.each([
  ["opacity", [red({ opacity: 0.6, fillOpacity: 0.5 })], [146, 70, 70]],
  ["a hidden layer", [red({ hidden: true })], GREY],
  ["a hidden group", [{ name: "g", hidden: true, children: [red()] }], GREY],
  ["a group's opacity and mask", [{ name: "g", opacity: 0.6, mask: half, children: [red()] }], [146, 70, 70]],
  ["a mask", [red({ mask: half })], [178, 50, 50]],
  ["a disabled mask", [red({ mask: { ...half, disabled: true } })], RED],
  ["the outside of a black mask", [red({ mask: maskOf([0, 0, 1, 1], () => 255) })], GREY],
  ["the outside of a white mask", [red({ mask: maskOf([0, 0, 1, 1], () => 0, 255) })], RED],
  ["multiply", [red({ blendMode: "multiply" })], [100, 0, 0]],
  ["screen", [block("b", AREA, [51, 0, 255, 255], { blendMode: "screen" })], [131, 100, 255]],
  ["linear dodge", [block("b", AREA, [50, 0, 200, 255], { blendMode: "linear dodge" })], [150, 100, 255]],
  ["a clipped layer on its base", [red(), block("b", [0, 0, 16, 12], BLUE, { clipping: true })], BLUE],
  ["a clipped layer off its base", [block("b", [9, 9, 2, 2], BLUE), red({ clipping: true })], GREY],
  [
    "a layer clipped to a group",
    [{ name: "g", children: [block("b", AREA, BLUE)] }, red({ clipping: true })],
    RED,
  ],
  [
    "a layer clipped to a hidden one",
    [block("b", AREA, BLUE, { hidden: true }), red({ clipping: true })],
    GREY,
  ],
])("%s looks as in Photoshop", async (_, layers, expected) => {
  const data = await load(psdFile([PAPER, ...layers]));
  const color = pixelAt(pictureOf(data), 3, 4);
  expect(
    Math.max(...[0, 1, 2].map((at) => Math.abs(color[at] - expected[at]))),
    `${color}`,
  ).toBeLessThanOrEqual(1);
  expect(data.warnings).toEqual([]);
});

test("namesakes take their groups' names, and a hidden layer can be shown", async () => {
  const side = (name) => ({ name, children: [block("hand", AREA, RED)] });
  const data = await load(
    psdFile([side("left"), side("right"), red(), red(), block("hat", AREA, BLUE, { hidden: true })]),
  );
  const player = playerAt(data);
  player.override("hat", { attachment: "hat" });
  expect(player.showing.slots.map(({ name }) => name)).toEqual([
    "left hand",
    "right hand",
    "red",
    "red 2",
    "hat",
  ]);
});

test.each([{ psb: true }, { compress: true }])("a file saved with %j is read", async (options) => {
  expect([...pixelAt(pictureOf(await load(psdFile([PAPER, red()], {}, options))), 3, 4)]).toEqual(RED);
});

/** A document of one pixel and no layers, uncompressed. */
function flatFile(mode, bits, channels) {
  const header = Buffer.alloc(40);
  header.write("8BPS\0\x01");
  for (const [at, value] of [
    [12, channels.length],
    [16, 1],
    [20, 1],
    [22, bits],
    [24, mode],
  ])
    header.writeUInt16BE(value, at);
  const write = { 8: "writeUInt8", 16: "writeUInt16BE", 32: "writeFloatBE" }[bits];
  const data = Buffer.alloc((channels.length * bits) / 8);
  for (const [index, value] of channels.entries()) data[write](value, (index * bits) / 8);
  return Buffer.concat([header, data]);
}

test.each([
  ["grey", 1, 8, [70], [70, 70, 70], 0],
  ["16 bits", 3, 16, [65535, 25700, 0], [255, 100, 0], 0],
  ["32 bits", 3, 32, [1, 0.2158605, 0], [255, 128, 0], 0],
  ["CMYK without ink", 4, 8, [255, 255, 255, 255], [255, 255, 255], 1],
])("a flat document in %s is one part", async (_, mode, bits, channels, color, warnings) => {
  const data = await load(flatFile(mode, bits, channels));
  expect([...pixelAt(pictureOf(data), 0, 0)]).toEqual([...color, 255]);
  expect(data.warnings).toHaveLength(warnings);
});

test.each([
  ['the layer "red" has the blend mode "overlay"', red({ blendMode: "overlay" })],
  ['the layer "red" has effects', red({ effects: { dropShadow: [{ enabled: true }] } })],
  ['the layer "turn" is an adjustment layer', { name: "turn", adjustment: { type: "invert" } }],
  [
    'the layer "fill" has no pixels',
    { name: "fill", vectorFill: { type: "color", color: { r: 1, g: 2, b: 3 } } },
  ],
  ['the group "g" is blended as one picture', { name: "g", opacity: 0.5, children: [red(), red()] }],
])("a warning says that %s", async (words, layer) => {
  expect((await load(psdFile([PAPER, layer]))).warnings).toEqual([expect.stringContaining(words)]);
});

/** The first layer's bottom and right edges are changed. */
function withLayerSize(side) {
  const bytes = psdFile([PAPER]);
  const edges = bytes.indexOf(Buffer.of(0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 0, 16), 26);
  for (const at of [10, 14]) bytes.writeUInt32BE(side, edges + at);
  return bytes;
}

const nest = (depth) => (depth === 0 ? PAPER : { name: "g", children: [nest(depth - 1)] });

test.each([
  ["unsupported-format", "Lab colour", flatFile(9, 8, [1, 2, 3])],
  ["limit-exceeded", 'the layer "paper" is 20000×20000', withLayerSize(20_000)],
  ["limit-exceeded", "64 deep", psdFile([nest(66)])],
  ["malformed-file", "its pixels are missing", withLayerSize(8000)],
  ["malformed-file", "save it again", psdFile([PAPER, red()]).subarray(0, 200)],
  ["malformed-file", "save it again", Buffer.from("8BPS\0\x01")],
])("%s: %s", async (code, words, bytes) => {
  expect(await failureOf(load(bytes))).toMatchObject({ code, message: expect.stringContaining(words) });
});
