import { RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";
import {
  at,
  crookedChain,
  degrees,
  gap,
  loadKnight,
  mannequin,
  matrixOf,
  playing,
  pointing,
  vector,
} from "./limbs.js";
import { randomOf } from "./support.js";

const knight = await loadKnight();
const AHEAD = [0, 0, 1];
const missOf = (player, bone, axis, target) =>
  degrees(pointing(player, bone, axis), vector(...target).sub(at(player, bone)));

/** The point at a yaw and a pitch, in degrees, from the knight's head at rest. */
function around(yaw, pitch = 0) {
  return vector()
    .setFromSphericalCoords(3, ((90 - pitch) * Math.PI) / 180, (yaw * Math.PI) / 180)
    .add(vector(0, 0.92, 0));
}

test.for([1, 3])("with a chain of %i, its axis points at the target under any scale and mirror", (chain) => {
  for (let seed = 1; seed <= 100; seed++) {
    const random = randomOf(seed);
    const player = crookedChain(random, 3);
    const [axis, target] = [random.vector(3), vector(random.vector(3)).setLength(40)];
    player.addLookAt({ bone: "b3", target, axis, chain });
    expect(missOf(player, "b3", axis, target), `seed ${seed}`).toBeLessThan(0.05);
  }
});

test.for([0, 90, 180])("by default it looks with the face, in a humanoid that is turned by %i°", (yaw) => {
  const player = new RigPlayer(mannequin({ yaw }));
  const face = vector(AHEAD)
    .transformDirection(matrixOf(player, "Armature"))
    .transformDirection(matrixOf(player, "Head").invert());
  player.place(3, 0, 1, 40, 2);
  player.addLookAt({ bone: "Head", target: [5, 4, -2] });
  expect(missOf(player, "Head", face.toArray(), [5, 4, -2])).toBeLessThan(0.01);
});

test("the head stays upright, even when it looks behind", () => {
  const player = new RigPlayer(knight);
  const look = player.addLookAt({ bone: "head", target: [0, 0, 0] });
  for (const [yaw, pitch] of [
    [60, 30],
    [-100, -45],
    [180, 20],
    [180, 0],
  ]) {
    look.target = around(yaw, pitch);
    expect(missOf(player, "head", AHEAD, look.target)).toBeLessThan(0.01);
    expect(pointing(player, "head", [1, 0, 0]).y).toBeCloseTo(0, 4);
    expect(pointing(player, "head", [0, 1, 0]).y).toBeGreaterThan(0.7);
  }
});

test("the limit and the weight count from where the clip looks", () => {
  const player = playing(knight, "attack", 300);
  const given = pointing(player, "head", AHEAD);
  const look = player.addLookAt({ bone: "head", target: around(80, 10), limit: 40 });
  const whole = degrees(given, vector(...look.target).sub(at(player, "head")));
  expect(degrees(given, pointing(player, "head", AHEAD))).toBeCloseTo(40, 2);
  expect(missOf(player, "head", AHEAD, look.target)).toBeCloseTo(whole - 40, 2);
  look.weight = 0.25;
  expect(degrees(given, pointing(player, "head", AHEAD))).toBeCloseTo(10, 2);
});

test.for([
  ["round its back", 70, (angle) => around(angle, 5)],
  ["over its top", 70, (angle) => around(0, angle)],
  ["over its top, with no limit", 180, (angle) => around(0, angle / 3.3).setX(0.01)],
])("it never snaps as a target goes %s", ([, limit, path]) => {
  const player = new RigPlayer(knight);
  const look = player.addLookAt({ bone: "head", target: path(0), limit });
  for (let angle = 0; angle <= 360; angle += 0.5) {
    const before = player.boneMatrix("head");
    look.target = path(angle);
    expect(gap(player.boneMatrix("head"), before), `at ${angle}°`).toBeLessThan(0.03);
  }
});

test("a target on the bone leaves it alone", () => {
  const player = playing(knight, "walk", 300);
  const before = player.boneMatrices;
  player.addLookAt({ bone: "head", target: at(player, "head").addScalar(1e-5) });
  expect(gap(player.boneMatrices, before)).toBeLessThan(1e-5);
});

test("a chain shares the turn evenly", () => {
  const player = new RigPlayer(knight);
  player.addLookAt({ bone: "head", target: around(90), chain: 3 });
  const turns = ["hips", "spine", "chest", "head"].map((bone) =>
    degrees(pointing(player, bone, AHEAD), vector(AHEAD)),
  );
  expect(turns.map(Math.round)).toEqual([0, 30, 60, 90]);
});
