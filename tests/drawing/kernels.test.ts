import { Player } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataOf, image, layerData, pixelAt } from "../support/data.js";
import {
  BLENDS,
  byte,
  differences,
  hex,
  MAGENTA,
  noise,
  pictureOf,
  placements,
  playerOf,
  sprites,
  stageOf,
} from "../support/pictures.js";
import { composite, premultiply } from "../support/reference-compositor.js";

function referenceItem({ seed, rect, blend, keyed, smooth, fade, tint, turn, placement }) {
  const { x, y, scaleX = 1, scaleY = 1, rotation = 0 } = placement;
  const turned = (degrees, [px, py]) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return [px * cos - py * sin, px * sin + py * cos];
  };
  const onStage = (px, py) => {
    const [layerX, layerY] = turned(turn, [px - 3, py - 2]);
    const [dx, dy] = turned(rotation, [(layerX + 3) * scaleX, (layerY + 2) * scaleY]);
    return [x + dx, y + dy];
  };
  const [corner, across, down] = [onStage(0, 0), onStage(1, 0), onStage(0, 1)];
  const matrix = [
    across[0] - corner[0],
    across[1] - corner[1],
    down[0] - corner[0],
    down[1] - corner[1],
    ...corner,
  ];
  const alpha = blend === "copy" ? 1 : fade;
  return { image: noise(48, 24, seed), rect, matrix, alpha, tint, blend, key: keyed && MAGENTA, smooth };
}

/** The largest difference from the reference in any premultiplied channel, out of 255. */
function worstError(list, background) {
  const actual = pictureOf(stageOf(list.map(playerOf), { background: hex(background) }));
  const { pixels, doubtful } = composite(actual.width, actual.height, background, list.map(referenceItem));
  let worst = 0;
  pixels.forEach((expected, index) => {
    const drawn = premultiply([...actual.data.subarray(index * 4, index * 4 + 4)]);
    const errors = expected.map((channel, at) => Math.abs(channel - drawn[at] * 255));
    worst = doubtful.has(index) ? worst : Math.max(worst, ...errors);
  });
  return worst;
}

const backgrounds = fc.tuple(byte, byte, byte, fc.oneof(fc.constantFrom(0, 255), byte));

describe.each(BLENDS)("%s", (blend) => {
  test("agrees with the reference, unfiltered", () => {
    const property = fc.property(sprites, backgrounds, (sprite, background) => {
      expect(worstError([{ ...sprite, blend, smooth: false }], background)).toBeLessThan(3);
    });
    fc.assert(property);
  });

  // The filter has eight bits of position, which on noise is worth two more levels.
  test("agrees with the reference, filtered", () => {
    const property = fc.property(sprites, backgrounds, (sprite, background) => {
      expect(worstError([{ ...sprite, blend, smooth: true }], background)).toBeLessThan(5);
    });
    fc.assert(property);
  });
});

test("a stack of mixed layers agrees with the reference", () => {
  const property = fc.property(
    fc.array(sprites, { minLength: 2, maxLength: 4 }),
    backgrounds,
    (list, background) => {
      expect(worstError(list, background)).toBeLessThan(7);
    },
  );
  fc.assert(property);
});

test.each([
  ["normal", {}, [120, 75, 65, 255]],
  ["normal", { fade: { values: [0.5] } }, [80, 62, 63, 255]],
  ["copy", { fade: { values: [0.5] } }, [200, 100, 70, 255]],
  ["add", {}, [140, 100, 95, 255]],
  ["multiply", {}, [36, 35, 38, 255]],
  ["screen", {}, [124, 90, 87, 255]],
])("%s gives the value worked out from its formula, %j", (blend, more, expected) => {
  const data = layerData(
    { blend, ...more },
    image(1, 1, () => [200, 100, 70, 128]),
  );
  expect(pixelAt(pictureOf(stageOf([new Player(data)], { background: "#28323c" })), 0, 0)).toEqual(expected);
});

test("an opaque picture at a whole position is copied exactly", () => {
  const sheet = image(37, 9, (x, y) => [x * 7, y * 28, (x * y) % 256, 255]);
  const stage = stageOf([new Player(layerData({}, sheet))], { width: 37, height: 9 });
  expect(pictureOf(stage)).toEqual(sheet);
});

describe("neighbours never bleed in", () => {
  const sheet = image(3, 3, (x, y) => (x === 1 && y === 1 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  const countBlack = ({ data }) =>
    new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff000000).length;

  test.each([
    ["a rectangle", { frames: [{ image: "sheet", rect: [1, 1, 1, 1] }] }],
    ["a cell", { cells: { width: 1, height: 1, first: 4 } }],
  ])("%s of one black pixel, scaled 100 times, is 10,000 opaque black pixels", (_, layer) => {
    const player = new Player(layerData(layer, sheet), { x: 7, y: 9, scaleX: 100, scaleY: 100 });
    expect(countBlack(pictureOf(stageOf([player], { width: 120, height: 120 })))).toBe(10_000);
  });

  test("turned, it has a smoothed edge one pixel wide and the same area", () => {
    const data = layerData({ frames: [{ image: "sheet", rect: [1, 1, 1, 1] }] }, sheet);
    const player = new Player(data, { x: 80, y: 5, scaleX: 100, scaleY: 100, rotation: 30 });
    const picture = pictureOf(stageOf([player], { width: 180, height: 160 }));
    const alphas = [...picture.data.filter((_, index) => index % 4 === 3)];
    expect(alphas.reduce((sum, alpha) => sum + alpha / 255, 0)).toBeCloseTo(10_000, -1);
    expect(alphas.filter((alpha) => alpha > 0 && alpha < 255).length).toBeCloseTo(400, -2);
    expect(picture.data.some((channel, index) => index % 4 !== 3 && channel > 0)).toBe(false);
  });

  test("the key's colour leaves no fringe", () => {
    const keyed = image(4, 4, (x) => (x < 2 ? [...MAGENTA, 255] : [0, 200, 0, 255]));
    const player = new Player(layerData({ keyed: true }, keyed), {
      x: 20,
      scaleX: 6,
      scaleY: 6,
      rotation: 20,
    });
    const { data } = pictureOf(stageOf([player]));
    expect(data.some((channel, index) => index % 4 === 1 && channel > 0)).toBe(true);
    expect(data.some((channel, index) => index % 2 === 0 && channel > 0)).toBe(false);
  });
});

test.each([
  [2.4, [2, 3, 4]],
  [2.5, [2, 3, 4]],
  [2.6, [3, 4, 5]],
])("an upright picture at x = %d covers the pixels whose centres it contains", (x, columns) => {
  const picture = pictureOf(stageOf([new Player(layerData({}, image(3, 1)), { x })]));
  expect(differences(picture, pictureOf(stageOf([])))).toEqual(columns.map((column) => [column, 0]));
  expect(columns.map((column) => pixelAt(picture, column, 0)[3])).toEqual([255, 255, 255]);
});

test.each([
  ["corner", undefined, [0, 255, 255]],
  ["#ff00ff", undefined, [255, 0, 255]],
  ["#ff00ff", false, [255, 255, 255]],
  [undefined, true, [255, 0, 255]],
  [undefined, undefined, [255, 255, 255]],
])("colorKey %s with keyed %s removes only its exact colour", (colorKey, keyed, alphas) => {
  const sheet = image(
    3,
    1,
    (x) =>
      [
        [9, 9, 9, 255],
        [...MAGENTA, 255],
        [254, 0, 255, 255],
      ][x],
  );
  const clips = [{ name: "a", layers: [{ frames: [{ image: "sheet", keyed }] }] }];
  const picture = pictureOf(
    stageOf([new Player(dataOf({ images: { sheet: { src: "sheet.png", colorKey } }, clips }, sheet))]),
  );
  expect([0, 1, 2].map((x) => pixelAt(picture, x, 0)[3])).toEqual(alphas);
});

test("a trimmed, turned sprite behaves exactly as its upright, untrimmed picture", () => {
  const gap = fc.nat(3);
  const cases = fc.record({
    seed: fc.nat(),
    margins: fc.tuple(gap, gap, gap, gap),
    rotated: fc.constantFrom(undefined, "cw", "ccw"),
    filter: fc.constantFrom("linear", "nearest"),
    blend: fc.constantFrom(...BLENDS),
    cells: fc.option(fc.record({ width: fc.constant(3), height: fc.constant(2), first: fc.nat(11) }), {
      nil: undefined,
    }),
    placement: placements,
  });
  const property = fc.property(
    cases,
    ({ seed, margins: [left, top, right, bottom], rotated, filter, blend, cells, placement }) => {
      const core = noise(13, 7, seed);
      const size = [left + 13 + right, top + 7 + bottom];
      const inCore = (x, y) => x >= 0 && x < 13 && y >= 0 && y < 7;
      const whole = image(...size, (x, y) =>
        inCore(x - left, y - top) ? pixelAt(core, x - left, y - top) : [0, 0, 0, 0],
      );
      const upright = { cw: (x, y) => [y, 6 - x], ccw: (x, y) => [12 - y, x] }[rotated] ?? ((x, y) => [x, y]);
      const atlas = image(20, 20, (x, y) => {
        const [u, v] = upright(x - 2, y - 3);
        return inCore(u, v) ? pixelAt(core, u, v) : [255, 255, 0, 255];
      });
      const images = { sheet: { src: "sheet.png", filter } };
      const sprite = {
        image: "sheet",
        rect: rotated ? [2, 3, 7, 13] : [2, 3, 13, 7],
        rotated,
        size,
        trim: [left, top],
        pivot: [4, 1],
      };
      const clipsOf = (frame) => [{ name: "a", layers: [{ frames: [frame], blend, cells }] }];
      const packed = new Player(
        dataOf({ images, sprites: { sprite }, clips: clipsOf({ sprite: "sprite" }) }, atlas),
        placement,
      );
      const plain = new Player(
        dataOf({ images, clips: clipsOf({ image: "sheet", offset: [-4, -1] }) }, whole),
        placement,
      );
      const picture = pictureOf(stageOf([packed]));
      expect(differences(picture, pictureOf(stageOf([plain])))).toEqual([]);
      expect(packed.bounds).toEqual(plain.bounds);
      for (let step = 0; step < 41 * 53; step += 7) {
        const [x, y] = [step % 53, Math.floor(step / 53)];
        expect(packed.hitTest(x, y)).toBe(pixelAt(picture, x, y)[3] > 0);
      }
    },
  );
  fc.assert(property);
});

test("a flipped picture half-way between pixels shows each of its pixels once", () => {
  const images = { sheet: { src: "sheet.png", filter: "nearest" } };
  const clips = [{ name: "a", layers: [{ frames: [{ image: "sheet" }] }] }];
  const data = dataOf(
    { images, clips },
    image(3, 1, (x) => [x + 1, 0, 0, 255]),
  );
  const picture = pictureOf(stageOf([new Player(data, { x: 4.5, scaleX: -1 })]));
  expect([0, 1, 2, 3, 4].map((x) => pixelAt(picture, x, 0)[0])).toEqual([0, 3, 2, 1, 0]);
});
