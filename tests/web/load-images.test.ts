import { createHash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { toSharp } from "../loading/support.js";
import { image } from "../support/data.js";
import { useSite } from "./load-support.js";

const site = useSite();

const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
const ADAM7 = [
  "16462646",
  "77777777",
  "56565656",
  "77777777",
  "36463646",
  "77777777",
  "56565656",
  "77777777",
];

const noise = (length, seed) =>
  createHash("shake128", { outputLength: length }).update(String(seed)).digest();
const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

function chunk(type, body) {
  const tagged = Buffer.concat([Buffer.from(type), body]);
  return Buffer.concat([word(body.length), tagged, word(crc32(tagged))]);
}

/** Any bytes are a valid scanline, so noise behind each filter in turn makes a picture. Its first row is zeros. */
function noisyPng({
  type = 6,
  depth = 8,
  interlace = 0,
  width = 13,
  height = 11,
  extras = [],
  stated = [width, height],
}) {
  const rows = [];
  for (const pass of interlace ? "1234567" : "0") {
    for (let y = 0; y < height; y++) {
      const columns = [...Array(width).keys()].filter(
        (x) => !interlace || ADAM7[y % 8][x % 8] === pass,
      ).length;
      const samples = noise(Math.ceil((columns * CHANNELS[type] * depth) / 8) || 1, rows.length);
      if (columns > 0) rows.push(Buffer.of((rows.length / 2) % 5), y === 0 ? samples.fill(0) : samples);
    }
  }
  const packed = deflateSync(Buffer.concat(rows));
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([...stated.map(word), Buffer.of(depth, type, 0, 0, interlace)])),
    ...(type === 3 ? [chunk("PLTE", noise(3 << depth, "palette"))] : []),
    ...extras,
    chunk("IDAT", packed.subarray(0, 9)),
    chunk("IDAT", packed.subarray(9)),
    chunk("IEND", Buffer.of()),
  ]);
}

const NOISE = noise(16 * 16 * 4, "picture");
const TRANSLUCENT = image(16, 16, (x, y) => [...NOISE.subarray((y * 16 + x) * 4).subarray(0, 3), y * 16 + x]);

async function expectSameAsNode(files) {
  site.serve(files);
  const decoded = await site.run(async ({ load, pixelsOf }, names) => {
    const all = await Promise.all(names.map((name) => load(name)));
    return all.map((data) => `${data.size}: ${pixelsOf(data)}`);
  }, Object.keys(files));
  for (const [index, [name, bytes]] of Object.entries(files).entries()) {
    const data = await load(bytes);
    expect.soft(decoded[index], name).toBe(`${data.size}: ${data.images.get("sheet").data}`);
  }
}

test("every kind of PNG decodes to the same bytes as in Node", async () => {
  const files = {
    large: noisyPng({ width: 200, height: 120 }),
    tiny: noisyPng({ width: 1, height: 2, interlace: 1 }),
  };
  for (const [type, depths] of Object.entries(DEPTHS).map(([key, list]) => [Number(key), list])) {
    for (const depth of depths) {
      files[`${type}-${depth}`] = noisyPng({ type, depth });
      files[`${type}-${depth}-interlaced`] = noisyPng({ type, depth, interlace: 1 });
      const clear = type === 3 ? noise(2 ** (depth - 1), "alpha") : Buffer.alloc(CHANNELS[type] * 2);
      if (type < 4)
        files[`${type}-${depth}-keyed`] = noisyPng({ type, depth, extras: [chunk("tRNS", clear)] });
    }
  }
  for (let turn = 1; turn <= 8; turn++) {
    const exif = Buffer.from(`4d4d002a000000080001011200030000000100${`0${turn}`}000000000000`, "hex");
    files[`turned-${turn}`] = noisyPng({ extras: [chunk("eXIf", exif)] });
  }
  files.gamma = noisyPng({ extras: [chunk("gAMA", word(100_000))] });
  files.profile = await toSharp(TRANSLUCENT).withIccProfile("p3").png().toBuffer();
  await expectSameAsNode(files);
});

test("so do a GIF and translucent WebPs, and the page keeps its own WebGL context", async () => {
  await site.run(() => {
    self.gl = document.createElement("canvas").getContext("webgl2");
  });
  const webp = await toSharp(TRANSLUCENT).webp({ lossless: true, exact: true }).toBuffer();
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.webp`, webp]));
  await expectSameAsNode({ ...files, gif: await toSharp(TRANSLUCENT).removeAlpha().gif().toBuffer() });
  expect(await site.run(() => self.gl.isContextLost())).toBe(false);
});

test("a JPEG loads, and an image that is too large is refused by its header", async () => {
  const jpeg = await toSharp(TRANSLUCENT).jpeg().toBuffer();
  const hugeJpeg = Buffer.from(jpeg).fill(
    0x7f,
    jpeg.indexOf("ffc0", "hex") + 5,
    jpeg.indexOf("ffc0", "hex") + 9,
  );
  const hugeWebp = (await toSharp(TRANSLUCENT).webp().toBuffer()).fill(0x7f, 24, 30);
  site.serve({ jpeg, hugeJpeg, hugeWebp, hugePng: noisyPng({ stated: [50_000, 50_000] }) });
  const found = await site.run(async ({ load, failureOf }) => {
    const failures = await Promise.all(
      ["hugeJpeg", "hugeWebp", "hugePng"].map((url) => failureOf(load(url))),
    );
    return [(await load("jpeg")).size, ...failures.map(({ code }) => code)];
  });
  expect(found).toEqual([[16, 16], "limit-exceeded", "limit-exceeded", "limit-exceeded"]);
});
