import { Player, Stage } from "celwork";
import { load } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import { describe, expect, test } from "vitest";
import { cellOf, createTable, LOOP } from "../examples/cards/table.js";

const EFFECTS_LOOP = 3600;

const loadExample = (path) => load(new URL(`../examples/${path}.cel.json`, import.meta.url));

function pictureAt(stage, time) {
  const renderer = new SoftwareRenderer();
  stage.update(time);
  stage.draw(renderer);
  return Buffer.from(renderer.toImage().data);
}

/** Each moment must come back one loop later, and no two of them may look alike. */
function expectSeamless(picture, loop, times) {
  const pictures = times.map(picture);
  const repeating = times.filter((time, index) => picture(time + loop).equals(pictures[index]));
  expect(repeating).toEqual(times);
  expect(new Set(pictures.map((bytes) => bytes.toString("latin1"))).size).toBe(times.length);
}

test.each(["cards/cards", "cards/felt", "effects/effects"])("%s loads with no warnings", async (path) => {
  expect((await loadExample(path)).warnings).toEqual([]);
});

describe("the card table", () => {
  async function table() {
    const { stage, direct } = createTable(await loadExample("cards/cards"), await loadExample("cards/felt"));
    return (time) => {
      direct(time);
      return pictureAt(stage, time);
    };
  }

  test("loops, and moves in between", async () => {
    expectSeamless(await table(), LOOP, [0, 400, 1300, 2600, 4700, 5400]);
  });

  test("has every card back in the deck just before it starts over", async () => {
    const picture = await table();
    expect(picture(LOOP - 0.001).equals(picture(0))).toBe(true);
  });

  test("shows 52 different faces from one set of data", async () => {
    const stage = new Stage({ width: 200, height: 260 });
    const card = stage.add(new Player(await loadExample("cards/cards"), { x: 100, y: 130 }));
    card.play("face");
    const faces = new Set();
    for (let cell = cellOf("A", "clubs"); cell <= cellOf("K", "spades"); cell++) {
      card.override("face", { cell });
      faces.add(pictureAt(stage, 0).toString("latin1"));
    }
    expect(faces.size).toBe(52);
  });
});

test("the effects loop, and move in between", async () => {
  const effects = await loadExample("effects/effects");
  const stage = new Stage({ width: effects.size[0], height: effects.size[1] });
  stage.add(new Player(effects)).play("effects", { startTime: 0 });
  expectSeamless((time) => pictureAt(stage, time), EFFECTS_LOOP, [0, 450, 900, 1800, 2700, 3150]);
});
