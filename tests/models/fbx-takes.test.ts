import { loadRig } from "celwork/node";
import { expect, test } from "vitest";
import { placeOf } from "../gltf/support.js";
import { KEY_FLAGS, properties } from "../support/fbx-writer.js";
import { fbxRig, fbxWith, hero, posed, ramp } from "./support.js";

const sliding = (curve, span, edit) => (fbx) => {
  const [node, take] = [fbx.node("box"), fbx.take("slide", span)];
  fbx.animate(take, node, "Lcl Translation", { X: curve });
  edit?.(fbx, node, take);
};
const xsOf = (rig, times) => times.map((time) => placeOf(posed(rig, time), "box")[0]);

test.each([
  ["Walking.fbx", ["mixamo.com"], ["Walking"]],
  ["hero@Jump Down.fbx", ["Take 001"], ["Jump Down"]],
  ["run.fbx", ["Armature|mixamo.com|Layer0"], ["run"]],
  [undefined, ["mixamo.com"], ["clip"]],
  ["hero.fbx", ["wave"], ["wave"]],
  ["hero.fbx", ["Armature|Run", "Armature|Idle", "Cape|Idle"], ["Run", "Armature|Idle", "Cape|Idle"]],
  ["hero.fbx", ["Take 001", "Take 001"], ["Take 001", "Take 001 2"]],
])("%s with the takes %j has the clips %j", async (path, takes, names) => {
  const edit = (fbx) => {
    const node = fbx.node("box");
    fbx.take("has no keys", [0, 3]);
    for (const name of takes) fbx.animate(fbx.take(name), node, "Lcl Translation", { X: ramp(0, 1) });
  };
  expect((await fbxRig(edit, { path })).clips.map(({ name }) => name)).toEqual(names);
});

test("clips from several Mixamo files go into one rig", async () => {
  const [rig, ...others] = await Promise.all(
    ["hero", "Run", "Jump"].map((name) => fbxRig(hero, { path: `${name}.fbx` })),
  );
  for (const other of others) rig.addClips(other);
  expect(rig.clips.map(({ name }) => name)).toEqual(["hero", "Run", "Jump"]);
});

test.each([
  ["states no span", undefined, 2000, [0, 4]],
  ["states a longer one", [0, 10], 2000, [0, 4]],
  ["states a shorter one", [1.5, 2.5], 1000, [1, 3]],
  ["states one apart from its keys", [5, 6], 2000, [0, 4]],
])("a take that %s", async (_, span, duration, ends) => {
  const rig = await fbxRig(
    sliding(
      [
        [1, 0],
        [3, 4],
      ],
      span,
    ),
  );
  expect([rig.clips[0].duration, xsOf(rig, [0, duration])]).toEqual([duration, ends]);
});

test.each(["binary", "ascii"])("a cubic curve follows its tangents in %s", async (encoding) => {
  const fbx = fbxWith(sliding({ keys: ramp(0, 1), flags: KEY_FLAGS.cubic, data: [3, 0, 0, 0] }));
  const times = [100, 250, 333, 800];
  // These tangents make the curve 1 - (1 - t)³.
  expect(xsOf(await loadRig(fbx[encoding]()), times)).toEqual(
    times.map((time) => expect.closeTo(1 - (1 - time / 1000) ** 3, 2)),
  );
});

test("a constant curve steps", async () => {
  const rig = await fbxRig(
    sliding({
      keys: [
        [0, 0],
        [0.5, 7],
        [1, 7],
      ],
      flags: KEY_FLAGS.constant,
    }),
  );
  expect(xsOf(rig, [250, 499.9, 500, 900])).toEqual([0, 0, 7, 7]);
});

test("a curve that repeats fills its take", async () => {
  const more = [
    [
      "Post-Extrapolation",
      [],
      [
        ["Type", ["R"]],
        ["Repetition", [-1]],
      ],
    ],
  ];
  const rig = await fbxRig(
    sliding(
      {
        keys: [
          [0, 0],
          [0.5, 1],
          [1, 0],
        ],
        more,
      },
      [0, 3],
    ),
  );
  expect([rig.clips[0].duration, xsOf(rig, [1500, 2000, 2250])]).toEqual([3000, [1, 0, 0.5]]);
});

test("a whole turn between two keys is played, about its pivot", async () => {
  const rig = await fbxRig((fbx) =>
    fbx.animate(fbx.take("spin"), fbx.node("box", { RotationPivot: [1, 0, 0] }), "Lcl Rotation", {
      Z: ramp(0, 360),
    }),
  );
  expect(placeOf(posed(rig, 500), "box")).toEqual([2, 0, 0]);
});

test.each([
  ["adds", { Weight: 50 }, 7],
  ["overrides", { BlendMode: 1 }, 10],
  ["is muted", { Mute: 1 }, 2],
])("a second layer %s", async (_, given, x) => {
  const addLayer = (fbx, node, take) =>
    fbx.animate(fbx.add("AnimationLayer", "", "", [properties(given)], take - 1n), node, "Lcl Translation", {
      X: ramp(0, 10),
    });
  expect(xsOf(await fbxRig(sliding(ramp(0, 2), undefined, addLayer)), [1000])).toEqual([x]);
});

test("a file may count time in the newer ticks", async () => {
  const rig = await fbxRig((fbx) => {
    fbx.header.push(["OtherFlags", [], [["TCDefinition", [0]]]]);
    sliding(ramp(0, 2), [0, 1])(Object.assign(fbx, { ticksPerSecond: 141_120_000 }));
  });
  expect([rig.clips[0].duration, xsOf(rig, [250])]).toEqual([1000, [0.5]]);
});
