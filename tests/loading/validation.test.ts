import { describe, expect, test } from "vitest";
import { failureOf, loadJson, PATH, playerAt, SHEET, specWith } from "./support.js";

const L = "clips[0].layers[0]";
const F = `${L}.frames[0]`;
const STILL = [{ frames: [{ image: "sheet" }] }];
const LINE = [
  [0, 0],
  [10, 0],
];

const top = (fields) => specWith({ top: fields });
const clip = (fields) => specWith({ clip: fields });
const layer = (fields) => specWith({ layer: fields });
const frame = (fields) => specWith({ frame: fields });
const clips = (...list) => top({ clips: list.map((fields) => ({ layers: STILL, ...fields })) });
const sprite = (fields) => top({ sprites: { s: { image: "sheet", ...fields } } });
const fade = (fields) => layer({ fade: { values: [0, 1], duration: 100, ...fields } });
const cells = (fields) => layer({ cells: { width: 32, height: 16, ...fields } });
const path = (fields) => layer({ path: { points: LINE, duration: 100, ...fields } });

describe("one mistake gives one fault, with its file, place and mend", () => {
  test.each([
    ["celwork", '"celwork": 1', top({ celwork: undefined })],
    ["celwork", "not 0", top({ celwork: 0 })],
    ["celwork", "not an object", top({ celwork: { toString: 1 } })],
    ["clips", "is missing", top({ clips: undefined })],
    ["clips", "must be a list", top({ clips: {} })],
    ["imgaes", 'did you mean "images"?', top({ images: undefined, imgaes: { sheet: "sheet.png" } })],
    ["images", "must be an object", top({ images: ["sheet.png"] })],
    ["size", "[width, height]", top({ size: [5] })],
    ["size[1]", "whole number", top({ size: [5, 0.5] })],
    ["tick", "0 ms or more", top({ tick: -1 })],
    ["images.sheet.source", "unknown field", top({ images: { sheet: { src: "sheet.png", source: 1 } } })],
    ["images.sheet.scr", 'did you mean "src"?', top({ images: { sheet: { scr: "sheet.png" } } })],
    [
      "images.sheet.colorKey",
      "hex colour",
      top({ images: { sheet: { src: "sheet.png", colorKey: "pink" } } }),
    ],
    ["images.sheet.filter", '"nearest"?', top({ images: { sheet: { src: "sheet.png", filter: "nearst" } } })],
    ["sprites.s.image", 'did you mean "sheet"?', sprite({ image: "shet" })],
    ["sprites.s.rect", "which is 64×32", sprite({ rect: [1, 0, 64, 32] })],
    ["sprites.s.size", "too small", sprite({ rect: [0, 0, 8, 8], trim: [1, 0], size: [8, 8] })],
    ["sprites.s.rotated", '"cw", "ccw"', sprite({ rotated: true })],
    ["clips[1].name", 'another clip is called "a"', clips({ name: "a" }, { name: "a" })],
    ["clips[0].name", "must not be empty", clip({ name: "" })],
    ["clips[1].nmae", 'did you mean "name"?', clips({ name: "a", next: "b" }, { nmae: "b" })],
    ["clips[0].next", 'did you mean "idle"?', clips({ name: "a", next: "idel" }, { name: "idle" })],
    [
      "clips[0].next",
      '"fade" channel of layers[0]',
      specWith({ clip: { next: "a" }, layer: { fade: { values: [0, 1], duration: 5 } } }),
    ],
    ["clips[0].next", "zero length", clip({ next: "a" })],
    ["clips[1].next", "zero length", clips({ name: "a", next: "b" }, { name: "b", next: "a" })],
    ["clips[1].aliases[0]", '"heading"', clips({ name: "a", aliases: ["x"] }, { name: "b", aliases: ["x"] })],
    [
      "clips[1].aliases[0]",
      '"heading"',
      clips({ name: "a", aliases: ["x"], heading: 0 }, { name: "b", aliases: ["x"], heading: 360 }),
    ],
    [
      "clips[1].heding",
      '"heading"?',
      clips({ name: "a", aliases: ["x"], heading: 0 }, { name: "b", aliases: ["x"], heding: 90 }),
    ],
    ["clips[0].duration", "above 0", clip({ duration: 0 })],
    ["clips[0].events[0].at", "0 ms or more", clip({ events: [{ at: -1, name: "e" }] })],
    [
      "clips[0].layers[1].name",
      "another layer",
      clip({ layers: [0, 1].map(() => ({ ...STILL[0], name: "x" })) }),
    ],
    [`${L}.name`, '"/"', layer({ name: "a/b" })],
    [`${L}.frame`, 'did you mean "frames"?', layer({ frames: undefined, frame: STILL[0].frames })],
    [`${L}.frames`, "must not be empty", layer({ frames: [] })],
    [`${L}.blend`, 'did you mean "add"?', layer({ blend: "ADD" })],
    [`${L}.blend`, "choose from", layer({ blend: { toString: 1 } })],
    [`${L}.onStop`, '"hold", "freeze", "hide"', layer({ onStop: "vanish" })],
    [`${L}.keyed`, "true or false", layer({ keyed: "yes" })],
    [`${L}.delay`, "0 ms or more", layer({ delay: -1 })],
    [`${L}.duration`, "above 0", layer({ duration: 0 })],
    [`${F}.image`, 'did you mean "sheet"?', frame({ image: "sheets" })],
    [`${F}.image`, '"images" has no entry', frame({ image: "toString" })],
    [`${F}.sprite`, 'list it under "sprites"', frame({ image: undefined, sprite: "s" })],
    [F, 'either "image"', frame({ sprite: "s" })],
    [F, 'either "image"', frame({ image: undefined })],
    [`${F}.rect`, "which is 64×32", frame({ rect: [0, 1, 64, 32] })],
    [`${F}.rect[0]`, "not -1", frame({ rect: [-1, 0, 4, 4] })],
    [`${F}.duration`, "above 0", frame({ duration: 0 })],
    [`${F}.sockets["left hand"]`, "[x, y, angle]", frame({ sockets: { "left hand": [1] } })],
    [`${F}.boxes.hit[2]`, "not -4", frame({ boxes: { hit: [0, 0, -4, 4] } })],
    [`${L}.playlist.order`, "names frame 1", layer({ playlist: { order: [0, 1] } })],
    [`${L}.playlist.duration`, "unknown field", layer({ playlist: { duration: 5 } })],
    [`${L}.fade.values[1]`, "from 0 to 1", fade({ values: [0, 255] })],
    [`${L}.fade.duration`, "is missing", fade({ duration: undefined })],
    [`${L}.fade.duration`, "is missing", fade({ duration: undefined, enabled: false })],
    [`${L}.fade.times`, "one for each", fade({ times: [0] })],
    [`${L}.fade.times`, "never fall", fade({ times: [1, 0] })],
    [`${L}.fade.ease`, 'did you mean "ease-out"?', fade({ ease: "easeOut" })],
    [`${L}.fade.ease`, "each x from 0 to 1", fade({ ease: "cubic-bezier(2, 0, 0, 1)" })],
    [`${L}.fade.ease`, "one between each two", fade({ ease: ["ease", "ease"] })],
    [`${L}.fade.repeat`, "leave it out", fade({ repeat: 0 })],
    [`${L}.fade.repeat`, "leave it out", fade({ repeat: "infinite" })],
    [`${L}.fade.direction`, '"alternate"', fade({ direction: "pingpong" })],
    [`${L}.cells`, "holds 0 cells", cells({ width: 65 })],
    [`${L}.cells`, "uses cell 4", cells({ first: 2, count: 3 })],
    [`${L}.cells`, "remove one", cells({ order: [0], first: 0 })],
    [
      `${L}.cells`,
      "frame 1 is 32×16",
      layer({
        frames: [{ image: "sheet" }, { image: "sheet", rect: [0, 0, 32, 16] }],
        cells: { width: 32, height: 16 },
      }),
    ],
    [`${L}.path`, '"points" and "svg"', path({ svg: "M0 0 L1 1" })],
    [`${L}.path`, '"duration", "speed" and "durations"', path({ speed: 5 })],
    [`${L}.path`, '"duration", "speed" and "durations"', path({ duration: undefined })],
    [`${L}.path.svg`, "SVG path data", path({ points: undefined, svg: "M0 0 X" })],
    [`${L}.path.durations`, "1 segment", path({ duration: undefined, durations: [5, 5] })],
    [
      `${L}.path.duration`,
      "dwells alone",
      path({
        points: [
          [0, 0, 101],
          [1, 1],
        ],
      }),
    ],
    [`${L}.rotate.centre`, 'did you mean "center"?', layer({ rotate: { values: [5], centre: [0, 0] } })],
    [`${L}.scale.values[0]`, "[x, y]", layer({ scale: { values: [[1]] } })],
  ])("%s: %s", async (place, words, spec) => {
    const { faults, message } = await failureOf(loadJson(spec));
    expect(faults).toEqual([
      { code: "invalid-data", file: PATH, place, reason: expect.stringContaining(words) },
    ]);
    expect(message).toBe(`${PATH}: ${place}: ${faults[0].reason}`);
  });
});

test("faults of form, of images and of rules are found together, and none echoes another", async () => {
  const { faults } = await failureOf(
    loadJson({
      celwork: 1,
      tick: "fast",
      images: { sheet: "sheet.png", lost: "lost.png" },
      sprites: { onLost: { image: "lost" }, outside: { image: "sheet", rect: [60, 0, 8, 8] } },
      clips: [
        {
          name: "a",
          next: "c",
          layers: [{ frames: [{ sprite: "onLost" }, { sprite: "outside" }], playlist: { order: [2] } }],
        },
        { name: "b", layers: [7, { frames: [{ image: "lost" }], blnd: "add", fade: { values: [0, 1] } }] },
      ],
    }),
  );
  expect(faults.map((fault) => fault.place).sort()).toEqual([
    "clips[0].layers[0].playlist.order",
    "clips[0].next",
    "clips[1].layers[0]",
    "clips[1].layers[1].blnd",
    "clips[1].layers[1].fade.duration",
    "images.lost",
    "sprites.outside.rect",
    "tick",
  ]);
});

test("a newer version is refused by name, with nothing said of its new fields", async () => {
  const { faults } = await failureOf(loadJson(top({ celwork: 3, holograms: [] })));
  expect(faults).toMatchObject([
    { code: "unsupported-format", reason: expect.stringMatching(/version 3.*upgrade/) },
  ]);
});

test.each(["constructor", "__proto__", "toString", "0"])("%s is a name like any other", async (name) => {
  const layers = [
    { name, frames: [{ sprite: name, sockets: { [name]: [1, 2] } }], extensions: { [name]: 1 } },
  ];
  const spec = {
    celwork: 1,
    images: { [name]: name },
    sprites: { [name]: { image: name } },
    clips: [{ name, layers }],
  };
  const player = playerAt(await loadJson(spec, { [name]: SHEET }), 0, name);
  expect(player.showing).toMatchObject({ clip: name, layers: [{ name }] });
  expect(player.bounds).toMatchObject({ width: 64, height: 32 });

  const { faults } = await failureOf(loadJson(layer({ [name]: { polluted: true } })));
  expect(faults).toMatchObject([{ reason: expect.stringContaining("unknown field") }]);
  expect({}.polluted).toBeUndefined();
});

test("numbers may be written as text", async () => {
  const data = await loadJson(layer({ origin: ["3", " -4.5 "] }));
  expect(playerAt(data).showing.layers[0].matrix).toEqual([1, 0, 0, 1, 3, -4.5]);
});

test.each([
  ["never fires", clip({ duration: 10, events: [{ at: 11, name: "late" }] })],
  ["name of another clip", clips({ name: "a" }, { name: "b", aliases: ["a"] })],
])("a warning: %s", async (words, spec) => {
  expect((await loadJson(spec)).warnings).toEqual([expect.stringContaining(words)]);
});
