import { RigData, RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";
import { at, bendOf, degrees, gap, loadKnight, mannequin, playing, pointing, rod, vector } from "./limbs.js";
import { expectClose, expectFault } from "./support.js";

const knight = await loadKnight();
const UP = [0, 1, 0];
const TIMES = Array.from({ length: 20 }, (_, index) => index * 50);

/** The vertices that follow only a foot, as offsets into the positions. */
function bootOf(foot) {
  const [{ joints, weights, influences, positions }] = knight.meshes;
  const isFoot = (index) =>
    knight.bones[knight.skins[0].joints[joints[index]]].name === foot && weights[index] > 0.999;
  return Array.from({ length: positions.length / 3 }, (_, vertex) => vertex)
    .filter((vertex) => [0, 1, 2, 3].some((slot) => isFoot(vertex * influences + slot)))
    .map((vertex) => vertex * 3);
}
const BOOTS = ["foot.l", "foot.r"].map(bootOf);

/** For each boot, the least height of its vertices over the ground. */
function liftsOf(player, ground) {
  const { positions } = player.skin(0);
  return BOOTS.map((boot) =>
    Math.min(...boot.map((x) => positions[x + 1] - ground(positions[x], positions[x + 2]))),
  );
}

test("level ground, or none, changes nothing", () => {
  for (const time of TIMES) {
    for (const ground of [() => 7, () => undefined, () => null, () => -50, () => 50]) {
      const player = playing(knight, "walk", time);
      player.place(1, 7, 2, 30);
      const before = player.boneMatrices;
      player.addFootPlacement({ ground });
      expect(gap(player.boneMatrices, before)).toBeLessThan(1e-4);
    }
  }
});

test.for([
  [0, 0.35, 1],
  [0, -0.35, 1],
  [0.4, 0, 1],
  [0.25, -0.2, 100],
  [0.25, 0.2, -2],
])(
  "on a slope of %f by %f, at the scale %f, each foot keeps its lift and tilts with the ground",
  ([byX, byZ, size]) => {
    const ground = (x, z) => byX * x + byZ * z + 3;
    const normal = vector(-byX, 1, -byZ).normalize();
    for (const time of TIMES) {
      const player = playing(knight, "walk", time);
      const scale = [size, Math.abs(size), Math.abs(size)];
      player.transform = { translation: [4, ground(4, 5), 5], rotation: [0, 0.2, 0, 1], scale };
      const lifts = liftsOf(player, () => ground(4, 5));
      const [ankle, pitch] = [at(player, "foot.l"), degrees(pointing(player, "foot.l", UP), vector(UP))];
      player.addFootPlacement({ ground });
      liftsOf(player, ground).forEach((lift, foot) => {
        expect((lift * normal.y - lifts[foot]) / size).toBeCloseTo(0, 3);
      });
      expect(degrees(pointing(player, "foot.l", UP), normal)).toBeCloseTo(pitch, 1);
      expect(at(player, "foot.l").sub(ankle).setY(0).length() / size).toBeCloseTo(0, 4);
      expect(bendOf(player, "thigh.l", "shin.l", "foot.l")).toBeGreaterThan(5);
    }
  },
);

test("the hips sink for a low foot, stay for a high one, and follow both", () => {
  const shiftOn = (left, right, weight = 1) => {
    const player = playing(knight, "idle", 0);
    const before = at(player, "hips").y;
    const ground = (x) => (x > 0 ? left : right);
    player.addFootPlacement({ ground, weight });
    expectClose(
      liftsOf(player, (x) => weight * ground(x)),
      [0, 0],
      2e-3,
    );
    return at(player, "hips").y - before;
  };
  expect(shiftOn(0, -0.15)).toBeGreaterThan(-0.15);
  expect(shiftOn(0, -0.15)).toBeLessThan(-0.12);
  expect(shiftOn(0.15, 0)).toBeCloseTo(0, 5);
  expect(shiftOn(-0.1, -0.1)).toBeCloseTo(-0.1, 5);
  expect(shiftOn(0.1, 0.1, 0.5)).toBeCloseTo(0.05, 5);
});

test("over hills, no foot sinks or floats, and nothing pops", () => {
  const ground = (x, z) => 0.25 * Math.sin(z * 1.1) + 0.2 * Math.sin(x * 1.3 + z * 0.4);
  const [player, flat] = [0, 1].map(() => playing(knight, "walk", 0));
  player.addFootPlacement({ ground });
  let before: number[] | undefined;
  for (let time = 0; time < 6000; time += 10) {
    const z = time * 0.0009;
    player.place(0, ground(0, z), z);
    player.update(time);
    flat.update(time);
    const lifts = liftsOf(flat, () => 0);
    expect(gap(liftsOf(player, ground), lifts), `at ${time} ms`).toBeLessThan(0.012);
    const change = ["hips", "shin.l", "shin.r"].flatMap((bone) =>
      at(player, bone).sub(at(flat, bone)).toArray(),
    );
    expect(gap(change, before ?? change)).toBeLessThan(0.03);
    before = change;
  }
});

test("a clip that walks far from the origin follows the slope there", () => {
  const player = playing(knight, "idle", 0);
  const ground = (_, z) => 0.3 * z;
  player.addBonePose({ bone: "root", translation: [0, 0, 10] });
  player.addFootPlacement({ ground });
  expectClose(liftsOf(player, ground), [0, 0], 2e-3);
});

test("a foot stands level on the edge of a step, and stays put over a drop", () => {
  for (const [ground, height] of [
    [(x) => (x > 0.14 ? 0.17 : 0), 0.17],
    [(_, z) => (z > 0.15 ? 0.16 : 0), 0.16],
    [(_, z) => (z > 0.02 ? 0.16 : 0), 0.16],
    [(_, z) => (z > 0.1 ? -30 : 0), 0],
  ]) {
    const player = playing(knight, "idle", 0);
    player.addFootPlacement({ ground });
    expect(liftsOf(player, () => height)[0]).toBeCloseTo(0, 3);
    expect(degrees(pointing(player, "foot.l", UP), vector(UP))).toBeLessThan(0.1);
  }
});

test("`reach` says how far the ground is followed, and the ground is told the ankle's height", () => {
  const player = playing(knight, "idle", 0);
  player.place(0, 10, 0);
  const heights = [];
  const feet = player.addFootPlacement({ ground: (_x, _z, y) => heights.push(y) && 9.3 });
  expectClose(
    liftsOf(player, () => 10),
    [0, 0],
    2e-3,
  );
  expectClose(heights, Array(8).fill(10.11));
  feet.reach = 2;
  expectClose(
    liftsOf(player, () => 9.3),
    [0, 0],
    2e-3,
  );
});

test.for([{ yaw: 0 }, { yaw: 180 }, { looseFeet: true }])(
  "a humanoid's straight legs are found by themselves: %o",
  (options) => {
    const player = new RigPlayer(mannequin(options));
    const sign = options.yaw === 180 ? -1 : 1;
    player.addFootPlacement({ ground: (x) => (x * sign > 0 ? 0.2 : -0.1) });
    expectClose(at(player, "LeftFoot").toArray(), [0.1 * sign, 0.3, 0]);
    expectClose(at(player, "RightFoot").toArray(), [-0.1 * sign, 0, 0]);
    expectClose(at(player, "Head").toArray(), [0, 1.5, 0]);
    expect(at(player, "LeftLeg").z * sign).toBeGreaterThan(0.3);
    expect(at(player, "LeftLeg").distanceTo(at(player, "LeftFoot"))).toBeCloseTo(0.42, 4);
  },
);

test("another animal's feet are named", () => {
  const corners = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
    [0, 1],
    [0, -1],
  ];
  const legs = corners.flatMap(([x, z], leg) => [
    { name: `a${leg}`, parent: "body", translation: [x, 0, z] },
    { name: `b${leg}`, parent: `a${leg}`, translation: [0, -1, 0.3] },
    { name: `c${leg}`, parent: `b${leg}`, translation: [0, -1, -0.3] },
  ]);
  const player = new RigPlayer(new RigData({ bones: [{ name: "body", translation: [0, 2, 0] }, ...legs] }));
  const ground = (x, z) => 0.2 * x + 0.3 * z;
  player.addFootPlacement({ ground, feet: corners.map((_, leg) => `c${leg}`) });
  corners.forEach(([x, z], leg) => {
    expectClose(at(player, `c${leg}`).toArray(), [x, ground(x, z), z]);
  });
});

test("what cannot be placed is refused", () => {
  const ground = () => 0;
  const player = new RigPlayer(knight);
  for (const [options, words] of [
    [{ ground: 0 }, "ground must be a function"],
    [{ ground, feet: [] }, "1 to 16 bones"],
    [{ ground, feet: ["hips"] }, '"hips" needs two bones above it'],
    [{ ground, hips: "head" }, "above all of the legs"],
    [{ ground, reach: NaN }, "reach"],
    [{ ground, limit: 90 }, "limit"],
  ]) {
    expectFault(() => player.addFootPlacement(options), "invalid-argument", words);
  }
  expectFault(
    () => new RigPlayer(rod([1, 1])).addFootPlacement({ ground }),
    "invalid-argument",
    "name the bones",
  );
  player.addFootPlacement({ ground: () => NaN });
  expectFault(() => player.addFootPlacement({ ground }), "invalid-argument", "already");
  expectFault(() => player.bounds, "invalid-argument", "the ground's height at x");
});
