// Every release must pass this as it stands.
import { readFileSync } from "node:fs";
import { load } from "celwork/node";
import { describe, expect, test } from "vitest";
import { pictureOf, playerAt } from "../loading/support.js";
import { brief, listen, playing } from "../playback/support.js";
import { pixelAt } from "../support/data.js";
import { contentOf, FORMS, fixture } from "./support.js";

/** What `waver` shows: each bone's matrix, each slot's vertices, each layer's opacity and matrix, and some pixels. */
const MOMENTS = JSON.parse(readFileSync(fixture("v2/moments.json"), "utf8"));

function expectWithin(actual, expected, tolerance) {
  const snapped = actual.map((value, at) =>
    Math.abs(value - expected[at]) <= tolerance ? expected[at] : value,
  );
  expect(snapped).toEqual(expected);
}

describe.each(["waver.cel.json", "waver.celz"])("%s", (name) => {
  const open = () => load(fixture(`v2/${name}`));

  test.each(MOMENTS)("$clip at $time ms", async ({ clip, time, bones, slots, layers, pixels }) => {
    const data = await open();
    const { showing } = playerAt(data, time, clip);
    expect(showing.slots.map((slot) => slot.name)).toEqual(slots.map(([slot]) => slot));
    const shown = [
      ...showing.bones.map(({ matrix }) => matrix),
      ...showing.slots.map(({ vertices }) => vertices),
      ...showing.layers.map(({ alpha, matrix }) => [alpha, ...matrix]),
    ];
    const expected = [...bones, ...slots, ...layers].flatMap((row) => row.slice(1));
    expectWithin(
      shown.flatMap((row) => [...row]),
      expected,
      0.2,
    );
    const picture = pictureOf(data, time, clip);
    for (const [x, y, ...color] of pixels) {
      expectWithin([...pixelAt(picture, x, y)], color, 6);
    }
  });

  test("events, points and boxes", async () => {
    const player = playing(await open(), "wave");
    const events = listen(player, ["event"]);
    player.update(0);
    expect(player.box("hurt").width).toBeCloseTo(16 * Math.cos(Math.PI / 36), 2);
    expect(player.socket("tip").x).toBeCloseTo(72, 0);
    player.update(1300);
    expect(brief(events)).toEqual(["hello@250", "hello@1250"]);
  });

  test.each(Object.keys(FORMS))("it is saved as %s, and comes back the same", async (form) => {
    const data = await open();
    const { loaded } = await FORMS[form](data);
    expect([loaded.version, loaded.warnings, contentOf(loaded)]).toEqual([2, [], contentOf(data)]);
  });

  test("a subset keeps the skeleton's pictures", async () => {
    const data = await open();
    expect(pictureOf(data.subset("rest"), 0, "rest").data).toEqual(pictureOf(data, 0, "rest").data);
  });
});

test("a layer's parent makes data version 2 only while it has one", async () => {
  const data = await load(fixture("v1/parade.cel.json"));
  const { saved } = await FORMS["a bundle"](data);
  const { layers } = data.clips.get(0);
  const child = layers.add({ parent: layers.get(0).name, frames: layers.get(0).get("frames") });
  expect((await FORMS["a bundle"](data)).loaded.version).toBe(2);
  layers.remove(child);
  expect((await FORMS["a bundle"](data)).saved).toBe(saved);
});
