import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { Player } from "celwork";
import { Addins } from "celwork/addin";
import { compile, load, render } from "celwork/node";
import { describe, expect, test } from "vitest";
import { example } from "../bake/support.js";
import * as dragonBones from "../dragonbones/files.js";
import { asepriteJson, asepriteStrip, failureOf, pictureOf, playerAt, SHEET } from "../loading/support.js";
import { ATLAS, animated } from "../spine/support.js";
import { block, psdFile } from "../support/psd-writer.js";
import { artProject, BLUE, GREEN, png, RED, sprite } from "./support.js";

const [red, green, blue] = await Promise.all([RED, GREEN, BLUE].map((color) => png(color)));
const STRIP = asepriteJson(asepriteStrip(100, 100, 100));
const KNIGHT = {
  celwork: "bake",
  version: 1,
  model: "models/knight.glb",
  clips: ["walk"],
  directions: 1,
  frames: 2,
};
const knight = readFileSync(example("knight.glb"));

describe("what is a source", () => {
  test("each format gives a module that draws as its source does, and its parts give none", async () => {
    const skeleton = dragonBones.armatureOf([{ name: "plain" }], {
      animation: [{ name: "stand", duration: 1 }],
    });
    const game = artProject({
      "hero.aseprite": sprite([RED, GREEN]),
      "ui/logo.png": red,
      "ui/title.psd": psdFile([block("back", [0, 0, 8, 8], BLUE)], { width: 8, height: 8 }),
      "export/strip.json": STRIP,
      "export/sheet.png": SHEET,
      "spine/arm.json": animated("4.2.43", {}),
      "spine/arm.atlas": ATLAS,
      "spine/page.png": await png(GREEN, 10, 3),
      // Its atlas is found only by a look into each JSON file beside it.
      "bones/dragon_ske.json": dragonBones.fileOf(skeleton),
      "bones/pictures.json": dragonBones.ATLAS,
      "bones/neighbour.json": STRIP,
      "bones/sheet.png": SHEET,
    });
    await render(await load(game.path("art/hero.aseprite")), game.path("art/spark.gif"));
    const { compiled } = await game.run();
    expect(game.modules()).toEqual([
      ...["bones/dragon_ske", "bones/neighbour", "export/strip", "hero", "spark", "spine/arm"],
      ...["ui/logo", "ui/title"],
    ]);
    for (const source of compiled) {
      const [whole, tables] = [
        await load(game.path(`art/${source}`)),
        await game.open(source.replace(/\.\w+$/, "")),
      ];
      expect(pictureOf(tables, 150), source).toEqual(pictureOf(whole, 150));
    }
  });

  test("other files, hidden ones and editors' temporary files are passed over in silence", async () => {
    const hero = sprite([RED]);
    const game = artProject({
      "hero.aseprite": hero,
      ...Object.fromEntries(
        ["hero.aseprite~", "hero.aseprite.bak", "~hero.aseprite", "hero.tmp.aseprite", "._hero.aseprite"].map(
          (name) => [name, hero],
        ),
      ),
      ".history/hero.aseprite": hero,
      "__MACOSX/hero.aseprite": hero,
      "node_modules/tool/icon.png": red,
      "level.json": { rooms: [] },
      "map.xml": "<level/>",
      "notes.txt": "[draft] to do",
      "empty.txt": "",
      "music.ogg": "OggS",
    });
    expect((await game.run()).warnings).toEqual([]);
    expect(game.modules()).toEqual(["hero"]);
  });

  test("numbered images are one source, and pictures that only have numbers in their names are not", async () => {
    const game = artProject({
      ...{ "hero/walk1.png": red, "hero/walk2.png": green, "hero/idle1.png": blue },
      ...{ "boom_01.png": red, "boom_02.png": green, "boom_04.png": blue },
      ...{ "enemy1.png": red, "enemy2.png": green, "icon_16.png": red, "icon_32.png": green },
      ...{ "items/coin-1.png": red, "items/coin-2.png": green, "items/sword.png": blue },
      "hero.cel.json": { sidecar: 1, anchor: [1, 2] },
      "boom.cel.json": { sidecar: 1, import: { frameDuration: 40 } },
    });
    expect((await game.run()).warnings).toEqual([expect.stringMatching(/boom: .*leave out 3/)]);
    expect(game.modules()).toEqual([
      "boom",
      "enemy1",
      "enemy2",
      "hero",
      "icon_16",
      "icon_32",
      "items/coin",
      "items/sword",
    ]);
    expect([await game.show("hero", "walk", 150), await game.show("boom", "boom", 90)]).toEqual([
      GREEN,
      BLUE,
    ]);
    expect((await game.open("hero")).anchor).toEqual([1, 2]);

    game.write({ "art/hero/walk3.png": blue });
    expect((await game.run()).compiled).toEqual(["hero"]);
    expect(await game.show("hero", "walk", 250)).toEqual(BLUE);
  });

  test("an image becomes a part when a source names it, and a sidecar makes it a source again", async () => {
    const game = artProject({ "sheet.png": SHEET });
    await game.run();
    game.write({ "art/strip.json": STRIP });
    await game.run();
    expect(game.modules()).toEqual(["strip"]);
    game.write({ "art/sheet.png.cel.json": { sidecar: 1, import: { cell: [8, 8] } } });
    await game.run();
    expect(game.modules()).toEqual(["sheet", "strip"]);
    expect((await game.open("sheet")).size).toEqual([8, 8]);
  });

  test("the files of one atlas, which name each other, are one source", async () => {
    const page = (name, other) => ({
      frames: { [name]: { frame: { x: 0, y: 0, w: 8, h: 8 } } },
      meta: { image: `${name}.png`, related_multi_packs: [`${other}.json`] },
    });
    const game = artProject({
      "a.json": page("a", "b"),
      "b.json": page("b", "a"),
      "a.png": red,
      "b.png": blue,
    });
    await game.run();
    expect(game.modules()).toEqual(["a"]);
  });

  test("a skeleton owns all pages of its atlas, and no atlas that it only looked into", async () => {
    const other = (page, region) => `${page}\nsize:8,8\nfilter:Nearest,Nearest\n${region}\nbounds:0,0,8,8\n`;
    const game = artProject({
      "arm.json": animated("4.2.43", {}),
      "parts.atlas": `${ATLAS}\n${other("page_2.png", "spare")}`,
      "page.png": await png(GREEN, 10, 3),
      "page_2.png": blue,
      "buttons.atlas": other("ui.png", "ok"),
      "ui.png": red,
    });
    await game.run();
    expect(game.modules()).toEqual(["arm", "buttons"]);
  });

  test("a binary skeleton brings a warning, unless its JSON is beside it", async () => {
    const game = artProject({ "arm.skel": "\0", "arm.atlas": ATLAS, "page.png": await png(GREEN, 10, 3) });
    expect((await game.run()).warnings).toEqual([expect.stringMatching(/arm\.skel: .*export it as JSON/)]);
    game.write({ "art/arm.json": animated("4.2.43", {}) });
    expect(await game.run()).toMatchObject({ compiled: ["arm.json"], warnings: [] });
  });

  test("links are followed, but not in a circle", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED]) });
    game.write({ "shared/tree.png": green });
    symlinkSync(game.path("shared"), game.path("art/props"), "junction");
    symlinkSync(game.path("art"), game.path("shared/back"), "junction");
    await game.run();
    expect(game.modules()).toEqual(["hero", "props/tree"]);
  });

  test.each(["art/out", "art", "."])("an output in %s is never taken for art", async (output) => {
    const game = artProject({ "hero.aseprite": sprite([RED]) });
    expect((await game.run({ pages: "files" }, output)).modules).toHaveLength(1);
    expect(await game.run({ pages: "files" }, output)).toMatchObject({
      compiled: [],
      written: [],
      removed: [],
    });
    expect((await game.run({}, "elsewhere")).modules).toHaveLength(1);
  });

  test("an add-in's importer reads its files, and in each new process again", async () => {
    const addins = new Addins();
    const spec = {
      celwork: 1,
      images: { a: "dot.png" },
      clips: [{ name: "on", layers: [{ frames: [{ image: "a" }] }] }],
    };
    await addins.connect("dots", {
      connect: (host) =>
        void host.addImporter({ name: "dots", extensions: [".dots.ini"], read: () => ({ spec }) }),
    });
    const game = artProject({ "lamp.dots.ini": "on", "dot.png": green });
    await game.run({ addins });
    expect([game.modules(), await game.show("lamp", "on")]).toEqual([["lamp"], GREEN]);
    expect(await game.run({ addins })).toMatchObject({ compiled: ["lamp.dots.ini"], written: [] });
  });

  test("a folder that is missing is refused, and the output stays", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED]) });
    await game.run();
    game.remove("art");
    expect((await failureOf(game.run())).code).toBe("file-not-found");
    expect(game.modules()).toEqual(["hero"]);
    mkdirSync(game.path("art"));
    await game.run();
    expect(game.contents()).toEqual({});
  });

  test.each([
    [["", "out"], /the source folder/],
    [["art", 3], /the output folder/],
    [["art", "out", { padding: Number.NaN }], /padding/],
    [["art", "out", { pages: "file" }], /pages/],
    [["art", "out", { watch: true }], /"watch"/],
  ])("compile refuses %j", async (args, message) => {
    await expect(compile(...args)).rejects.toThrow(message);
  });
});

describe("a painting beside its exports", () => {
  const exported = { ...STRIP, meta: { ...STRIP.meta, image: "man.png" } };

  test.each([
    ["a picture", { "man.png": blue }],
    ["a sheet and its JSON", { "man.json": exported, "man.png": SHEET }],
    ["JSON whose sheet is gone", { "man.json": exported }],
    ["numbered images", { "man_1.png": blue, "man_2.png": green }],
    ["a folder of frames", { "man/1.png": blue, "man/2.png": green }],
  ])("%s gives way to it", async (_, files) => {
    const game = artProject({ "man.aseprite": sprite([RED]), ...files });
    expect(await game.run()).toMatchObject({ compiled: ["man.aseprite"], warnings: [] });
    expect([game.modules(), await game.show("man")]).toEqual([["man"], RED]);
  });

  test("the one with a sidecar is the source, and two with sidecars are an error", async () => {
    const game = artProject({ "man.aseprite": sprite([RED]), "man_1.png": blue, "man_2.png": green });
    await game.run();
    game.write({ "art/man.cel.json": { sidecar: 1 } });
    await game.run();
    expect(await game.show("man")).toEqual(BLUE);
    game.write({ "art/man.aseprite.cel.json": { sidecar: 1 } });
    await expect(game.run()).rejects.toThrow(/man\.aseprite: .*man_1\.png" would have the same module/);
  });

  test("the export takes over when the painting goes", async () => {
    const game = artProject({ "man.aseprite": sprite([RED]), "man.png": blue });
    await game.run();
    game.remove("art/man.aseprite");
    await game.run();
    expect(await game.show("man")).toEqual(BLUE);
  });

  test("a skeleton of the same name is no export", async () => {
    const game = artProject({
      "arm.aseprite": sprite([RED]),
      "arm.json": animated("4.2.43", {}),
      "arm.atlas": ATLAS,
      "page.png": await png(GREEN, 10, 3),
    });
    await expect(game.run()).rejects.toThrow(/arm\.json" would have the same module/);
  });
});

describe("sidecars", () => {
  const boxed = { sidecar: 1, clips: { walk: { frames: { 1: { boxes: { hit: [1, 2, 3, 4] } } } } } };

  test("one that appears, changes or goes is noticed, and its names reach the types", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED, GREEN, BLUE]) });
    await game.run();
    game.write({ "art/hero.aseprite.cel.json": boxed });
    expect((await game.run()).compiled).toEqual(["hero.aseprite"]);
    expect(game.read("src/art/hero.d.ts")).toContain("box: 'hit';");
    expect((await game.run()).compiled).toEqual([]);
    game.remove("art/hero.aseprite.cel.json");
    await game.run();
    expect(game.read("src/art/hero.d.ts")).toContain("box: never;");
  });

  test("a box stays with its frame through saves that move it", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED, GREEN, BLUE]), "hero.aseprite.cel.json": boxed });
    await game.run();
    game.write({ "art/hero.aseprite": sprite([RED, [9, 9, 9, 255], GREEN, BLUE]) });
    expect((await game.run()).notes).toEqual([expect.stringContaining("hero.aseprite.cel.json: ")]);
    const data = await game.open("hero");
    expect([150, 250].map((time) => playerAt(data, time, "walk").box("hit") !== undefined)).toEqual([
      false,
      true,
    ]);
  });

  test.each([boxed, { sidecar: 1, anchor: [1, 2] }])(
    "one that ends in a bare .json is a warning",
    async (json) => {
      const game = artProject({ "hero.aseprite": sprite([RED]), "hero.aseprite.json": json });
      expect((await game.run()).warnings).toEqual([
        expect.stringMatching(/hero\.aseprite\.json: .*\.cel\.json/),
      ]);
    },
  );

  test("a damaged one is one fault, and one without a source is a warning", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED]), "gone.aseprite.cel.json": boxed });
    expect((await game.run()).warnings).toEqual([expect.stringMatching(/gone.*belongs to no source/)]);
    game.write({ "art/hero.aseprite.cel.json": "{" });
    expect(game.within((await failureOf(game.run())).faults.map(({ file }) => file))).toEqual([
      "art/hero.aseprite.cel.json",
    ]);
  });
});

describe("3D models", () => {
  test("settings are baked once, and again when a file that they read changes", async () => {
    const game = artProject({ "knight.bake.json": KNIGHT, "models/knight.glb": knight });
    expect(await game.run()).toMatchObject({ compiled: ["knight.bake.json"], warnings: [] });
    expect(game.modules()).toEqual(["knight"]);
    const player = new Player(await game.open("knight"));
    player.play("walk");
    expect(player.bounds.height).toBeGreaterThan(10);

    const baked = game.contents();
    game.remove("src/art");
    expect((await game.run()).compiled).toEqual([]);
    expect(game.contents()).toEqual(baked);
    game.write({ "art/models/knight.glb": readFileSync(example("sword.glb")) });
    expect((await failureOf(game.run())).message).toMatch(/walk/);
  });

  test("a bare model is passed over with a warning, and so are its textures", async () => {
    const gltf = {
      asset: { version: "2.0" },
      images: [{ uri: "skin.png" }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    };
    const game = artProject({ "crate.gltf": gltf, "skin.png": red });
    expect((await game.run()).warnings).toEqual([expect.stringMatching(/crate\.gltf: .*NAME\.bake\.json/)]);
    expect(game.modules()).toEqual([]);
  });
});
