import { loadAnimation, toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { describe, expect, test } from "vitest";
import {
  bytesOf,
  failureOf,
  folderWith,
  loadJson,
  mapImage,
  mapPng,
  PATH,
  pictureOf,
  toSharp,
} from "../loading/support.js";
import { image, pixelAt } from "../support/data.js";
import {
  COCOS_3,
  clipsOf,
  cocos,
  draw,
  hashOf,
  lettersOf,
  libgdx,
  PAGE,
  packedFrame,
  SAMPLES,
  SPRITE_MAP,
  SUB_TEXTURE,
  sparrow,
  TRIMMED,
} from "./atlas-support.js";

const open = (content, options = {}, files = {}) =>
  loadJson(content, { "page.png": PAGE, ...files }, options);
const withFrame = (fields, meta = {}) => ({
  frames: { hero: packedFrame(fields) },
  meta: { image: "page.png", ...meta },
});

describe.each(Object.entries(SAMPLES))("%s", (_, text) => {
  test("is drawn upright and untrimmed", async () => {
    const data = await open(text);
    expect(lettersOf(data, "hero")).toEqual(TRIMMED);
    expect([data.size, data.warnings]).toEqual([[6, 5], []]);
  });

  test("is the same in UTF-16 with CRLF, a backslash, the wrong case and another script", async () => {
    const saved = `\ufeff${text}`
      .replaceAll("\n", "\r\n")
      .replaceAll("hero", "勇者 é")
      .replace("page.png", text.startsWith("{") ? "Art\\\\Page.PNG" : "Art\\Page.PNG");
    const path = folderWith({ atlas: Buffer.from(saved, "utf16le"), "art/page.png": PAGE });
    expect(lettersOf(await load(path("atlas")), "勇者 é")).toEqual(TRIMMED);
  });
});

describe("geometry", () => {
  test("Adobe Animate's sprite map gives the stored width and height", async () => {
    expect(lettersOf(await open(SPRITE_MAP), "all", { width: 3, height: 2 })).toEqual(["abc", "def"]);
  });

  test("a rotated frame of 37×58 reads a 58×37 area", async () => {
    const frames = { tall: { frame: { x: 0, y: 0, w: 37, h: 58 }, rotated: true } };
    const data = await open({ frames, meta: { image: "map.png" } }, {}, { "map.png": await mapPng(58, 37) });
    expect(pictureOf(data)).toEqual(image(37, 58, (x, y) => [57 - y, x, 99, 255]));
  });

  test.each([
    ["anchor", withFrame({ anchor: { x: 0.333333, y: 0.8 } })],
    ["pivot", withFrame({ pivot: { x: "0.333333", y: "0.8" }, rotated: "True" })],
    ["pivotX", sparrow(`name="hero" ${SUB_TEXTURE} pivotX="2" pivotY="4"`)],
    ["a Cocos anchor", cocos(3, { ...COCOS_3, anchor: "{0.333333,0.2}" })],
  ])("%s lands on the player's position, and the canvas crops nothing", async (_, content) => {
    const data = await open(content);
    expect(lettersOf(data, "hero", { x: 1, y: 2, width: 4, height: 3 })).toEqual(["abc.", "def.", "...."]);
    expect([data.size, data.anchor]).toEqual([
      [6, 5],
      [2, 4],
    ]);
    expect(lettersOf(data, "hero", { x: 2, y: 4 })).toEqual(TRIMMED);
  });

  test("a Sparrow pivot holds for the rest of its animation only", async () => {
    const names = ['"run0000" pivotX="2" pivotY="4"', '"run0001"', '"run0002" pivotX="1"', '"runner0000"'];
    const data = await open(sparrow(...names.map((name) => `name=${name} ${SUB_TEXTURE}`)));
    const pivots = Object.values(data.toJSON().sprites).map(({ pivot }) => pivot);
    expect(pivots).toEqual([[2, 4], [2, 4], [1, 0], undefined]);
    expect(data.size).toBeUndefined();
  });

  test("pixels that jut out of their frame stay, and an empty frame shows nothing", async () => {
    const frame = 'frameWidth="2" frameHeight="1"';
    const data = await open(
      sparrow(
        `name="a" width="3" height="2" frameX="1" frameY="1" ${frame}`,
        `name="b" width="0" height="0" ${frame}`,
      ),
    );
    const view = { x: 2, y: 1, width: 4, height: 2 };
    expect([lettersOf(data, "a", view), lettersOf(data, "b", view)]).toEqual([
      [".abc", ".def"],
      ["....", "...."],
    ]);
  });

  test("a cropped frame's place in its source is passed over", async () => {
    expect((await open(withFrame({ trimmed: false }))).size).toEqual([3, 2]);
  });

  test.each([[{ image: "big.png", scale: "2" }], [{ image: "big@2x.png" }]])(
    "%j plays at its logical size",
    async (meta) => {
      const big = await toSharp(image(4, 2, (x) => [x < 2 ? 97 : 98, 0, 0, 255]))
        .png()
        .toBuffer();
      const frames = { hero: { frame: { x: 0, y: 0, w: 4, h: 2 }, anchor: { x: 0.5, y: 1 } } };
      const data = await open({ frames, meta }, {}, { [meta.image]: big });
      expect([data.size, data.anchor]).toEqual([
        [2, 1],
        [1, 1],
      ]);
      expect(lettersOf(data, "hero", { x: 2, y: 1, width: 4, height: 2 })).toEqual([".ab.", "...."]);
    },
  );
});

describe("clips", () => {
  test("come from prefixes in natural order, and sprites keep their names", async () => {
    const data = await open(
      hashOf(["man 10.png", "logo.png", "man 2.png", "fx/2", "fx/01", "7", "__proto__"]),
    );
    expect(Object.entries(clipsOf(data))).toEqual([
      ["__proto__", ["__proto__"]],
      ["fx", ["fx/01", "fx/2"]],
      ["logo", ["logo.png"]],
      ["man", ["man 2.png", "man 10.png"]],
      ["all", ["7", "__proto__", "fx/01", "fx/2", "logo.png", "man 2.png", "man 10.png"]],
    ]);
  });

  test("follow libGDX's index, and Animate's four digits", async () => {
    const regions = [10, 0, 2].map((index) => `run2\nindex:${index}\nbounds:0,0,1,1\n`);
    expect(clipsOf(await open(`page.png\n${regions.join("")}`)).run2).toEqual([
      "run2_0",
      "run2_2",
      "run2_10",
    ]);
    const names = ["hit10000", "hit10001", "hit20000", "fx_00000"];
    const data = await open(sparrow(...names.map((name) => `name="${name}" ${SUB_TEXTURE}`)));
    expect(Object.keys(clipsOf(data))).toEqual(["fx", "hit1", "hit2", "all"]);
  });

  test("come from the file's lists, with its frame times or else the option's", async () => {
    const atlas = hashOf(["a1", "a2"], { animations: { go: ["a2", "a1", "gone", "a2"] } });
    atlas.frames.a1.duration = 40;
    const data = await open(atlas, { frameDuration: 25 });
    expect(data.format).toBe("texturepacker-json");
    expect(clipsOf(data)).toEqual({ go: ["a2", "a1", "a2"], all: ["a1", "a2"] });
    expect(data.toJSON().clips[0].layers[0].frames.map(({ duration }) => duration)).toEqual([25, 40, 25]);
    expect(data.warnings).toEqual(['animations.go: there is no sprite "gone", so this clip lacks 1 frame']);
  });

  test("a Cocos alias is a sprite too", async () => {
    expect(lettersOf(await open(cocos(3, { ...COCOS_3, aliases: ["twin"] })), "twin")).toEqual(TRIMMED);
  });
});

describe("pages", () => {
  const pack = (own, other) =>
    hashOf(
      [`run${own}`],
      { animations: { run: [`run${own}`] } },
      { related_multi_packs: [`${other}.json`, `./${own}.json`] },
    );

  test.each(["0.json", "1.json"])("that name each other are each read once, from %s", async (first) => {
    const files = { "0.json": bytesOf(pack(0, 1)), "1.json": bytesOf(pack(1, 0)), "page.png": PAGE };
    const reads = [];
    const platform = {
      resolve: (_, reference) => reference.replace("./", ""),
      read: async (location) => reads.push(location) && files[location],
      decodeImage: async () => mapImage(10, 3),
    };
    const data = await loadAnimation({ location: first }, platform);
    expect(reads.sort()).toEqual(["0.json", "1.json", "page.png"]);
    expect(clipsOf(data).run).toEqual(["run0", "run1"]);
  });

  test("a missing page is a fault, and a fault in a page names that page", async () => {
    const path = folderWith({
      "0.json": pack(0, 1),
      "2.json": pack(2, 3),
      "3.json": withFrame({ frame: 5 }),
      "page.png": PAGE,
    });
    expect(await failureOf(load(path("0.json")))).toMatchObject({
      code: "file-not-found",
      place: "meta.related_multi_packs[0]",
    });
    expect(await failureOf(load(path("2.json")))).toMatchObject({
      file: path("3.json"),
      place: "frames.hero.frame",
    });
  });

  test("libGDX pages have their own image and filter, and a path may have a drive letter", async () => {
    const second = "\nG:\\art\\other.png\nfilter:MipMapLinearLinear,Linear\nui:ok\nbounds:1,0,1,1\n";
    const data = await open(libgdx(0, false, second), {}, { "other.png": await mapPng(2, 1) });
    expect(pixelAt(draw(data, "ui:ok"), 0, 0)).toEqual([1, 0, 99, 255]);
    expect(Object.values(data.toJSON().images).map(({ filter }) => filter)).toEqual(["nearest", "linear"]);
  });

  test("only pixel art gets the nearest filter", async () => {
    const filterOf = async (page) =>
      (await open(hashOf(["a"]), {}, { "page.png": page })).toJSON().images.page.filter;
    expect([await filterOf(PAGE), await filterOf(await mapPng(64, 32))]).toEqual(["nearest", "linear"]);
  });

  test.each([
    ["libGDX", "page.png\npma:true\nhero\nbounds:0,0,1,1\n"],
    ["Cocos", cocos(2, { frame: "{{0,0},{1,1}}" }, { premultiplyAlpha: true })],
  ])("premultiplied alpha in %s is undone, and stays so when saved", async (_, content) => {
    const page = await toSharp(image(1, 1, () => [51, 0, 0, 51]))
      .png()
      .toBuffer();
    const saved = await load(await toBytes(await open(content, {}, { "page.png": page })));
    expect(pixelAt(pictureOf(saved), 0, 0)).toEqual([255, 0, 0, 51]);
  });
});

test.each([
  ["a polygon mesh", withFrame({ vertices: [[0, 0]] })],
  ["a polygon mesh", cocos(3, { ...COCOS_3, vertices: "0 0" })],
  ["nine-patch", withFrame({ scale9Borders: { x: 1, y: 1, w: 1, h: 1 } })],
  ["nine-patch", libgdx(0, false, "split:1,1,1,1\npad:0,0,0,0\n")],
  ["normal map", withFrame({}, { normal_map: "n.png" })],
  ['the field "origin"', libgdx(0, false, "origin:1,2\n")],
  ["line 2, repeat: texture wrapping", libgdx(0, false).replace("size:10,3", "repeat:xy")],
  ["the attribute flipX", sparrow(`name="a" ${SUB_TEXTURE} flipX="true" flipY="false"`)],
  ['so this sprite is "a 2"', sparrow(`name="a" ${SUB_TEXTURE}`, `name="a" ${SUB_TEXTURE}`)],
  ["a bad rotation", libgdx(0, 45)],
  ["for a 20×6 image", withFrame({}, { size: { w: 20, h: 6 } })],
])("one warning names %s", async (words, content) => {
  expect((await open(content)).warnings).toEqual([expect.stringContaining(words)]);
});

test.each([
  ["frames.hero", "reaches outside its image", withFrame({ frame: { x: 9, y: 2, w: 3, h: 2 } })],
  [
    "line 2, column 3, <SubTexture>",
    "[0, 0, NaN, 1] is not a rectangle",
    sparrow('name="a" width="wide" height="1"'),
  ],
  ["frames.hero", "is not a rectangle", cocos(3, { ...COCOS_3, textureRect: "{1,2}" })],
  ["metadata.format", "formats 0 to 3", cocos(4, COCOS_3)],
  ['line 8, "cut"', "has no area", libgdx(0, false, "cut\n")],
  ["meta.image", "a compressed texture (PVR.CCZ)", withFrame({}, { image: "page.pvr.ccz" })],
  [undefined, "no sprites", sparrow()],
])("a fault at %s says %s", async (place, words, content) => {
  const error = await failureOf(open(content, {}, { "page.pvr.ccz": bytesOf("CCZ!\0\0\0\x02") }));
  expect(error).toMatchObject({ file: PATH, place, message: expect.stringContaining(words) });
});

test.each([
  ["Spine", { skeleton: {}, bones: [], animations: {} }],
  ["Spine", "\x01\x02hashes\x074.1.20\0\0"],
  ["DragonBones", "DBDT\0\0\0\x02"],
  ["Lottie", { v: "5.7", fr: 30, ip: 0, op: 60, layers: [] }],
  ["Rive", "RIVE\x07\0"],
  ["Animation.json", { AN: {}, SD: {} }],
  ["Tiled", '<map tilewidth="8"><tileset source="a.tsx"/></map>'],
  ["Tiled", { tilewidth: 8, tileheight: 8 }],
  ["Godot", '[gd_resource type="SpriteFrames"]\n'],
  ["SVG", '<?xml version="1.0"?>\n<svg xmlns="&ns;"/>'],
  ["binary property list", "bplist00\x01"],
  ["EaselJS", { images: ["a.png"], frames: [[0, 0, 1, 1]] }],
  ["generic XML", '<TextureAtlas><sprite n="a"/></TextureAtlas>'],
])("%s is named as a format that is not read", async (name, content) => {
  const error = await failureOf(open(content));
  expect(error).toMatchObject({ code: "unsupported-format", message: expect.stringContaining(name) });
  expect(error.message).toContain("which Celwork does not read; ");
});

test.each([
  `{  "ftype": 1, ${SAMPLES["an array"].slice(1)}`,
  libgdx(0, false).replace("page.png", "RIVER.png"),
])("an atlas that happens to spell another format's signature still loads", async (content) => {
  expect(lettersOf(await open(content, {}, { "RIVER.png": PAGE }), "hero")).toEqual(TRIMMED);
});
