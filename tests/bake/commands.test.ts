import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bake, loadRig, render } from "celwork/node";
import { expect, test } from "vitest";
import { folder } from "../pack/support.js";
import { turn } from "../rig/support.js";
import { contentsOf, example } from "./support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const sword = await loadRig(example("sword.glb"));

/** Runs a command beside the example's models. `out` is the folder that it is to write to. */
function run(line) {
  const cwd = folder();
  for (const name of ["knight.glb", "sword.glb"]) copyFileSync(example(name), path.join(cwd, name));
  return {
    ...spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd, encoding: "utf8" }),
    cwd,
    out: path.join(cwd, "out"),
  };
}

test.each([
  [
    "--clip walk --clip attack --directions 3 --heading 20 --size 40x36 --fps 3 --once walk --loop attack --in-place --socket head --socket tip=handslot.r@0,0.5,0,0,0,90 --attach handslot.r=sword.glb",
    "hero.cel.json",
    {
      clips: ["walk", "attack"],
      directions: 3,
      heading: 20,
      size: [40, 36],
      fps: 3,
      once: ["walk"],
      loop: ["attack"],
      inPlace: true,
      sockets: ["head", "tip"],
      attach: { "handslot.r": sword },
    },
  ],
  [
    "--frames 2 --directions 2 --pixels-per-unit 20 --forward -x --view side --look pixel --bands 2 --outline 2 --outline-color #102030 --normals --format phaser --padding 1 --extrude 1 --max-size 64 --pot",
    "hero.json",
    {
      frames: 2,
      directions: 2,
      pixelsPerUnit: 20,
      forward: "-x",
      view: "side",
      look: "pixel",
      bands: 2,
      outline: 2,
      outlineColor: "#102030",
      normals: true,
      format: "phaser",
      padding: 1,
      extrude: 1,
      maxSize: 64,
      pot: true,
    },
  ],
  [
    "--frames 1 --size 24x24 --pitch 55 --supersample 2 --light -60,10 --intensity 0.9 --ambient 0.1 --attach handslot.l=sword.glb --hide knight",
    "hero.cel.json",
    {
      frames: 1,
      size: [24, 24],
      pitch: 55,
      supersample: 2,
      light: [-60, 10],
      intensity: 0.9,
      ambient: 0.1,
      attach: { "handslot.l": sword },
      hide: ["knight"],
    },
  ],
])("bake %s writes what the function does", async (flags, name, options) => {
  const { status, stdout, stderr, out } = run(`bake knight.glb ${flags} -o out/${name}`);
  expect([status, stdout], stderr).toEqual([0, expect.stringContaining(name)]);
  const knight = await loadRig(example("knight.glb"));
  knight.addSocket("tip", {
    bone: "handslot.r",
    offset: { translation: [0, 0.5, 0], rotation: turn("z", 90) },
  });
  const expected = folder();
  await bake(knight, path.join(expected, name), { ...options, workers: 1 });
  expect(contentsOf(out)).toEqual(contentsOf(expected));
});

test.each([
  ["knight.glb --clip fly", /fly.*idle.*walk.*attack/],
  ["knight.glb --socket handslot.x", /handslot\.x.*handslot\.[lr]/],
  ["knight.glb --socket tip=paw@0,0,0", /paw/],
  ["knight.glb --socket tip=head@0,1", /--socket/],
  ["knight.glb --attach sword.glb", /--attach/],
  ["knight.glb --attach head=hat.glb", /hat\.glb/],
  ["knight.glb --hide knight", /nothing to draw/],
  ["knight.glb --size 64", /--size/],
  ["knight.glb --size 8000x8000", /limit/],
  ["ghost.glb", /ghost\.glb/],
])("bake %s fails with a plain message, and writes nothing", (line, message) => {
  const { status, stdout, stderr, cwd } = run(`bake ${line} -o out/hero.cel.json`);
  expect([status, stdout, stderr]).toEqual([expect.toBeOneOf([1, 2]), "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(cwd)).toEqual(["knight.glb", "sword.glb"]);
});

test("render of a model writes what the function does", async () => {
  const flags =
    "--clip attack --heading 45 --fps 4 --size 48x48 --background #203040 --bones --socket handslot.r --attach handslot.r=sword.glb --view side";
  const { status, stderr, out } = run(`render knight.glb ${flags} -o out/attack.gif`);
  expect(status, stderr).toBe(0);
  const expected = folder();
  await render(await loadRig(example("knight.glb")), path.join(expected, "attack.gif"), {
    clip: "attack",
    heading: 45,
    fps: 4,
    size: [48, 48],
    background: "#203040",
    bones: true,
    sockets: ["handslot.r"],
    attach: { "handslot.r": sword },
    view: "side",
  });
  expect(contentsOf(out)).toEqual(contentsOf(expected));
});

test("a terminal is shown a bake's preparation, its frames and its finish, in that order", () => {
  const asTerminal = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
  const job = [
    "bake",
    example("knight.glb"),
    ..."--clip walk --frames 2 --size 32x32 -o a.cel.json".split(" "),
  ];
  const { status, stderr } = spawnSync(process.execPath, [...asTerminal, MAIN, ...job], {
    cwd: folder(),
    encoding: "utf8",
  });
  expect(stderr).toMatch(/measuring the poses….* 0\/16 frames .* 16\/16 frames {2}finishing…/s);
  expect(status).toBe(0);
});
