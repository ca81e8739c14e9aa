import { Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose } from "../playback/support.js";
import { dataOf, image, layerData, pixelAt } from "../support/data.js";
import { differences, pictureOf, stageOf } from "../support/pictures.js";

const frames = [
  { image: "sheet", sockets: { hand: [8, 2] }, boxes: { hurt: [0, 0, 10, 4] } },
  { image: "sheet", sockets: { hand: [9, 5, 90] }, offset: [1, 0] },
  { image: "sheet" },
];
const heroData = dataOf(
  { anchor: [5, 10], clips: [{ name: "a", layers: [{ name: "arm", frames }] }] },
  image(10, 10),
);
const RED = [255, 0, 0, 255];
const swordData = layerData(
  { frames: [{ image: "sheet", sockets: { tip: [6, 0] } }] },
  image(6, 1, () => RED),
);

function heroAt(time, options = {}) {
  const hero = new Player(heroData, { x: 20, y: 20, ...options });
  const stage = stageOf([hero]);
  hero.play("a", { startTime: 0 });
  stage.update(time);
  return { hero, stage };
}

test.each([
  [0, {}, { x: 23, y: 12, angle: 0 }],
  [100, {}, { x: 25, y: 15, angle: 90 }],
  [0, { scaleX: -2 }, { x: 14, y: 12, angle: 180 }],
  [100, { rotation: 90 }, { x: 25, y: 25, angle: 180 }],
  [0, { anchor: [0, 0] }, { x: 28, y: 22, angle: 0 }],
  [200, {}, undefined],
])("at %d ms with %j the socket is at %j", (time, options, expected) => {
  const { hero } = heroAt(time, options);
  expect([hero.socket("hand"), hero.socket("arm/hand")]).toEqual([expected, expected]);
});

test("a box is given in stage space, with its corners", () => {
  const corners = [
    [30, 15],
    [30, 25],
    [26, 25],
    [26, 15],
  ].map(([x, y]) => ({ x, y }));
  expect(heroAt(0, { rotation: 90 }).hero.box("hurt")).toEqual({
    x: 26,
    y: 15,
    width: 4,
    height: 10,
    corners,
  });
  expect(heroAt(100).hero.box("hurt")).toBeUndefined();
  expect(() => heroAt(0).hero.box("hand")).toThrow(/no frame has the box "hand"/);
  expect(() => heroAt(0).hero.socket("hnad")).toThrow(/did you mean "hand"/);
});

test("a socket moves with its layer's channels, and the topmost layer counts", () => {
  const layer = (name, origin) => ({
    name,
    origin,
    frames: frames.slice(0, 1),
    rotate: { values: [0, 180], duration: 200 },
  });
  const player = new Player(
    dataOf({ clips: [{ name: "a", layers: [layer("low", [0, 0]), layer("high", [50, 0])] }] }),
  );
  player.seek(100);
  expectClose(
    [player.socket("hand"), player.socket("low/hand")],
    [
      { x: 48, y: 8, angle: 90 },
      { x: -2, y: 8, angle: 90 },
    ],
  );
  player.override("high", { visible: false });
  expect(player.socket("hand").x).toBeCloseTo(-2);
});

describe("attach", () => {
  test("a weapon follows the hand, shows only with it, and is picked and repainted", () => {
    const { hero, stage } = heroAt(0);
    const sword = new Player(swordData);
    const renderer = new SoftwareRenderer();
    hero.attach(sword, "hand");
    const bounds = [0, 100, 200].map((time) => {
      stage.update(time);
      stage.draw(renderer);
      expect(differences(renderer.toImage(), pictureOf(stage))).toEqual([]);
      return Object.values(sword.bounds).slice(time === 200 ? 2 : 0);
    });
    expect(bounds).toEqual([
      [23, 12, 6, 1],
      [24, 15, 1, 6],
      [0, 0],
    ]);
    stage.update(300);
    hero.scaleX = -1;
    expect([stage.pick(12, 12), sword.socket("tip"), sword.parent]).toEqual([
      sword,
      { x: 11, y: 12, angle: 180 },
      hero,
    ]);
    hero.alpha = 0.5;
    expect(pixelAt(pictureOf(stage), 12, 12)).toEqual([255, 0, 0, 128]);
    hero.visible = false;
    expect(stage.pick(12, 12)).toBeUndefined();
  });

  test("a child is drawn next to its parent, and goes where it goes", () => {
    const { hero, stage } = heroAt(0);
    const above = stage.add(new Player(heroData));
    const [front, back, gem] = [5, -1, 0].map((z) => new Player(swordData, { z }));
    stage.add(front);
    hero.attach(front, "hand");
    hero.attach(back, "hand");
    back.attach(gem, "tip");
    stage.add(gem);
    const all = { hero, above, front, back, gem };
    const order = (of) => of.players.map((player) => Object.keys(all).find((name) => all[name] === player));
    expect(order(stage)).toEqual(["back", "gem", "hero", "front", "above"]);
    const other = stageOf([hero]);
    front.detach();
    expect([order(stage), order(other)]).toEqual([["above"], ["back", "gem", "hero"]]);
    hero.dispose();
    expect([order(other), back.parent, gem.parent]).toEqual([[], undefined, back]);
  });

  test("a child plays on its parent's clock, also without a stage", () => {
    const [hero, twin] = [new Player(heroData, { y: 10 }), new Player(heroData)];
    const times = [];
    twin.on("frame", ({ time }) => times.push(time));
    hero.attach(twin, "hand");
    twin.play("a", { startTime: 0 });
    hero.update(250);
    expect(times).toEqual([100, 200]);
    expect(() => twin.update(300)).toThrow(/attached/);
  });

  test("circles and unknown sockets are refused", () => {
    const [first, second] = [new Player(heroData), new Player(heroData)];
    first.attach(second, "hand");
    expect(() => second.attach(first, "hand")).toThrow(/circle/);
    expect(() => first.attach(first, "hand")).toThrow(/circle/);
    expect(() => first.attach(second, "foot")).toThrow(/socket "foot"/);
    expect([first.parent, second.parent]).toEqual([undefined, first]);
  });
});

test("a stage sorts by z, then by y, then by when players were added", () => {
  const moves = fc.array(
    fc.array(fc.tuple(fc.nat(59), fc.constantFrom("y", "y", "y", "y", "z"), fc.nat(9)), { maxLength: 90 }),
    { maxLength: 6 },
  );
  const property = fc.property(moves, (rounds) => {
    const players = Array.from({ length: 60 }, () => new Player(swordData));
    const stage = stageOf(players, { sortByY: true });
    for (const round of [...rounds, players.map((_, index) => [index, "y", 60 - index])]) {
      for (const [index, key, value] of round) {
        players[index][key] = key === "z" ? value % 2 : value;
      }
      const expected = players.toSorted((first, second) => first.z - second.z || first.y - second.y);
      expect(stage.players.map((player) => players.indexOf(player))).toEqual(
        expected.map((player) => players.indexOf(player)),
      );
    }
  });
  fc.assert(property);
});

test("walking behind another player is repainted", () => {
  const [white, red] = [new Player(heroData, { x: 9, y: 12 }), new Player(swordData, { x: 6, y: 11 })];
  const stage = stageOf([white, red], { sortByY: true });
  const renderer = new SoftwareRenderer();
  const topAt = (y) => {
    white.y = y;
    white.anchor = [5, y - 2];
    stage.draw(renderer);
    return pixelAt(renderer.toImage(), 7, 11)[1];
  };
  expect([12, 10, 12].map(topAt)).toEqual([255, 0, 255]);
});
