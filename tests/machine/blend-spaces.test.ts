import { RigData, RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectFault, slide } from "../rig/support.js";
import { KINDS, running } from "./support.js";

const blending = (blend, player, more = {}) =>
  running(
    { params: { x: 0, y: 0 }, start: "move", states: { move: { blend: { by: "x", ...blend }, ...more } } },
    player,
  );
const LINE = { points: { idle: 0, walk: 1, run: 3 } };

test.each(["sprite", "skeleton", "rig"])("a %s mixes the two nearest clips of a line, in step", (name) => {
  const { make, xs } = KINDS[name];
  const { player, machine } = blending(LINE, make());
  machine.set("x", 1);
  // A quarter of the walk, and then a quarter of the mean of the walk and the run.
  machine.set("x", 2, { at: 80 });
  player.update(80 + 60);
  expect(xs(player)[0]).toBeCloseTo((16 + 32) / 2 / 2, 4);
  machine.set("x", 1e300);
  expect(xs(player)[0]).toBeCloseTo(32 / 2, 4);
});

test("a sprite that only flips takes the nearest point, at that clip's own pace and the same phase", () => {
  const { player, machine } = blending(LINE, KINDS.flipbook.make());
  machine.set("x", 1.9);
  player.update(160);
  expect([player.clip, player.time]).toEqual(["walk", 160]);
  machine.set("x", 2.1);
  player.update(200);
  expect([player.clip, player.time, player.showing.layers]).toMatchObject([
    "run",
    120,
    [{ frame: 3, alpha: 1 }],
  ]);
});

/** Each clip holds a bone of its own at x = 1, so the pose shows the weights. */
function weightsAt(points) {
  const names = Object.keys(points);
  const rig = new RigData({
    bones: names.map((name) => ({ name })),
    clips: names.map((name) => ({ name, tracks: [slide(name, 100, [1, 0, 0], [1, 0, 0])] })),
  });
  const { player, machine } = blending({ by: ["x", "y"], points }, new RigPlayer(rig));
  return (x, y) => {
    machine.set("x", x);
    machine.set("y", y);
    return names.map((name) => player.boneMatrix(name)[12]);
  };
}

test("weights in a plane add up to 1, are exact at the points, and never jump, inside or outside", () => {
  const whole = fc.integer({ min: -4, max: 4 });
  const place = fc.double({ min: -9, max: 9, noNaN: true });
  const spaces = fc.uniqueArray(fc.tuple(whole, whole), { minLength: 1, maxLength: 9, selector: String });
  fc.assert(
    fc.property(spaces, place, place, (points, x, y) => {
      const weigh = weightsAt(Object.fromEntries(points.map((point, index) => [`c${index}`, point])));
      points.forEach((point, index) => {
        expect(weigh(...point)).toEqual(points.map((_, other) => expect.closeTo(Number(other === index), 6)));
      });
      const weights = weigh(x, y);
      expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 5);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(weigh(x + 1e-4, y - 1e-4)).toEqual(weights.map((weight) => expect.closeTo(weight, 2)));
    }),
    { numRuns: 40 },
  );
  const cross = weightsAt({ still: [0, 0], east: [1, 0], west: [-1, 0], north: [0, 1] });
  expect(cross(0.25, 0)).toEqual([0.75, 0.25, 0, 0]);
  expect(cross(50, 0)).toEqual([0, 1, 0, 0]);
});

test("damping covers about two thirds of the way in its time, and then arrives", () => {
  const rig = new RigData({
    bones: [{ name: "root" }],
    clips: [0, 1].map((x) => ({ name: `at${x}`, tracks: [slide("root", 100, [x, 0, 0], [x, 0, 0])] })),
  });
  const { player, machine } = blending({ points: { at0: 0, at1: 1 }, damping: 200 }, new RigPlayer(rig));
  machine.set("x", 1, { at: 33 });
  player.update(233);
  expect(player.boneMatrix("root")[12]).toBeCloseTo(1 - Math.exp(-1), 3);
  player.update(3000);
  expect(player.boneMatrix("root")[12]).toBe(1);
});

test.each([0, 20, 50, 110, 200])(
  "measured points carry a rig at the speed %d that was asked for",
  (speed) => {
    const player = KINDS.rig.make();
    player.rootMotion = "body";
    const { machine } = blending({ points: ["idle", "walk", "run"] }, player);
    machine.set("x", speed);
    player.update(1000);
    expect(player.travel[0]).toBeCloseTo(speed, 3);
  },
);

test("measured points in a plane are velocities", () => {
  const ways = { still: [0, 0, 0], side: [2, 0, 0], ahead: [0, 0, 3] };
  const clips = Object.entries(ways).map(([name, way]) => ({
    name,
    tracks: [slide("root", 500, [0, 0, 0], way)],
  }));
  const player = new RigPlayer(new RigData({ bones: [{ name: "root" }], clips }), { rootMotion: true });
  const { machine } = blending({ by: ["x", "y"], points: Object.keys(ways) }, player);
  machine.set("y", 4.5);
  player.update(1000);
  expect(player.travel).toEqual([0, 0, 4.5].map((way) => expect.closeTo(way, 4)));
});

test("root motion through interrupted crossfades at other speeds is the same at any step size", () => {
  const [fine, coarse] = [7, 700].map((step) => {
    const player = KINDS.rig.make();
    player.rootMotion = "body";
    running(
      {
        start: "walk",
        states: {
          walk: { clip: "walk", speed: 2 },
          run: { clip: "run", speed: 0.5 },
          idle: { clip: "idle", speed: 0 },
        },
        transitions: [
          { from: "walk", to: "run", at: 0.5, crossfade: 200 },
          { from: "run", to: "idle", at: 0.25, crossfade: 200 },
        ],
      },
      player,
    );
    let way = 0;
    for (let time = step; time <= 700; time += step) {
      player.update(time);
      way += player.travel[0];
    }
    return way;
  });
  // Both clips go 0.1 a millisecond at those speeds: for 160 ms, and then for half of the last crossfade.
  expect([fine, coarse]).toEqual([expect.closeTo(26, 3), expect.closeTo(26, 3)]);
});

test("points that cannot be measured are refused", () => {
  expectFault(
    () => blending({ points: ["idle", "walk"] }, KINDS.sprite.make()),
    "invalid-data",
    "only a rig's clips",
  );
  expectFault(
    () => blending({ points: ["walk", "fall"] }, KINDS.rig.make()),
    "invalid-data",
    '"walk" and "fall" move',
  );
});
