import { CelworkError } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadJson } from "../loading/support.js";
import { writeBmp } from "../support/bmp-writer.js";
import { draw, hashOf, SAMPLES, SPRITE_MAP } from "./atlas-support.js";

/** Decodes several times faster than a PNG. */
const PAGE = writeBmp({ rows: Array(3).fill(Array(10).fill(0x336699)), bits: 24 });
const OTHER = Buffer.from(JSON.stringify(hashOf(["other"], {}, { related_multi_packs: ["hero.json"] })));

/** Strings, elements, words and numbers: replacing one mostly leaves a file that still parses. */
const TOKEN = /"[^"]*"|<\w+\/>|[\w.-]+/g;
const AWKWARD = [
  "",
  "0",
  "-1",
  "0.4",
  "16384",
  "1e99",
  "null",
  "true",
  "[]",
  "{}",
  '""',
  '"0"',
  '"-9"',
  '"constructor"',
  "<dict/>",
  "\n\n",
];

async function outcomeOf(text) {
  const data = await loadJson(text, { "page.png": PAGE, "other.json": OTHER }).catch((error) => error);
  if (!(data instanceof Error)) {
    return draw(data, "all").width === 6 ? "played" : "misdrawn";
  }
  expect(data, `${text}\n${data.stack}`).toBeInstanceOf(CelworkError);
  expect(data.file, text).toMatch(/(hero|other)\.json$/);
  expect(data.message, text).not.toMatch(/undefined|\[object|Invalid (type|key|value)|: (sprites|clips)[.[]/);
  return "refused";
}

describe.each([
  ...["a hash", "a multiatlas", "Sparrow", "Cocos 0", "Cocos 3", "old libGDX", "libGDX at 180°"].map(
    (name) => [name, SAMPLES[name]],
  ),
  ["a sprite map", SPRITE_MAP],
  ["a multipack", JSON.stringify(hashOf(["a"], {}, { related_multi_packs: ["other.json"] }))],
])("%s ends in data that plays, or in a CelworkError", (_, text) => {
  test("with each token replaced by each awkward one", async () => {
    const outcomes = new Set();
    for (const { index, 0: token } of text.matchAll(TOKEN)) {
      for (const awkward of AWKWARD) {
        outcomes.add(await outcomeOf(text.slice(0, index) + awkward + text.slice(index + token.length)));
      }
    }
    expect([...outcomes].sort()).toEqual(["played", "refused"]);
  });

  test("cut, and with stretches replaced", async () => {
    const at = fc.nat(text.length);
    const piece = fc.oneof(
      fc.string({ maxLength: 3 }),
      at.map((from) => text.slice(from, from + 40)),
    );
    const edits = fc.array(fc.tuple(at, fc.oneof(fc.nat(3), at), piece), { minLength: 1, maxLength: 3 });
    const edit = (before, [from, count, inserted]) =>
      before.slice(0, from) + inserted + before.slice(from + count);
    await fc.assert(
      fc.asyncProperty(edits, async (list) => (await outcomeOf(list.reduce(edit, text))) !== "misdrawn"),
    );
  });
});
