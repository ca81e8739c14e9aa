import { RigData, RigPlayer } from "celwork/rig";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { expectClose, logOf, slide, started, turn } from "../support.js";
import { compareMotion, placeOf } from "./measure.js";
import { humanoid, SCHEMES, withoutClips, withoutSkin } from "./support.js";

const seeds = (count) =>
  Array.from({ length: count }, (_, at) => at + 1 + 1000 * Number(process.env.SEED ?? 0));

function expectFollows(source, target) {
  target.rig.addClips(source.rig, { prefix: "new " });
  const worst = compareMotion(source, { ...target, clip: "new walk" }, 13);
  expect(worst.plantedSamples).toBeGreaterThan(6);
  expect(worst.limbDegrees).toBeLessThan(10);
  expect(Math.max(worst.plantedFeet, worst.sunkFeet)).toBeLessThan(0.01);
}

function playing(rig, clip, time, options = {}) {
  const player = started(rig, options);
  player.play(clip);
  player.update(time);
  return player;
}

/** Degrees between a bone's turns in two players. */
function angleBetween(first, second, bone) {
  const [one, other] = [first, second].map((player) => new Matrix4().fromArray(player.boneMatrix(bone)));
  const between = new Quaternion().setFromRotationMatrix(one.multiply(other.invert()));
  return MathUtils.radToDeg(between.normalize().angleTo(new Quaternion()));
}

test.each(seeds(24))(
  "limbs, twists and feet follow, whatever the axes, units, facing and names (%i)",
  (seed) => {
    const [source, target] = [humanoid(seed), humanoid(seed + 500)];
    expectFollows(source, target);
    expect(target.rig.warnings).toEqual([]);
    // The target has the same walk of its own, so it is the reference for twists too.
    const [own, given] = ["walk", "new walk"].map((clip) => playing(target.rig, clip, 200));
    for (const [part, side] of [
      ["Hips"],
      ["Head"],
      ["UpperArm", "left"],
      ["Hand", "right"],
      ["Index2", "left"],
      ["Thumb3", "right"],
    ]) {
      expect(angleBetween(own, given, target.body.indexOf(part, side)), part).toBeLessThan(1);
    }
    // A foot that hangs from a control stays on its shin.
    const [, knee, foot] = target.legs[0];
    const [atRest, now] = [new RigPlayer(target.rig), given].map((player) =>
      placeOf(player, knee).distanceTo(placeOf(player, foot)),
    );
    expect(now / atRest).toBeCloseTo(1, 3);
  },
);

test.each(seeds(10))(
  "a capture with no skin, whose rest pose is under the ground and far off, plays in place (%i)",
  (seed) => {
    const source = humanoid(seed, { hasLooseFeet: false }, (spec) => {
      // The root's rest moves, and its keys do not.
      const away = new Vector3(5, -0.9, 3).multiplyScalar(humanoid(seed).style.size);
      const [top, root] = spec.bones.map(({ matrix }) => new Matrix4().fromArray(matrix));
      const matrix = top
        .clone()
        .invert()
        .multiply(new Matrix4().makeTranslation(away))
        .multiply(top)
        .multiply(root).elements;
      return withoutSkin({ ...spec, bones: spec.bones.with(1, { ...spec.bones[1], matrix }) });
    });
    const target = humanoid(seed + 500, { size: 1 });
    target.rig.addClips(source.rig, { prefix: "new " });
    expect(compareMotion(source, { ...target, clip: "new walk" }, 13).limbDegrees).toBeLessThan(10);
    for (const time of [0, 300, 700]) {
      const player = playing(target.rig, "new walk", time);
      expect(Math.abs(player.bounds.min[1])).toBeLessThan(0.018);
      expect(placeOf(player, target.body.indexOf("Hips")).setY(0).length()).toBeLessThan(0.05);
    }
  },
);

test.each(seeds(12))("root motion goes the target's own way, by the length of its legs (%i)", (seed) => {
  const [source, target] = [humanoid(seed), humanoid(seed + 500, {}, seed % 2 ? withoutClips : undefined)];
  target.rig.addClips(source.rig, { prefix: "new " });
  const legOf = ({ rig, legs: [[hip, , ankle]] }) =>
    placeOf(new RigPlayer(rig), hip).distanceTo(placeOf(new RigPlayer(rig), ankle));
  const way = (1.5 * source.style.size * legOf(target)) / legOf(source);
  const [player, still] = ["new stride", "new walk"].map((clip) =>
    playing(target.rig, clip, 2400, { rootMotion: true }),
  );
  const yaw = MathUtils.degToRad(target.yaw);
  expectClose(
    player.travel,
    [Math.sin(yaw), 0, Math.cos(yaw)].map((part) => part * way * 2.4),
    1e-3,
  );
  expectClose(player.bounds.min, still.bounds.min, 1e-3);
});

test("the same names with other units and axes, or other proportions, are not the same skeleton", () => {
  const style = {
    name: SCHEMES.mixamo,
    hasExtras: false,
    hasLooseFeet: false,
    spines: 3,
    yaw: 0,
    size: 1,
    units: 1,
    armDrop: 0,
  };
  for (const [seed, change] of [
    [1, { units: 0.01 }],
    [1, { yaw: 180 }],
    [1, { armDrop: 50 }],
    [2, {}],
  ]) {
    expectFollows(humanoid(1, style), humanoid(seed, { ...style, ...change }));
  }
});

test("the same skeleton takes keys as they are, even from a file that rests in a frame of its clip", () => {
  const [source, twin] = [
    humanoid(3, { hasLooseFeet: false }),
    humanoid(3, { hasLooseFeet: false }, withoutClips),
  ];
  expect(twin.rig.addClips(source.rig)).toEqual(source.rig.clips);
  const posed = humanoid(3, { hasLooseFeet: false }, (spec) => {
    const bones = spec.bones.map((bone, at) => ({
      ...bone,
      matrix: spec.clips[0].tracks[at - 1]?.values[5] ?? bone.matrix,
    }));
    return withoutSkin({ ...spec, bones });
  });
  expect(twin.rig.addClips(posed.rig)).toEqual(source.rig.clips);
});

test("bones that only differ in their roll are retargeted", () => {
  const plain = { units: 1, size: 1, hasLooseFeet: false, hasExtras: false };
  const source = humanoid(4, plain);
  const head = source.body.indexOf("Head");
  const target = humanoid(4, plain, (spec) => {
    const matrix = new Matrix4()
      .fromArray(spec.bones[head].matrix)
      .multiply(new Matrix4().makeRotationY(2)).elements;
    return withoutClips({ ...spec, bones: spec.bones.with(head, { ...spec.bones[head], matrix }) });
  });
  target.rig.addClips(source.rig);
  const [expected, actual] = [source, target].map(({ rig }) =>
    angleBetween(playing(rig, "walk", 250), new RigPlayer(rig), head),
  );
  expect(actual).toBeCloseTo(expected, 1);
});

test("a rest pose that is a heap gives way to the first frame", () => {
  const source = humanoid(5, { hasLooseFeet: false, yaw: 0 }, (spec) => {
    const bones = spec.bones.map((bone, at) => {
      const [translation, scale] = [new Vector3(), new Vector3()];
      new Matrix4().fromArray(bone.matrix).decompose(translation, new Quaternion(), scale);
      return at === 0
        ? bone
        : {
            name: bone.name,
            parent: bone.parent,
            translation: translation.toArray(),
            scale: scale.toArray(),
          };
    });
    return withoutSkin({ ...spec, bones });
  });
  const target = humanoid(6);
  target.rig.addClips(source.rig, { prefix: "new " });
  expect(compareMotion(source, { ...target, clip: "new walk" }, 13).limbDegrees).toBeLessThan(10);
});

test("events, morph weights and other bones of the same name carry over, and a clip for a layer stays one", () => {
  const withTail = (spec) => ({
    ...spec,
    bones: [...spec.bones, { name: "tail", parent: 2, morphWeights: [0] }],
  });
  const [source, target] = [humanoid(7, { hasLooseFeet: false }, withTail), humanoid(8, {}, withTail)];
  const wag = { bone: "tail", property: "rotation", times: [0, 400], values: [turn("x", 0), turn("x", 50)] };
  const wave = { ...wag, bone: source.arms[0][1], interpolation: "step", times: [0, 200] };
  const tracks = [wag, wave, { ...slide("tail", 400, [0], [1]), property: "morphWeights" }];
  source.rig.addClip({ name: "wave", tracks, duration: 500, events: [{ at: 100, name: "hello" }] });
  target.rig.addClips(source.rig, { clips: ["wave"] });

  const player = started(target.rig);
  const log = logOf(player, ["event"]);
  player.play("wave");
  player.update(400);
  expect([log, [...player.morphWeights]]).toEqual([["hello@100"], [1]]);
  expect(angleBetween(player, new RigPlayer(target.rig), "tail")).toBeCloseTo(50, 1);
  const elbow = target.arms[0][1];
  expect(angleBetween(playing(target.rig, "wave", 0), playing(target.rig, "wave", 199), elbow)).toBeLessThan(
    0.1,
  );
  expect(angleBetween(playing(target.rig, "wave", 200), playing(target.rig, "wave", 199), elbow)).toBeCloseTo(
    50,
    0,
  );

  const [walker, waver] = [playing(target.rig, "walk", 0), playing(target.rig, "walk", 0)];
  waver.addLayer().play("wave");
  for (const each of [walker, waver]) each.update(300);
  for (const bone of [...target.legs.flat(), ...target.arms[1]]) {
    expectClose(waver.boneMatrix(bone), [...walker.boneMatrix(bone)]);
  }
});

test("bones with no length or no scale give no NaN", () => {
  for (let bone = 0; bone < 34; bone += bone < 4 ? 1 : 3) {
    const change = bone % 2 ? { scale: 0 } : {};
    const flatten = (spec) => ({
      ...spec,
      bones: spec.bones.with(bone, {
        name: spec.bones[bone].name,
        parent: spec.bones[bone].parent,
        ...change,
      }),
    });
    for (const [source, target] of [
      [humanoid(9, {}, flatten), humanoid(10)],
      [humanoid(9), humanoid(10, {}, flatten)],
    ]) {
      try {
        target.rig.addClips(source.rig);
      } catch (error) {
        expect(error.message).toContain("cannot be put on this rig");
      }
      expect(playing(target.rig, "stride", 300).boneMatrices.every(Number.isFinite)).toBe(true);
    }
  }
  expect(new RigData({ bones: [] }).humanoid).toBeUndefined();
});

/** The same character, saved in a frame of its walk: its skin is still bound in the neutral pose. */
function savedInStride(seed, style) {
  const { rig, body } = humanoid(seed, style);
  const neutral = new RigPlayer(rig);
  return humanoid(seed, style, (spec) => {
    const [{ joints }] = spec.skins;
    const inverseBindMatrices = joints.flatMap(
      (joint) => new Matrix4().fromArray(neutral.boneMatrix(joint)).invert().elements,
    );
    const bones = spec.bones.map((bone, at) => ({
      ...bone,
      matrix: spec.clips[0].tracks[at - 1]?.values[7] ?? bone.matrix,
    }));
    // The frame moves a finger too.
    const finger = bones[body.indexOf("Index2", "left")];
    finger.matrix = Array.from(finger.matrix, (value, at) => (at >= 12 && at < 15 ? value * 2 : value));
    return { ...spec, bones, skins: [{ joints, inverseBindMatrices }] };
  });
}

test.each(seeds(8))(
  "a model that was saved in a frame of a clip is measured as it was bound (%i)",
  (seed) => {
    const style = { units: seed % 2 ? 1 : 0.01 };
    for (const [source, target] of [
      [savedInStride(seed, style), humanoid(seed + 500)],
      [humanoid(seed + 500), savedInStride(seed, style)],
    ]) {
      expectFollows(source, target);
      const [own, given] = ["walk", "new walk"].map((clip) => playing(target.rig, clip, 700));
      for (const part of ["Hips", "Head"]) {
        expect(angleBetween(own, given, target.body.indexOf(part)), part).toBeLessThan(1);
      }
      const finger = target.body.indexOf("Index2", "left");
      const [expected, actual] = [own, given].map((player) =>
        placeOf(player, finger).distanceTo(placeOf(player, target.rig.bones[finger].parent)),
      );
      expect(actual / expected).toBeCloseTo(1, 2);
    }
  },
);

test("twins take each other's keys, even if their bones have no names", () => {
  const style = { name: () => "", hasLooseFeet: false };
  const [source, twin] = [humanoid(3, style), humanoid(3, style, withoutClips)];
  expect(twin.rig.addClips(source.rig)).toEqual(source.rig.clips);
});
