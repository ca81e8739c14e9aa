import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Actor, Entity, Player, Stage } from "celwork";
import { load, pack, render, unpack } from "celwork/node";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { difference, FORMATS, folder, readJson, readPng, repack, viewer } from "./support.js";

const ramp = (to, at) => [
  { at: 0, value: 0 },
  { at, value: to },
];
const picture = (image, x = 0) => ({ type: "picture", image, x });
const STEPS = [
  { at: 0, name: "left" },
  { at: 130, name: "right", userData: 7 },
  { at: 130, name: "dust" },
];
const SKELETON = {
  bones: [{ name: "root" }, { name: "arm", parent: "root", x: -6, y: -4 }],
  slots: [
    { name: "body", bone: "root", attachment: "body" },
    { name: "hand", bone: "arm", attachment: "hand" },
    { name: "glow", bone: "root", blend: "add" },
    { name: "hurt", bone: "root", attachment: "hurt" },
    { name: "tip", bone: "arm" },
  ],
  skins: [
    {
      name: "default",
      attachments: {
        body: {
          body: {
            type: "mesh",
            image: "red",
            uvs: [0, 0, 1, 0, 0, 1],
            vertices: [-9, -9, 9, -9, -9, 9],
            triangles: [0, 1, 2],
          },
        },
        hand: { hand: picture("green", 10) },
        glow: { dim: picture("dim", 20) },
        hurt: { hurt: { type: "box", vertices: [-2, -3, 4, -3, 4, 5] } },
        tip: { tip: { type: "point", x: 14 } },
      },
    },
    { name: "bloody", attachments: { hand: { hand: picture("red", 10) } } },
  ],
};
const turn = (duration, more = {}) => ({
  duration,
  bones: { arm: { rotation: ramp(360, duration) } },
  ...more,
});
const TIMELINES = {
  spin: turn(200, { events: STEPS }),
  twice: { duration: 200, repeat: 2, bones: { arm: { x: ramp(12, 200) } }, events: STEPS },
  rounded: turn(666.7),
  shine: turn(100, { slots: { glow: { attachment: [{ at: 0, value: "dim" }] } } }),
  vanish: {
    duration: 100,
    repeat: 1,
    slots: { body: { alpha: ramp(0, 100) }, hand: { alpha: ramp(0, 100) } },
  },
  pose: { duration: 0 },
};

async function loaded(spec) {
  const out = folder();
  const colours = { red: "#e02020", green: "#20c040", dim: "#300000" };
  for (const [name, background] of Object.entries(colours)) {
    await sharp({ create: { width: 8, height: 6, channels: 4, background } }).toFile(
      path.join(out, `${name}.png`),
    );
  }
  const images = Object.fromEntries(Object.keys(colours).map((name) => [name, `${name}.png`]));
  writeFileSync(path.join(out, "in.cel.json"), JSON.stringify({ celwork: 2, images, ...spec }));
  return load(path.join(out, "in.cel.json"));
}

const puppet = (wears = undefined) =>
  loaded({
    skeleton: { ...SKELETON, wears },
    clips: Object.entries(TIMELINES).map(([name, timeline]) => ({ name, timeline, layers: [] })),
  });

function eventsOf(data, clip, until) {
  const player = new Player(data);
  const events = [];
  player.on("event", ({ name, time, userData }) => events.push([name, Math.round(time), userData]));
  player.play(clip, { startTime: 0 });
  player.update(0);
  player.update(until);
  return events;
}

describe.each(FORMATS)("as %s", (format) => {
  test("a skeleton loops about its origin, in the chosen skin, rate and scale", async () => {
    const options = { clips: ["spin"], fps: 20, scale: 1.5, skin: "bloody" };
    const { loaded: sheet, warnings } = await repack(await puppet(), format, options);
    const [before, after] = [viewer(await puppet(["bloody"]), "spin", { scale: 1.5 }), viewer(sheet, "spin")];
    for (const time of [0, 50, 100, 150, 450]) {
      expect(difference(before(time), after(time + 25))).toBeLessThanOrEqual(2);
    }
    expect(difference(before(50), after(25))).toBeGreaterThan(200);
    expect(sheet.toJSON().skeleton).toBeUndefined();
    expect(warnings.some((warning) => /cannot hold events/.test(warning))).toBe(format !== "celwork");
  });

  test("the dark part of an additive slot does not cover the scene", async () => {
    const data = await puppet();
    const { loaded: sheet, warnings } = await repack(data, format, { clips: ["shine"] });
    const over = (background) =>
      difference(viewer(data, "shine", { background })(0), viewer(sheet, "shine", { background })(0));
    expect(over("#000000")).toBeLessThanOrEqual(2);
    expect(over("#808080")).toBeLessThanOrEqual(26);
    expect(warnings.join()).toMatch(/"add" slots now blend only/);
  });

  test("layers follow their parents, also beside an input with another anchor", async () => {
    const scale = { values: [2] };
    const layers = [
      { name: "arm", scale, frames: [{ image: "red" }], rotate: { values: [0, 360], duration: 200 } },
      { parent: "arm", origin: [7, 0], scale, frames: [{ image: "green", offset: [-4, -3] }] },
    ];
    const data = await loaded({ anchor: [3, 2], clips: [{ name: "swing", layers }] });
    const { loaded: sheet } = await repack([data, await puppet()], format, { clips: ["swing"], fps: 20 });
    for (const time of [0, 50, 300]) {
      expect(difference(viewer(data, "swing")(time), viewer(sheet, "swing")(time))).toBeLessThanOrEqual(2);
    }
  });
});

describe("Celwork's own format", () => {
  test.each(["spin", "twice"])("keeps the events of %s in every pass", async (clip) => {
    const data = await puppet();
    const { loaded: sheet, file } = await repack(data, "celwork");
    expect(eventsOf(data, clip, 590)).toHaveLength(clip === "spin" ? 9 : 6);
    expect(eventsOf(sheet, clip, 590)).toEqual(eventsOf(data, clip, 590));
    expect(readJson(file).celwork).toBe(1);
  });

  test.each(["twice", "vanish", "pose"])("ends %s when and as the skeleton does", async (clip) => {
    const data = await puppet();
    const { loaded: sheet } = await repack(data, "celwork");
    expect(difference(viewer(data, clip)(900), viewer(sheet, clip)(900))).toBeLessThanOrEqual(2);
    const endsOf = (each) => {
      const [player, times] = [new Player(each), []];
      player.on("end", ({ time }) => times.push(time));
      player.play(clip, { startTime: 0 });
      player.update(0);
      player.update(900);
      return times;
    };
    expect([endsOf(data), endsOf(sheet)]).toEqual(
      Array(2).fill([{ twice: 400, vanish: 100, pose: 0 }[clip]]),
    );
  });

  test("keeps points as sockets, and boxes", async () => {
    const data = await puppet();
    const [before, after] = [data, (await repack(data, "celwork", { fps: 20 })).loaded].map((each) => {
      const player = new Player(each);
      player.play("spin", { startTime: 0 });
      player.update(50);
      const { x, y, width, height } = player.box("hurt");
      return [...Object.values(player.socket("tip")), x, y, width, height].map(Math.round);
    });
    expect([before, after]).toEqual(Array(2).fill([-6, 10, 90, -2, -3, 6, 8]));
  });
});

test("a length that an editor rounded leaves no sliver of a frame", async () => {
  const { file } = await repack(await puppet(), "pixi", { clips: ["rounded"] });
  expect(Object.values(readJson(file).frames).map(({ duration }) => duration)).toEqual(
    Array(20).fill(33.335),
  );
});

test("skins that are left out are named, and a wrong one is refused", async () => {
  const data = await puppet();
  const file = path.join(folder(), "out.json");
  expect((await pack(data, file)).warnings.join()).toMatch(/leaves out the skins "bloody"/);
  expect((await pack(data, file, { skin: "default" })).warnings.join()).not.toMatch(/skins/);
  await expect(pack(data, file, { skin: "blody" })).rejects.toThrow(/did you mean "bloody"/);
  const plain = await loaded({ clips: [{ name: "a", layers: [{ frames: [{ image: "red" }] }] }] });
  await expect(pack(plain, file, { skin: "bloody" })).rejects.toThrow(/no skeleton/);
});

test("unpack writes the images that attachments show", async () => {
  const out = folder();
  await unpack(await puppet(), out);
  expect(readdirSync(out).filter((name) => name.endsWith(".png"))).toEqual([
    "dim.png",
    "green.png",
    "red.png",
  ]);
});

describe("render", () => {
  test("frames one loop on all that it covers, in the chosen skin", async () => {
    const out = folder();
    const { files, duration } = await render(await puppet(), path.join(out, "%d.png"), {
      fps: 20,
      skin: "bloody",
    });
    const frames = await Promise.all(files.map(readPng));
    const inkOf = (data) => data.reduce((sum, value, at) => sum + (at % 4 === 3 ? value : 0), 0);
    const whole = viewer(await puppet(["bloody"]), "spin");
    expect([duration, frames.map(({ data }) => inkOf(data))]).toEqual([
      200,
      [0, 50, 100, 150].map((time) => inkOf(whole(time))),
    ]);
    expect(frames[0].data.some((value, at) => at % 4 === 1 && value > 100)).toBe(false);
  });

  test("closes a clip that ends with the pose that it rests in", async () => {
    const file = path.join(folder(), "out.apng");
    expect(await render(await puppet(), file, { clip: "twice", fps: 20 })).toMatchObject({
      frames: 9,
      duration: 420,
    });
  });
});

test("springs are already swinging in the first frame of a loop", async () => {
  const bones = [...SKELETON.bones, { name: "carrier", parent: "root" }, { name: "bob", parent: "carrier" }];
  const slots = SKELETON.slots.map((slot) => (slot.name === "hand" ? { ...slot, bone: "bob" } : slot));
  const constraints = [{ type: "physics", name: "lag", bone: "bob", x: 1, damping: 0.8 }];
  const x = [...ramp(16, 100), { at: 200, value: 0 }];
  const data = await loaded({
    skeleton: { ...SKELETON, bones, slots, constraints },
    clips: [{ name: "shake", timeline: { duration: 200, bones: { carrier: { x } } }, layers: [] }],
  });
  const live = viewer(data, "shake");
  const [first, later] = [live(0), live(8000)];
  expect(difference(first, later)).toBeGreaterThan(200);
  expect(difference(viewer((await repack(data, "pixi")).loaded, "shake")(0), later)).toBeLessThanOrEqual(3);
  const framesOf = async (options) => {
    const { files } = await render(data, path.join(folder(), "%d.png"), { size: [32, 8], ...options });
    return (await readPng(files[0])).data;
  };
  expect(difference(await framesOf({}), await framesOf({ from: 8000, to: 8100 }))).toBeLessThanOrEqual(3);
});

test("an entity drives an actor whose skeleton arrives later", async () => {
  const entity = new Entity({ x: 40, y: 30 });
  const stage = new Stage({ width: 80, height: 80 });
  const actor = stage.add(new Actor(entity, puppet()));
  entity.action = "twice";
  await actor.ready;
  actor.skin = "bloody";
  stage.update(0);
  stage.update(100);
  expect(actor.socket("arm")).toEqual({ x: 40, y: 26, angle: 0 });
});

test("the points and boxes of a nested skeleton are packed under their slot's name", async () => {
  const data = await loaded({
    skeleton: {
      bones: [{ name: "root", x: 5 }],
      slots: [{ name: "pet", bone: "root", attachment: "cat" }],
      skins: [{ name: "default", attachments: { pet: { cat: { type: "skeleton", skeleton: "cat" } } } }],
    },
    nested: { cat: SKELETON },
    clips: [{ name: "pose", timeline: { duration: 0 }, layers: [] }],
  });
  const player = new Player((await repack(data, "celwork")).loaded);
  player.update(0);
  expect(player.socket("pet/tip")).toMatchObject({ x: 13, y: -4 });
  expect(player.box("pet/hurt")).toMatchObject({ x: 3, y: -3, width: 6, height: 8 });
});

test("frames that fill several pages bring a warning that says how to make them fewer", async () => {
  const warningsAt = async (maxSize) =>
    (await repack(await puppet(), "celwork", { clips: ["rounded"], skin: "bloody", maxSize })).warnings;
  expect(await warningsAt(48)).toContainEqual(expect.stringMatching(/fill \d+ pages; .*--scale/));
  expect(await warningsAt(1024)).toEqual([]);
});
