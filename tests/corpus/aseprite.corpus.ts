import { readFileSync } from "node:fs";
import path from "node:path";
import { load } from "celwork/node";
import sharp from "sharp";
import { expect, test } from "vitest";
import { storedFrame } from "../support/aseprite-writer.js";
import { ENTRIES, inCorpus } from "./support.js";

const ours = ENTRIES.filter(({ file }) => file.startsWith("aseprite/"));
const sprites = ours.map(({ file }) => file).filter((file) => /\.(ase|aseprite|json)$/.test(file));
const references = ours.flatMap(({ file, notes }) => {
  const [, name, which] = /expected-image-for (\S+) ([^;]*)/.exec(notes) ?? [];
  return name === undefined ? [] : [{ file, which, sprite: path.posix.join(path.dirname(file), name) }];
});

/** The greatest difference in any channel. The colour of a clear pixel does not count. */
function distance(actual, expected) {
  expect(actual.length).toBe(expected.length);
  let greatest = 0;
  for (let at = 0; at < actual.length; at++) {
    const isClear = actual[at | 3] === 0 && expected[at | 3] === 0;
    greatest = Math.max(greatest, isClear ? 0 : Math.abs(actual[at] - expected[at]));
  }
  return greatest;
}

/** The frames that a reference picture shows, each with its place in the picture. */
function framesIn({ file, which }) {
  if (!which.includes("via the JSON rects")) {
    return [{ index: Number(/^frame (\d+)/.exec(which)[1]) }];
  }
  const { frames } = JSON.parse(readFileSync(inCorpus(file.replace(/png$/, "json")), "utf8"));
  return Object.values(frames).map(({ frame: { x, y, w, h } }, index) => {
    return { index, rect: { left: x, top: y, width: w, height: h } };
  });
}

test("the corpus has Aseprite files and reference pictures of each kind", () => {
  expect(sprites.length).toBeGreaterThan(0);
  for (const kind of [/^frame \d+$/, /layer \d+ only/, /via the JSON rects/]) {
    expect(references.some(({ which }) => kind.test(which))).toBe(true);
  }
});

test.each(sprites)("%s loads, flattened and in layers", async (file) => {
  for (const layers of [false, true]) {
    const data = await load(inCorpus(file), { layers });
    expect(data.format).toBe(file.endsWith(".json") ? "aseprite-json" : "aseprite");
    expect(data.warnings.filter((warning) => /unknown|not there|no part/.test(warning))).toEqual([]);
  }
});

test.each(references)("$sprite matches $file", async (reference) => {
  const isOneLayer = /layer \d+ only/.test(reference.which);
  const data = await load(inCorpus(reference.sprite), { layers: isOneLayer });
  // The note counts hidden layers too, so the layer is found by its name.
  const layer = isOneLayer ? `Layer ${/layer (\d+)/.exec(reference.which)[1]}` : undefined;
  for (const { index, rect } of framesIn(reference)) {
    const picture = sharp(inCorpus(reference.file), { ignoreIcc: true }).ensureAlpha();
    const expected = await (rect ? picture.extract(rect) : picture).toColourspace("srgb").raw().toBuffer();
    expect(distance(storedFrame(data, index, layer), expected), `frame ${index}`).toBeLessThanOrEqual(2);
  }
});

test.each(references.filter(({ which }) => which.includes("JSON")))(
  "$sprite has the clips, times, boxes and user data of its export",
  async ({ file, sprite }) => {
    const timelineOf = async (source) => {
      const { clips, extensions, size } = (await load(inCorpus(source))).toJSON();
      return JSON.stringify({ clips, extensions, size }, (key, value) =>
        key === "sprite" ? undefined : value,
      );
    };
    expect(JSON.parse(await timelineOf(sprite))).toEqual(
      JSON.parse(await timelineOf(file.replace(/png$/, "json"))),
    );
  },
);
