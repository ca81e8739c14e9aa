import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { folderWith } from "../loading/support.js";
import { avatar, bvhText, fbxWith, hero } from "./support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const folder = () =>
  folderWith({
    "hero.fbx": fbxWith(hero).binary(),
    "walk.bvh": bvhText(),
    "doll.vrm": avatar("1.0").glb(),
  })();
const run = (line, cwd = folder()) =>
  spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd, encoding: "utf8" });

test.each([
  ["hero.fbx", "hero"],
  ["walk.bvh", "walk"],
  ["doll.vrm", "slide"],
])("info and render take %s", (file, name) => {
  const cwd = folder();
  expect(JSON.parse(run(`info ${file} --json`, cwd).stdout)).toMatchObject({
    format: file.slice(-3),
    clips: [{ name }],
  });
  const [first, later] = [0, 50].map((time) => {
    expect(run(`render ${file} --at ${time} --size 64x64 --heading 60 -o ${time}.png`, cwd).stderr).toBe("");
    return decode(readFileSync(join(cwd, `${time}.png`))).data;
  });
  expect(later).not.toEqual(first);
});

test("a command for 2D input says what an FBX file is", () => {
  expect(run("pack hero.fbx -o out.json").stderr).toMatch(/an FBX model, and this command takes 2D input/);
});

test("the built package imports nothing of Babylon, and has its licence", () => {
  const read = (file) => readFileSync(new URL(`../../dist/${file}`, import.meta.url), "utf8");
  expect(read("importers/fbx/read-fbx.js")).not.toMatch(/(from |import\()"@babylonjs/);
  expect(read("LICENSES.txt")).toMatch(/@babylonjs\/loaders .*Apache-2\.0/);
});
