import { AnimationData, Player } from "celwork";
import { describe, expect, test } from "vitest";
import { dataOf, frames, image, layerData } from "../support/data.js";

const failsWith = (code) => expect.objectContaining({ name: "CelworkError", code });
const namesOf = (list) => [...list].map((part) => part.name);

function hero() {
  const layers = [
    { name: "shadow", userData: 7, frames: frames(1) },
    { name: "body", userData: { kind: "skin", tags: [1, 2] }, frames: frames(3), playlist: { repeat: 1 } },
  ];
  return dataOf({
    clips: [
      { name: "hit", next: "idle", layers },
      { name: "idle", layers: [{ frames: frames(2) }] },
    ],
  });
}

test("data can be built from nothing, and disposed", () => {
  const data = new AnimationData();
  const player = new Player(data);
  expect([data.version, data.tick, data.clips.count, player.showing.layers]).toEqual([1, 0, 0, []]);
  data.images.set("dot", image(2, 2));
  data.clips.add({ name: "blink", layers: [] }).layers.add({ frames: [{ image: "dot" }] });
  data.tick = "120";
  expect(data.toJSON()).toStrictEqual({
    celwork: 1,
    tick: 120,
    images: { dot: "dot.png" },
    clips: [{ name: "blink", layers: [{ frames: [{ image: "dot" }] }] }],
  });
  expect(player.update(0).rects).toEqual([{ x: 0, y: 0, width: 2, height: 2 }]);

  data.dispose();
  expect(player.update(1).rects).toEqual([{ x: 0, y: 0, width: 2, height: 2 }]);
  expect(player.showing.layers).toEqual([]);
  for (const use of [
    () => data.clips.count,
    () => new Player(data),
    () => player.play("blink"),
    () => data.toJSON(),
  ]) {
    expect(use).toThrow(failsWith("disposed"));
  }
});

describe("lists", () => {
  test("add, move and remove, while handles keep to their parts", () => {
    const { layers } = hero().clips.get("hit");
    const body = layers.get("body");
    const glow = layers.add({ name: "glow", frames: frames(1) }, 0);
    layers.move(body, 0);
    body.set("delay", 5);
    expect([namesOf(layers), layers.count, body.index, glow.index]).toEqual([
      ["body", "glow", "shadow"],
      3,
      0,
      1,
    ]);
    expect(layers.get(0)).toBe(body);
    layers.remove("glow");
    expect(namesOf(layers)).toEqual(["body", "shadow"]);
    expect(() => glow.get("delay")).toThrow(/this layer was removed/);
    expect(() => layers.remove(glow)).toThrow(failsWith("unknown-name"));
    expect(() => layers.remove(glow)).toThrow("clips[0].layers: that is not one of its layers");
  });

  test("find by name or by the value of userData", () => {
    const { layers } = hero().clips.get(0);
    expect(layers.find({ userData: 7 })?.name).toBe("shadow");
    expect(layers.find({ userData: { tags: [1, 2], kind: "skin" } })?.name).toBe("body");
    expect(layers.find({ name: "body", userData: 7 })).toBeUndefined();
    const body = layers.get("body").frames;
    body.get(2).update({ userData: "last", event: "thud" });
    expect(
      [{ userData: "last" }, { name: "thud" }, { userData: 0 }].map((wanted) => body.find(wanted)?.index),
    ).toEqual([2, 2, 0]);
  });

  test("a play list's order keeps to its frames", () => {
    const layer = layerData({ frames: frames(3), playlist: { order: [2, 0, 0, 1] } })
      .clips.get(0)
      .layers.get(0);
    const order = () => layer.get("playlist").order;
    layer.frames.get(0).set("duration", 50);
    expect(order()).toEqual([2, 0, 0, 1]);
    layer.frames.move(2, 0);
    expect(order()).toEqual([0, 1, 1, 2]);
    layer.frames.add({ image: "sheet" }, 1);
    expect(order()).toEqual([0, 2, 2, 3]);
    layer.frames.remove(2);
    expect(order()).toEqual([0, 2]);
  });

  test("renaming a clip carries over to next, and to its players", () => {
    const data = hero();
    const player = new Player(data);
    player.play("idle", { startTime: 0 });
    player.update(50);
    data.clips.get("idle").name = "rest";
    data.clips.add({ name: "idle", layers: [] });
    player.update(150);
    expect([data.clips.get("hit").get("next"), player.clip, player.showing.layers[0].frame]).toEqual([
      "rest",
      "rest",
      1,
    ]);
  });
});

test("get gives defaults, and what it gives cannot change the data", () => {
  const data = hero();
  const clip = data.clips.get("hit");
  const layer = clip.layers.get("shadow");
  const userData = { mine: [1] };
  layer.update({ blend: "add", userData });
  userData.mine.push(2);
  expect(["origin", "onStop", "duration", "userData"].map((field) => layer.get(field))).toEqual([
    [0, 0],
    "hold",
    undefined,
    { mine: [1] },
  ]);
  expect(["duration", "blend"].map((field) => layer.frames.get(0).get(field))).toEqual([100, "add"]);
  expect([clip.length, data.clips.get("idle").length, data.clips.get("idle").period]).toEqual([
    300,
    Infinity,
    200,
  ]);
  expect(() => layer.get("userData").mine.push(3)).toThrow(TypeError);
  layer.set("blend", undefined);
  expect(layer.toJSON()).toStrictEqual({ name: "shadow", frames: frames(1), userData: { mine: [1] } });
});

test.each([
  ["origin", "[3, 4]", [3, 4]],
  ["delay", "250", 250],
  ["keyed", "true", true],
  ["blend", '"add"', "add"],
  ["fade", '{ "values": [1, 0], "duration": 50 }', { values: [1, 0], duration: 50 }],
  ["frames", '["1,2,30,0,sheet"]', [{ image: "sheet", offset: [1, 2], duration: 30 }]],
  ["extensions", '{ "mine": 1 }', { mine: 1 }],
  ["name", "[12]", "[12]"],
  ["userData", '{ "a": 1 }', '{ "a": 1 }'],
])("%s takes the text %s", (field, text, value) => {
  const layer = layerData({}).clips.get(0).layers.get(0);
  layer.set(field, text);
  expect(layer.get(field)).toStrictEqual(value);
});

describe("channels", () => {
  test("are reached by name or by number", () => {
    const layer = layerData({}).clips.get(0).layers.get(0);
    expect([1, 2, 3, 4, 5, 6].map((number) => layer.channel(number).name)).toEqual([
      "playlist",
      "fade",
      "cells",
      "path",
      "rotate",
      "scale",
    ]);
    layer.channel(5).set({ values: [0, 90], duration: 100 });
    layer.channel("rotate").update({ direction: "alternate" });
    expect(layer.channel(5).get()).toStrictEqual({ values: [0, 90], duration: 100, direction: "alternate" });
    layer.channel(5).set(undefined);
    expect([layer.channel(5).get(), layer.channel(5).enabled]).toEqual([undefined, false]);
  });

  test("have an update and a stop switch, which outlast a compact string", () => {
    const clip = layerData({ frames: frames(2), fade: "0,255,3,1000" }).clips.get(0);
    const [playlist, fade] = [1, 2].map((number) => clip.layers.get(0).channel(number));
    expect([playlist.enabled, fade.enabled, fade.stops]).toEqual([true, true, false]);
    playlist.enabled = false;
    fade.stops = true;
    expect([playlist.get(), fade.get().repeat, clip.length]).toEqual([{ enabled: false }, 2, 1000]);
    fade.enabled = "0";
    fade.set("0,255,1,400");
    expect(fade.get()).toStrictEqual({ values: [0, 1], duration: 400, repeat: 1, enabled: false });
  });
});

test("images and sprites can be added, changed and removed", () => {
  const data = hero();
  data.images.set("twin", image(64, 32), { filter: "nearest" });
  expect(data.images.get("twin").data).toBe(data.images.get("sheet").data);
  data.images.update("twin", { colorKey: "corner", filter: undefined });
  data.sprites.set("constructor", '{ "image": "twin", "rect": [0, 0, 8, 8] }');
  expect([data.toJSON().images.twin, data.sprites.names]).toEqual([
    { src: "twin.png", colorKey: "corner" },
    ["constructor"],
  ]);
  expect(() => data.images.remove("twin")).toThrow(/sprites.constructor.image/);
  data.sprites.remove("constructor");
  data.images.remove("twin");
  expect(data.toJSON()).toStrictEqual(hero().toJSON());
});

test("a batch is checked only as a whole", () => {
  const data = hero();
  const clip = (name, next) => ({ name, next, duration: 10, layers: [] });
  expect(() => data.clips.add(clip("tick", "tock"))).toThrow(/no clip "tock"/);
  data.batch(() => [clip("tick", "tock"), clip("tock", "tick")].map((spec) => data.clips.add(spec)));
  expect(namesOf(data.clips)).toEqual(["hit", "idle", "tick", "tock"]);
});

const body = (data) => data.clips.get("hit").layers.get("body");

test.each([
  [/clips\[0\].layers\[1\].delay: must be a time/, (data) => body(data).set("delay", -1)],
  [/unknown field; did you mean "origin"/, (data) => body(data).set("orgin", [0, 0])],
  [/did you mean "origin"/, (data) => body(data).get("orgin")],
  [/origin: is not valid JSON/, (data) => body(data).set("origin", "[1, 2")],
  [/another layer of this clip/, (data) => body(data).set("name", "shadow")],
  [/frames: must be a list/, (data) => body(data).set("frames", undefined)],
  [
    /"playlist" channel of layers\[1\] repeats forever/,
    (data) => Object.assign(body(data).channel(1), { stops: false }),
  ],
  [/no "fade" channel/, (data) => Object.assign(body(data).channel(2), { enabled: true })],
  [/from 1 to 6/, (data) => body(data).channel(0)],
  [/reaches outside its image/, (data) => body(data).frames.get(1).set("rect", [60, 0, 8, 8])],
  [/no frame 3; it has 3 frames/, (data) => body(data).frames.remove(3)],
  [/from 0 to 2/, (data) => body(data).frames.move(0, 3)],
  [/at least 1 frame/, (data) => data.clips.get(0).layers.get(0).frames.remove(0)],
  [/clips\[0\].next: there is no clip "idle"/, (data) => data.clips.remove("idle")],
  [/another clip is called "hit"/, (data) => data.clips.get("idle").set("name", "hit")],
  [/did you mean "idle"/, (data) => data.clips.get("idel")],
  [/tick: must be a time/, (data) => Object.assign(data, { tick: NaN })],
  [
    /length of a 2×2 image/,
    (data) => data.images.set("sheet", { width: 2, height: 2, data: new Uint8ClampedArray(3) }),
  ],
  [/colorKey: must be a hex colour/, (data) => data.images.set("new", image(1, 1), { colorKey: "pink" })],
  [/mine/, (data) => data.batch(() => [body(data).set("delay", 9), JSON.parse("mine")])],
  [/cannot wait/, (data) => data.batch(async () => body(data).set("delay", 9))],
])("a bad edit throws %s and changes nothing", (message, edit) => {
  const data = hero();
  const player = new Player(data);
  player.update(0);
  expect(() => edit(data)).toThrow(message);
  expect(data.toJSON()).toStrictEqual(hero().toJSON());
  expect([player.update(1).isEmpty, body(data).index, data.images.names]).toEqual([true, 1, ["sheet"]]);
});
