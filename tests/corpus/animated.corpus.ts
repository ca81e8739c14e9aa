import { readFileSync } from "node:fs";
import { load } from "celwork/node";
import sharp from "sharp";
import { expect, test } from "vitest";
import { decodeElsewhere, differenceOf, framesOf, picturesOf } from "../formats/animated-support.js";
import { ENTRIES, inCorpus } from "./support.js";

const FILES = ENTRIES.filter(({ file }) => /^animated\/.*\.(gif|png|webp)$/.test(file));

test.each(FILES)("$file agrees with an independent decoder", async ({ file, notes }) => {
  const bytes = readFileSync(inCorpus(file));
  const data = await load(inCorpus(file));
  const frames = framesOf(data);
  expect(frames).toHaveLength(Number(/(\d+) frames/.exec(notes)[1]));
  const difference = differenceOf(Buffer.concat(picturesOf(data)), await decodeElsewhere(bytes, data.format));
  expect(difference).toBeLessThanOrEqual(data.format === "gif" ? 0 : 2);

  const plays = data.toJSON().clips[0].layers[0].playlist?.repeat ?? 0;
  if (data.format === "apng") {
    expect(plays).toBe(Number(/plays (\d+)/.exec(notes)[1]));
  } else {
    const { delay, loop } = await sharp(bytes).metadata();
    expect(frames.map(({ duration }) => duration)).toEqual(delay.map((time) => (time <= 10 ? 100 : time)));
    expect(plays).toBe(loop);
  }
});
