import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { load } from "celwork/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { failureOf, loadJson, specWith } from "../loading/support.js";
import { specs } from "../playback/arbitraries.js";
import { fixture } from "./support.js";

const schema = createRequire(import.meta.url)("celwork/schema.json");
const validate = new Ajv({ strict: true }).compile(schema);
const faultsOf = (json) => (validate(json) ? [] : validate.errors);
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

test("it accepts the examples, and every field in its long and compact forms", async () => {
  const folder = new URL("../../examples/", import.meta.url);
  const examples = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".cel.json"));
  expect(examples.length).toBeGreaterThan(2);
  for (const name of examples) {
    expect(faultsOf(read(new URL(name, folder))), name).toEqual([]);
  }
  expect(faultsOf(read(fixture("v1/parade.cel.json")))).toEqual([]);
  expect(faultsOf(read(fixture("v2/waver.cel.json")))).toEqual([]);
  expect(faultsOf((await load(fixture("v1/parade.celz"))).toJSON())).toEqual([]);
});

test("it accepts the worked examples of timing, and random valid data", () => {
  for (const { about, clips } of read(fixture("timeline.json"))) {
    expect(faultsOf({ celwork: 1, clips }), about).toEqual([]);
  }
  fc.assert(fc.property(specs, (spec) => void expect(faultsOf({ celwork: 1, ...spec })).toEqual([])));
});

test.each([
  { top: { celwork: 3 } },
  { top: { celwork: 2, skeleton: { bones: [] } } },
  { top: { celwork: 2, skeleton: { bones: [{ name: "a", inherit: "none" }] } } },
  {
    top: {
      celwork: 2,
      skeleton: { bones: [{ name: "a" }], slots: [{ name: "a", bone: "a", dark: "pink" }] },
    },
  },
  { top: { celwork: 2, skeleton: { bones: [{ name: "a" }], constraints: [{ type: "ik", name: "a" }] } } },
  {
    top: { celwork: 2, skeleton: { bones: [{ name: "a" }] } },
    clip: { timeline: { duration: 1, bones: { a: { x: [] } } } },
  },
  { top: { clips: undefined } },
  { top: { clip: [] } },
  { top: { size: [0, 1] } },
  { top: { images: { sheet: { src: "sheet.png", colorKey: "pink" } } } },
  { top: { sprites: { s: { image: "sheet", rotated: true } } } },
  { clip: { name: "" } },
  { clip: { events: [{ at: -1, name: "a" }] } },
  { layer: { name: "a/b" } },
  { layer: { blend: "darken" } },
  { layer: { frames: [] } },
  { layer: { playlist: "1,2" } },
  { layer: { fade: { values: [0, 2], duration: 10 } } },
  { layer: { fade: { values: [0, 1], duration: 10, ease: "bouncy" } } },
  { layer: { cells: { width: 1.5, height: 1 } } },
  { layer: { path: { points: [[0, 0, 0, 0]] } } },
  { layer: { rotate: { values: [0], centre: [0, 0] } } },
  { frame: { duration: 0 } },
  { frame: { rect: [0, 0, 1] } },
  { frame: { userdata: 1 } },
])("it refuses %j, as loading does", async (fields) => {
  expect(validate(specWith(fields))).toBe(false);
  await failureOf(loadJson(specWith(fields)));
});

test("each definition has a name, is used, and is more than a reference", () => {
  const used = new Set(JSON.stringify(schema).match(/(?<="\$ref":"#\/definitions\/)[^"]+/g));
  expect([...used].sort()).toEqual(Object.keys(schema.definitions).sort());
  for (const [name, definition] of Object.entries(schema.definitions)) {
    expect([name, definition.$ref]).toEqual([expect.stringMatching(/^[a-z]+$/i), undefined]);
  }
});
