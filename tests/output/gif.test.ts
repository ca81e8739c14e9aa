import { statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  animations,
  BLUE,
  CLEAR,
  decodeWithFfmpeg,
  decodeWithSharp,
  frameOf,
  needFfmpeg,
  noise,
  paint,
  pixelAt,
  RED,
  sum,
  temporaryFolder,
  visible,
  writeFrames,
} from "./support.js";

const color = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255), fc.constantFrom(0, 127, 128, 255));

function withHardAlpha(image) {
  return { ...image, data: image.data.map((value, at) => (at % 4 < 3 ? value : 255 * (value >> 7))) };
}

async function roundTrip(frames) {
  const path = join(temporaryFolder(), "out.gif");
  await writeFrames(path, frames);
  return { ...(await decodeWithSharp(path)), path, bytes: statSync(path).size };
}

async function expectExact(frames) {
  const { images } = await roundTrip(frames);
  expect(images.map(visible)).toEqual(frames.map(({ image }) => visible(withHardAlpha(image))));
}

function meanError(image, other) {
  return sum(Array.from(image.data, (value, at) => Math.abs(value - other.data[at]))) / image.data.length;
}

/** A glow on a gradient: thousands of colours. */
function glowAt(center) {
  return paint(200, 120, (x, y) => {
    const glow = Math.max(0, 1 - Math.hypot(x - center, y - 60) / 40);
    return [10 + 240 * glow, 60 + x / 3 + 100 * glow, 20 + y / 2, 255];
  });
}

describe("GIF pictures", () => {
  it("are exact for any frames of few colours, with alpha cut at 128", async () => {
    await fc.assert(fc.asyncProperty(animations(color), expectExact));
  });

  it("leave no trail behind a sprite, in a second decoder too", async (context) => {
    needFfmpeg(context);
    const frames = [0, 3, 3, 20, 9].map((left) =>
      frameOf(paint(30, 8, (x, y) => (x >= left && x < left + 6 && y > 1 ? RED : CLEAR))),
    );
    const { path } = await roundTrip(frames);
    expect(decodeWithFfmpeg(path, 30, 8).map(visible)).toEqual(frames.map(({ image }) => visible(image)));
  });

  it.each([2, 3, 17, 255, 256])(
    "are exact for %i colours, through many resets of the code table",
    (count) => {
      const colorAt = (seed) => (x, y) => [noise(x, y, seed)[2] % count, 9, 200, 255];
      return expectExact([1, 2].map((seed) => frameOf(paint(300, 230, colorAt(seed)))));
    },
  );

  it("become exact again when a rich frame gives way to a simple one", async () => {
    const simple = paint(64, 64, (x, y) => (x < 8 ? noise(x, y % 8) : BLUE));
    const rich = paint(64, 64, (x, y) => (x < 8 ? pixelAt(simple, x, y) : noise(x, y)));
    const { images } = await roundTrip([frameOf(rich), frameOf(simple)]);
    expect(visible(images[1])).toEqual(visible(simple));
  });

  it("stay close to soft gradients, and never touch a pixel that did not change", async () => {
    const sources = [40, 60, 160].map(glowAt);
    const { images } = await roundTrip(sources.map((image) => frameOf(image)));
    for (const [index, source] of sources.entries()) {
      expect(meanError(images[index], source)).toBeLessThan(2.5);
      if (index === 0) continue;
      const unchangedPart = (image) =>
        paint(200, 120, (x, y) => {
          const isSame = `${pixelAt(source, x, y)}` === `${pixelAt(sources[index - 1], x, y)}`;
          return isSame ? pixelAt(image, x, y) : CLEAR;
        });
      expect(visible(unchangedPart(images[index]))).toEqual(visible(unchangedPart(images[index - 1])));
    }
  });

  it("take new colours when the scene changes", async () => {
    const sunset = paint(200, 120, (x, y) => [255 - y, 20, 50 + x, 255]);
    const { images } = await roundTrip([frameOf(glowAt(40)), frameOf(sunset)]);
    expect(meanError(images[1], sunset)).toBeLessThan(2.5);
  });

  it("keep their outline when rich colours move over nothing", async () => {
    const sources = [0, 9, 30].map((left) =>
      paint(80, 40, (x, y) => (x >= left && x < left + 40 ? noise(x - left, y) : CLEAR)),
    );
    const { images } = await roundTrip(sources.map((image) => frameOf(image)));
    const alphaOf = ({ data }) => data.filter((_, at) => at % 4 === 3);
    expect(images.map(alphaOf)).toEqual(sources.map(alphaOf));
  });

  it("store only what changed, however loose the hint", async () => {
    const dotAt = (dot) => frameOf(paint(100, 100, (x, y) => (x === dot && y === dot ? RED : noise(x, y))));
    const one = await roundTrip([dotAt(0)]);
    const five = await roundTrip([0, 1, 2, 2, 3].map(dotAt));
    expect(five.bytes - one.bytes).toBeLessThan(4 * 50);
  });
});

describe("GIF timing", () => {
  const numbered = (durations) =>
    durations.map((duration, index) =>
      frameOf(
        paint(2, 2, () => [index, 0, 0, 255]),
        duration,
      ),
    );

  it.each([24, 30, 50, 60, 144])("makes one second of %i fps last one second, and loops", async (fps) => {
    const { delays, loop } = await roundTrip(numbered(Array(fps).fill(1000 / fps)));
    expect(sum(delays)).toBe(1000);
    expect(Math.min(...delays)).toBeGreaterThanOrEqual(20);
    expect(delays.length).toBeGreaterThanOrEqual(fps <= 50 ? fps : 40);
    expect(loop).toBe(0);
  });

  it("adds up for any durations, and shows each kept frame whole", async () => {
    const durations = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 8, maxLength: 8 });
    const check = async (frames, quarters) => {
      const timed = frames.map((frame, index) => ({ ...frame, duration: quarters[index] / 4 }));
      const { delays, images } = await roundTrip(timed);
      const total = sum(timed.map(({ duration }) => duration));
      expect(sum(delays)).toBe(Math.max(20, 10 * Math.round(total / 10)));
      expect(Math.min(...delays)).toBeGreaterThanOrEqual(20);
      const sources = frames.map(({ image }) => visible(withHardAlpha(image)));
      for (const image of images) expect(sources).toContainEqual(visible(image));
    };
    await fc.assert(fc.asyncProperty(animations(color), durations, check));
  });

  it("drops the short frames, not their long neighbours", async () => {
    const { delays, images } = await roundTrip(numbered([5, 995, 10, 500, 10]));
    expect(images.map((image) => image.data[0])).toEqual([1, 3]);
    expect(delays).toEqual([1000, 520]);
  });

  it("splits a delay that overflows its field, erasing only at the end", async () => {
    const [red, clear] = [RED, CLEAR].map((fill) => paint(3, 3, () => fill));
    const { delays, images } = await roundTrip([frameOf(red, 655_360), frameOf(clear)]);
    expect(delays).toEqual([327_680, 327_680, 100]);
    expect(images.map(visible)).toEqual([red, red, clear].map(visible));
  });
});
