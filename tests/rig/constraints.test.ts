import { Crowd, RigData, RigPlayer } from "celwork/rig";
import { Quaternion } from "three";
import { expect, test } from "vitest";
import { at, degrees, gap, loadKnight, playing, pointing, rod, vector } from "./limbs.js";
import { expectClose, expectFault, randomOf, randomSpec, turn } from "./support.js";

const [knight, sword] = await Promise.all([loadKnight(), loadKnight("sword")]);
const slope = (x, z) => 0.3 * x - 0.2 * z;
const sliceOf = (crowd, { index }) =>
  crowd.skinMatrices.slice(index * knight.matrixCount * 16, (index + 1) * knight.matrixCount * 16);

function constrain(player, ground = slope) {
  return [
    player.addLookAt({ bone: "head", target: [3, 2, 3] }),
    player.addIk({ bone: "hand.r", target: [-0.3, 0.7, 0.25] }),
    player.addFootPlacement({ ground }),
    player.addBonePose({ bone: "spine", rotation: turn("x", 10), mode: "additive" }),
  ];
}

test("a bone is set or offset for one player, as a layer would do it", () => {
  const values = { translation: [0.5, 1, 0], rotation: turn("y", 70), scale: [2, 1, 0.5] };
  const track = (property, value) => ({ bone: "b1", property, times: [0], values: [value] });
  const rig = rod(
    [0, 1],
    [
      {
        name: "base",
        tracks: [
          track("translation", [1, 2, 3]),
          track("rotation", turn("z", 40)),
          track("scale", [3, 3, 3]),
        ],
      },
      { name: "over", tracks: Object.entries(values).map(([property, value]) => track(property, value)) },
    ],
  );
  for (const mode of ["override", "additive"]) {
    for (const weight of [1, 0.3]) {
      const [posed, layered, plain] = [0, 1, 2].map(() => playing(rig, "base", 0));
      posed.addBonePose({ bone: "b1", ...values, mode, weight });
      layered.addLayer({ mode, weight, reference: "rest" }).play("over");
      expectClose(posed.boneMatrices, [...layered.boneMatrices]);
      expectClose(at(plain, "b1").toArray(), [1, 2, 3]);
    }
  }
});

test("a bone pose leaves alone the parts that it is not given", () => {
  const player = playing(knight, "walk", 200);
  const [place, ahead] = [at(player, "head"), pointing(player, "head", [0, 0, 1])];
  const pose = player.addBonePose({ bone: "head", scale: 2 });
  expectClose([...at(player, "head"), ...pointing(player, "head", [0, 0, 1])], [...place, ...ahead]);
  expect(Math.hypot(...player.boneMatrix("head").slice(0, 3))).toBeCloseTo(2);
  const rotation = new Quaternion();
  Object.assign(pose, { scale: undefined, rotation });
  rotation.set(0, 3, 0, 3);
  expectClose(pointing(player, "head", [0, 0, 1]).toArray(), pointing(player, "chest", [1, 0, 0]).toArray());
});

test("aims hold after feet and bone poses, in whatever order those were added", () => {
  const player = playing(knight, "walk", 100);
  constrain(player);
  expectClose(at(player, "hand.r").toArray(), [-0.3, 0.7, 0.25]);
  expect(degrees(pointing(player, "head", [0, 0, 1]), vector(3, 2, 3).sub(at(player, "head")))).toBeLessThan(
    0.01,
  );
});

test("sockets, held players, bounds and skinning see the constrained pose", () => {
  const player = playing(knight, "idle", 0);
  const prop = new RigPlayer(sword);
  player.attach(prop, "hand.r");
  const [height, { positions }] = [player.bounds.min[1], player.skin(0)];
  player.addFootPlacement({ ground: () => 0.1 });
  expect(player.bounds.min[1]).toBeCloseTo(height + 0.1, 4);
  expectClose(
    player.skin(0).positions,
    [...positions].map((value, index) => value + (index % 3 === 1 ? 0.1 : 0)),
  );
  player.addIk({ bone: "hand.r", target: [-0.3, 1, 0.2] });
  expectClose(player.socketMatrix("hand.r").slice(12, 15), [-0.3, 1, 0.2]);
  expectClose(at(prop, "sword").toArray(), [-0.3, 1, 0.2]);
});

test("an attached player aims in the world", () => {
  const [horse, rider] = [playing(knight, "walk", 300), new RigPlayer(rod([1, 1]))];
  horse.place(5, 0, 0, 70, 2);
  horse.attach(rider, "head");
  rider.addIk({ bone: "b2", target: [6, 3, 1] });
  expectClose(at(rider, "b2").toArray(), [6, 3, 1]);
});

test("a player is a target wherever it is held, even in the other hand", () => {
  const [player, other, prop] = [
    playing(knight, "idle", 0),
    playing(knight, "idle", 0),
    new RigPlayer(sword),
  ];
  player.attach(prop, "hand.r");
  player.addIk({ bone: "hand.r", target: [0, 0.75, 0.15] });
  player.addIk({ bone: "hand.l", target: prop });
  // These close circles, which must end.
  prop.addLookAt({ bone: "sword", target: other });
  other.place(0, 0, 3, 180);
  other.addLookAt({ bone: "head", target: prop });
  player.addLookAt({ bone: "head", target: prop });
  expectClose(at(player, "hand.l").toArray(), [0, 0.75, 0.15]);
  expect(degrees(pointing(other, "head", [0, 0, 1]), at(prop, "sword").sub(at(other, "head")))).toBeLessThan(
    0.01,
  );
});

test("a crowd gives each character its own pose, at any frame rate", () => {
  const alone = playing(knight, "walk", 700);
  constrain(alone);
  for (const step of [700, 100, 7]) {
    const crowd = new Crowd(knight, { capacity: 3 });
    const players = [0, 1, 2].map(() => crowd.add());
    for (const player of players) player.play("walk", { startTime: 0 });
    constrain(players[1]);
    for (let time = 0; time <= 700; time += step) crowd.update(time);
    expect(sliceOf(crowd, players[1])).toEqual(alone.skinMatrices);
    expect(sliceOf(crowd, players[2])).toEqual(playing(knight, "walk", 700).skinMatrices);
  }
});

test("a still character in a crowd follows its target, its place and its ground, and is given back", () => {
  const crowd = new Crowd(knight, { capacity: 1 });
  const player = crowd.add();
  crowd.update(0);
  const [rest, target] = [sliceOf(crowd, player), vector(1, 1, 1)];
  let [level, look, feet] = [0, undefined, undefined];
  for (const change of [
    () => (look = player.addLookAt({ bone: "head", target })),
    () => target.setX(-1),
    () => player.place(1, 0, 0),
    () => player.place(0, 0, 0),
    () => Object.assign(look, { weight: 0 }),
    () => (feet = player.addFootPlacement({ ground: () => level + 0.05 })),
    () => (level = 0.05),
    () => [look.dispose(), feet.dispose(), feet.dispose()],
  ]) {
    const before = sliceOf(crowd, player);
    change();
    crowd.update(0);
    expect(gap(sliceOf(crowd, player), before), String(change)).toBeGreaterThan(0.01);
    expect(sliceOf(crowd, player)).toEqual(player.skinMatrices);
  }
  expect(sliceOf(crowd, player)).toEqual(rest);
});

test("a ground function may pose any character, its own too", () => {
  const [player, plain, other] = [100, 100, 600].map((time) => playing(knight, "walk", time));
  constrain(plain);
  constrain(other);
  constrain(player, (x, z) => player.bounds && other.boneMatrices && slope(x, z));
  expect(player.boneMatrices).toEqual(plain.boneMatrices);
});

test("a fault in one character's ground or target does not stop its crowd", () => {
  const crowd = new Crowd(knight, { capacity: 4 });
  const [first, second, third, last] = [0, 1, 2, 3].map(() => crowd.add());
  const target = vector(1, 1, 1);
  first.addLookAt({ bone: "head", target });
  const feet = second.addFootPlacement({ ground: () => JSON.parse("{") });
  third.addFootPlacement({ ground: () => third.dispose() });
  target.y = NaN;
  expectFault(() => crowd.update(0), "invalid-argument", "the target's y");
  expect(sliceOf(crowd, last)).toEqual(last.skinMatrices);
  expect(sliceOf(crowd, { index: 2 }).every((value) => value === 0)).toBe(true);
  target.y = 1;
  expect(() => crowd.update(1)).toThrow(SyntaxError);
  feet.ground = () => 0.1;
  crowd.update(2);
  expect(second.bounds.min[1]).toBeCloseTo(0.1, 3);
  expect(sliceOf(crowd, second)).toEqual(second.skinMatrices);
});

test("bad input is named, and changes nothing", () => {
  const player = playing(knight, "walk", 100);
  const [look, ik, feet, pose] = constrain(player);
  const before = player.boneMatrices;
  for (const [handle, field, value, words] of [
    [ik, "target", [0, NaN, 0], "the target's y"],
    [ik, "target", { x: 0, y: 0 }, "the target's z"],
    [ik, "target", [0, 0], "[x, y, z]"],
    [ik, "target", undefined, "[x, y, z]"],
    [ik, "pole", [Infinity, 0, 0], "the pole's x"],
    [ik, "pole", null, "the pole"],
    [ik, "soft", 1, "soft"],
    [ik, "weight", NaN, "weight"],
    [look, "target", "head", "the target"],
    [look, "limit", 181, "limit"],
    [feet, "ground", undefined, "ground"],
    [pose, "rotation", [0, 0, 0, 0], "the rotation's length"],
    [pose, "rotation", [0, 0, 0], "[x, y, z, w]"],
    [pose, "scale", NaN, "the scale"],
    [pose, "translation", [0, 0, "1"], "the translation's z"],
  ]) {
    expectFault(() => Object.assign(handle, { [field]: value }), "invalid-argument", words);
  }
  const target = [0, 0, 0];
  expectFault(() => player.addIk({ bone: "hand.x", target }), "unknown-name", "hand.");
  expectFault(() => player.addIk({ bone: "hand.r", target, poles: target }), "invalid-argument", '"pole"');
  expectFault(() => player.addLookAt({ bone: "head", target, axis: target }), "invalid-argument", "axis");
  expectFault(() => player.addBonePose({ bone: "head", mode: "add" }), "invalid-argument", "mode");
  expect(player.boneMatrices).toEqual(before);
});

test("a character has up to 256 constraints at a time, and none once it is disposed", () => {
  const player = new RigPlayer(rod([1]));
  const add = () => player.addBonePose({ bone: "b1", translation: [1, 0, 0], mode: "additive" });
  const handles = Array.from({ length: 256 }, add);
  expectFault(add, "limit-exceeded", "256");
  handles[7].dispose();
  add();
  expect(at(player, "b1").x).toBe(257);
  player.dispose();
  expect(at(player, "b1").x).toBe(1);
  expectFault(add, "disposed", "");
});

test("no constraint gives NaN on any rig", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const { below, vector: numbers, fraction } = randomOf(seed);
    const player = playing(new RigData(randomSpec(seed)), "a", seed * 3);
    const { bones } = player.rig;
    const depthOf = (bone) => (bone < 0 ? 0 : 1 + depthOf(bones[bone].parent));
    const feet = [...bones.keys()].filter((bone) => depthOf(bone) > 2);
    if (feet.length > 0) player.addFootPlacement({ ground: slope, feet });
    for (const bone of bones.keys()) {
      const options = { bone, chain: 1 + below(depthOf(bone)), weight: 2 * fraction() };
      player.addIk({ ...options, tip: true, target: numbers(3), pole: below(2) ? numbers(3) : undefined });
      player.addLookAt({ ...options, target: numbers(3), limit: 180 * fraction() });
    }
    expect(player.boneMatrices.every(Number.isFinite), `seed ${seed}`).toBe(true);
  }
});
