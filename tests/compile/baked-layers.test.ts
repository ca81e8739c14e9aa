import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as celwork from "celwork";
import { bake, load, loadBakeSettings } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { example } from "../bake/support.js";
import { artProject } from "./support.js";

const SETTINGS = {
  celwork: "bake",
  version: 1,
  model: "knight.glb",
  clips: ["attack"],
  frames: 4,
  look: "pixel",
  size: [48, 48],
  shadow: true,
  equipment: {
    sword: { attach: { "handslot.r": "sword.glb" } },
    spare: { attach: { "hand.r": "sword.glb" }, visible: false },
  },
};

/** The pictures from all headings, after each of some overrides. */
function pictures({ Player, Stage }, SoftwareRenderer, data) {
  const stage = new Stage({ width: 8 * 48, height: 64 });
  const players = [0, 1, 2, 3, 4, 5, 6, 7].map((at) =>
    stage.add(new Player(data, { x: 24 + 48 * at, y: 44, heading: 45 * at })),
  );
  for (const player of players) player.play("attack", { startTime: 0 });
  return [
    ["body", {}],
    ["spare", { visible: true }],
    ["sword", { visible: false }],
    ["shadow", { visible: false }],
  ].map(([layer, override]) => {
    for (const player of players) player.override(layer, override);
    const renderer = new SoftwareRenderer();
    stage.update(300);
    stage.draw(renderer);
    return Buffer.from(renderer.toImage().data).toString("base64");
  });
}

test("the equipment and the shadow of compiled settings switch in a game that has only the runtime", async () => {
  const models = ["knight.glb", "sword.glb"].map((name) => [name, readFileSync(example(name))]);
  const game = artProject({ "knight.bake.json": SETTINGS, ...Object.fromEntries(models) });
  await game.run();
  const { rig, options } = await loadBakeSettings(game.path("art/knight.bake.json"));
  await bake(rig, game.path("knight.cel.json"), options);
  const data = await load(game.path("knight.cel.json"));
  expect(data.toJSON().clips.some(({ layers }) => layers.some(({ parent }) => parent))).toBe(true);
  const expected = pictures(celwork, SoftwareRenderer, data);
  expect(new Set(expected).size).toBe(4);

  const script = `import * as celwork from "celwork/runtime";
    import { SoftwareRenderer } from "celwork/software";
    import art from "./src/art/knight.js";
    process.stdout.write((${pictures})(celwork, SoftwareRenderer, await celwork.load(art)).join());`;
  const run = ["--input-type=module", "--eval", script];
  const seen = execFileSync(process.execPath, run, { cwd: game.root, encoding: "utf8" }).split(",");
  expect(seen.map((picture, at) => picture === expected[at])).toEqual([true, true, true, true]);
});
