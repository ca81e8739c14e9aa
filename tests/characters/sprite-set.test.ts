import { Player, SpriteSet } from "celwork";
import { expect, test } from "vitest";
import { dataOf, image, pixelAt } from "../support/data.js";
import { pictureOf, stageOf } from "../support/pictures.js";

const sheet = image(12, 8, (x, y) => [x, y, 0, 255]);

/** The sheet pixel that the player shows at its corner, at each time. */
function corners(data, clip, times) {
  const player = new Player(data);
  const stage = stageOf([player]);
  player.play(clip, { startTime: 0 });
  return times.map((time) => {
    stage.update(time);
    return pixelAt(pictureOf(stage), 0, 0).slice(0, 2);
  });
}

test("a grid gives numbered sprites, and loops through them all", () => {
  const set = new SpriteSet(sheet, { grid: [3, 2] });
  expect([set.count, set.rectOf(4)]).toEqual([6, { x: 4, y: 4, width: 4, height: 4 }]);
  expect(corners(set, undefined, [0, 250, 500, 600])).toEqual([
    [0, 0],
    [8, 0],
    [8, 4],
    [0, 0],
  ]);
});

test("a list of rectangles, and play lists that loop or play once", () => {
  const set = new SpriteSet(sheet, {
    rects: [
      [1, 2, 3, 4],
      [5, 6, 7, 1],
    ],
    sequence: [1],
    loop: false,
  });
  const once = set.addPlaylist("once", { sequence: [1, 1, 0], frameDuration: 40, loop: false });
  expect([set.rectOf(1), set.clips.get(0).length, once.length]).toEqual([
    { x: 5, y: 6, width: 7, height: 1 },
    100,
    120,
  ]);
  expect(corners(set, "once", [0, 79, 80, 999])).toEqual([
    [5, 6],
    [5, 6],
    [1, 2],
    [1, 2],
  ]);
});

test("loaded data lends its pixels, its colour key and its filter", () => {
  const loaded = dataOf(
    { images: { sheet: { src: "sheet.png", colorKey: "corner", filter: "nearest" } }, clips: [] },
    sheet,
  );
  const set = new SpriteSet(loaded, { cell: [5, 3], margin: 1, spacing: [1, 0] });
  expect([set.count, set.rectOf(3)]).toEqual([4, { x: 7, y: 4, width: 5, height: 3 }]);
  expect(set.images.get("sheet")).toMatchObject({ colorKey: "corner", filter: "nearest" });
  expect(set.images.get("sheet").data).toBe(loaded.images.get("sheet").data);
});

test.each([
  [{}, /one of cell, grid/],
  [{ cell: [4, 4], rects: [] }, /one of cell, grid/],
  [{ cell: [40, 4] }, /does not fit/],
  [{ rects: [[9, 0, 4, 4]] }, /reaches outside/],
  [{ cell: [4, 4], sequence: [6] }, /from 0 to 5, not 6/],
  [{ cell: [4, 4], frameDuration: 0 }, /above 0/],
])("%j is refused", (options, message) => {
  expect(() => new SpriteSet(sheet, options)).toThrow(message);
});
