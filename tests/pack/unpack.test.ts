import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unpack } from "celwork/node";
import { expect, test } from "vitest";
import { dataOf, image } from "../support/data.js";
import { folder, readPng } from "./support.js";

const paint = (x, y) => [x, y, 200, (x + y) * 9];
const sheet = image(8, 4, paint);
const named = (names) =>
  dataOf({ sprites: Object.fromEntries(names.map((name) => [name, { image: "sheet" }])), clips: [] }, sheet);
const below = (root, files) => files.map((file) => path.relative(root, file).replaceAll(path.sep, "/"));

test("a sprite comes out upright and untrimmed, with its exact pixels", async () => {
  const sprites = { s: { image: "sheet", rect: [0, 0, 3, 2], rotated: "cw", size: [4, 5], trim: [1, 2] } };
  const { files } = await unpack(dataOf({ sprites, clips: [] }, sheet), folder());
  const upright = (x, y) => (x >= 1 && x < 3 && y >= 2 ? paint(2 - (y - 2), x - 1) : [0, 0, 0, 0]);
  expect(await readPng(files[0])).toEqual(image(4, 5, upright));
});

test("frames and cells without names are named by clip and number, once each", async () => {
  const clips = [
    { name: "walk", layers: [{ frames: [{ image: "sheet" }], cells: { width: 4, height: 4 } }] },
    { name: "idle", layers: [{ frames: [{ image: "sheet" }, { image: "sheet" }] }] },
  ];
  const root = folder();
  const { files } = await unpack(dataOf({ clips }, sheet), root);
  expect(below(root, files)).toEqual(["walk_0.png", "walk_1.png", "idle_0.png"]);
  expect(await readPng(files[1])).toEqual(image(4, 4, (x, y) => paint(x + 4, y)));
});

test("names keep their folders, stay inside, and never collide", async () => {
  const cases = [
    ["a.png", "a.png"],
    ["hero/run 1.jpg", "hero/run 1.png"],
    ["a", "a-2.png"],
    ["A.PNG", "A-3.png"],
    ["HERO/x", "hero/x.png"],
    ["../../up", "up.png"],
    ["/root", "root.png"],
    ["C:\\dir\\b", "C_/dir/b.png"],
    ["nul/con.txt", "_nul/_con.txt.png"],
    [".. /c", "_._/c.png"],
    ["a.png/d", "a.png-2/d.png"],
    ["..", "image.png"],
  ];
  const outer = folder();
  const root = path.join(outer, "in", "out");
  const { files, warnings } = await unpack(named(cases.map(([name]) => name)), root);
  expect(below(root, files)).toEqual(cases.map(([, file]) => file));
  expect(warnings).toHaveLength(cases.length - 2);
  expect([readdirSync(outer), readdirSync(path.dirname(root))]).toEqual([["in"], ["out"]]);
});

test("links in the folder are not followed", async () => {
  const [root, elsewhere] = [folder(), folder()];
  mkdirSync(path.join(root, "real"));
  writeFileSync(path.join(elsewhere, "mine"), "mine");
  symlinkSync(elsewhere, path.join(root, "real", "link"));
  symlinkSync(path.join(elsewhere, "mine"), path.join(root, "b.png"));
  symlinkSync(path.join(elsewhere, "absent"), path.join(root, "c.png"));
  const { files } = await unpack(named(["real/link/a", "b", "c"]), root);
  expect(below(root, files)).toEqual(["real/link-2/a.png", "b-2.png", "c-2.png"]);
  expect([readdirSync(elsewhere), readFileSync(path.join(elsewhere, "mine"), "utf8")]).toEqual([
    ["mine"],
    "mine",
  ]);
});
