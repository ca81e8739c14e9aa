import { load, loadRig } from "celwork/node";
import { expect, test } from "vitest";
import { failureOf } from "../loading/support.js";
import { asciiFbx, binaryFbx } from "../support/fbx-writer.js";
import { addTriangle, fbxRig, fbxWith, hero, PATH, posed, ramp, verticesOf } from "./support.js";

const HERO = fbxWith(hero);
const edited = (from, to) => Buffer.from(HERO.ascii().toString().replace(from, to));
const nested = (depth) => (depth === 0 ? [] : [["A", [], nested(depth - 1)]]);

/** A packed array of zeros that says it has `count` numbers. */
function stating(count) {
  const bytes = binaryFbx([["Vertices", [new Float64Array(100_000)]]]);
  bytes.writeUInt32LE(count, bytes.indexOf("Verticesd") + 9);
  return bytes;
}

test.each([
  [
    "binary FBX 5.8",
    HERO.binary(5800),
    "unsupported-format",
    /FBX 5\.8, which is too old: Celwork reads 6\.1 and 7\.x; export/,
  ],
  ["ASCII FBX 6.0", HERO.ascii(6000), "unsupported-format", /FBX 6\.0, which is too old/],
  ["FBX 8.0", HERO.binary(8000), "unsupported-format", /FBX 8\.0, which is too new/],
  [
    "a stray brace",
    edited("Objects:", "}\nObjects:"),
    "malformed-file",
    /line \d+, column 1: "}" stands in place of a record's name/,
  ],
  [
    "an array with a number missing",
    edited("a: 0,1,-3", "a: 0,1"),
    "malformed-file",
    /line \d+.*PolygonVertexIndex says that it has 3 numbers, but has 2/,
  ],
  [
    "an array that states a huge size",
    stating(2 ** 31),
    "malformed-file",
    /byte \d+: an array has another length/,
  ],
  [
    "an array that unpacks to more than it states",
    stating(10),
    "malformed-file",
    /unpacks to more than the stated 80 bytes/,
  ],
  ["deep binary records", binaryFbx(nested(65)), "limit-exceeded", /nest at most 64 deep/],
  [
    "deep ASCII records",
    Buffer.from(`; FBX 7.4.0\n${"A: {".repeat(100_000)}`),
    "limit-exceeded",
    /nest at most 64 deep/,
  ],
  [
    "a number in place of a name",
    edited('ShadingModel: "phong"', "ShadingModel: 4"),
    "malformed-file",
    /"ShadingModel" in "Material" has a name that is not text/,
  ],
  [
    "a cycle",
    fbxWith((fbx) => fbx.node("b", {}, fbx.node("a", {}, fbx.nextId + 1n))).binary(),
    "invalid-data",
    /node "a": .*cycle/,
  ],
  [
    "a take of years",
    fbxWith((fbx) =>
      fbx.animate(fbx.take("a"), fbx.node("a"), "Lcl Rotation", {
        X: [
          [0, 0],
          [1e8, 1],
        ],
      }),
    ).binary(),
    "limit-exceeded",
    /at most 1,000,000 frames/,
  ],
  ["a file with no objects", asciiFbx([]), "malformed-file", /no Objects section/],
])("%s is refused", async (_, bytes, code, message) => {
  const failure = await failureOf(loadRig(bytes, { path: PATH }));
  expect([failure.code, failure.message]).toEqual([code, expect.stringMatching(message)]);
  expect(failure.message).toContain("hero.fbx");
});

test.each([
  ["binary", HERO.binary().subarray(0, -160)],
  ["ASCII", HERO.ascii().subarray(0, -1)],
])("%s FBX that is cut off anywhere says so", async (_, bytes) => {
  for (let length = 20; length < bytes.length; length += length < 120 ? 1 : 7) {
    expect((await failureOf(loadRig(bytes.subarray(0, length)))).message, `${length} bytes`).toContain(
      "cut off",
    );
  }
});

test("bad numbers are repaired, and each is named", async () => {
  const rig = await fbxRig((fbx) => {
    fbx.settings.UnitScaleFactor = NaN;
    const { node } = addTriangle(fbx, { "Lcl Scaling": [1, NaN, 1] });
    fbx.animate(fbx.take("slide"), node, "Lcl Translation", {
      X: [
        [0, 0],
        [0.02, NaN],
        [0.04, 1],
      ],
    });
    fbx.geometry(
      fbx.node("torn", {}, 0n, "Mesh"),
      [0, 0, 0, 1, 0, 0, 0, 1, 0],
      [
        [0, 1, 2],
        [0, 1, 9],
      ],
    );
  });
  expect(rig.warnings).toEqual(
    [
      /UnitScaleFactor is NaN/,
      /node "body": its scale is 1, NaN, 1/,
      /node "torn": polygons name vertices/,
      /clip "slide", translation of node "body".*NaN/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(verticesOf(posed(rig, 20))).toEqual([0.005, 0, 0, 0.015, 0, 0, 0.005, 0.01, 0]);
});

test("a node with two parents is read once", async () => {
  const rig = await fbxRig((fbx) => {
    let above = [0n];
    for (let level = 0; level < 40; level++) {
      const pair = [fbx.node("a", {}, above[0]), fbx.node("b", {}, above[0])];
      for (const node of pair) fbx.link(node, above.at(-1));
      above = pair;
    }
    fbx.animate(fbx.take("a"), above[0], "Lcl Rotation", { X: ramp(0, 1) });
  });
  expect(rig.bones).toHaveLength(80);
});

test("load says that a model needs loadRig", async () => {
  expect((await failureOf(load(HERO.binary()))).message).toMatch(
    /an FBX model, not a 2D animation; open it with loadRig/,
  );
});
