// Every release must pass this as it stands.
import { copyFileSync, cpSync } from "node:fs";
import path from "node:path";
import { bake, load, loadBakeSettings } from "celwork/node";
import { expect, test } from "vitest";
import { example } from "../bake/support.js";
import { folder } from "../pack/support.js";
import { fixture } from "./support.js";

async function bakedFrom(name) {
  const art = folder();
  cpSync(fixture("v1-bake"), art, { recursive: true });
  for (const model of ["knight.glb", "sword.glb"]) copyFileSync(example(model), path.join(art, model));
  const { rig, output, options } = await loadBakeSettings(path.join(art, name));
  const { files, ...result } = await bake(rig, output, options);
  const names = files.map((file) => path.relative(art, file).replaceAll(path.sep, "/"));
  return { ...result, names, options, clips: (await load(output)).toJSON().clips };
}

test("settings with clip files, sockets, a prop and events", async () => {
  const { names, size, once, clips } = await bakedFrom("knight.bake.json");
  expect(names).toEqual(["out/knight.png", "out/knight_n.png", "out/knight.cel.json"]);
  expect([size, once]).toEqual([[40, 40], ["attack"]]);
  expect(clips.map(({ name }) => name)).toEqual(["slow_walk_45", "slow_walk_225", "attack_45", "attack_225"]);
  expect(clips[0].events).toEqual([{ at: 250, name: "step", userData: { foot: "left" } }]);
  expect(clips[0].layers[0].frames.map(({ sockets }) => Object.keys(sockets))).toEqual([
    ["head", "tip"],
    ["head", "tip"],
  ]);
});

test("settings with a palette, a shadow and equipment", async () => {
  const { names, options, pixelsPerUnit, clips } = await bakedFrom("layers.bake.json");
  expect([names, pixelsPerUnit]).toEqual([["layers.png", "layers.cel.json"], 16]);
  expect(options.palette).toEqual(["#1a1c2c", "#b13e53", "#ffcd75", "#3b5dc9", "#f4f4f4"]);
  expect(clips.map(({ name }) => name)).toEqual(["march_0", "march_180"]);
  const layers = clips[0].layers
    .filter(({ parent }) => !parent)
    .map(({ name, fade }) => (fade ? `${name}, hidden` : name));
  expect(layers.sort()).toEqual(["body", "shadow", "spare, hidden", "sword"]);
});
