import { join } from "node:path";
import { Player } from "celwork";
import { load, pack } from "celwork/node";
import { expect, it } from "vitest";
import { project } from "./support.js";

const heroWith = (names, sidecar = undefined) =>
  project(Object.fromEntries(names.map((name, index) => [name, [index]])), sidecar);

async function facings(names, sidecar = undefined) {
  const data = await heroWith(names, sidecar).load();
  expect(data.warnings).toEqual([]);
  return data
    .toJSON()
    .clips.slice(0, -1)
    .map(({ heading, aliases = [] }) => [...aliases, heading ?? "-"].join(" "))
    .join(", ");
}

it.each([
  [["walk_left", "run-NE"], "walk 180, run 315"],
  [["walk_right", "walk_down", "Walk Left", "walkUp"], "walk 0, walk 90, walk 180, walk 270"],
  [["run_n", "run_e", "run_sw", "RunSE"], "run 270, run 0, run 135, run 45"],
  [["fly_up_left", "fly-down-right", "fly/northeast", "fly (S)"], "fly 225, fly 45, fly 315, fly 90"],
  [["idle_front", "idle_back"], "idle 90, idle 270"],
  [["left_idle", "right_idle", "right_hook"], "idle 180, idle 0, -"],
  [["hero_attack2_left"], "hero_attack2 180"],
  [
    ["pick_up", "sit_down", "fall_back", "size_s", "sit_upright", "bright", "left", "cleft"],
    "-, -, -, -, -, -, -, -",
  ],
  [["pick_up", "walk_up", "walk_down"], "-, walk 270, walk 90"],
  [["fall_down", "fall_back"], "-, -"],
  [["hit_a", "hit_d", "hit_e"], "-, -, -"],
  [["walk", "walk_left", "default_left", "all_right"], "-, 180, 180, 0"],
  [["walk_left", "walk_west"], "walk 180, -"],
])("%j", async (names, expected) => {
  expect(await facings(names)).toBe(expected);
});

it("a sidecar can turn them off", async () => {
  expect(await facings(["walk_left"], { headings: false })).toBe("-");
});

it("the alias turns with the player, and a full name plays its own clip at any heading", async () => {
  const player = new Player(await heroWith(["walk_left", "walk_right"]).load());
  const clipsOf = (name) =>
    [0, 180].map((heading) => {
      player.play(name);
      player.heading = heading;
      player.update(0);
      return player.clip;
    });
  expect([clipsOf("walk"), clipsOf("walk_left")]).toEqual([
    ["walk_right", "walk_left"],
    ["walk_left", "walk_left"],
  ]);
});

it("packing keeps them without a warning, and takes no name from another input", async () => {
  const [hero, slime] = [heroWith(["walk_left", "run_left", "run_right"]), heroWith(["walk"])];
  const output = join(hero.folder, "out.json");
  const { warnings } = await pack([await hero.load(), await slime.load()], output, { format: "pixi" });
  expect(warnings.join()).not.toMatch(/aliases|headings|"walk"/);
  const { clips } = await load(output);
  expect([clips.get("walk").name, clips.get("run_left").toJSON().heading]).toEqual(["walk", 180]);
});
