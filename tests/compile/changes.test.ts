import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { load, render } from "celwork/node";
import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { asepriteJson, asepriteStrip, failureOf } from "../loading/support.js";
import { artProject, BLUE, GREEN, pagesOf, png, RED, sprite } from "./support.js";

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const crowd = (count) => many(count, (index) => [`s${index}.aseprite`, sprite([[index, 0, 9, 255]])]);
const pageCount = (game) => Object.keys(game.contents("src/art/_pages")).length;
const cacheFiles = (game) =>
  Object.keys(game.contents("node_modules/.cache")).map((name) => `node_modules/.cache/${name}`);

describe("redoing little", () => {
  test("files that are unchanged or only touched are not read, and nothing is written", async () => {
    const game = artProject(crowd(3));
    await game.run();
    const { ino } = fs.statSync(game.path("src/art/s0.js"));
    game.write({ "art/s0.aseprite": crowd(1)["s0.aseprite"] });
    expect(await game.run()).toMatchObject({ compiled: [], written: [], removed: [] });
    expect(fs.statSync(game.path("src/art/s0.js")).ino).toBe(ino);
  });

  test("a change is noticed even if it keeps the size and the time", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED], { duration: 100 }) });
    fs.utimesSync(game.path("art/hero.aseprite"), 1000, 1000);
    await sleep(50);
    await game.run();
    game.write({ "art/hero.aseprite": sprite([RED], { duration: 200 }) });
    fs.utimesSync(game.path("art/hero.aseprite"), 1000, 1000);
    expect((await game.run()).written).toEqual(["hero.js"]);
  });

  test("a change to a file that a source names is noticed, also outside the folder", async () => {
    const game = artProject({
      "strip.json": asepriteJson(asepriteStrip(100), { image: "../raw/sheet.png" }),
    });
    game.write({ "raw/sheet.png": await png(RED) });
    await game.run();
    game.write({ "raw/sheet.png": await png(BLUE) });
    expect((await game.run()).compiled).toEqual(["strip.json"]);
    expect(await game.show("strip")).toEqual(BLUE);
  });

  test("small sources share pages, and a save or a new source rewrites only a few neighbours", async () => {
    const game = artProject({
      ...crowd(100),
      "other/bat.aseprite": sprite([RED]),
      "s5big.png": await png(RED, 600),
    });
    await game.run();
    expect(pageCount(game)).toBeLessThan(25);
    const sharers = (name) =>
      game
        .modules()
        .filter(
          (each) =>
            pagesOf(game.read(`src/art/${each}.js`))[0] === pagesOf(game.read(`src/art/${name}.js`))[0],
        );
    expect([sharers("other/bat"), sharers("s5big")]).toEqual([["other/bat"], ["s5big"]]);

    game.write({ "art/s42.aseprite": sprite([BLUE], { side: 12 }) });
    const saved = await game.run();
    expect(saved.compiled).toEqual(["s42.aseprite"]);
    expect(sharers("s42").length).toBeLessThanOrEqual(16);
    expect(saved.written).toEqual([
      ...pagesOf(game.read("src/art/s42.js")),
      ...sharers("s42").map((name) => `${name}.js`),
    ]);
    game.write({ "art/a.aseprite": sprite([GREEN]) });
    expect((await game.run()).written.length).toBeLessThan(20);
    expect([await game.show("s42"), await game.show("s43")]).toEqual([BLUE, [43, 0, 9, 255]]);
  });

  test("the output is the same bytes whether it is built at once or step by step", async () => {
    const name = fc
      .tuple(fc.constantFrom("", "", "", "sub/"), fc.nat(40))
      .map(([folder, at]) => `art/${folder}s${at}.aseprite`);
    const art = fc
      .tuple(fc.nat(3), fc.constantFrom(4, 9, 200))
      .map(([shade, side]) => sprite([[shade, 1, 1, 255], RED], { side }));
    const step = fc.record({
      saves: fc.dictionary(name, art, { maxKeys: 12, size: "max" }),
      removes: fc.uniqueArray(name, { maxLength: 5 }),
    });
    const check = async (steps) => {
      const game = artProject(crowd(20));
      for (const { saves, removes } of steps) {
        for (const path of removes) fs.rmSync(game.path(path), { force: true });
        game.write(saves);
        await game.run();
      }
      const fresh = artProject();
      fs.cpSync(game.path("art"), fresh.path("art"), { recursive: true });
      await fresh.run();
      expect(game.contents()).toEqual(fresh.contents());
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 3 }), check), { numRuns: 3 });
  });

  test("other options compile everything again, and leave nothing of the earlier form", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED, BLUE]) });
    await game.run();
    await game.run({ pages: "files", padding: 0, extrude: 1 });
    const [page, ...others] = Object.keys(game.contents("src/art/_pages"));
    const { width, height } = await sharp(game.path(`src/art/_pages/${page}`)).metadata();
    expect([others, width * height]).toEqual([[], 200]);
    expect(await game.show("hero", "walk")).toEqual(BLUE);
  });

  test("pages keep to the maximum size, and only a picture that needs it goes beyond the default", async () => {
    const game = artProject({
      "hero.aseprite": sprite([RED, GREEN, BLUE]),
      "sky.png": await png(BLUE, 5000, 8),
    });
    await game.run();
    expect(await game.show("sky")).toEqual(BLUE);
    expect((await failureOf(game.run({ maxSize: 8 }))).faults).toMatchObject([
      { code: "limit-exceeded", file: game.path("art/sky.png") },
    ]);
    expect(pagesOf(game.read("src/art/hero.js"))).toHaveLength(3);
    expect(await game.show("hero", "walk", 150)).toEqual(BLUE);
  });

  test.each([
    ["is lost", (game, file) => game.remove(file)],
    ["is damaged", (game, file) => game.write({ [file]: game.read(file).slice(0, -3) })],
    ["has lost its pictures", (game, file) => file.endsWith(".bin") && game.remove(file)],
  ])("a cache that %s only costs time", async (_, spoil) => {
    const game = artProject(crowd(3));
    await game.run();
    const files = cacheFiles(game);
    expect(files).toHaveLength(4);
    for (const file of files) spoil(game, file);
    game.write({ "art/s1.aseprite": sprite([GREEN]) });
    await game.run();
    expect([await game.show("s1"), await game.show("s2")]).toEqual([GREEN, [2, 0, 9, 255]]);
    expect(cacheFiles(game)).toHaveLength(4);
  });

  test("a cache that cannot be written is done without", async () => {
    const game = artProject(crowd(2));
    await game.run({ cache: game.path("package.json") });
    expect(await game.show("s1")).toEqual([1, 0, 9, 255]);
  });

  test("runs at the same time agree", async () => {
    const game = artProject(crowd(20));
    await Promise.all([game.run(), game.run(), game.run()]);
    game.write({ "art/s1.aseprite": sprite([GREEN]) });
    await Promise.all([game.run(), game.run(), game.run()]);
    await game.run({}, "src/fresh");
    expect(game.contents()).toEqual(game.contents("src/fresh"));
  });

  test("progress rises to the number of files, and an abort leaves the output as it was", async () => {
    const game = artProject(crowd(20));
    const reports = [];
    await game.run({ onProgress: (...report) => reports.push(report) });
    expect(reports.at(-1)).toEqual([20, 20]);
    expect(reports).toEqual(reports.toSorted(([first], [second]) => first - second));
    expect(new Set(reports.map(String)).size).toBeGreaterThan(10);

    const before = game.contents();
    game.write(many(20, (index) => [`art/s${index}.aseprite`, sprite([[index, 1, 1, 255]])]));
    const controller = new AbortController();
    const onProgress = (done) => done > 10 && controller.abort();
    expect((await failureOf(game.run({ signal: controller.signal, onProgress }))).code).toBe("aborted");
    expect(game.contents()).toEqual(before);
  });
});

describe("the rules for writing", () => {
  test("the outputs of a removed source go, and the user's files stay", async () => {
    const game = artProject({
      "hero.aseprite": sprite([RED]),
      "a/b/bat.png": await png(BLUE),
      "c/rat.png": await png(GREEN),
    });
    game.write({
      "src/art/index.js": "mine",
      "src/art/c/notes.md": "mine",
      "src/art/_pages/0123456789abcdef.js": "mine",
    });
    await game.run();
    game.remove("art/a");
    game.remove("art/c");
    expect((await game.run()).removed).toHaveLength(6);
    expect(fs.readdirSync(game.path("src/art"))).toEqual([
      ".art.compile.celwork",
      "_pages",
      "c",
      "hero.d.ts",
      "hero.js",
      "index.js",
    ]);
    expect(Object.values(game.contents()).filter((text) => text === "mine")).toHaveLength(3);
  });

  test.each([
    ["is not ours", (game) => game.write({ "src/art/bat.js": "mine", "art/bat.aseprite": sprite([BLUE]) })],
    ["was edited", (game) => game.write({ "src/art/hero.js": "mine" })],
    [
      "was edited, and whose source has gone",
      (game) => {
        game.write({ "src/art/hero.js": "mine" });
        game.remove("art/hero.aseprite");
      },
    ],
  ])("a file that %s stops the writing, unless it is forced", async (_, prepare) => {
    const game = artProject({ "hero.aseprite": sprite([RED]) });
    await game.run();
    prepare(game);
    const before = game.contents();
    expect((await failureOf(game.run())).code).toBe("file-exists");
    expect(game.contents()).toEqual(before);
    await game.run({ force: true });
    expect(Object.values(game.contents())).not.toContain("mine");
  });

  test("a lost module, page or record is put back", async () => {
    const game = artProject(crowd(2));
    await game.run();
    const whole = game.contents();
    for (const name of Object.keys(whole)) {
      game.remove(`src/art/${name}`);
      await game.run();
      expect(game.contents(), name).toEqual(whole);
    }
  });

  test("a clone in which Git changed the line endings is no edit", async () => {
    const game = artProject(crowd(2));
    await game.run();
    for (const [name, text] of Object.entries(game.contents()))
      game.write({ [`src/art/${name}`]: text.replaceAll("\n", "\r\n") });
    expect((await game.run()).written).toEqual([]);
    game.write({ "art/s1.aseprite": sprite([GREEN]) });
    await game.run();
    expect([await game.show("s1"), pageCount(game)]).toEqual([GREEN, 1]);
  });

  test("a record removes nothing outside the output, not even through a link", async () => {
    const game = artProject(crowd(1));
    await game.run();
    const record = JSON.parse(game.read("src/art/.art.compile.celwork"));
    const hash = record.files["s0.js"];
    game.write({ "src/mine.js": game.read("src/art/s0.js") });
    fs.symlinkSync(game.path("src"), game.path("src/art/link"), "junction");
    game.write({
      "src/art/.art.compile.celwork": {
        ...record,
        files: { ...record.files, "../mine.js": hash, "link/mine.js": hash },
      },
    });
    await game.run();
    expect(fs.existsSync(game.path("src/mine.js"))).toBe(true);
  });

  test("a source that is renamed only in its letter case leaves one module", async () => {
    const game = artProject({ "hero.aseprite": sprite([RED]) });
    await game.run();
    fs.renameSync(game.path("art/hero.aseprite"), game.path("art/Hero.aseprite"));
    await game.run();
    expect(game.modules().map((name) => name.toLowerCase())).toEqual(["hero"]);
    expect(await game.show("Hero")).toEqual(RED);
  });
});

describe("bad input", () => {
  test.each([true, false])(
    "a broken source keeps its last good art, and the rest goes on (cache: %s)",
    async (hasCache) => {
      const strip = asepriteJson(asepriteStrip(100));
      const game = artProject({
        "hero.json": strip,
        "sheet.png": await png(RED),
        "other.aseprite": sprite([RED]),
      });
      await game.run();
      if (!hasCache) game.remove("node_modules/.cache");
      game.write({
        "art/hero.json": { ...strip, frames: [{ frame: 7 }] },
        "art/new.aseprite": "x",
        "art/other.aseprite": sprite([BLUE]),
      });
      for (const _ of [1, 2]) {
        const { faults } = await failureOf(game.run());
        expect(new Set(game.within(faults.map(({ file }) => file)))).toEqual(
          new Set(["art/hero.json", "art/new.aseprite"]),
        );
      }
      expect([await game.show("hero"), await game.show("other")]).toEqual([RED, BLUE]);
      expect(game.modules().includes("sheet")).toBe(!hasCache);

      game.write({ "art/hero.json": strip, "art/new.aseprite": sprite([GREEN]) });
      await game.run();
      await game.run({}, "src/fresh");
      expect(game.contents()).toEqual(game.contents("src/fresh"));
    },
  );

  test.each(["aseprite", "gif", "png"])("a half-written .%s file is waited for", async (extension) => {
    const game = artProject();
    game.write({ "whole.aseprite": sprite([RED, GREEN, BLUE]), "whole.png": await png(BLUE) });
    await render(await load(game.path("whole.aseprite")), game.path("whole.gif"), { clip: "walk" });
    const bytes = fs.readFileSync(game.path(`whole.${extension}`));
    const cut = bytes.length - 30;
    // The code is loaded first, so that the run below starts in time.
    await game.run();
    game.write({ [`art/hero.${extension}`]: bytes.subarray(0, cut) });
    const running = game.run();
    await sleep(300);
    fs.appendFileSync(game.path(`art/hero.${extension}`), bytes.subarray(cut));
    expect((await running).warnings).toEqual([]);
    expect(await game.show("hero", extension === "aseprite" ? "walk" : undefined, 150)).toEqual(BLUE);
  });

  test.each([
    ["hero.aseprite", "hero.ase"],
    ["hero.aseprite", "Hero.png"],
    ["hero.aseprite", "HERO.ase"],
    ["a#b.aseprite", "a_b.aseprite"],
    ["caf\u00e9.aseprite", "cafe\u0301.ase"],
  ])("%s and %s would have one module, which is an error that names both", async (first, second) => {
    const game = artProject({ [first]: sprite([RED]) });
    await game.run();
    const [module] = game.modules();
    game.write({
      [`art/${second}`]: second.endsWith("png") ? await png(BLUE) : sprite([BLUE]),
      "art/z.aseprite": sprite([GREEN]),
    });
    const { message } = await failureOf(game.run());
    expect([first, second].filter((name) => message.includes(name))).toHaveLength(2);
    expect([game.modules(), await game.show(module)]).toEqual([[module, "z"], RED]);
  });
});
