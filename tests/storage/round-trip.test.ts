import { readFileSync } from "node:fs";
import { AnimationData } from "celwork";
import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { failureOf, loadJson, mapImage, pictureOf, specWith, toSharp } from "../loading/support.js";
import { instants, specs } from "../playback/arbitraries.js";
import { fieldOf, playing } from "../playback/support.js";
import { dataOf, image, layerData } from "../support/data.js";
import { contentOf, dataWith, dot, FORMS, fixture, sourcesOf } from "./support.js";

/** Each run writes files and decodes images, so there are fewer than usual. */
const numRuns = Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 5);
const cases = JSON.parse(readFileSync(fixture("timeline.json"), "utf8"));
const textOf = async (data) => new TextDecoder().decode(unzipSync(await toBytes(data))["animation.json"]);

const sheets = fc
  .uint8Array({ minLength: 61, maxLength: 61 })
  .map((noise) => image(64, 32, (x, y) => [0, 1, 2, 3].map((part) => noise[(x * 4 + y * 7 + part) % 61])));
const pathParts = fc.oneof(
  fc.constantFrom(
    "a",
    "A",
    "a.png",
    "A.PNG",
    "..",
    ".",
    "",
    "con",
    "NUL.png",
    "animation.json",
    "a.cel.json",
  ),
  fc.constantFrom("__proto__", "é", "e\u0301", "x ", "x.", "C:", "(bytes)", "\ud800", "長".repeat(90)),
  fc.string({ unit: "binary", maxLength: 6 }),
);
const paths = fc
  .tuple(fc.array(pathParts, { minLength: 1, maxLength: 3 }), fc.constantFrom("/", "\\"))
  .map(([parts, slash]) => parts.join(slash) || "a");

describe.each(Object.entries(FORMS))("as %s", (_, roundTrip) => {
  async function expectToSurvive(data) {
    const { saved, loaded } = await roundTrip(data);
    expect(contentOf(loaded)).toStrictEqual(contentOf(data));
    expect(loaded.warnings).toEqual(data.warnings);
    expect((await roundTrip(loaded)).saved).toEqual(saved);
    return loaded;
  }

  test("random data comes back equal, draws the same, and saves to the same bytes again", async () => {
    await fc.assert(
      fc.asyncProperty(specs, sheets, fc.jsonValue(), instants(800, 3), async (spec, sheet, notes, times) => {
        const data = dataOf({ ...spec, size: [48, 32], extensions: { notes } }, sheet);
        const loaded = await expectToSurvive(data);
        for (const time of times) {
          const [before, after] = [data, loaded].map((each) => Buffer.from(pictureOf(each, time, "a").data));
          expect(after.equals(before)).toBe(true);
        }
      }),
      { numRuns },
    );
  });

  test("images survive any names and paths", async () => {
    const images = fc.array(fc.tuple(paths, paths, fc.nat(4)), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(images, async (entries) => {
        const data = new AnimationData();
        for (const [name, src, red] of entries) data.images.set(name, dot(red), { src });
        const sources = new Set(sourcesOf(await expectToSurvive(data)));
        expect(sources.size).toBe(
          new Set(data.images.names.map((name) => data.images.get(name).data[0])).size,
        );
      }),
      { numRuns },
    );
  });

  test("every worked example of timing still holds", async () => {
    for (const { about, clips, tick = 0, play, at, expect: fields } of cases) {
      const player = playing((await roundTrip(dataOf({ clips, tick }))).loaded, play);
      const seen = at.map((time) => {
        player.update(time);
        return player.showing;
      });
      for (const [field, values] of Object.entries(fields)) {
        const actual = seen.map(({ clip, layers }) => (field === "clip" ? clip : fieldOf(layers[0], field)));
        expect(actual, about).toEqual(values);
      }
    }
  });

  test("every field, and empty data", async () => {
    await expectToSurvive(await load(fixture("v1/parade.cel.json")));
    await expectToSurvive(new AnimationData());
  });

  test("awkward names and numbers are exact", async () => {
    const odd = JSON.parse('{ "__proto__": { "toJSON": "[1, 2]", "z": [[], {}], "a": "\\ud800\\u2028" } }');
    const sockets = JSON.parse('{ "__proto__": [-0, 5e-324], "valueOf": [0.30000000000000004, 1e-7] }');
    const frame = { sockets, userData: [1e308, 2 ** 53 + 2, "12", null], extensions: odd };
    const data = await loadJson(specWith({ top: { $schema: "../s.json", extensions: odd }, frame }));
    data.clips.get(0).layers.get(0).frames.get(0).set("sockets", sockets);
    const spec = (await expectToSurvive(data)).toJSON();
    expect(Object.entries(spec.clips[0].layers[0].frames[0].sockets)).toEqual(Object.entries(sockets));
    expect([spec.$schema, JSON.stringify(spec.extensions)]).toEqual(["../s.json", JSON.stringify(odd)]);
  });

  test("the colour of clear pixels is kept", async () => {
    const loaded = await expectToSurvive(
      layerData(
        {},
        image(300, 200, (x, y) => [x % 256, y, 7, 0]),
      ),
    );
    expect([...loaded.images.get("sheet").data.subarray(4, 8)]).toEqual([1, 0, 7, 0]);
  });
});

test("the text is in the schema's order, with a line for each frame and rows of numbers", async () => {
  const data = layerData({});
  const layer = data.clips.get(0).layers.get(0);
  layer.set("rotate", { duration: 10, values: Array.from({ length: 22 }, (_, index) => 1000 + index) });
  layer.set("fade", "0,255,1,500");
  layer.frames.add({ duration: 50, offset: [1, 2], image: "sheet" });
  layer.set("name", "late");
  data.size = [8, 8];
  expect(await textOf(data)).toBe(`{
  "celwork": 1,
  "size": [8, 8],
  "images": {
    "sheet": "sheet.png"
  },
  "clips": [
    {
      "name": "a",
      "layers": [
        {
          "name": "late",
          "frames": [
            { "image": "sheet" },
            { "image": "sheet", "offset": [1, 2], "duration": 50 }
          ],
          "fade": { "values": [0, 1], "duration": 500 },
          "rotate": {
            "values": [
              1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009,
              1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019,
              1020, 1021
            ],
            "duration": 10
          }
        }
      ]
    }
  ]
}
`);
});

test("the clock and the time zone leave no trace", async () => {
  const before = await toBytes(layerData({}));
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  vi.stubEnv("TZ", "Pacific/Kiritimati").setSystemTime(new Date(2044, 4, 4));
  expect(await toBytes(layerData({}))).toEqual(before);
});

test("an image keeps its bytes, under the extension of its content", async () => {
  const jpeg = await toSharp(mapImage(8, 8)).jpeg().toBuffer();
  const files = unzipSync(await toBytes(await loadJson(specWith(), { "sheet.png": jpeg })));
  expect(Object.keys(files)).toEqual(["animation.json", "sheet.jpg"]);
  expect(jpeg.equals(files["sheet.jpg"])).toBe(true);
  expect(sourcesOf(await load(await toBytes(await load(jpeg))))).toEqual(["sheet.jpg"]);
  expect(sourcesOf(await load(await toBytes(await load(jpeg), { format: "json" })))).toEqual([
    `data:image/jpeg;base64,${jpeg.toString("base64")}`,
  ]);
});

test("what is saved is the data as it was at the call", async () => {
  const data = dataWith(["a.png"]);
  const saving = toBytes(data);
  data.dispose();
  expect(sourcesOf(await load(await saving))).toEqual(["a.png"]);
  expect((await failureOf(toBytes(data))).code).toBe("disposed");
});

test("JSON that would be too large to load is refused", async () => {
  const png = Buffer.concat([await toSharp(dot(1)).png().toBuffer(), Buffer.alloc(2 ** 20)]);
  const images = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`i${index}`, "sheet.png"]));
  const data = await loadJson({ celwork: 1, images, clips: [] }, { "sheet.png": png });
  const error = await failureOf(toBytes(data, { format: "json" }));
  expect([error.code, error.message]).toEqual(["limit-exceeded", expect.stringContaining('"celz"')]);
});

test.each([
  [{}, {}, "must be an AnimationData"],
  [new AnimationData(), { format: "zip" }, 'the format "zip" is unknown'],
  [new AnimationData(), { fromat: "json" }, 'did you mean "format"'],
])("bad arguments are refused: %#", async (data, options, message) => {
  expect((await failureOf(toBytes(data, options))).message).toContain(message);
});
