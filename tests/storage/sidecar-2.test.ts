// Every release must pass this as it stands.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { load } from "celwork/node";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { fixture } from "./support.js";

test("a sidecar of version 2 changes the art's clips and layers, and adds its own", async () => {
  const data = await load(fixture("v2-sidecar/hero.aseprite"));
  const art = (await load(fixture("v2-sidecar/hero.aseprite"), { sidecar: false, layers: true })).toJSON();
  const spritesOf = ({ frames }) => frames.map(({ sprite }) => sprite);
  const inArt = (name) => spritesOf(art.clips.find((clip) => clip.name === name).layers[0]);
  const { clips, images, sprites, ...top } = data.toJSON();
  expect(top).toEqual({ celwork: 2, size: [20, 24], tick: 10, extensions: { notes: { by: "hand" } } });
  expect(images).toEqual({
    sheet: { src: "hero.png", colorKey: "#ff00ff" },
    glow: { src: "glow.png", filter: "nearest" },
  });
  expect([...data.images.get("glow").data]).toEqual([255, 0, 0, 255, 0, 0, 255, 255]);
  expect(sprites.spark).toEqual({ image: "glow", rect: [1, 0, 1, 1] });
  expect(clips.map(({ name }) => name)).toEqual(["rest", "walk_left", "attack", "flash", "all"]);

  const [rest, left, attack, flash] = clips;
  expect(rest).toMatchObject({
    duration: 900,
    extensions: { notes: 1 },
    events: [{ at: 700, name: "yawn" }],
    layers: [{ origin: [3, 4], playlist: { repeat: 3 }, frames: [{ event: "breathe" }, {}] }],
  });
  expect(rest.layers[0].frames[1]).toEqual({
    sprite: inArt("stand")[1],
    offset: [1, 2],
    blend: "add",
    keyed: true,
  });
  expect(left).toEqual({ name: "walk_left", layers: [] });
  expect(attack.layers.map(spritesOf)).toEqual([
    inArt("all").slice(0, 2),
    [2, 0, 1].map((at) => inArt("attack")[at]),
  ]);
  expect(attack.layers).toMatchObject([
    { name: "trail", parent: "body" },
    { fade: { values: [1, 0] }, frames: [{}, { duration: 30 }, { duration: 30 }] },
  ]);
  expect(flash.layers).toEqual([{ frames: [{ image: "glow", rect: [0, 0, 1, 1] }, { sprite: "spark" }] }]);
  expect(data.warnings).toEqual([]);
});

test("its JSON Schema accepts that", () => {
  const validate = new Ajv({ strict: true }).compile(
    createRequire(import.meta.url)("celwork/sidecar-schema.json"),
  );
  const json = parse(readFileSync(fixture("v2-sidecar/hero.aseprite.cel.json"), "utf8"));
  expect(validate(json) ? [] : validate.errors).toEqual([]);
  expect(validate({ ...json, clips: { a: { layers: [{ art: 0, orign: [1, 2] }] } } })).toBe(false);
});
