import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { CelworkError } from "celwork";
import { load } from "celwork/node";
import fc from "fast-check";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { bytesOf, failureOf, folderWith, loadJson, SHEET, specWith } from "../loading/support.js";
import { contentOf, fixture } from "./support.js";

const FILES = { "animation.json": specWith(), "sheet.png": SHEET };
const naming = (src) => specWith({ top: { images: { sheet: src } } });

function zipOf(files, level = 6) {
  const entries = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

/** As Finder writes them: the sizes and the checksum follow the data. */
function streamedZipOf(files) {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, content] of Object.entries(files)) {
    const entry = new ZipDeflate(name);
    zip.add(entry);
    entry.push(bytesOf(content), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

/** Offset and length, within a header of the directory. */
const FIELDS = { flags: [8, 2], method: [10, 2], checksum: [16, 4], size: [24, 4], offset: [42, 4] };

/** Rewrites what the directory says of the last entry. */
function claiming(zip, claims) {
  for (const [field, value] of Object.entries(claims)) {
    zip.writeUIntLE(value, zip.lastIndexOf("PK\x01\x02") + FIELDS[field][0], FIELDS[field][1]);
  }
  return zip;
}

/** Rewrites two bytes of the record that ends the zip. */
function endingWith(zip, offset, value) {
  zip.writeUInt16LE(value, zip.length - 22 + offset);
  return zip;
}

const replacing = (zip, from, to) => Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
/** A bundle whose entry "extra" has this deflate stream. */
const packing = (stream, size) => claiming(zipOf({ ...FILES, extra: stream }, 0), { method: 8, size });

test.each([
  ["stored", zipOf(FILES, 0)],
  ["with a comment", Buffer.concat([endingWith(zipOf(FILES), 20, 5), Buffer.from("hello")])],
  [
    "by Finder",
    streamedZipOf({
      "hero/": "",
      "__MACOSX/hero/._animation.json": "\0\x05",
      "hero/.DS_Store": "",
      "hero/animation.json": naming("caf\u00e9.png"),
      "hero/caf\u00e9.png": SHEET,
    }),
  ],
  ["with backslashes", zipOf({ "hero\\animation.json": naming("art/s.png"), "hero\\art\\s.png": SHEET })],
  [
    "in a code page",
    replacing(zipOf({ "animation.json": naming("é.png"), "@.png": SHEET }), "@.png", "\x82.png"),
  ],
  ["from a saved folder", zipOf({ "./a/hero.cel.json": naming("../s.png"), "./s.png": SHEET })],
])("a bundle that was zipped %s opens", async (_, zip) => {
  const data = await load(folderWith({ "hero.dat": zip })("hero.dat"));
  expect([data.format, data.warnings]).toEqual(["celz", []]);
  expect(contentOf(data)).toEqual(contentOf(await loadJson(specWith())));
});

test("a name that macOS spelt in another way is found", async () => {
  const data = await load(zipOf({ "animation.json": naming("Caf\u00e9.png"), "cafe\u0301.png": SHEET }));
  expect([data.images.get("sheet").width, data.warnings.length]).toEqual([64, 1]);
});

test("images are never read from outside", async () => {
  const at = folderWith({ "sheet.png": SHEET, "in/sheet.png": SHEET, "images/sheet.png": SHEET });
  for (const src of [
    "../sheet.png",
    "a/../../sheet.png",
    at("sheet.png"),
    `file://${at("sheet.png")}`,
    "sheet.png",
  ]) {
    const options = { path: at("in/x.celz"), files: { "sheet.png": SHEET, "x.celz/sheet.png": SHEET } };
    const error = await failureOf(load(zipOf({ "animation.json": naming(src) }), options));
    expect([error.code, error.place]).toEqual(["file-not-found", "images.sheet"]);
    expect(error.message).toContain(src === "sheet.png" ? "x.celz/sheet.png" : "outside the bundle");
  }
});

describe("refusals", () => {
  test.each(["../x", "a/../../x", "/x", "..\\x", "C:x", "\\\\host\\x", "../"])(
    "the name %s",
    async (name) => {
      const { code, place, message } = await failureOf(load(zipOf({ ...FILES, [name]: "" })));
      expect([code, place]).toEqual(["malformed-file", `entry "${name.replaceAll("\\", "/")}"`]);
      expect(message).toContain("leads out of the bundle");
    },
  );

  const bomb = deflateRawSync(Buffer.alloc(2 ** 25));
  test.each([
    [
      "malformed-file",
      'entry "sheet.png": it is damaged: its checksum',
      claiming(zipOf(FILES), { checksum: 1 }),
    ],
    ["malformed-file", 'entry "extra": it is damaged: it unpacks to more', packing(bomb, 100)],
    ["malformed-file", "it unpacks to less", packing(deflateRawSync("abc"), 4)],
    ["malformed-file", "it does not unpack", packing(Buffer.from([255, 255, 255]), 4)],
    ["malformed-file", "size is impossible", packing(deflateRawSync("abc"), 2 ** 28)],
    [
      "malformed-file",
      "unpacks to nothing",
      packing(Buffer.concat([deflateRawSync("a"), Buffer.alloc(2 ** 20)]), 1),
    ],
    ["malformed-file", "it is damaged", claiming(zipOf(FILES), { offset: 0 })],
    ["malformed-file", "its directory is damaged", claiming(zipOf(FILES), { offset: 2 ** 31 })],
    ["malformed-file", "two entries have this name", zipOf({ ...FILES, "./sheet.png": "" })],
    ["malformed-file", "cut off", zipOf(FILES).subarray(0, -1)],
    ["malformed-file", 'entry "animation.json", line 2, column 1', zipOf({ "animation.json": '{"a":1,\n}' })],
    ["malformed-file", 'entry "animation.json", line 1', zipOf({ "animation.json": "hello" })],
    ["malformed-file", '"a/animation.json", "b/', zipOf({ "a/animation.json": {}, "b/animation.json": {} })],
    ["invalid-data", "clips[0].nmae", zipOf({ ...FILES, "animation.json": specWith({ clip: { nmae: 1 } }) })],
    ["limit-exceeded", 'entry "extra": with this, the bundle unpacks to more', packing(bomb, 2 ** 29)],
    ["limit-exceeded", "40,001 files", endingWith(zipOf(FILES), 10, 40_001)],
    ["unsupported-format", 'entry "sheet.png": it is encrypted', claiming(zipOf(FILES), { flags: 1 })],
    ["limit-exceeded", "unpacks to more than the limit", claiming(zipOf(FILES), { size: 2 ** 32 - 1 })],
    ["unsupported-format", "zip64", endingWith(endingWith(zipOf(FILES), 16, 0xffff), 18, 0xffff)],
    ["unsupported-format", "packed with method 12", claiming(zipOf(FILES), { method: 12 })],
    ["unsupported-format", "split zip", endingWith(zipOf(FILES), 4, 1)],
    ["unsupported-format", 'no "animation.json"', zipOf({})],
    ["unsupported-format", "upgrade Celwork", zipOf({ "animation.json": { celwork: 3 } })],
  ])("%s: %s", async (code, message, zip) => {
    const error = await failureOf(load(zip, { path: "x.celz" }));
    expect([error.code, error.file, error.message]).toEqual([
      code,
      "x.celz",
      expect.stringContaining(message),
    ]);
  });
});

test("a bundle that is cut or changed gives the same data, or a CelworkError", async () => {
  const whole = readFileSync(fixture("v1/parade.celz"));
  const expected = contentOf(await load(whole));
  // Half of the changes fall in the directory, where every byte has a meaning.
  const place = fc.oneof(
    fc.nat(whole.length - 1),
    fc.integer({ min: whole.length - 320, max: whole.length - 1 }),
  );
  const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
  const cuts = fc.option(fc.tuple(place, fc.nat(400)), { freq: 2 });
  await fc.assert(
    fc.asyncProperty(changes, cuts, async (edits, cut) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of edits) bytes[at] = value;
      const [start, length] = cut ?? [0, 0];
      const damaged = Buffer.concat([bytes.subarray(0, start), bytes.subarray(start + length)]);
      const result = await load(damaged).catch((error) => error);
      if (result instanceof Error) {
        expect(result).toBeInstanceOf(CelworkError);
      } else {
        expect(contentOf(result)).toEqual(expected);
      }
    }),
    { numRuns: (fc.readConfigureGlobal().numRuns ?? 100) * 5 },
  );
});
