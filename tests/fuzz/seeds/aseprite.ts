import * as write from "../../support/aseprite-writer.js";
import { seedOf } from "./seed.js";

const { asepriteFile, byte, cel, dword, layer, link, properties, string, userData, word } = write;

const TAGS = write.tags(
  { name: "walk", from: 0, to: 2, direction: 2, repeat: 2 },
  { name: "walk", from: 1, to: 1, direction: 1 },
);
const NOTES = userData({
  text: "note",
  color: [1, 2, 3, 4],
  maps: {
    0: properties(
      ["flag", 1, byte(1)],
      ["large", 9, dword(1, 2)],
      ["text", 13, string("a")],
      ["list", 17, dword(2), word(0, 6), dword(7), word(14), dword(1, 2)],
      ["inner", 18, properties(["fixed", 10, dword(65_536)])],
    ),
    1: properties(["on", 1, byte(0)]),
  },
});

/** Every kind of chunk, in pixels of one depth. */
function everything(depth: number, [a, b]: number[][], flags: number) {
  const first = [
    write.externalFile(2, "maker/tool"),
    write.chunk(0x2007, word(1, 0), dword(0, 0, 0)),
    write.oldPalette(4, [0, [1, 2, 3]]),
    write.palette([0, 128, 255].map((level) => [level, 9, 200, level])),
    NOTES,
    write.tileset(
      [2, 1],
      [
        [a, a],
        [a, b],
        [b, b],
      ],
    ),
    layer("ground", { flags: 9 }),
    layer("group", { type: 1, opacity: 200, blend: 1 }),
    layer("body", { level: 1, blend: 12 }),
    NOTES,
    layer("map", { type: 2, blend: 16 }),
    TAGS,
    NOTES,
    NOTES,
    write.slice("pivot", { box: [0, 0, 2, 2], pivot: [1, 1], center: [0, 0, 1, 1] }),
    write.slice("hit", { box: [1, 1, 2, 2] }, { frame: 2, box: [0, 0, 0, 0] }),
    NOTES,
    cel(0, [a, b, b, a], { size: [2, 2] }),
    cel(2, [b, a, b], { x: -1, y: 1, opacity: 128, isRaw: true }),
    NOTES,
    write.tilemap(3, [1, 2 + 2 ** 31], { y: 2 }),
  ];
  const frames = [first, [link(0, 0), cel(2, [a, b], { z: -2 })], [link(3, 0)]];
  return seedOf(
    "hero.aseprite",
    asepriteFile(frames, { size: [4, 3], depth, flags, durations: [50, 0, 70] }),
  );
}

export function asepriteSeeds() {
  return [
    everything(
      32,
      [
        [255, 0, 0, 255],
        [0, 90, 200, 100],
      ],
      3,
    ),
    everything(
      16,
      [
        [200, 255],
        [40, 100],
      ],
      1,
    ),
    everything(8, [[1], [2]], 1),
  ];
}

export function asepriteJsonSeeds() {
  const frameAt = (x: number, fields = {}) => ({
    frame: { x, y: 0, w: 8, h: 8 },
    rotated: false,
    trimmed: true,
    spriteSourceSize: { x: 1, y: 2, w: 8, h: 8 },
    sourceSize: { w: 12, h: 12 },
    duration: 100,
    ...fields,
  });
  const key = { frame: 0, bounds: { x: 1, y: 1, w: 2, h: 2 }, pivot: { x: 1, y: 1 } };
  const meta = {
    app: "https://www.aseprite.org/",
    image: "page.png",
    size: { w: 64, h: 32 },
    scale: "1",
    frameTags: [{ name: "run", from: 0, to: 1, direction: "pingpong", repeat: "2", data: "fast" }],
    layers: [
      { name: "back", opacity: 255, blendMode: "normal", cels: [{ frame: 1, data: "step", zIndex: 1 }] },
      { name: "front", group: "all", opacity: 128, blendMode: "multiply", color: "#ff0000ff" },
    ],
    slices: [{ name: "pivot", color: "#0000ffff", data: "a", keys: [key, { ...key, frame: 1 }] }],
  };
  const names = ["hero (back) 0", "hero (back) 1", "hero (front) 0", "hero (front) 3"];
  const hash = Object.fromEntries(names.map((name, index) => [`${name}.aseprite`, frameAt(index * 8)]));
  const array = [0, 1, 3].map((index) => frameAt(index * 8, { filename: `hero ${index}.aseprite` }));
  return [hash, array].map((frames) => seedOf("hero.json", { frames, meta }));
}
