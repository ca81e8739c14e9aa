import { load } from "celwork/node";
import { expect, test } from "vitest";
import { clipsOf, draw } from "../formats/atlas-support.js";
import { ENTRIES, inCorpus } from "./support.js";

const ATLASES = ENTRIES.filter(({ file }) => /^atlas\/.*\.(json|xml|plist|atlas|atlas\.txt)$/.test(file));

/** Where the notes give no count, or that of one page only. */
const COUNTS = {
  "spritemap.json": 6,
  "atlas-test-spine.atlas.txt": 7,
  "SingleTrimmedPageAtlasMap.atlas": 12,
  "MultipleTrimmedPageAtlasMap.atlas": 12,
  "multi-pack-0.json": 5,
  "multi-pack-1.json": 5,
};

const WARNINGS = {
  "spritesheet_stone.xml": '"sheet.png" does not exist',
  "explosion.plist": "this is 520×520",
};

const open = (file) => load(inCorpus(`atlas/${file}`));

function picturesOf(data, width, height) {
  return clipsOf(data).all.map((_, index) =>
    Buffer.from(draw(data, "all", { width, height, time: index * 100 }).data),
  );
}

test.each(ATLASES)("$file has all of its sprites", async ({ file, notes }) => {
  const data = await load(inCorpus(file));
  const name = file.split("/").at(-1);
  const count = COUNTS[name] ?? Number(/(\d+) (frames|SubTextures)/.exec(notes)[1]);
  expect(Object.keys(data.toJSON().sprites)).toHaveLength(count);
  expect(clipsOf(data).all).toHaveLength(count);
  expect(data.warnings).toEqual(name in WARNINGS ? [expect.stringContaining(WARNINGS[name])] : []);
});

test.each([
  ["korge-digits/atlas-test.json", "korge-digits/atlas-test.xml", 42, 56],
  ["korge-digits/atlas-test.json", "korge-digits/atlas-test-spine.atlas.txt", 42, 56],
  [
    "libgdx-new/SingleTrimmedPageAtlasMap.atlas",
    "libgdx-old-multipage/MultipleTrimmedPageAtlasMap.atlas",
    192,
    256,
  ],
])("%s and %s give equal sprites", async (first, second, width, height) => {
  const [ours, theirs] = (await Promise.all([open(first), open(second)])).map((data) =>
    picturesOf(data, width, height),
  );
  expect(ours.every((picture) => picture.some((byte) => byte > 0))).toBe(true);
  expect(theirs.map((picture, index) => picture.equals(ours[index]))).toEqual(ours.map(() => true));
});
