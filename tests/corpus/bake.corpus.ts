import { readFileSync } from "node:fs";
import { loadRig } from "celwork/node";
import { expect, test } from "vitest";
import { againstThree } from "../bake/against-three.js";
import { useBrowser } from "../browser/harness.js";
import { inCorpus } from "./support.js";

const SWORD = "/gltf/Kenney-MiniArena/weapon-sword.glb";
const MODELS = [
  { model: "/gltf/KayKit-Adventurers/Knight.glb", clips: ["Walking_A", "1H_Melee_Attack_Chop"] },
  { model: "/gltf/Fox/Fox.glb", clips: ["Walk", "Run"] },
  { model: "/gltf/RobotExpressive/RobotExpressive.source.glb", clips: ["Walking", "Dance"] },
  {
    model: "/gltf/Kenney-MiniArena/character-soldier.glb",
    clips: ["walk", "attack-melee-right"],
    attach: { "arm-right": SWORD },
  },
  { model: "/gltf/Quaternius-Wolf/wolf.glb", clips: ["Walk", "Gallop"] },
];
const FILES = [...MODELS.map(({ model }) => model), SWORD, "/gltf/Kenney-MiniArena/Textures/colormap.png"];

const browser = useBrowser(new URL("../../bench/bake-page.ts", import.meta.url), () =>
  Object.fromEntries(FILES.map((file) => [file, readFileSync(inCorpus(file))])),
);

test.for(MODELS.flatMap((entry) => entry.clips.map((clip) => ({ ...entry, clip }))))(
  "$clip of $model has three.js's silhouettes and colours",
  async ({ model, clip, attach }) => {
    const props = attach && { "arm-right": await loadRig(inCorpus(SWORD)) };
    const { overlap, worst, colorError } = await againstThree(browser, await loadRig(inCorpus(model)), {
      model,
      attach,
      props,
      clip,
      frames: 6,
    });
    const percent = (share) => `${(share * 100).toFixed(1)}%`;
    console.log(
      `${model}, ${clip}: ${percent(overlap)}, worst frame ${percent(worst)}, colours ±${colorError}`,
    );
    expect(overlap).toBeGreaterThanOrEqual(0.97);
    expect(colorError).toBeLessThanOrEqual(1);
  },
);
