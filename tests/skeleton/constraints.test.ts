import { describe, expect, test } from "vitest";
import { expectNear, skeletal, staged } from "./figures.js";

/** The matrix of each bone in the set-up pose, by its name. */
function solve(bones, constraints, more = {}) {
  const { player } = staged(
    skeletal({ bones, constraints: constraints.map((each, at) => ({ name: `c${at}`, ...each })), ...more }),
  );
  return Object.fromEntries(player.showing.bones.map(({ name, matrix }) => [name, matrix]));
}

const along = ([a, b, , , x, y], length = 0) => [x + a * length, y + b * length];
const angleOf = ([a, b]) => (Math.atan2(b, a) * 180) / Math.PI;
const sizesOf = ([a, b, c, d]) => [Math.hypot(a, b), Math.hypot(c, d)];

describe("IK", () => {
  /** Two bones of 50 pixels. */
  function limb([x, y], ik = {}, { root = {}, upper = {}, lower = {} } = {}) {
    const bones = [
      { name: "root", ...root },
      { name: "upper", parent: "root", length: 50, ...upper },
      { name: "lower", parent: "upper", x: 50, length: 50, ...lower },
      { name: "goal", x, y },
    ];
    return solve(bones, [{ type: "ik", bones: ["upper", "lower"], target: "goal", ...ik }]);
  }

  test.each([
    [[0, 100], {}, [0, 1, -1, 0]],
    [[0, 100], { stretch: true }, [0, 2, -1, 0]],
    [[0, 100], { stretch: true, uniform: true }, [0, 2, -2, 0]],
    [[0, 25], { stretch: true }, [0, 1, -1, 0]],
    [[0, 25], { compress: true }, [0, 0.5, -1, 0]],
    [[100, 0], { stretch: true, mix: 0.5 }, [1.5, 0, 0, 1]],
    [[0, 100], { mix: 1 / 3 }, [0.866, 0.5, -0.5, 0.866]],
  ])("one bone aims at %j with %j", (goal, ik, axes) => {
    expectNear(limb(goal, { bones: ["upper"], ...ik }).upper.slice(0, 4), axes);
  });

  test.each([
    [1, {}, -30],
    [-1, {}, 30],
    [1, { scaleY: -1 }, 30],
  ])("a bend of %i under %j puts the knee at y = %i", (bend, root, y) => {
    expectNear(along(limb([80, 0], { bend }, { root }).lower), [40, y], 0.01);
  });

  const SHAPES = [
    { root: { rotation: 40, scaleX: 1.5, scaleY: 0.8, shearY: 15 } },
    { root: { scaleX: -1 } },
    { upper: { scaleX: 1.3, scaleY: 0.8 } },
    { upper: { scaleY: -1 }, lower: { y: 12 } },
    { upper: { scaleX: -1, shearX: 20 }, lower: { scaleX: -1 } },
    { root: { rotation: 70 }, upper: { inherit: "position" } },
    { upper: { scaleX: 1.2 }, lower: { inherit: "noScale" } },
  ];

  test.each(SHAPES)("two bones reach all round with %j", (shape) => {
    for (let turn = 0; turn < 6.28; turn += 0.7) {
      const goal = [60 * Math.cos(turn), 60 * Math.sin(turn)];
      for (const bend of [1, -1]) expectNear(along(limb(goal, { bend }, shape).lower, 50), goal, 0.1);
    }
  });

  test.each([{}, ...SHAPES])("they stretch to a far target with %j", (shape) => {
    expectNear(along(limb([120, 160], { stretch: true }, shape).lower, 50), [120, 160], 0.1);
  });

  test("a mix takes each bone part of the way", () => {
    const [whole, half] = [1, 0.5].map((mix) => limb([30, 50], { mix }));
    expectNear(
      [half.upper, half.lower].map(angleOf),
      [whole.upper, whole.lower].map((bone) => angleOf(bone) / 2),
      0.01,
    );
  });

  test("softness slows the last of the reach", () => {
    const reaches = [80, 90, 100, 110, 200].map((x) => along(limb([x, 0], { softness: 10 }).lower, 50)[0]);
    expectNear(reaches, [80, 90, 97.5, 100, 100], 0.01);
  });

  test("a target on the shoulder, or a flat parent, leaves numbers", () => {
    for (const bones of [
      limb([0, 0], { stretch: true }),
      limb([90, 9], { stretch: true }, { root: { scaleX: 0 } }),
    ]) {
      expect(Object.values(bones).flat().every(Number.isFinite)).toBe(true);
    }
  });
});

describe("a transform constraint", () => {
  const NONE = { mixX: 0, mixY: 0, mixRotation: 0, mixScaleX: 0, mixScaleY: 0, mixShearY: 0 };

  /** The bone is 10 pixels into a parent at x = 100. */
  function copy(target, fields = {}, own = {}) {
    const bones = [
      { name: "parent", x: 100 },
      { name: "bone", parent: "parent", x: 10, ...own },
      { name: "child", parent: "bone", x: 1 },
      { name: "target", ...target },
    ];
    return solve(bones, [{ type: "transform", bones: ["bone"], target: "target", ...fields }]);
  }

  test.each([
    { rotation: 70, scaleX: 2, scaleY: 3, shearY: 20 },
    { rotation: 30, scaleY: -2 },
    { scaleX: -1 },
  ])("copies %j, and the bone's child follows", (shape) => {
    const { bone, child, target } = copy({ x: 3, y: 4, ...shape }, {}, { rotation: -50, scaleY: 0.5 });
    expectNear([...bone, ...along(child)], [...target, ...along(target, 1)]);
  });

  test.each([
    [{ mixX: 0.5 }, [1, 0, 0, 1, 60, 0]],
    [{ mixY: -1 }, [1, 0, 0, 1, 110, -20]],
    [{ mixX: 1, mixY: 1, x: 5 }, [1, 0, 0, 1, 10, 35]],
    [{ mixRotation: 0.5, rotation: -30 }, [0.866, 0.5, -0.5, 0.866, 110, 0]],
    [{ mixScaleX: 0.5, scaleX: 1 }, [2.5, 0, 0, 1, 110, 0]],
    [{ mixShearY: 1, shearY: 30 }, [1, 0, -0.5, 0.866, 110, 0]],
    [{ mixX: 1, local: true }, [1, 0, 0, 1, 110, 0]],
    [{ mixX: 1, mixScaleX: 1, local: true, relative: true }, [3, 0, 0, 1, 120, 0]],
    [{ mixY: 1, mixRotation: 1, relative: true }, [0, 1, -1, 0, 110, 20]],
  ])("with only %j", (fields, matrix) => {
    expectNear(copy({ x: 10, y: 20, rotation: 90, scaleX: 3 }, { ...NONE, ...fields }).bone, matrix);
  });

  test("it turns the shorter way, and its offset mirrors with the target", () => {
    const turned = copy({ rotation: -170 }, { ...NONE, mixRotation: 0.25 }, { rotation: 170 });
    const mirrored = copy({ scaleY: -1 }, { ...NONE, mixRotation: 1, rotation: 30 });
    expectNear([turned.bone, mirrored.bone].map(angleOf), [175, -30], 0.01);
  });
});

describe("a path constraint", () => {
  /** 120 pixels down, with handles on its knots, so that its own speed is far from even. */
  const LINE = { vertices: [0, 0, 0, 0, 0, 0, 0, 120, 0, 120, 0, 120] };
  /** Of radius 100, clockwise from the right. */
  const CIRCLE = {
    closed: true,
    vertices: [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].flatMap(([x, y]) =>
      [-55.228, 0, 55.228].flatMap((handle) => [100 * x - handle * y, 100 * y + handle * x]),
    ),
  };

  /** Three bones of 10, 30 and 20 pixels. */
  function lay(path, fields, holder = {}) {
    const bones = [
      { name: "holder", ...holder },
      { name: "a", length: 10 },
      { name: "b", length: 30 },
      { name: "c", length: 20 },
    ];
    const { a, b, c } = solve(bones, [{ type: "path", bones: ["a", "b", "c"], slot: "rail", ...fields }], {
      slots: [{ name: "rail", bone: "holder", attachment: "path" }],
      skins: [{ name: "default", attachments: { rail: { path: { type: "path", ...path } } } }],
    });
    return [a, b, c];
  }

  test.each([
    [{ position: 0.005, spacing: 2 }, [0.6, 12.6, 44.6]],
    [{ position: -10, positionMode: "pixels", spacing: 70, spacingMode: "pixels" }, [-10, 60, 130]],
    [{ spacing: 0.25, spacingMode: "fraction" }, [0, 30, 60]],
    [{ spacing: 1, spacingMode: "proportional" }, [0, 30, 120]],
    [{ spacing: 1, spacingMode: "proportional", rotateMode: "chainScale" }, [0, 20, 80]],
    [{ position: 0.5, mixY: 0.5 }, [30, 35, 50]],
  ])("%j spaces bones along it", (fields, places) => {
    const bones = lay(LINE, fields);
    expectNear(
      bones.flatMap((bone) => [...along(bone), angleOf(bone)]),
      places.flatMap((y) => [0, y, 90]),
      0.05,
    );
  });

  test("with lengths, it keeps the speed of its curves", () => {
    expectNear(along(lay({ ...LINE, lengths: [120] }, { position: 0.25 })[0]), [0, 18.75]);
  });

  test("a closed path goes round, and tangents take the offset", () => {
    const bones = lay(CIRCLE, { position: 0.875, spacing: 0.25, spacingMode: "fraction", rotation: 10 });
    const at = 100 * Math.SQRT1_2;
    expectNear(
      bones.flatMap((bone) => [...along(bone), angleOf(bone)]),
      [at, -at, 55, at, at, 145, -at, at, -125],
      0.05,
    );
  });

  test("the links of a chain stay joined, and scaled ones also stay on the path", () => {
    const chain = lay(CIRCLE, { rotateMode: "chain" });
    const scaled = lay(CIRCLE, { rotateMode: "chainScale", spacing: 0.25, spacingMode: "fraction" });
    for (const [a, b, c] of [chain, scaled]) {
      expectNear([...along(a, 10), ...along(b, 30)], [...along(b), ...along(c)], 0.01);
    }
    expectNear([...chain.flatMap(sizesOf), ...along(scaled[2], 20)], [1, 1, 1, 1, 1, 1, 0, -100], 0.05);
  });

  test("the path moves with its bone, and the offset mirrors with it", () => {
    const [a] = lay(LINE, { position: 0.5, rotation: 10 }, { x: 7, scaleX: -1, scaleY: 2 });
    expectNear([...along(a), angleOf(a)], [7, 120, 80], 0.01);
  });
});

describe("the order of constraints", () => {
  const BONES = [
    { name: "body", length: 10 },
    { name: "arm", parent: "body", x: 10, length: 10 },
    { name: "goal", x: 20 },
    { name: "mark", y: 30 },
  ];
  const move = (bone, fields = {}) => ({ type: "transform", bones: [bone], target: "mark", ...fields });
  const aim = (bone) => ({ type: "ik", bones: [bone], target: "goal" });

  test("each sees what the earlier ones did", () => {
    const angles = [
      [move("goal"), aim("body")],
      [aim("body"), move("goal")],
    ].map((list) => angleOf(solve(BONES, list).body));
    expectNear(angles, [90, 0]);
  });

  test("a bone keeps its constrained pose when its parent is moved later", () => {
    expectNear(along(solve(BONES, [move("arm"), move("body")]).arm), [0, 60]);
  });

  test.each([
    [[]],
    [[move("arm", { mixX: 0, mixY: 0, mixRotation: 0, mixScaleX: 0, mixScaleY: 0, mixShearY: 0 })]],
  ])("IK starts from where a bone was put, also past a constraint with no effect", (between) => {
    const { arm } = solve(BONES, [move("arm"), ...between, aim("arm")]);
    expectNear(along(arm, Math.hypot(20, 30)), [20, 0], 0.01);
  });
});
