import { truncateSync } from "node:fs";
import { loadAnimation } from "celwork/formats";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { crc32 } from "../../src/base/crc32.js";
import { LIMITS } from "../../src/base/limits.js";
import {
  asepriteFrame,
  asepriteJson,
  bytesOf,
  failureOf,
  folderWith,
  loadJson,
  mapPng,
  SHEET,
  specWith,
} from "./support.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nested = (depth) => (depth === 0 ? 0 : [nested(depth - 1)]);

/** A small PNG whose header claims another size. */
function claiming(width, height) {
  const bytes = Buffer.from(SHEET);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return bytes;
}

test.each([
  [LIMITS.side + 1, 1],
  [8193, 8192],
  [1_000_000, 1_000_000],
])("a PNG header of %i×%i is refused before its pixels are read", async (width, height) => {
  const error = await failureOf(load(claiming(width, height)));
  expect(error).toMatchObject({
    code: "limit-exceeded",
    message: expect.stringContaining(`${width}×${height}`),
  });
});

test("images that are too many pixels in all are refused before the last is allocated", async () => {
  let allocated = 0;
  const platform = {
    resolve: (_, reference) => reference,
    read: async (location) => Buffer.concat([SHEET, bytesOf(location)]),
    async decodeImage(_, admit) {
      admit(8192, 8192);
      allocated += 8192 * 8192;
      return { width: 1, height: 1, data: new Uint8ClampedArray(4) };
    },
  };
  const images = Object.fromEntries(times(9, (index) => [`image${index}`, `${index}.png`]));
  const error = await failureOf(
    loadAnimation({ location: "x", bytes: bytesOf({ celwork: 1, images, clips: [] }) }, platform),
  );
  expect([error.code, allocated]).toEqual(["limit-exceeded", LIMITS.totalPixels]);
});

test("a huge file is refused unread", async () => {
  const file = folderWith({ "huge.png": SHEET })("huge.png");
  truncateSync(file, LIMITS.fileBytes + 1);
  expect(await failureOf(load(file))).toMatchObject({ code: "limit-exceeded", file });
});

test("huge JSON is refused unparsed", async () => {
  expect((await failureOf(load(Buffer.alloc(LIMITS.textBytes + 1, "[")))).code).toBe("limit-exceeded");
});

test.each([
  ["size", () => specWith({ top: { size: [16_384, 16_384] } })],
  ["sprites.s", () => specWith({ top: { sprites: { s: { image: "sheet", size: [16_384, 16_384] } } } })],
  ["images", () => specWith({ top: { images: { ...times(LIMITS.images + 1, () => "gone.png") } } })],
  ["clips", () => specWith({ top: { clips: times(LIMITS.clips + 1, () => 0) } })],
  ["clips[0].layers", () => specWith({ clip: { layers: times(LIMITS.layersPerClip + 1, () => 0) } })],
  ["clips[0].layers[0].frames", () => specWith({ layer: { frames: times(LIMITS.steps + 1, () => 0) } })],
  [
    "clips[0].layers[0].fade.values",
    () => specWith({ layer: { fade: { values: times(LIMITS.steps + 1, () => 0) } } }),
  ],
  ["frames", () => asepriteJson(times(LIMITS.steps + 1, () => 0))],
  [
    "meta",
    () =>
      asepriteJson(
        times(1000, () => asepriteFrame(0)),
        { frameTags: times(9000, () => ({ name: "t", from: 0, to: 999 })) },
      ),
  ],
  [
    "meta",
    () =>
      asepriteJson(
        times(6000, () => asepriteFrame(0)),
        { slices: times(1000, () => ({ name: "s", keys: [] })) },
      ),
  ],
])("%s is past its limit", async (place, make) => {
  expect((await failureOf(loadJson(make()))).faults).toMatchObject([{ code: "limit-exceeded", place }]);
});

test("a few bytes cannot ask for millions of cells", async () => {
  const large = await mapPng(400, 400);
  const layerOf = (width) => ({ frames: [{ image: "sheet" }], cells: { width, height: 1, duration: 1000 } });
  const loads = [
    () => load(large, { cell: [1, 1] }),
    () => loadJson(specWith({ layer: layerOf(1) }), { "sheet.png": large }),
    () => loadJson(specWith({ clip: { layers: times(5000, () => layerOf(2)) } }), { "sheet.png": large }),
  ];
  for (const loading of loads) {
    expect((await failureOf(loading())).code).toBe("limit-exceeded");
  }
});

test.each([
  ["userData", nested(LIMITS.depth), nested(LIMITS.depth + 1)],
  ["origin", [LIMITS.magnitude, 0], [LIMITS.magnitude + 1, 0]],
  ["duration", LIMITS.duration, LIMITS.duration + 1],
])("%s may reach its limit, and not pass it", async (field, most, beyond) => {
  await loadJson(specWith({ layer: { [field]: most } }));
  expect((await failureOf(loadJson(specWith({ layer: { [field]: beyond } })))).place).toContain(field);
});

test.each(["userData", "blend", "origin"])(
  "deep nesting in %s does not overflow the stack",
  async (field) => {
    const text = JSON.stringify(specWith({ layer: { [field]: "DEEP" } }));
    const error = await failureOf(loadJson(text.replace('"DEEP"', "[".repeat(50_000) + "]".repeat(50_000))));
    expect(error.place).toContain(field);
  },
);
