import { readFileSync } from "node:fs";
import path from "node:path";
import { loadRig } from "celwork/node";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { againstThree } from "./against-three.js";
import { baked, example } from "./support.js";

const [knight, sword] = await Promise.all(["knight.glb", "sword.glb"].map((name) => loadRig(example(name))));
const props = { "handslot.r": sword };
const browser = useBrowser(new URL("./page.ts", import.meta.url), () => ({
  "/knight.glb": readFileSync(example("knight.glb")),
  "/sword.glb": readFileSync(example("sword.glb")),
}));

test.for([
  { clip: "walk", pitch: 30 },
  { clip: "attack", pitch: 0 },
  { clip: "attack", pitch: 90 },
])("the knight's $clip from $pitch° has three.js's silhouettes and colours", async (shot) => {
  const scene = { model: "/knight.glb", attach: { "handslot.r": "/sword.glb" }, props, frames: 3 };
  const { overlap, worst, colorError } = await againstThree(browser, knight, { ...scene, ...shot });
  expect(overlap).toBeGreaterThanOrEqual(0.97);
  expect(worst).toBeGreaterThanOrEqual(0.97);
  expect(colorError).toBeLessThanOrEqual(1);
});

test.for([{ workers: 1 }, { workers: 3, look: "pixel", normals: true }])(
  "a browser bakes the pixels that Node does, given %j",
  async (extra) => {
    const options = { frames: 4, size: [48, 48], sockets: ["head"], ...extra };
    const inBrowser = await browser.call("bakeKnight", "hero.cel.json", options);
    const { files, size, anchor, pixelsPerUnit, pivot, frames } = await baked(knight, {
      ...options,
      attach: props,
      workers: 1,
    });
    expect(inBrowser).toMatchObject({
      areFiles: true,
      busyThreads: extra.workers - 1,
      size,
      anchor,
      frames,
      pixelsPerUnit,
      pivot,
    });
    const contentOf = async (name, bytes) => [
      name,
      name.endsWith(".png")
        ? (await sharp(bytes).ensureAlpha().raw().toBuffer()).toString("base64")
        : bytes.toString(),
    ];
    expect(
      await Promise.all(inBrowser.files.map(([name, text]) => contentOf(name, Buffer.from(text, "base64")))),
    ).toEqual(await Promise.all(files.map((file) => contentOf(path.basename(file), readFileSync(file)))));
  },
);
