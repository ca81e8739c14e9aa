import { once } from "node:events";
import { truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { load, loadScene } from "celwork/node";
import { zipSync } from "fflate";
import sharp from "sharp";
import { asepriteFile, cel, layer, link, tags, userData } from "../../support/aseprite-writer.js";
import { writeBmp } from "../../support/bmp-writer.js";
import { block, psdFile } from "../../support/psd-writer.js";
import { bytesOf, type Limit, show, times } from "./limit.js";

const MB = 2 ** 20;
const RED = [255, 0, 0, 255];
const dot = (color = 0) => writeBmp({ rows: [[color]], bits: 24 });
const FRAME = { image: "a" };

function png(width: number, height: number): Promise<Buffer> {
  const create = { width, height, channels: 4, background: "#33669980" } as const;
  return sharp({ create, limitInputPixels: false }).png({ compressionLevel: 1 }).toBuffer();
}

/** The first two frames paint opposite corners, and each later one paints one more pixel. */
function gifOfDots(count: number): Buffer {
  const frames = times(count, (index) => {
    const [x, y] = index === 1 ? [1279, 719] : [index % 1280, Math.floor(index / 1280)];
    return Buffer.of(0x2c, x, x >> 8, y, y >> 8, 1, 0, 1, 0, 0, 2, 2, 0x4c, 1, 0);
  });
  const screen = Buffer.of(0, 5, 208, 2, 0x80, 0, 0, 0, 0, 0, 255, 0, 0);
  return Buffer.concat([Buffer.from("GIF89a"), screen, ...frames, Buffer.from(";")]);
}

function loading(bytes: Uint8Array, files = {}) {
  return async () => show(await load(bytes, { files: { "a.png": dot(), ...files } }));
}

function spec(layers = [{}], top = {}) {
  const clips = [{ name: "a", layers: layers.map((fields) => ({ frames: [FRAME], ...fields })) }];
  return bytesOf({ celwork: 1, images: { a: "a.png" }, clips, ...top });
}

function withImages(images: Uint8Array[]) {
  const names = images.map((_, index) => `${index}.png`);
  const files = Object.fromEntries(names.map((name, index) => [name, images[index]]));
  return loading(spec([{}], { images: { ...names.slice(1), a: names[0] } }), files);
}

/** JSON with forty of a layer that has some 99,000 values, and a text of commas to make up the count. */
function withValues(count: number, layer) {
  const text = spec([...times(40, () => layer), { userData: "@" }]).toString();
  const missing = count - text.match(/[,[{]/g).length;
  return loading(Buffer.from(text.replace("@", ",".repeat(missing))));
}

const actions = (inside: string) =>
  `<a image="a.png" width="1" height="1"><action name="a"><rectangle/></action>${inside}</a>`;

function bundle(entries) {
  return loading(zipSync({ "a.cel.json": spec(), ...entries }, { level: 1 }));
}

async function download(respond) {
  const server = createServer((_, response) => respond(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  return async () => show(await load(`http://127.0.0.1:${server.address().port}/a.bmp`));
}

export const FILE_LIMITS: Record<string, Limit> = {
  "image side": [16_384, async (side) => loading(await png(side, 1))],
  "image rows at 8192 wide": [8192, async (rows) => loading(await png(8192, rows))],
  images: [10_000, (count) => withImages(times(count, dot))],
  "images of 8192×8192": [
    8,
    async (count) => {
      const image = await png(8192, 8192);
      return withImages(times(count, (index) => Buffer.concat([image, Buffer.of(index)])));
    },
  ],
  "frames of a 1280×720 GIF": [9320, (count) => loading(gifOfDots(count))],
  "file bytes": [
    512 * MB,
    (size, folder) => {
      const file = join(folder, "a.bmp");
      writeFileSync(file, dot());
      truncateSync(file, size);
      return async () => show(await load(file));
    },
  ],
  "download bytes": [512 * MB, (size) => download((response) => response.end(Buffer.concat([dot()], size)))],
  "tens of seconds of silence": [
    2.5,
    (tens) => download((response) => setTimeout(() => response.end(dot()), tens * 10_000)),
    "io-failed",
  ],
  "JSON bytes, in one text": [
    64 * MB,
    (size) => loading(spec([{ userData: "a".repeat(size - spec([{ userData: "" }]).length) }])),
  ],
  "JSON values, as frames": [4_000_000, (count) => withValues(count, { frames: times(49_500, () => FRAME) })],
  "JSON values, as points": [
    4_000_000,
    (count) => withValues(count, { path: { points: times(33_000, (at) => [at, at % 2]), speed: 9 } }),
  ],
  "JSON values, as keys": [
    4_000_000,
    (count) => withValues(count, { scale: { values: times(99_000, (at) => at % 2), duration: 900 } }),
  ],
  "XML elements": [1_000_000, (count) => loading(Buffer.from(actions('<b c="d"/>\n'.repeat(count - 3))))],
  "libGDX lines": [
    1_000_000,
    (count) => loading(Buffer.from(`a.png\nsize:1,1\na\nbounds:0,0,1,1\n${"b:1\n".repeat(count - 4)}`)),
  ],
  "XML depth": [
    64,
    (depth) => loading(Buffer.from(actions("<b>".repeat(depth - 1) + "</b>".repeat(depth - 1)))),
  ],
  "bundle bytes": [512 * MB, (size) => bundle({ "a.png": Buffer.concat([dot()], size - spec().length) })],
  "bundle entries": [
    40_000,
    (count) => bundle({ "a.png": dot(), ...times(count - 2, () => Buffer.alloc(0)) }),
  ],
  clips: [
    10_000,
    (count) =>
      loading(spec([], { clips: times(count, (at) => ({ name: `${at}`, layers: [{ frames: [FRAME] }] })) })),
  ],
  layers: [10_000, (count) => loading(spec(times(count, () => ({}))))],
  sprites: [100_000, (count) => loading(spec([{}], { sprites: { ...times(count, () => FRAME) } }))],
  frames: [100_000, (count) => loading(spec([{ frames: times(count, () => FRAME) }]))],
  values: [
    100_000,
    (count) => loading(spec([{ fade: { values: times(count, (at) => at % 2), duration: 900 } }])),
  ],
  points: [
    100_000,
    (count) => loading(spec([{ path: { points: times(count, (at) => [at, at % 2]), speed: 9 } }])),
  ],
  cells: [
    100_000,
    async (count) =>
      loading(spec([{ cells: { width: 1, height: 1, count, duration: 900 } }]), {
        "a.png": await png(400, 400),
      }),
    "invalid-data",
  ],
  "hundred thousands of cells in all": [
    50,
    async (count) => {
      const layers = times(count, () => ({ cells: { width: 1, height: 1, count: 99_999, duration: 900 } }));
      return loading(spec(layers), { "a.png": await png(400, 400) });
    },
  ],
  "thousands of imported frames": [
    1000,
    (count) => {
      const list = tags(...times(count - 1, (at) => ({ name: `${at}`, from: 0, to: 999 })));
      return loading(asepriteFile([[layer("a"), list, cel(0, [RED])], ...times(999, () => [link(0, 0)])]));
    },
  ],
  entities: [
    100_000,
    (count) => async () => {
      const scene = Buffer.from(`<scene>${'<e file="a.png"/>'.repeat(count)}</scene>`);
      (await loadScene(scene, { files: { "a.png": dot() } })).stage.update(0);
    },
  ],
  "Aseprite frames of 8192×8192": [
    8,
    (count) => {
      const corners = (index) => [cel(0, [[index, 0, 0, 255]]), cel(1, [RED], { x: 8191, y: 8191 })];
      return loading(
        asepriteFile([[layer("a"), layer("b"), ...corners(count)], ...times(count - 1, corners)], {
          size: [8192, 8192],
        }),
      );
    },
  ],
  "Aseprite cels of 2048×2048": [
    118,
    (count) => {
      const square = (index) => cel(index, new Uint8Array(16 * MB).fill(128), { size: [2048, 2048] });
      const packed = square(0);
      const onLayer = (index) =>
        Buffer.concat([packed.subarray(0, 6), Buffer.of(index, index >> 8), packed.subarray(8)]);
      const chunks = [...times(count, () => layer("a")), ...times(count, onLayer)];
      return loading(asepriteFile([chunks], { size: [2048, 2048] }));
    },
  ],
  "Photoshop layers": [
    10_000,
    (count) => loading(psdFile(times(count, (at) => block("a", [at, 0, 1, 1], RED)))),
  ],
  "Photoshop layers of 2048×2048": [
    64,
    (count) => loading(psdFile(Array(count).fill(block("a", [0, 0, 2048, 2048], RED)))),
  ],
  "Aseprite depth": [
    64,
    (depth) => loading(asepriteFile([times(depth, (level) => layer("g", { type: 1, level }))])),
  ],
  "Aseprite cels with 64 kB of user data": [
    1024,
    (count) => {
      const first = [layer("a"), cel(0, [RED]), userData({ text: "x".repeat(65_500) })];
      return loading(asepriteFile([first, ...times(count - 1, () => [link(0, 0)])]));
    },
  ],
};
