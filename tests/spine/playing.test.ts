import { expect, test } from "vitest";
import { expectNear } from "../skeleton/figures.js";
import { animated, everything, FIRE, open, shownAt, spine, TRIANGLE, VERSIONS } from "./support.js";

const armAt = (data, time) => shownAt(data, time).bones[1].matrix;
const timelineOf = (data) => data.toJSON().clips[0].timeline;
const ofArm = (version, arm) => open(animated(version, { bones: { arm } }));

test("y and angles turn over, and a picture has the skeleton's size whatever that of the atlas", async () => {
  const bones = [{ name: "root" }, { name: "arm", parent: "root", x: 5, y: 7, rotation: 90 }];
  const data = await open(spine("4.2.1", { bones }, { x: 10, width: 6, height: 4 }));
  expect([data.format, data.warnings, data.toJSON().clips[0].name]).toEqual(["spine", [], "setup"]);
  expectNear(shownAt(data).slots[0].vertices, [3, -14, 3, -20, 7, -20, 7, -14]);
});

test("shears turn over too", async () => {
  const data = await open(
    spine("4.2.1", { bones: [{ name: "root" }, { name: "arm", shearX: 30, shearY: 60 }] }),
  );
  const cosine = Math.sqrt(3) / 2;
  expectNear(armAt(data, 0), [cosine, -0.5, cosine, 0.5, 0, 0]);
});

test.each(VERSIONS.slice(1))("%s plays as 3.8 does", async (version) => {
  const [old, data] = await Promise.all([VERSIONS[0], version].map((each) => open(everything(each))));
  expect([old.warnings, data.warnings]).toEqual([[], []]);
  for (const time of [0, 200, 600, 950]) {
    const [expected, actual] = [old, data].map((each) => shownAt(each, time, "red"));
    expect(actual.slots.map(({ name }) => name)).toEqual(expected.slots.map(({ name }) => name));
    const numbersOf = ({ bones, slots }) => [
      ...bones.flatMap((b) => b.matrix),
      ...slots.flatMap((s) => s.vertices),
    ];
    expectNear(numbersOf(actual), numbersOf(expected));
  }
});

test("3.8 turns the shorter way, and 4.x as far as the keys say", async () => {
  const rotate = (field) => ({ rotate: [{}, { time: 1, [field]: 270 }] });
  const half = Math.SQRT1_2;
  expectNear(armAt(await ofArm("3.8.99", rotate("angle")), 500).slice(0, 2), [half, half]);
  expectNear(armAt(await ofArm("4.0.1", rotate("value")), 500).slice(0, 2), [-half, -half]);
});

test.each([
  ["rises", [2, 30, -10, 8]],
  ["bulges between equal values", [5, 25, 45, 5]],
  ["swings to both sides of them", [5, 45, -35, 5]],
  ["hardly rises", [5, 25, 45, 5.001]],
])("a curve that %s is followed", async (_, values) => {
  const times = [0.2, 0.3, 0.9, 1.2];
  const curve = [times[1], values[1], times[2], values[2]];
  const data = await ofArm("4.1.1", {
    translatey: [
      { time: 0.2, value: values[0], curve },
      { time: 1.2, value: values[3] },
    ],
  });
  const bezier = ([a, b, c, d], t) => (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ** 3 * d;
  for (let t = 0.05; t < 1; t += 0.1) {
    expectNear([armAt(data, 1000 * bezier(times, t))[5]], [-bezier(values, t)], 0.1);
  }
});

test("the set-up pose holds before the first key, and a stepped key until the next", async () => {
  const data = await ofArm("4.2.1", {
    scalex: [{ time: 0.5, value: 3, curve: "stepped" }, { time: 1 }],
    inherit: [{ time: 0.0333, inherit: "onlyTranslation" }],
  });
  expectNear(
    [400, 900].map((time) => armAt(data, time)[0]),
    [1, 3],
  );
  expect(timelineOf(data).bones.arm.inherit).toEqual([{ at: 33.3, value: "position" }]);
});

test.each([
  ["3.8.9", "color", { color: "ff003366" }, { red: 1, green: 0, blue: 0.2, alpha: 0.4 }],
  ["4.0.9", "rgb", { color: "ff0033" }, { red: 1, green: 0, blue: 0.2 }],
  ["4.0.9", "alpha", {}, { alpha: 0 }],
  [
    "4.2.9",
    "rgb2",
    { light: "ff0033", dark: "6600ff" },
    { red: 1, green: 0, blue: 0.2, darkRed: 0.4, darkGreen: 0, darkBlue: 1 },
  ],
])("%s: a key of %s sets its own channels", async (version, kind, key, expected) => {
  const { slots, duration } = timelineOf(
    await open(animated(version, { slots: { hand: { [kind]: [key] } } })),
  );
  const values = Object.entries(slots.hand).map(([channel, [{ value }]]) => [channel, value]);
  expect([Object.fromEntries(values), duration]).toEqual([expected, 0]);
});

test("a deform that starts at a y moves that y, and a linked mesh takes it along", async () => {
  const skins = [
    { name: "default", attachments: { hand: { hero: TRIANGLE } } },
    { name: "shares", attachments: { hand: { hero: { type: "linkedmesh", parent: "hero" } } } },
    {
      name: "keeps",
      attachments: { hand: { hero: { type: "linkedmesh", parent: "hero", timelines: false } } },
    },
  ];
  const attachments = { default: { hand: { hero: { deform: [{ offset: 3, vertices: [2, 1] }] } } } };
  const data = await open(animated("4.2.1", { attachments }, { skins }));
  expectNear(shownAt(data, 0, "shares").slots[0].vertices, [0, 0, 6, -2, 1, 4]);
  expectNear(shownAt(data, 0, "keeps").slots[0].vertices, [0, 0, 6, 0, 0, 4]);
});

test("weights count the skeleton's bones", async () => {
  const bones = [{ name: "root" }, { name: "arm" }, { name: "far", x: 10, y: 20 }];
  const vertices = [1, 2, 1, 1, 1, 2, 0, 0, 0, 0.5, 2, 0, 0, 0.5, 1, 1, 3, 4, 1];
  const data = await open(spine("4.2.1", { bones }, { ...TRIANGLE, vertices }));
  expectNear(shownAt(data).slots[0].vertices, [11, -21, 5, -10, 3, -4]);
});

test.each([
  ["hold", "0"],
  ["once", "012"],
  ["loop", "012012"],
  ["pingpong", "012101"],
  ["onceReverse", "210"],
  ["loopReverse", "210210"],
  ["pingpongReverse", "210121"],
])("a sequence in the mode %s runs until the animation ends", async (mode, frames) => {
  const go = {
    attachments: { default: { hand: { hero: { sequence: [{ mode, delay: 0.1 }] } } } },
    bones: { arm: { rotate: [{ time: 0.6 }] } },
  };
  const data = await open(animated("4.1.1", go, {}, FIRE));
  expect(data.toJSON().skeleton.skins[0].attachments.hand.hero.sequence).toEqual([
    "fire01",
    "fire02",
    "fire03",
  ]);
  expect(timelineOf(data).attachments[0].frame).toEqual(
    [...frames].map((value, at) => ({ at: 100 * at, value: +value })),
  );
});

test("a positive bend is anticlockwise, and constraints apply in their order", async () => {
  const bones = [
    { name: "root" },
    { name: "arm", parent: "root", length: 5 },
    { name: "wrist", parent: "arm", x: 5, length: 5 },
    { name: "goal", parent: "root" },
    { name: "mark", parent: "root", x: 8 },
  ];
  const ik = [{ name: "a", order: 1, bones: ["arm", "wrist"], target: "goal" }];
  const transform = [{ name: "a", bones: ["goal"], target: "mark" }];
  expectNear(
    shownAt(await open(spine("4.2.1", { bones, ik, transform }))).bones[2].matrix.slice(4),
    [4, 3],
    0.01,
  );
});

test("keys for all physics constraints reach those that ask for them", async () => {
  const physics = [
    { name: "a", bone: "arm", rotate: 1, fps: 30, windGlobal: true },
    { name: "b", bone: "arm", x: 1, order: 1 },
  ];
  const go = { physics: { "": { wind: [{ value: 4 }], reset: [{ time: 1 }] }, b: { mix: [{}] } } };
  const data = await open(animated("4.2.1", go, { physics }));
  expect(data.toJSON().skeleton.constraints[0]).toMatchObject({ rotation: 1, rate: 30 });
  expect(timelineOf(data).constraints).toEqual({
    a: { wind: [{ at: 0, value: 4 }], reset: [1000] },
    b: { mix: [{ at: 0, value: 0 }], reset: [1000] },
  });
});

test("an event has the values of its key, or else its own", async () => {
  const events = { step: { int: 2, string: "left", audio: "step.ogg" } };
  const data = await open(
    animated("4.2.1", { events: [{ time: 1, name: "step", float: 0.5, volume: 0.2 }] }, { events }),
  );
  const userData = { int: 2, float: 0.5, string: "left", audio: "step.ogg", volume: 0.2, balance: 0 };
  expect(timelineOf(data).events).toEqual([{ at: 1000, name: "step", userData }]);
});

test.each([
  ["nothing, if the default skin shows most", { default: "ab", hat: "c" }, undefined],
  ["the fullest skin", { default: "a", hat: "b", boy: "bcd" }, ["boy"]],
  [
    "one part from each folder",
    { "hair/red": "a", "hair/blue": "a", "legs/long": "b", "legs/short": "c", nose: "d" },
    ["hair/red", "legs/long", "nose"],
  ],
])("a new player wears %s", async (_, filled, wears) => {
  const slots = [..."abcd"].map((name) => ({ name, bone: "arm", attachment: "hero" }));
  const skins = Object.entries(filled).map(([name, names]) => ({
    name,
    attachments: Object.fromEntries([...names].map((slot) => [slot, { hero: { width: 3, height: 2 } }])),
  }));
  expect((await open(spine("4.2.1", { slots, skins }))).toJSON().skeleton.wears).toEqual(wears);
});

test("a bone that needs a skin and is in none shows nothing", async () => {
  const data = await open(spine("4.2.1", { bones: [{ name: "root" }, { name: "arm", skin: true }] }));
  expect(shownAt(data).slots).toEqual([]);
});
