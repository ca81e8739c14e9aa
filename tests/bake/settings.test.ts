import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { bake, load, loadBakeSettings } from "celwork/node";
import { describe, expect, test } from "vitest";
import { folder, readJson } from "../pack/support.js";
import { contentsOf, example } from "./support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const FIXTURES = fileURLToPath(new URL("../fixtures/v1-bake", import.meta.url));
const LEAST = { celwork: "bake", version: 1, model: "knight.glb" };
const SMALL = { ...LEAST, clips: ["walk"], frames: 1, directions: 1, size: [24, 24] };

/** A folder whose `art` has the example's models, a palette, and these settings as `hero.bake.json`. */
function project(settings = undefined) {
  const cwd = folder();
  const at = (...names) => path.join(cwd, ...names);
  cpSync(FIXTURES, at("art"), { recursive: true });
  for (const name of ["knight.glb", "sword.glb"]) copyFileSync(example(name), at("art", name));
  const file = at("art/hero.bake.json");
  if (settings) writeFileSync(file, typeof settings === "string" ? settings : JSON.stringify(settings));
  const run = (line) => spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd, encoding: "utf8" });
  return { at, file, run };
}

describe("--save-settings", () => {
  test("writes a file that gives the same bytes, after a move and with other workers", () => {
    const { at, run } = project();
    copyFileSync(at("art/knight.glb"), at("art/moves.glb"));
    const flags = [
      "--clips art/moves.glb --map head=head --clip 1 --clip attack --once walk --frames 2 --directions 2 --size 40x40",
      "--socket head --socket tip=handslot.r@0,0.5,0,0,0,90 --attach tip=art/sword.glb --root root --only knight",
      "--equipment spare=handslot.l=art/sword.glb --equipment-off spare --shadow cast --shadow-color 00000040",
      "--look pixel --colors 4 --palette art/dusk.gpl --light -20,50 --no-trim --padding 1 --workers 1",
    ].join(" ");
    const first = run(
      `bake art/knight.glb ${flags} -o art/out/hero.cel.json --save-settings art/set/hero.bake.json`,
    );
    expect(first.status, first.stderr).toBe(0);
    expect(readJson(at("art/set/hero.bake.json"))).toMatchObject({
      model: "../knight.glb",
      output: "../out/hero.cel.json",
      clipFiles: [{ file: "../moves.glb", map: { head: "head" } }],
      sockets: ["head", { name: "tip", bone: "handslot.r", translation: [0, 0.5, 0], angles: [0, 0, 90] }],
      equipment: { spare: { attach: { "handslot.l": "../sword.glb" }, visible: false } },
      clips: ["walk", "attack"],
      palette: "../dusk.gpl",
    });
    renameSync(at("art/out"), at("first"));
    renameSync(at("art"), at("moved"));
    const second = run("bake moved/set/hero.bake.json --workers 3");
    expect(second.status, second.stderr).toBe(0);
    expect(contentsOf(at("moved/out"))).toEqual(contentsOf(at("first")));
  });

  test("holds only what was asked for, and implies the output", () => {
    const { at, run } = project();
    expect(
      run("bake art/knight.glb --frames 1 --size 16x16 --shadow --save-settings art/a.bake.json").status,
    ).toBe(0);
    expect(readJson(at("art/a.bake.json"))).toEqual({ ...LEAST, frames: 1, size: [16, 16], shadow: "blob" });
    expect(existsSync(at("art/a.cel.json"))).toBe(true);
  });

  test("keeps a file's own settings under the flags", () => {
    const events = { walk: [{ at: 5, name: "step" }] };
    const { at, file, run } = project({ ...SMALL, events, pitch: 10, sockets: ["head"], trim: false });
    expect(
      run("bake art/hero.bake.json --fps 2 --view side --socket hips --save-settings art/hero.bake.json")
        .status,
    ).toBe(0);
    const { frames, ...kept } = SMALL;
    expect(readJson(file)).toEqual({
      ...kept,
      events,
      fps: 2,
      view: "side",
      sockets: ["head", "hips"],
      trim: false,
    });
    const [{ layers }] = readJson(at("art/hero.cel.json")).clips;
    expect(layers[0].frames.map(({ sockets }) => Object.keys(sockets))).toEqual([
      ["head", "hips"],
      ["head", "hips"],
    ]);
  });

  test.each([
    ["--clip fly --save-settings a.bake.json", 'no clip "fly"'],
    ["--save-settings a.json", 'ends in ".bake.json"'],
    ["--equipment sword --save-settings a.bake.json", "must be NAME=NODE or NAME=SOCKET=MODEL"],
    ["--equipment-off hat --save-settings a.bake.json", 'no piece of equipment "hat"'],
    ["--frames 1", "--output"],
  ])("%s fails, and writes nothing", (flags, message) => {
    const { at, run } = project();
    const { status, stderr } = run(`bake art/knight.glb ${flags}`);
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
    expect(["a.bake.json", "a.json", "a.cel.json"].filter((name) => existsSync(at(name)))).toEqual([]);
  });
});

describe("an output that the file names", () => {
  test("replaces an earlier bake, but another file only by force", () => {
    const { at, run } = project({ ...SMALL, output: "../package.json" });
    writeFileSync(at("package.json"), "{}");
    expect(run("bake art/hero.bake.json").stderr).toContain("not on record as an output");
    expect(readFileSync(at("package.json"), "utf8")).toBe("{}");
    expect([run("bake art/hero.bake.json --force").status, run("bake art/hero.bake.json").status]).toEqual([
      0, 0,
    ]);
  });

  test("is within its reach, and is no input", () => {
    const far = path.join(folder(), "new/far.cel.json");
    expect(project({ ...SMALL, output: far }).run("bake art/hero.bake.json").stderr).toContain(
      "out of this file's reach",
    );
    expect(existsSync(path.dirname(far))).toBe(false);
    expect(
      project({ ...SMALL, output: "hero.bake.json" }).run("bake art/hero.bake.json --force").stderr,
    ).toContain("this is an input");
  });
});

describe("loadBakeSettings", () => {
  test("takes a file from Windows", async () => {
    const { at, file } = project(
      `\ufeff${JSON.stringify({ ...SMALL, model: "..\\art\\knight.glb", output: "out\\a.json" }, null, 2).replaceAll("\n", "\r\n")}`,
    );
    const { rig, output, options } = await loadBakeSettings(file);
    expect((await bake(rig, output, options)).files).toEqual([at("art/out/a.png"), at("art/out/a.json")]);
  });

  test("reads no file that is out of reach, unless that is allowed", async () => {
    const far = folder();
    copyFileSync(example("knight.glb"), path.join(far, "far.glb"));
    const { file } = project({ ...LEAST, model: path.join(far, "far.glb") });
    await expect(loadBakeSettings(file)).rejects.toMatchObject({ code: "not-allowed", place: "model" });
    expect((await loadBakeSettings(file, { allow: [far] })).rig.clips).toHaveLength(3);
  });

  test.each([
    [{ model: undefined }, "model", "is missing"],
    [{ version: 2, novelty: 1 }, "version", "update Celwork"],
    [{ celwork: 1 }, undefined, "these are not bake settings"],
    [{ colours: 8 }, "colours", 'did you mean "colors"'],
    [{ colors: 1 }, "colors", "2 or more"],
    [{ size: [96] }, "size", "[width, height]"],
    [{ fps: 5, frames: 2 }, "frames", "not both"],
    [{ outlineColor: "black" }, "outlineColor", "a hex colour"],
    [{ model: "hero.glb" }, "model", "there is no file"],
    [{ clipFiles: ["knight.glb", { file: "knight.glb", clips: ["run"] }] }, "clipFiles[1]", 'no clip "run"'],
    [{ clipFiles: ["dusk.gpl"], clips: ["run"] }, "clipFiles[0]", "cannot be loaded"],
    [{ clips: ["walk", "atack"] }, "clips[1]", 'did you mean "attack"'],
    [{ events: { walk: [{ at: 5000, name: "late" }] } }, "events.walk[0].at", "1000"],
    [{ sockets: [{ name: "tip", bone: "hand" }] }, "sockets[0]", 'no socket or bone "hand"'],
    [{ attach: { "hand.x": "sword.glb" } }, 'attach["hand.x"]', "no socket or bone"],
    [{ equipment: { hat: { nodes: ["hat"] } } }, "equipment.hat.nodes[0]", 'no node "hat"'],
    [{ equipment: { shadow: {} } }, "equipment.shadow", "other than"],
    [{ palette: "knight.bake.json" }, "palette", "line 1"],
    ['{\n  "celwork": "bake",\n  "version": 1\n  "model": ""\n}', "line 4, column 3", '"," is missing'],
  ])("%j is refused at %s", async (fields, place, reason) => {
    const { file } = project(typeof fields === "string" ? fields : { ...LEAST, ...fields });
    const { faults } = await loadBakeSettings(file).catch((error) => error);
    expect(faults).toMatchObject([{ file, place, reason: expect.stringContaining(reason) }]);
  });

  test("is what load points to", async () => {
    for (const settings of [LEAST, SMALL]) {
      await expect(load(project(settings).file)).rejects.toThrow("celwork bake");
    }
  });
});

test("the JSON Schema takes the stored files, and refuses mistakes", () => {
  const validate = new Ajv({ strict: true }).compile(
    createRequire(import.meta.url)("celwork/bake-schema.json"),
  );
  const stored = ["knight", "layers"].map((name) => readJson(path.join(FIXTURES, `${name}.bake.json`)));
  expect([LEAST, ...stored].map((settings) => validate(settings))).toEqual([true, true, true]);
  const mistakes = [
    { model: undefined },
    { version: 2 },
    { colours: 4 },
    { shadow: "drop" },
    { sockets: [{ name: "a" }] },
    { size: [1] },
  ];
  expect(mistakes.filter((fields) => validate({ ...LEAST, ...fields }))).toEqual([]);
});
