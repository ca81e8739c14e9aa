import { load } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { createYard, LOOP } from "../../examples/yard/yard.js";
import { apart, steps } from "./support.js";

const looks = {};
for (const name of ["scenery", "girl", "pinwheel", "puppy", "hen"]) {
  looks[name] = await load(new URL(`../../examples/yard/${name}.cel.json`, import.meta.url));
}

function run(times, watch = () => {}) {
  const { stage, direct } = createYard(looks);
  const playerOf = (name) => stage.players.find((player) => player.animation === looks[name]);
  for (const time of times) {
    direct(time);
    stage.update(time);
    watch(playerOf);
  }
  const renderer = new SoftwareRenderer();
  stage.draw(renderer);
  return Buffer.from(renderer.toImage().data);
}

test("the yard loops, and looks the same at any frame rate", () => {
  const picture = run([3 * LOOP]);
  expect(run(steps(0, 4 * LOOP, 32)).equals(picture)).toBe(true);
  expect(run([3 * LOOP + 500]).equals(picture)).toBe(false);
});

test("in a round, everyone shows every clip, and the pinwheel stays in the hand", () => {
  const shown = new Set();
  run(steps(LOOP, 2 * LOOP, 40), (playerOf) => {
    for (const name of ["girl", "puppy", "hen"]) {
      shown.add(`${name} ${playerOf(name).clip}`);
    }
    const hand = playerOf("girl").socket("hand");
    expect(playerOf("pinwheel").hitTest(hand.x, hand.y)).toBe(true);
    expect(apart(playerOf("girl"), playerOf("puppy"))).toBeLessThan(110);
  });
  expect(shown.size).toBe(12);
});
