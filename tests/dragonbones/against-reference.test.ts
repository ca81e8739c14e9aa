import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { bytesOf, loadJson, playerAt } from "../loading/support.js";
import { ATLAS, randomFile } from "./files.js";
import { compare } from "./reference.js";

const SEEDS = Array.from({ length: 30 }, (_, index) => index + 1);

test.each(SEEDS)("random file %i is posed as the DragonBones runtime poses it", async (seed) => {
  const [skeleton, atlas] = [randomFile(seed), { ...ATLAS, scale: seed % 4 === 0 ? 0.5 : 1 }];
  const data = await loadJson(skeleton, { "hero_tex.json": bytesOf(atlas) });
  expect(data.warnings).toEqual([]);
  const worst = compare(data, { skeleton, atlases: [atlas] }, "hero", seed % 5 === 0 ? "other" : undefined);
  expect(worst.samples).toBeGreaterThan(20);
  // The runtime rounds curves to a ten-thousandth, which shows at the end of a long limb that spins twice.
  expect(worst.distance, worst.where).toBeLessThan(0.5);
});

test("a saved file shows the same", async () => {
  const data = await loadJson(randomFile(2), { "hero_tex.json": bytesOf(ATLAS) });
  const again = await load(await toBytes(data));
  for (const time of [0, 70, 333]) {
    expect(playerAt(again, time, "jump").showing).toEqual(playerAt(data, time, "jump").showing);
  }
});
