import { Player, Stage } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf, image } from "../support/data.js";
import { random } from "../support/pictures.js";
import { square } from "./support.js";

const SPREADS = [
  (next) => next() * 720,
  (next) => Math.floor(next() * 6) * 16,
  (next) => (next() < 0.02 ? 1e9 : 300 + next() * 1e-9),
  (next) => (next() < 0.5 ? -1 : 1) * 2 ** Math.floor(next() * 2097 - 1074),
  (next) => Math.floor(next() * 5 - 2) * Number.MIN_VALUE,
  (next) => (next() * 2 - 1) * Number.MAX_VALUE,
  (next) => (next() < 0.5 ? 0 : -0),
];

test("players are in the order of z, of y and of being added, however those numbers are spread", () => {
  const data = square();
  const spread = fc.constantFrom(...SPREADS);
  const check = (ys, zs, count, seed) => {
    const next = random(seed);
    const stage = new Stage({ width: 100, height: 100, sortByY: true });
    const added = Array.from({ length: count }, () =>
      stage.add(new Player(data, { y: ys(next), z: next() < 0.3 ? zs(next) : 0 })),
    );
    const expected = added.toSorted((first, second) => first.z - second.z || first.y - second.y);
    const { players } = stage;
    expect(expected.findIndex((player, index) => player !== players[index])).toBe(-1);
  };
  fc.assert(fc.property(spread, spread, fc.integer({ min: 0, max: 600 }), fc.nat(), check), { numRuns: 150 });
});

test("a crowd's events come in the order of their times, and ties in that of being added", () => {
  const PERIOD = 40;
  const frames = [
    { image: "sheet", duration: 10 },
    { image: "sheet", duration: 30, event: "step" },
  ];
  const data = dataOf({ clips: [{ name: "a", layers: [{ frames }] }] }, image(2, 2));
  const check = (step, seed) => {
    const next = random(seed);
    const stage = new Stage({ width: 100, height: 100 });
    const [heard, expected] = [[], []];
    stage.update(0);
    for (let index = 0; index < 300; index++) {
      const player = stage.add(new Player(data));
      const startTime = Math.floor(next() * 200) / 4;
      player.play("a", { startTime });
      player.on("event", ({ time }) => heard.push([time, index]));
      for (let time = startTime + 10; time <= 200; time += PERIOD) expected.push([time, index]);
    }
    for (let time = step; time < 200; time += step) stage.update(time);
    stage.update(200);
    expect(heard).toEqual(expected.sort((first, second) => first[0] - second[0] || first[1] - second[1]));
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 200 }), fc.nat(), check), { numRuns: 15 });
});
