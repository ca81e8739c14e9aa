import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { dataOf, image, layerData, pixelAt } from "../support/data.js";
import { differences, noise, pictureOf, stageOf } from "../support/pictures.js";

const failsWith = (code) => expect.objectContaining({ name: "CelworkError", code });
const dot = (color) =>
  layerData(
    {},
    image(1, 1, () => color),
  );

test("players are drawn by z, and then in the order in which they were added", () => {
  const [red, green, blue] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ];
  const players = [red, green, blue].map((color) => new Player(dot(color)));
  const stage = stageOf(players);
  const top = () => pixelAt(pictureOf(stage), 0, 0);
  expect(top()).toEqual(blue);
  players[0].z = 1;
  expect(top()).toEqual(red);
  players[0].z = 0;
  expect(top()).toEqual(blue);
  stage.add(players[1]);
  expect(top()).toEqual(green);
  expect(stage.players.map((player) => players.indexOf(player))).toEqual([0, 2, 1]);
});

test("more players than fit in one batch keep their order", () => {
  const [black, white] = [dot([0, 0, 0, 255]), dot([255, 255, 255, 255])];
  const players = Array.from({ length: 10_000 }, (_, index) => {
    return new Player(index < 5000 ? black : white, { x: index % 100, y: Math.floor(index / 100) % 60 });
  });
  const picture = pictureOf(stageOf(players, { width: 100, height: 60 }));
  expect([10, 39, 40, 49, 50].map((y) => pixelAt(picture, 50, y)[0])).toEqual([255, 255, 0, 0, 255]);
});

test("pictures past the renderer's memory budget are still drawn right", () => {
  const sheet = image(1100, 1100, (x, y) => [x % 256, y % 256, 0, 255]);
  const shifted = Array.from({ length: 40 }, (_, x) => ({ image: "sheet", rect: [x, 0, 1024, 1024] }));
  const data = layerData({ frames: shifted }, sheet);
  const players = shifted.map((_, x) => new Player(data, { x }));
  players.forEach((player, frame) => {
    player.override(0, { frame });
    player.scaleY = 0.01;
  });
  const stage = stageOf(players);
  const renderer = new SoftwareRenderer();
  for (let round = 0; round < 2; round++) {
    stage.draw(renderer, { full: true });
    const picture = renderer.toImage();
    expect(shifted.map((_, x) => pixelAt(picture, x, 0)[0])).toEqual([...shifted.keys()]);
  }
});

test.each([
  { scaleX: 1e-30 },
  { scaleX: 1e30, scaleY: 1e30, rotation: 10 },
  { scaleX: 1e300, x: -1e300 },
  { scaleX: 1e5, scaleY: 1e-5, rotation: 45, x: 20, y: 20 },
  { scaleX: 1e6, scaleY: 1e6, x: -5e6, y: -5e6, rotation: 1e-5 },
  { x: 3e9, y: -3e9 },
  { rotation: 1e18 },
])("an extreme transform draws what it picks: %j", (options) => {
  const player = new Player(layerData({}, noise(20, 20, 3)), options);
  const stage = stageOf([player]);
  const hits = Array.from({ length: 53 * 41 }, (_, index) => [index % 53, Math.floor(index / 53)]).filter(
    ([x, y]) => player.hitTest(x, y),
  );
  expect(differences(pictureOf(stage), pictureOf(stageOf([])))).toEqual(hits);
});

test("the widest canvas and the widest picture draw to their last pixel", () => {
  const sheet = image(16_384, 2, (x) => [x % 256, x >> 8, 7, 255]);
  const player = new Player(layerData({}, sheet), { x: 16_384, scaleX: -1 });
  const picture = pictureOf(stageOf([player], { width: 16_384, height: 9 }));
  expect([pixelAt(picture, 0, 1), pixelAt(picture, 16_383, 0)]).toEqual([
    [255, 63, 7, 255],
    [0, 0, 7, 255],
  ]);
});

test("a player draws without a stage, on its data's canvas or on one that holds it", () => {
  const clips = [{ name: "a", layers: [{ frames: [{ image: "sheet" }] }] }];
  const sizeOf = (player, options) => {
    const renderer = new SoftwareRenderer();
    player.draw(renderer, options);
    const picture = renderer.toImage();
    expect(pixelAt(picture, 6, 0)).toEqual([255, 255, 255, 255]);
    return [picture.width, picture.height];
  };
  expect(sizeOf(new Player(dataOf({ clips }), { x: 6 }))).toEqual([70, 32]);
  expect(sizeOf(new Player(dataOf({ clips, size: [20, 10] })))).toEqual([20, 10]);
  expect(sizeOf(new Player(dataOf({ clips })), { width: 9, height: 8 })).toEqual([9, 8]);
});

test("a resized stage is damaged and drawn in full", () => {
  const stage = stageOf([], { background: "#0a5c36" });
  const renderer = new SoftwareRenderer();
  stage.update(0);
  stage.draw(renderer);
  stage.resize(3, 2);
  expect(stage.update(1).rects).toEqual([{ x: 0, y: 0, width: 3, height: 2 }]);
  stage.draw(renderer);
  expect(renderer.toImage()).toEqual(image(3, 2, () => [10, 92, 54, 255]));
});

test("misuse is refused with a reason", () => {
  expect(() => new SoftwareRenderer().toImage()).toThrow(/nothing was drawn/);
  expect(() => new Stage({ width: 100_000, height: 10 })).toThrow(failsWith("limit-exceeded"));
  expect(() => new Stage({ width: 0, height: 10 })).toThrow(failsWith("invalid-argument"));
  expect(() => new Stage({ width: 9, height: 9, background: "felt" })).toThrow(/hex colour/);
  expect(() => stageOf([]).draw({})).toThrow(/SoftwareRenderer/);
  expect(() => stageOf([]).update(NaN)).toThrow(failsWith("invalid-argument"));
});
