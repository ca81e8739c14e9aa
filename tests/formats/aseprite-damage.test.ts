import { AnimationData, CelworkError } from "celwork";
import { load } from "celwork/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  asepriteFile,
  byte,
  cel,
  dword,
  externalFile,
  layer,
  link,
  oldPalette,
  palette,
  properties,
  slice,
  tags,
  tilemap,
  tileset,
  userData,
  word,
} from "../support/aseprite-writer.js";

const RED = [255, 0, 0, 255];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const square = (side) => cel(0, new Uint8Array(side * side * 4).fill(255), { size: [side, side] });
const failureOf = (file, options = {}) =>
  load(file, { path: "hero.ase", ...options }).then(
    () => undefined,
    (error) => error,
  );

const EVERYTHING = asepriteFile(
  [
    [
      externalFile(2, "maker/tool"),
      oldPalette(4, [0, [1, 2, 3]]),
      palette([RED, RED, RED]),
      userData({
        text: "a",
        color: RED,
        maps: { 1: properties(["b", 17, dword(1), word(0, 18), properties(["c", 3, byte(1)])]) },
      }),
      tileset(
        [2, 1],
        [
          [0, 0],
          [1, 2],
        ],
      ),
      tags({ name: "run", from: 0, to: 1, direction: 2, repeat: 2 }),
      layer("group", { type: 1, opacity: 200 }),
      layer("map", { type: 2, level: 1 }),
      layer("paint", { blend: 12 }),
      slice("pivot", { box: [0, 0, 2, 2], center: [0, 0, 1, 1], pivot: [1, 1] }),
      tilemap(1, [1, 0x80000001]),
      cel(2, [1, 2, 0, 1], { size: [2, 2], z: -1 }),
    ],
    [link(1, 0), cel(2, [2, 1], { isRaw: true })],
  ],
  { size: [4, 2], depth: 8, flags: 3 },
);

test("a file that is cut off anywhere is refused", async () => {
  expect(await failureOf(EVERYTHING)).toBeUndefined();
  for (let length = 6; length < EVERYTHING.length; length++) {
    const error = await failureOf(EVERYTHING.subarray(0, length));
    expect(error).toMatchObject({ code: "malformed-file", file: "hero.ase", place: `byte ${length}` });
  }
});

test("a mutated file ends in a result or a CelworkError", async () => {
  const value = fc.oneof(fc.nat(255), fc.nat(4), fc.constantFrom(127, 128, 255));
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(EVERYTHING.length - 1)), value), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(changes, { minLength: 20, maxLength: 20 }),
      fc.boolean(),
      async (mutants, layers) => {
        for (const mutant of mutants) {
          const file = Uint8Array.from(EVERYTHING);
          for (const [at, byteValue] of mutant) {
            file[at] = byteValue;
          }
          const outcome = await load(file, { layers }).catch((error) => error);
          expect(outcome instanceof AnimationData || outcome instanceof CelworkError, outcome.stack).toBe(
            true,
          );
        }
      },
    ),
  );
});

test.each([
  ["unpacks to more than the stated 4 bytes", cel(0, new Uint8Array(2 ** 24), { size: [1, 1] })],
  ["unpacks to less than the stated 8 bytes", cel(0, [RED], { size: [2, 1] })],
  ["has too little data for its stated size", cel(0, [RED], { size: [8000, 8000] })],
  ["too short for what it holds", cel(0, [RED], { size: [2, 1], isRaw: true })],
])("a cel is refused: %s", async (reason, chunk) => {
  const error = await failureOf(asepriteFile([[layer("a"), chunk], []]));
  expect(error).toMatchObject({ code: "malformed-file", message: expect.stringContaining(reason) });
});

const corners = (index) => [cel(0, [[index, 0, 0, 255]]), cel(1, [RED], { x: 8191, y: 8191 })];
const nested = (depth) => properties(depth === 0 ? ["a", 1, byte(1)] : ["a", 18, nested(depth - 1)]);

test.each([
  ["the canvas is 20000×1", () => [[[]], { size: [20_000, 1] }]],
  [
    "the frames that differ",
    () => [[[layer("a"), layer("b")], ...times(9, corners)], { size: [8192, 8192] }],
  ],
  [
    "steps to read and blend",
    () => {
      const layers = times(12, () => layer("a", { blend: 12 }));
      const cels = times(12, (at) => cel(at, new Uint8Array(2 ** 20), { size: [512, 512] }));
      const links = (frame) => times(12, (at) => link(at, 0, { opacity: 254 - frame }));
      return [[[...layers, ...cels], ...times(99, links)], { size: [512, 512] }];
    },
  ],
  [
    "frames and slice boxes",
    () => [[[tags(...times(3000, () => ({ name: "t", from: 0, to: 1999 })))], ...times(1999, () => [])]],
  ],
  [
    "MB of user data",
    () => [
      [
        [layer("a"), cel(0, [RED]), userData({ text: "x".repeat(60_000) })],
        ...times(1200, () => [link(0, 0)]),
      ],
    ],
  ],
  ["nested at most", () => [[[userData({ maps: { 0: nested(70) } })]]]],
  ["in groups 64 deep", () => [[times(70, (level) => layer("g", { type: 1, level }))]]],
])("a limit is named: %s", async (reason, make) => {
  const error = await failureOf(asepriteFile(...make()));
  expect(error).toMatchObject({ code: "limit-exceeded", message: expect.stringContaining(reason) });
});

test("linked frames cost one picture, though a canvas for each would pass the limit", async () => {
  const links = times(3000, (index) => [link(0, 0, { x: index % 7 })]);
  const data = await load(asepriteFile([[layer("a"), square(512)], ...links], { size: [8192, 8192] }));
  expect(data.resolved.bitmaps.get("sheet")).toMatchObject({ width: 512, height: 512 });
  expect(Object.keys(data.toJSON().sprites)).toHaveLength(7);
});

test("a long import can be aborted", async () => {
  const links = times(40, (index) => [link(0, 0, { opacity: index + 1 })]);
  const file = asepriteFile([[layer("a"), square(512)], ...links], { size: [512, 512] });
  const controller = new AbortController();
  const failure = failureOf(file, { signal: controller.signal });
  setTimeout(() => controller.abort());
  expect(await failure).toMatchObject({ code: "aborted" });
});
