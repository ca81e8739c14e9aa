import { Player } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf, image, layerData, pixelAt } from "../support/data.js";
import {
  BLENDS,
  between,
  byte,
  noise,
  pictureOf,
  placements,
  playerOf,
  sprites,
  stageOf,
} from "../support/pictures.js";

/** The pixels at which `isRight(x, y, alpha)` does not hold. */
function mistakes(picture, isRight) {
  const wrong = [];
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      if (!isRight(x, y, pixelAt(picture, x, y)[3])) {
        wrong.push([x, y]);
      }
    }
  }
  return wrong;
}

test("a hit test finds each pixel's exact alpha, and the bounds hold all that is drawn", () => {
  const property = fc.property(sprites, (sprite) => {
    const player = playerOf(sprite);
    const { x: left, y: top, width, height } = player.bounds;
    const wrong = mistakes(pictureOf(stageOf([player])), (x, y, alpha) => {
      if (alpha === 0) {
        return !player.hitTest(x + 0.99, y);
      }
      const inBounds = x >= left && x < left + width && y >= top && y < top + height;
      return (
        inBounds &&
        player.hitTest(x, y + 0.99, { threshold: (alpha - 1) / 255 }) &&
        !player.hitTest(x, y, { threshold: alpha / 255 })
      );
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns * 2 });
});

test("the threshold applies to the alpha of all of a player's layers together", () => {
  const layer = fc.record({
    frames: fc.constant([{ image: "sheet" }]),
    blend: fc.constantFrom(...BLENDS),
    origin: fc.tuple(between(-5, 5), between(-5, 5)),
    fade: fc.record({ values: fc.tuple(between(0, 1)) }),
  });
  const property = fc.property(
    fc.array(layer, { minLength: 2, maxLength: 4 }),
    placements,
    between(0, 1),
    byte,
    (layers, placement, alpha, level) => {
      const player = new Player(dataOf({ clips: [{ name: "a", layers }] }, noise(30, 20, level)), {
        ...placement,
        alpha,
      });
      const picture = pictureOf(stageOf([player]));
      expect(
        mistakes(
          picture,
          (x, y, drawn) => player.hitTest(x, y, { threshold: level / 255 }) === drawn > level,
        ),
      ).toEqual([]);
    },
  );
  fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns / 2 });
});

test("pick gives the topmost player that draws a pixel", () => {
  const property = fc.property(fc.array(fc.tuple(sprites, fc.nat(2)), { maxLength: 4 }), (entries) => {
    const players = entries.map(([sprite, z]) => Object.assign(playerOf(sprite), { z }));
    const alone = new Map(players.map((player) => [player, pictureOf(stageOf([player]))]));
    const stage = stageOf(players);
    const topFirst = players.toSorted((first, second) => first.z - second.z).reverse();
    const expected = (x, y) => topFirst.find((player) => pixelAt(alone.get(player), x, y)[3] > 0);
    expect(mistakes(pictureOf(stage), (x, y) => stage.pick(x, y) === expected(x, y))).toEqual([]);
  });
  fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns / 2 });
});

test("a neighbouring frame of the atlas is not hit", () => {
  const player = new Player(layerData({ frames: [{ image: "sheet", rect: [0, 0, 16, 16] }] }, image(32, 16)));
  expect([player.hitTest(8, 8), player.hitTest(20, 8)]).toEqual([true, false]);
});

test("picking follows time and properties at once, and stays on the stage", () => {
  const path = {
    points: [
      [0, 0],
      [100, 0],
    ],
    duration: 1000,
  };
  const player = new Player(layerData({ path }, image(10, 10)));
  const stage = stageOf([player]);
  player.play("a", { startTime: 0 });
  stage.update(500);
  expect([stage.pick(5, 5), stage.pick(51, 5), stage.pick(55, 5)]).toEqual([undefined, player, undefined]);
  expect(player.hitTest(55, 5)).toBe(true);
  player.x = -50;
  expect(stage.pick(5, 5)).toBe(player);
  player.visible = false;
  expect(stage.pick(5, 5)).toBeUndefined();
});

test("bounds follow the anchor, the flip and the rotation", () => {
  const data = dataOf({ anchor: [4, 8], clips: [{ name: "a", layers: [{ frames: [{ image: "sheet" }] }] }] });
  const boundsWith = (options) => new Player(data, { x: 100, y: 50, ...options }).bounds;
  expect(boundsWith({})).toEqual({ x: 96, y: 42, width: 64, height: 32 });
  expect(boundsWith({ scaleX: -1 })).toEqual({ x: 40, y: 42, width: 64, height: 32 });
  expect(boundsWith({ rotation: 90 })).toEqual({ x: 76, y: 46, width: 32, height: 64 });
  expect(boundsWith({ scaleY: 0 })).toEqual({ x: 100, y: 50, width: 0, height: 0 });
});

test.each([
  [NaN, 0, {}],
  [0, 0, { threshold: 128 }],
  [0, 0, { treshold: 0.5 }],
])("hitTest(%d, %d, %j) is refused", (x, y, options) => {
  expect(() => new Player(layerData({})).hitTest(x, y, options)).toThrow(
    expect.objectContaining({ code: "invalid-argument" }),
  );
});

test("pick looks through a player that is not pickable, which is still drawn and can still be tested", () => {
  const [below, above] = [{}, { pickable: false }].map((options) => new Player(layerData({}), options));
  const stage = stageOf([below, above]);
  expect([stage.pick(1, 1) === below, above.hitTest(1, 1)]).toEqual([true, true]);
  below.visible = false;
  expect([stage.pick(1, 1), pixelAt(pictureOf(stage), 1, 1)[3]]).toEqual([undefined, 255]);
  above.pickable = true;
  expect(stage.pick(1, 1)).toBe(above);
});
