import { beforeEach, expect, test } from "vitest";
import { useSite } from "../web/load-support.js";
import { asepriteOf } from "./support.js";

const site = useSite();
const SIDECAR = "/app/hero.aseprite.cel.json";

beforeEach(() => {
  site.serve({
    "hero.aseprite": asepriteOf({ idle: [1] }),
    "hero.aseprite.cel.json": { sidecar: 1, anchor: [3, 4] },
  });
});

test("a sidecar is fetched only when it is asked for, and never leaks into another load", async () => {
  const anchorOf = (...args) => site.run(async ({ load }, args) => (await load(...args)).anchor, args);
  expect(await anchorOf("hero.aseprite")).toEqual([0, 0]);
  expect(await anchorOf("hero.aseprite", { urls: {} })).toEqual([0, 0]);
  expect(site.count(SIDECAR)).toBe(0);
  expect(await anchorOf("hero.aseprite.cel.json")).toEqual([3, 4]);
  expect(await anchorOf("hero.aseprite", { sidecar: true })).toEqual([3, 4]);
  expect(await anchorOf("hero.aseprite")).toEqual([0, 0]);
  const urls = { "./art/a.aseprite": "/app/hero.aseprite", "./art/a.aseprite.cel.json": SIDECAR };
  expect(await anchorOf("art/a.aseprite", { urls })).toEqual([3, 4]);
  expect(await anchorOf("art/a.aseprite.cel.json", { urls })).toEqual([3, 4]);
});

test("one among chosen files is applied, whichever is the main one", async () => {
  const anchors = await site.run(async ({ load, fileOf }) => {
    const files = [await fileOf("hero.aseprite"), await fileOf("hero.aseprite.cel.json")];
    const loads = [load(files), load(files, { path: "hero.aseprite" }), load(files[0])];
    return (await Promise.all(loads)).map(({ anchor }) => String(anchor));
  });
  expect(anchors).toEqual(["3,4", "3,4", "0,0"]);
});
