import { readFileSync } from "node:fs";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { differenceOf, withoutPngChunks } from "../formats/animated-support.js";
import { ENTRIES, inCorpus } from "./support.js";

const FILES = ENTRIES.filter(({ file }) => /^sheets\/.*\.(png|bmp)$/.test(file));

test.each(FILES)("$file agrees with an independent decoder", async ({ file }) => {
  const data = await load(inCorpus(file));
  const bytes = readFileSync(inCorpus(file));
  // Skia would apply these, and Celwork keeps the stored values.
  const theirs = await loadImage(
    file.endsWith(".png") ? withoutPngChunks(bytes, ["gAMA", "cHRM", "iCCP"]) : bytes,
  );
  expect([data.size, data.warnings]).toEqual([[theirs.width, theirs.height], []]);
  const context = createCanvas(...data.size).getContext("2d");
  context.drawImage(theirs, 0, 0);
  const difference = differenceOf(
    data.resolved.bitmaps.get("sheet").data,
    context.getImageData(0, 0, ...data.size).data,
  );
  expect(difference).toBeLessThanOrEqual(file.endsWith(".bmp") ? 0 : 2);
});
