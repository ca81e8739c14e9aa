import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { asepriteJson, asepriteStrip } from "../loading/support.js";
import { artProject, BLUE, GREEN, png, project, RED, sprite } from "./support.js";

const MAIN = "node_modules/celwork/dist/cli/main.js";
const COMPILE = ["compile", "art", "-o", "src/art"];
const run = (game, ...args) =>
  spawnSync(process.execPath, [MAIN, ...args], { cwd: game.root, encoding: "utf8" });
const eventually = (get) => expect.poll(get, { timeout: 20_000, interval: 30 });

test("says what it did, and goes on past a broken source with the exit code 1", () => {
  const game = artProject({ "hero.aseprite": sprite([RED]), "bat.aseprite": sprite([BLUE]) });
  expect(run(game, ...COMPILE)).toMatchObject({
    status: 0,
    stdout: "2 modules in src/art: 2 compiled\n",
    stderr: "",
  });
  expect(run(game, ...COMPILE).stdout).toBe("2 modules in src/art: 0 compiled\n");
  game.write({ "art/bad.png": "", "art/rat.aseprite": sprite([GREEN]) });
  game.remove("art/bat.aseprite");
  const { status, stdout, stderr } = run(game, ...COMPILE);
  expect([status, game.modules()]).toEqual([1, ["hero", "rat"]]);
  expect(stdout).toMatch(/^2 modules in src.art: compiled art.rat\.aseprite, 1 removed, 1 failed\n$/);
  expect(stderr).toMatch(/^error: art.bad\.png: the file is empty.*\n$/);
});

test.each([
  [["compile", "art"], 2, /--output/],
  [[...COMPILE, "--padding", "-1"], 2, /padding/],
  [["compile", "nowhere", "-o", "out", "--watch"], 1, /nowhere: there is no such folder/],
  [["compile", "art/hero.aseprite", "-o", "out"], 1, /this is a file/],
  [["compile", "art", "-o", "package.json"], 1, /a file is in the way/],
])("refuses %j", (args, code, message) => {
  const { status, stderr } = run(artProject({ "hero.aseprite": sprite([RED]) }), ...args);
  expect([status, stderr]).toEqual([code, expect.stringMatching(message)]);
});

test("another version of Celwork reads every source again", () => {
  const game = project({ "art/hero.aseprite": sprite([RED]) }, { install: "copied" });
  run(game, ...COMPILE);
  expect(run(game, ...COMPILE).stdout).toMatch(/0 compiled/);
  const manifest = "node_modules/celwork/package.json";
  game.write({ [manifest]: { ...JSON.parse(game.read(manifest)), version: "99.0.0" } });
  expect(run(game, ...COMPILE).stdout).toMatch(/compiled art.hero/);
});

test("--watch follows saves, faults, files outside the folder and a folder that is swapped, until it is ended", async () => {
  const strip = asepriteJson(asepriteStrip(100), { image: "../raw/sheet.png" });
  const game = artProject({ "hero.aseprite": sprite([RED]), "strip.json": strip });
  const child = spawn(process.execPath, [MAIN, ...COMPILE, "--watch"], { cwd: game.root });
  onTestFinished(() => void child.kill("SIGKILL"));
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
  const show = (name) => game.show(name).catch(() => undefined);
  await eventually(() => said).toMatch(/watching art/);

  game.write({ "art/hero.aseprite": sprite([GREEN]) });
  await eventually(() => show("hero")).toEqual(GREEN);
  game.write({ "raw/sheet.png": await png(BLUE) });
  await eventually(() => show("strip")).toEqual(BLUE);
  expect(said.match(/error: /g)).toHaveLength(1);

  game.remove("src/art");
  await eventually(() => show("hero")).toEqual(GREEN);
  game.write({ "next/hero.aseprite": sprite([BLUE]) });
  game.remove("art");
  renameSync(game.path("next"), game.path("art"));
  await eventually(() => game.modules()).toEqual(["hero"]);
  game.write({ "art/hero.aseprite": sprite([RED]) });
  await eventually(() => show("hero")).toEqual(RED);

  await sleep(200);
  const before = said;
  await sleep(500);
  expect(said).toBe(before);
  child.kill("SIGINT");
  const [code] = await once(child, "exit");
  if (process.platform !== "win32") expect(code).toBe(0);
});
