import { expect, test } from "vitest";
import { baked, FRONT, paint, patchOf, quad, RED, rigOf } from "./support.js";

test("a clip that snaps to another pose and stays there does not loop", async () => {
  const tracks = [
    {
      bone: 0,
      property: "scale",
      times: [0, 50, 1000],
      values: [
        [1, 1, 1],
        [1, 0.2, 1],
        [1, 0.2, 1],
      ],
    },
  ];
  const result = await baked(
    rigOf([quad([0, 0, 1, 1], paint(RED))], { clips: [{ name: "duck", tracks }] }),
    FRONT,
  );
  expect([0, 500, 1010].map((time) => patchOf(result.picture("duck", time)).area)).toEqual([100, 20, 20]);
});

test("hiding leaves the guess alone, so that the layers of a character have the same frames", async () => {
  const tracks = [{ bone: "arm", property: "translation", times: [0, 1000], values: [0, 0, 0, 0, 1, 0] }];
  const rig = rigOf([quad([0, 0, 1, 1], paint(RED)), quad([1, 0, 2, 1], paint(RED), { bone: 1 })], {
    bones: [{ name: "body" }, { name: "arm", parent: 0 }],
    clips: [{ name: "raise", tracks }],
  });
  const framesWithout = async (hide) => (await baked(rig, { ...FRONT, hide })).frames;
  expect([await framesWithout([]), await framesWithout(["arm"])]).toEqual([13, 13]);
});
