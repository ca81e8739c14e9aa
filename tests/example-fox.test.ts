import { readFileSync } from "node:fs";
import { Player } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { foxSpec } from "../examples/fox/art/index.js";
import { createCrowd } from "../examples/fox/crowd.js";
import { PACES } from "../examples/fox/paces.js";

const FILE = new URL("../examples/fox/fox.cel.json", import.meta.url);

/** A point of a bone, in clip space. */
function pointOf(player, bone, along, down = 0) {
  const [a, b, c, d, e, f] = player.showing.bones.find(({ name }) => name === bone).matrix;
  return [a * along + c * down + e, b * along + d * down + f];
}

test("the file is what its scripts make, and loads with no warnings", async () => {
  expect(JSON.parse(readFileSync(FILE, "utf8"))).toEqual(JSON.parse(JSON.stringify(foxSpec)));
  expect((await load(FILE)).warnings).toEqual([]);
});

test.each([
  ["walk", 90, 430],
  ["run", 35, 160],
])("in %s, the toe stays on one spot of the ground, and the leg on the foot", async (clip, from, to) => {
  const player = new Player(await load(FILE));
  player.play(clip, { startTime: 0 });
  const spots = [];
  for (let time = from; time <= to; time += 5) {
    player.update(time);
    const [x, y] = pointOf(player, "near-foot", 20, 14);
    spots.push(x + (PACES[clip] * time) / 1000);
    expect(Math.abs(y)).toBeLessThan(0.5);
    const [ankle, shinEnd] = [pointOf(player, "near-foot", 0), pointOf(player, "near-shin", 27)];
    expect(Math.hypot(ankle[0] - shinEnd[0], ankle[1] - shinEnd[1])).toBeLessThan(0.5);
  }
  expect(Math.max(...spots) - Math.min(...spots)).toBeLessThan(1);
});

test("the crowd has 1,000 foxes, in every combination of skins and out of step", async () => {
  const stage = createCrowd(await load(FILE));
  stage.update(0);
  expect(stage.players).toHaveLength(1000);
  expect(new Set(stage.players.map(({ skin }) => String(skin))).size).toBe(16);
  expect(new Set(stage.players.map(({ time }) => time)).size).toBeGreaterThan(990);
});
