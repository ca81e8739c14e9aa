import { RigData, RigPlayer } from "celwork/rig";
import { describe, expect, test } from "vitest";
import {
  at,
  bendOf,
  crookedChain,
  degrees,
  gap,
  loadKnight,
  mannequin,
  matrixOf,
  playing,
  rod,
  vector,
} from "./limbs.js";
import { expectClose, expectFault, randomOf, turn } from "./support.js";

const knight = await loadKnight();
const jointsOf = (player, count) => Array.from({ length: count + 1 }, (_, index) => at(player, `b${index}`));

describe.each([1, 2, 3, 6])("a chain of %i", (count) => {
  const end = `b${count}`;

  test("reaches its target and keeps its lengths, under any scale and mirror", () => {
    for (let seed = 1; seed <= 150; seed++) {
      const random = randomOf(seed);
      const player = crookedChain(random, count);
      const base = matrixOf(player, "base");
      const inBase = () => jointsOf(player, count).map((joint) => joint.applyMatrix4(base.clone().invert()));
      const lengthsOf = (joints) => joints.slice(1).map((joint, index) => joint.distanceTo(joints[index]));
      const before = inBase();
      const length = lengthsOf(before).reduce((sum, each) => sum + each);
      const share = count === 1 ? 1 : 0.3 + 0.67 * random.fraction();
      const target = vector(random.vector(3))
        .setLength(share * length)
        .add(before[0])
        .applyMatrix4(base);
      player.addIk({ bone: end, chain: count, target });
      expect(at(player, end).distanceTo(target), `seed ${seed}`).toBeLessThan(1e-3);
      expectClose(lengthsOf(inBase()), lengthsOf(before));
      expectClose(inBase()[0].toArray(), before[0].toArray());
    }
  });

  test("points straight at a target that is out of reach, however far", () => {
    for (const distance of [1.1 * count, 1e3, 1e11]) {
      const player = new RigPlayer(rod(Array(count).fill(1)));
      player.addIk({ bone: end, chain: count, target: [0, 0.6 * distance, -0.8 * distance] });
      jointsOf(player, count).forEach((joint, index) => {
        expectClose(joint.toArray(), [0, 0.6 * index, -0.8 * index]);
      });
    }
  });

  test("is steady with a target on its root, and a pole there too", () => {
    const player = new RigPlayer(rod(Array(count).fill(1)));
    const ik = player.addIk({ bone: end, chain: count, target: [0, 0, 0], pole: [0, 0, 0] });
    const first = player.boneMatrices;
    expect(first.every(Number.isFinite)).toBe(true);
    expect(at(player, end).length()).toBeLessThan(count === 1 ? 1.001 : 0.04 * count);
    const random = randomOf(count);
    for (let round = 0; round < 20; round++) {
      ik.target = random.vector(3).map((value) => value * 1e-4);
      ik.pole = random.vector(3).map((value) => value * 1e-4);
      expect(gap(player.boneMatrices, first)).toBeLessThan(1e-3);
    }
  });

  test("never pops as its target comes in from beyond its reach", () => {
    for (let seed = 0; seed < 12; seed++) {
      const random = randomOf(seed);
      const player = new RigPlayer(rod(Array(count).fill(1)));
      for (let index = 1; index < count && seed > 0; index++) {
        player.addBonePose({ bone: index, rotation: [...random.vector(3).map((value) => 0.3 * value), 1] });
      }
      const ik = player.addIk({ bone: end, chain: count, target: [0, 0, 0] });
      let before: number[] | undefined;
      for (let share = 1.1; share > 0.15; share -= 0.001) {
        ik.target = vector(0.8, 0.6, 0).multiplyScalar(share * count);
        const joints = jointsOf(player, count).flatMap((joint) => joint.toArray());
        // Without the soft zone, a knee moves by 22 times as much as the target at first.
        expect(gap(joints, before ?? joints), `seed ${seed} at ${share}`).toBeLessThan(0.006 * count);
        before = joints;
      }
    }
  });

  test("changes nothing where the target is where the end is already", () => {
    for (let seed = 1; seed <= 30; seed++) {
      const player = crookedChain(randomOf(seed), count);
      const before = jointsOf(player, count).flatMap((joint) => joint.toArray());
      player.addIk({ bone: end, chain: count, target: at(player, end), soft: 0 });
      expectClose(
        jointsOf(player, count).flatMap((joint) => joint.toArray()),
        before,
        2e-3,
      );
    }
  });

  test("gives no NaN for bones of no length or size, or a target straight behind", () => {
    for (const [length, scale] of [
      [0, 1],
      [1, 0],
      [1, [1, 0, 1]],
      [1, 1e-20],
      [1, 1],
    ]) {
      for (const scaled of [undefined, 0, count - 1]) {
        const player = new RigPlayer(
          rod(Array(count).fill(length)),
          scaled === undefined ? { transform: { scale } } : {},
        );
        player.addBonePose({ bone: scaled ?? 0, scale });
        player.addIk({ bone: end, chain: count, target: [-1, 0, 0], pole: [-5, 0, 0], weight: 0.9 });
        player.addLookAt({ bone: end, chain: count, target: [-1, 0, 0], axis: [1, 0, 0] });
        expect(player.boneMatrices.every(Number.isFinite)).toBe(true);
      }
    }
    const player = new RigPlayer(rod(Array(count).fill(1)));
    player.addIk({ bone: end, chain: count, target: [-9, 0, 0] });
    expectClose(at(player, end).toArray(), [-count, 0, 0]);
  });
});

test("the elbow lies where the law of cosines and the pole put it", () => {
  const player = new RigPlayer(rod([3, 4]), { transform: { translation: [10, 0, 0], scale: [-1, 1, 1] } });
  const ik = player.addIk({ bone: "b2", target: { x: 10, y: 5, z: 0 }, pole: [10, 0, 9] });
  expectClose(at(player, "b1").toArray(), [10, 1.8, 2.4]);
  ik.pole = [0, 70, 0];
  expectClose(at(player, "b1").toArray(), [7.6, 1.8, 0]);
});

test("a long chain bulges to its pole", () => {
  const player = new RigPlayer(rod([1, 1, 1, 1]));
  player.addIk({ bone: "b4", chain: 4, target: [3, 0, 0], pole: [0, -3, 4] });
  expect(degrees(at(player, "b2").setX(0), vector(0, -3, 4))).toBeLessThan(0.1);
});

test("uneven scale within the chain is made up for", () => {
  const player = new RigPlayer(rod([1, 1]));
  player.addBonePose({ bone: "b0", scale: [1.3, 1, 1] });
  player.addIk({ bone: "b2", target: [1, 1.5, 0.3] });
  expectClose(at(player, "b2").toArray(), [1, 1.5, 0.3], 1e-3);
});

test("`soft` costs a quarter of itself at full reach, and 0 nothing", () => {
  const player = new RigPlayer(rod([1, 1]));
  const ik = player.addIk({ bone: "b2", target: [0, 2, 0], soft: 0.2 });
  expectClose(at(player, "b2").toArray(), [0, 1.9, 0]);
  ik.soft = 0;
  expectClose(at(player, "b2").toArray(), [0, 2, 0]);
});

test("the weight turns each bone part of the way", () => {
  const player = new RigPlayer(rod([1, 1]));
  const ik = player.addIk({ bone: "b2", target: [1, 1, 0], pole: [5, 0, 0], weight: 1 / 3 });
  expect(bendOf(player, "b0", "b1", "b2")).toBeCloseTo(30, 2);
  ik.weight = -4;
  expect([ik.weight, ...at(player, "b2")]).toEqual([0, 2, 0, 0]);
});

describe("a straight limb without a pole", () => {
  test.for([1, -1])("folds as its clips do (%i), even if those come later", (sign) => {
    const rig = rod([1, 1]);
    new RigPlayer(rig).addIk({ bone: "b2", target: [1, 0, 0] });
    const values = [turn("z", 0), turn("z", 60 * sign)];
    rig.addClip({ name: "flex", tracks: [{ bone: "b1", property: "rotation", times: [0, 100], values }] });
    const player = new RigPlayer(rig);
    player.addIk({ bone: "b2", target: [Math.SQRT2, 0, 0] });
    expect(degrees(at(player, "b1"), vector(1, -sign, 0))).toBeLessThan(2);
  });

  test.for([0, 180])("has its knee in front and its elbow behind, in a humanoid turned by %i°", (yaw) => {
    const player = new RigPlayer(mannequin({ yaw }));
    const sign = yaw === 0 ? 1 : -1;
    player.addIk({ bone: "LeftFoot", target: [0.1 * sign, 0.4, 0] });
    player.addIk({ bone: "RightHand", target: [-0.6 * sign, 1.45, 0] });
    expect(at(player, "LeftLeg").z * sign).toBeGreaterThan(0.3);
    expect(at(player, "RightForeArm").z * sign).toBeLessThan(-0.2);
    // The twist bones stay in line.
    expect(bendOf(player, "RightForeArm", "RightForeArmTwist", "RightHand")).toBeLessThan(0.01);
    expectClose(at(player, "RightHand").toArray(), [-0.6 * sign, 1.45, 0]);
  });
});

test("the knee stays in front through a walk whose foot is held", () => {
  for (let time = 0; time < 1000; time += 50) {
    const player = playing(knight, "walk", time);
    player.addIk({ bone: "foot.l", target: [0.12, 0.2, 0] });
    expectClose(at(player, "foot.l").toArray(), [0.12, 0.2, 0]);
    expect(at(player, "shin.l").z).toBeGreaterThan(0.08);
  }
});

test("`tip` reaches with a bone's child, or its flesh, or its parent's length", () => {
  const bones = [{ name: "b0" }, { name: "b1", parent: 0, translation: [1, 0, 0] }];
  const fleshy = new RigData({
    bones,
    meshes: [{ bone: "b1", positions: [0, 0, 0, 1.5, 0.1, 0, 0, 0, 0.1] }],
  });
  for (const [rig, length] of [
    [rod([1, 0.7]), 0.7],
    [fleshy, 1.5],
    [rod([1]), 1],
  ]) {
    const player = new RigPlayer(rig);
    player.addIk({ bone: "b1", tip: true, target: [0, 1.2, 0.3] });
    expectClose(vector(length, 0, 0).applyMatrix4(matrixOf(player, "b1")).toArray(), [0, 1.2, 0.3]);
  }
});

test("it is as precise far from the world's origin", () => {
  const [near, far] = [0, 1e6].map((x) => {
    const player = playing(knight, "walk", 300);
    player.place(x, 0, x);
    player.addIk({ bone: "hand.l", target: [x + 0.31, 0.7, x + 0.23] });
    return player.boneMatrix("forearm.l").slice(0, 12);
  });
  expect(gap(near, far)).toBeLessThan(1e-5);
});

test("a chain may have 64 bones, and no more than there are", () => {
  const player = new RigPlayer(rod(Array(70).fill(1)));
  const target = [20, 20, 20];
  expectFault(() => player.addIk({ bone: 70, chain: 65, target }), "invalid-argument", "from 1 to 64");
  expectFault(() => player.addIk({ bone: 2, chain: 3, target }), "invalid-argument", "from 1 to 2");
  expectFault(() => player.addIk({ bone: 0, target }), "invalid-argument", 'no bone is above "b0"');
  player.addIk({ bone: 70, chain: 64, target });
  expectClose(at(player, 70).toArray(), target);
});
