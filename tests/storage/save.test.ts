import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { toBytes } from "celwork/formats";
import { load, save } from "celwork/node";
import { describe, expect, test } from "vitest";
import { asepriteJson, asepriteStrip, failureOf, folderWith, SHEET, specWith } from "../loading/support.js";
import { contentOf, dataWith, dot, filesIn, sourcesOf } from "./support.js";

const hashed = (stem) => expect.stringMatching(new RegExp(`^${stem}-[\\da-f]{8}\\.png$`));
const naming = (src) => specWith({ top: { images: { sheet: src } } });

/** Saves, checks that all loads again, and gives the images' paths. */
async function savedSources(data, path) {
  await save(data, path);
  const loaded = await load(path);
  expect([contentOf(loaded), loaded.warnings]).toEqual([contentOf(data), []]);
  return sourcesOf(loaded);
}

describe("images", () => {
  test("a path that still leads to the right bytes is kept, and nothing else is written", async () => {
    const at = folderWith({ "art/s.png": SHEET, "a/x.cel.json": naming("..\\art\\s.png") });
    const data = await load(at("a/x.cel.json"));
    expect(await save(data, at("b/x.cel.json"))).toEqual({ files: [at("b/x.cel.json")], warnings: [] });
    expect(sourcesOf(await load(at("b/x.cel.json")))).toEqual(["../art/s.png"]);
    expect(await savedSources(data, at("c/d/x.cel.json"))).toEqual(["s.png"]);
    expect(readdirSync(at("c"))).toEqual(["d"]);
  });

  test("an absolute path becomes a copy", async () => {
    const art = folderWith({ "s.png": SHEET });
    const at = folderWith({ "x.cel.json": naming(art("s.png")) });
    expect(await savedSources(await load(at("x.cel.json")), at("x.cel.json"))).toEqual(["s.png"]);
  });

  test("a file with other content is left alone, in any letter case, and a second save adds nothing", async () => {
    const at = folderWith({ "a.png": "mine", "B.PNG": "mine too", "c.png/inner": "" });
    const data = dataWith(["a.png", "b.png", "c.png"]);
    expect(await savedSources(data, at("x.cel.json"))).toEqual(["a", "b", "c"].map(hashed));
    const before = filesIn(at());
    expect([String(before["a.png"]), String(before["B.PNG"])]).toEqual(["mine", "mine too"]);
    expect((await save(data, at("x.cel.json"))).files).toEqual([at("x.cel.json")]);
    expect(filesIn(at())).toEqual(before);
  });

  test("even the name with the hash may be taken", async () => {
    const [name] = await savedSources(dataWith(["a.png"]), folderWith({ "a.png": "" })("x.cel.json"));
    const at = folderWith({ "a.png": "", [name]: "" });
    expect(await savedSources(dataWith(["a.png"]), at("x.cel.json"))).toEqual([name.replace(".", "-2.")]);
  });

  test("a name does not grow as its image is edited", async () => {
    const path = folderWith({})("x.cel.json");
    await save(dataWith(["a.png"]), path);
    for (const red of [1, 2]) {
      const data = await load(path);
      data.images.set("i0", dot(red));
      expect(await savedSources(data, path)).toEqual([hashed("a")]);
    }
  });

  test("names are safe on Windows, and stay inside the folder", async () => {
    const names = [
      ["art/hero.PNG", "art/hero.PNG"],
      ["ART/Hero.png", hashed("art/Hero")],
      ["../../up.png", "up.png"],
      ["C:\\art\\drive.bmp", "drive.png"],
      ["aux.old.png", "_aux.old.png"],
      ['a<b>:"|?*#%\n.png', "a_b_________.png"],
      ["nul/in.png", "in.png"],
      ["dot./hero.v2", "hero.v2.png"],
      [".git/.hidden", "_hidden.png"],
      ["x.cel.json/under.png", "under.png"],
      ["é".repeat(300), `${"é".repeat(50)}.png`],
      ["data:image/png;base64,", "i11.png"],
    ];
    const at = folderWith({});
    const sources = await savedSources(dataWith(names.map(([src]) => src)), at("a/b/x.cel.json"));
    expect(sources).toEqual(names.map(([, saved]) => saved));
    expect(Object.keys(filesIn(at()))).toEqual([...sources, "x.cel.json"].map((src) => `a/b/${src}`).sort());
  });

  test("nothing is written through a link", async () => {
    const [at, outside] = [folderWith({}), folderWith({})];
    symlinkSync(outside(), at("art"), "dir");
    symlinkSync(outside("b.png"), at("b.png"));
    expect(await savedSources(dataWith(["art/a.png", "b.png"]), at("x.cel.json"))).toEqual([
      "a.png",
      hashed("b"),
    ]);
    expect(readdirSync(outside())).toEqual([]);
  });

  test("saves that run at once do not take each other's images", async () => {
    const at = folderWith({});
    const reds = [0, 1, 2, 3, 3, 3];
    await Promise.all(
      reds.map((red, index) => savedSources(dataWith(["a.png"], red), at(`${index}.cel.json`))),
    );
    expect(readdirSync(at()).filter((name) => !name.endsWith(".json"))).toHaveLength(4);
  });
});

describe("a save that fails", () => {
  test.each(["x.cel.json", "new/x.cel.json", "x.celz"])("at any step leaves %s as it was", async (name) => {
    const at = folderWith({ "x.cel.json": "earlier", "x.celz": "earlier", "a.png": "earlier" });
    const state = () => [filesIn(at()), readdirSync(at(), { recursive: true }).sort()];
    const before = state();
    const data = dataWith(["a.png", "deep/er/b.png", "c.png"]);
    let steps = 0;
    for (; ; steps++) {
      let left = steps;
      const signal = Object.defineProperty(new AbortController().signal, "aborted", {
        get: () => left-- <= 0,
      });
      const { code } = await save(data, at(name), { signal }).catch((error) => error);
      if (code === undefined) break;
      expect([code, state()]).toEqual(["aborted", before]);
    }
    expect(steps).toBeGreaterThan(name.endsWith(".celz") ? 3 : 6);
    expect(contentOf(await load(at(name)))).toEqual(contentOf(data));
  });

  test.each(["x.cel.json", "x.celz"])("because a folder has the name %s writes nothing", async (name) => {
    const at = folderWith({});
    mkdirSync(at(name));
    const error = await failureOf(save(dataWith(["a.png"]), at(name)));
    expect([error.code, error.file, readdirSync(at())]).toEqual(["io-failed", at(name), [name]]);
  });
});

test("a .celz is the bytes of toBytes, and a URL will do for the path", async () => {
  const path = folderWith({})("X.CELZ");
  await save(dataWith(["a.png"]), pathToFileURL(path));
  expect(readFileSync(path).equals(await toBytes(dataWith(["a.png"])))).toBe(true);
});

describe("convert", () => {
  const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
  const convert = (at, line) =>
    promisify(execFile)(process.execPath, [MAIN, "convert", ...line.split(" ")], { cwd: at() })
      .catch((failure) => failure)
      .then(({ code = 0, stdout, stderr }) => [code, stdout + stderr]);

  test("takes the input options, goes between the forms, and may write onto its input", async () => {
    const at = folderWith({ "in/s.png": SHEET });
    expect(await convert(at, "in/s.png --cell 16x16 -o s.celz")).toEqual([0, "s.celz: 1 clip, 1 image\n"]);
    expect(await convert(at, "s.celz -o s.cel.json")).toEqual([0, "s.png\ns.cel.json: 1 clip, 1 image\n"]);
    const before = filesIn(at());
    expect(before["s.png"]).toEqual(SHEET);
    expect(JSON.parse(before["s.cel.json"]).size).toEqual([16, 16]);
    expect(await convert(at, "s.cel.json -o s.cel.json")).toEqual([0, "s.cel.json: 1 clip, 1 image\n"]);
    expect(filesIn(at())).toEqual(before);
  });

  test("a wrong extension is bad usage, and a missing file bad input", async () => {
    const at = folderWith({ "sheet.png": SHEET, "hero.json": asepriteJson(asepriteStrip(100)) });
    expect(await convert(at, "hero.json -o hero.json")).toEqual([2, expect.stringContaining('".cel.json"')]);
    expect(await convert(at, "gone.json -o x.celz")).toEqual([1, expect.stringContaining("gone.json")]);
    expect(existsSync(at("x.celz"))).toBe(false);
  });
});
