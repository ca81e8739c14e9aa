import { readFileSync } from "node:fs";
import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { compare } from "../dragonbones/reference.js";
import { failureOf, playerAt } from "../loading/support.js";
import { ENTRIES, inCorpus } from "./support.js";

const FILES = ENTRIES.map(({ file }) => file).filter((file) => file.startsWith("dragonbones/"));
const readJson = (file) => JSON.parse(readFileSync(inCorpus(file), "utf8"));
const SKELETONS = FILES.filter((file) => file.endsWith(".json") && readJson(file).armature);
const ARMATURES = SKELETONS.flatMap((file) => readJson(file).armature.map(({ name }) => [file, name]));

test.each(SKELETONS)("%s loads with no options, and shows the same once it is saved", async (file) => {
  const data = await load(inCorpus(file));
  const again = await load(await toBytes(data));
  expect(data.warnings.filter((warning) => !warning.includes("pick one with --skeleton"))).toEqual([]);
  for (const { name } of data.clips) {
    expect(playerAt(again, 310, name).showing).toEqual(playerAt(data, 310, name).showing);
  }
});

test.each(ARMATURES)("%s: %s is posed as the DragonBones runtime poses it", async (file, name) => {
  const atlas = file.endsWith("_ske.json")
    ? file.replace("_ske.", "_tex.")
    : file.replace(/[^/]*$/, "texture.json");
  const data = await load(inCorpus(file), { skeleton: name });
  const worst = compare(data, { skeleton: readJson(file), atlases: [readJson(atlas)] }, name);
  // The runtime rounds curves to a ten-thousandth, which comes to 0.13 pixels on a bone that is scaled up.
  expect(worst.distance, worst.where).toBeLessThan(0.15);
});

test.each(FILES.filter((file) => file.endsWith(".dbbin")))(
  "%s is named, with how to export",
  async (file) => {
    expect((await failureOf(load(inCorpus(file)))).message).toContain("export it as JSON");
  },
);
