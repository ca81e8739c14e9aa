import { RigData } from "celwork/rig";
import { expect, test } from "vitest";
import { expectClose, expectFault, originAt, slide, started, turn, walker } from "../support.js";
import { compareMotion } from "./measure.js";
import { humanoid, SCHEMES, withoutClips } from "./support.js";

const PARTS = "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes".split(" ");
const LIMBS = ["left", "right"].flatMap((side) => PARTS.map((part) => [part, side]));
const nonsense = (part, side) => [...(side + part)].reverse().join("");
/** Its feet hang from the root, so its shape does not give it away either. */
const stranger = (seed, edit) =>
  humanoid(seed, { name: nonsense, hasLooseFeet: true, hasExtras: false }, edit);
const rolesOf = ({ body }) =>
  Object.fromEntries(LIMBS.map(([part, side]) => [side + part, body.indexOf(part, side)]));

function expectFollows(source, target, map) {
  target.rig.addClips(source.rig, { clips: ["walk"], name: "new", map });
  expect(compareMotion(source, { ...target, clip: "new" }, 7).limbDegrees).toBeLessThan(10);
}

test.each(Object.keys(SCHEMES))("the names of the scheme %s are known", (scheme) => {
  const one = humanoid(1, { name: SCHEMES[scheme], hasLooseFeet: true, hasExtras: true, spines: 3 });
  const { body } = one;
  const more = { hips: body.indexOf("Hips"), upperChest: body.indexOf("Spine3"), head: body.indexOf("Head") };
  expect(one.rig.humanoid).toMatchObject({
    ...rolesOf(one),
    ...more,
    leftRingDistal: body.indexOf("Ring3", "left"),
  });
});

test.each([1, 2, 3, 4, 5, 6])("a humanoid with no names is known by its shape (%i)", (seed) => {
  const one = humanoid(seed, { name: () => "", hasLooseFeet: false, hasExtras: false });
  expect(one.rig.humanoid).toMatchObject({ ...rolesOf(one), head: one.body.indexOf("Head") });
  expectFollows(humanoid(20), one);
});

test("an unknown rig is refused with the bones to map, and nothing changes", () => {
  const [known, unknown] = [humanoid(1), stranger(2, withoutClips)];
  const bones = "leftUpperArm, leftLowerArm, leftHand, leftUpperLeg";
  expectFault(
    () => unknown.rig.addClips(known.rig),
    "invalid-argument",
    `this rig needs these bones in a map, as in { leftUpperArm: "its bone" }: ${bones}`,
  );
  expectFault(
    () => known.rig.addClips(stranger(2).rig),
    "invalid-argument",
    `the source needs these bones in a map, as in { "its bone": "leftUpperArm" }: ${bones}`,
  );
  const { rightLowerLeg: _, ...most } = rolesOf(unknown);
  expect(() => unknown.rig.addClips(known.rig, { map: most })).toThrow(/: rightLowerLeg$/);
  expect([unknown.rig.clips, unknown.rig.warnings, unknown.rig.humanoid]).toEqual([[], [], undefined]);
});

test("a map may name the roles on either rig, or pair their bones", () => {
  const [known, first, second] = [humanoid(1, { name: SCHEMES.unreal }), stranger(2), stranger(3)];
  const mapOf = (key, value) => Object.fromEntries(LIMBS.map((limb) => [key(...limb), value(...limb)]));
  const role = (part, side) => side + part;
  expectFollows(known, first, mapOf(role, nonsense));
  expectFollows(known, first, rolesOf(first));
  expectFollows(known, first, mapOf(SCHEMES.unreal, nonsense));
  expectFollows(first, known, mapOf(nonsense, role));
  expectFollows(first, known, mapOf(nonsense, SCHEMES.unreal));
  expectFollows(first, second, { ...mapOf(nonsense, role), ...mapOf(role, nonsense) });
});

test("a spec's own map is checked and used", () => {
  const roles = rolesOf(stranger(2));
  expectFollows(
    humanoid(1),
    stranger(2, (spec) => ({ ...spec, humanoid: roles })),
  );
  const bones = [{ name: "a" }];
  expectFault(() => new RigData({ bones, humanoid: { hip: "a" } }), "invalid-data", 'did you mean "hips"');
  expectFault(() => new RigData({ bones, humanoid: { hips: "b" } }), "invalid-data", "humanoid.hips");
  expectFault(
    () => new RigData({ bones, humanoid: { hips: 0, head: "a" } }),
    "invalid-data",
    "the same bone as hips",
  );
});

test.each([
  ["invalid-argument", "map must be", { map: [] }],
  ["invalid-argument", "map.hips must be", { map: { hips: null } }],
  ["unknown-name", 'this rig has no bone "spin"; did you mean "spine"', { map: { hips: "spin" } }],
  ["unknown-name", 'this rig has no bone "NaN"', { map: { hips: NaN } }],
  [
    "unknown-name",
    'the source has no bone "leftUperArm"; did you mean "leftUpperArm"',
    { map: { leftUperArm: "hand" } },
  ],
  ["invalid-argument", "another entry names", { map: { leftHand: "hand", rightHand: 2 } }],
  ["invalid-argument", "name must be left out", { name: "one" }],
  ["invalid-data", "name", { clips: ["x"], name: "" }],
])("%s: %s", (code, words, options) => {
  expectFault(() => walker().addClips(walker(), options), code, words);
});

/** A snake of four bones, each a unit along x from the last. */
function snake({ prefix = "", units = 1, clips = true, count = 4 } = {}) {
  const names = ["a", "b", "c", "d"].slice(0, count).map((name) => prefix + name);
  const bones = names.map((name, at) => ({ name, parent: at, translation: [at && 1 / units, 0, 0] }));
  const bend = (bone) => ({
    bone,
    property: "rotation",
    times: [0, 100],
    values: [turn("z", 0), turn("z", 60)],
  });
  const tracks = [slide(names[0], 100, [0, 0, 0], [0, 0, 2 / units]), ...names.map(bend)];
  return new RigData({ bones: [{ scale: units }, ...bones], clips: clips ? [{ name: "curl", tracks }] : [] });
}

test("other creatures bind by name or by a map, and their units are converted", () => {
  const tipOf = (rig, bone) => {
    const player = started(rig);
    player.play("curl");
    return originAt(player, 50, bone);
  };
  const map = { a: "_a", b: "_b", c: "_c", d: "_d" };
  for (const [style, options] of [[{}], [{ units: 0.01 }], [{ prefix: "_" }, { map }], [{ count: 2 }]]) {
    const rig = snake({ ...style, clips: false });
    rig.addClips(snake(), options);
    const last = rig.bones.length - 1;
    expectClose(tipOf(rig, last), tipOf(snake(), last));
  }
  expectFault(() => snake({ prefix: "_" }).addClips(snake()), "invalid-argument", "with 0 of the 4 bones");
});

test("an animal with a humanoid's names is refused", () => {
  // The trunk leans forward until it is level.
  const animal = humanoid(1, { name: SCHEMES.blender, hasExtras: false, spines: 1 }, ({ bones }) => {
    const places = { Hips: [0, 1, 0], Spine1: [0, 0, 1] };
    const placeOf = (name) =>
      places[name] ??
      (/Upper/.test(name)
        ? [name.endsWith("L") ? 0.2 : -0.2, 0, 0]
        : /Lower|Foot|Hand/.test(name)
          ? [0, -0.5, 0]
          : [0, 0, 0]);
    return { bones: bones.map(({ name, parent }) => ({ name, parent, translation: placeOf(name) })) };
  });
  expect(animal.rig.humanoid).toBeUndefined();
  for (const name of [SCHEMES.mixamo, SCHEMES.blender]) {
    expectFault(
      () => animal.rig.addClips(humanoid(2, { name }).rig),
      "invalid-argument",
      "this rig does not stand on two legs",
    );
  }
});

test("a part of a humanoid gives and takes turns by name, but no moves that would stretch it", () => {
  const { rig } = humanoid(1, { name: SCHEMES.capture, hasLooseFeet: false });
  const names = ["LeftArm", "LeftForeArm", "LeftHand"];
  const bend = {
    bone: names[1],
    property: "rotation",
    times: [0, 100],
    values: [turn("z", 0), turn("z", 60)],
  };
  const arm = (length, tracks) =>
    new RigData({
      bones: names.map((name, at) => ({ name, parent: at - 1, translation: [length * (at + 1), 0, 0] })),
      clips: [{ name: "wave", tracks }],
    });
  const reach = slide(names[2], 100, [21, 0, 0], [30, 0, 0]);
  for (const source of [arm(7, [bend]), arm(0, [bend, reach])]) {
    const [{ tracks }] = rig.addClips(source);
    expect(tracks.map(({ values }) => values)).toEqual(source.clips[0].tracks.map(({ values }) => values));
  }
  expectFault(() => rig.addClips(arm(7, [bend, reach])), "invalid-argument", "the source needs these bones");
});

test("a skeleton is known among any number of bones that the other rig lacks", () => {
  const withHair = (prefix) => {
    const names = ["a", "b", "c", ...Array.from({ length: 9 }, (_, at) => prefix + at)];
    const tracks = names.map((bone) => slide(bone, 100, [1, 0, 0], [1, 1, 0]));
    const bones = names.map((name, at) => ({ name, parent: at - 1, translation: [1, 0, 0] }));
    return new RigData({ bones, clips: [{ name: "shake", tracks }] });
  };
  const rig = withHair("mane");
  expect(rig.addClips(withHair("fringe"))[0].tracks).toHaveLength(3);
  expect(rig.warnings).toEqual([expect.stringContaining('"fringe0"')]);
});
