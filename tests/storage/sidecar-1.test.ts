// Every release must pass this as it stands. It also pins the fingerprints, which stored sidecars hold.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { load } from "celwork/node";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { fixture } from "./support.js";

test("a sidecar of version 1 follows art that gained, regained and retouched frames, and renamed a tag", async () => {
  const data = await load(fixture("v1-sidecar/hero.aseprite"));
  const { anchor, images, clips, machines } = data.toJSON();
  expect([anchor, images.sheet.filter, machines.hero.states.resting.clip]).toEqual([
    [8, 16],
    "linear",
    "stand",
  ]);
  expect(clips.map(({ name }) => name)).toEqual([
    "attack",
    "stand",
    "walk_left",
    "walk_right",
    "blink",
    "all",
  ]);

  const [attack, , left, , blink] = clips;
  const events = [{ at: 10, name: "grunt", userData: { volume: 0.5 } }];
  expect(attack).toMatchObject({ next: "stand", heading: 0, aliases: ["strike"], events });
  const { frames, name } = attack.layers[0];
  expect([name, ...frames.map(({ event = "-", boxes }) => `${event} ${Object.keys(boxes)}`)]).toEqual([
    "body",
    ...["- body", "- body", "swing body", "- body,hit", "- body,hit", "recover body"],
  ]);
  expect(frames[2]).toMatchObject({
    userData: 3,
    duration: 40,
    sockets: { head: [8, 2], hand: [12, 6, 90] },
  });
  expect(left.layers[0].frames).toMatchObject([{ event: "step", duration: 80 }, { duration: 80 }]);
  expect(blink.layers[0].frames.map(({ sprite }) => sprite)).toEqual(["body/7", "body/6"]);
  expect(data.clips.get("blink").length).toBe(200);
  expect(data.warnings).toEqual([expect.stringContaining("to be sure that this is frame 0")]);
});

const schema = createRequire(import.meta.url)("celwork/sidecar-schema.json");
const validate = new Ajv({ strict: true }).compile(schema);

test("its JSON Schema accepts that, and marks on bones", () => {
  const onBones = {
    sidecar: 1,
    import: { grid: [4, 2], margin: [1, 2], spacing: 1, colorKey: "corner", atlas: "a.atlas", skeleton: "a" },
    sockets: {
      a: { bone: "b", offset: [1, 2] },
      c: { bone: "b", offset: { translation: [0, 1, 0], scale: 2 } },
    },
    boxes: { a: { bone: "b", rect: [0, 0, 1, 1] } },
  };
  for (const json of [parse(readFileSync(fixture("v1-sidecar/hero.aseprite.cel.json"), "utf8")), onBones]) {
    expect(validate(json) ? [] : validate.errors).toEqual([]);
  }
});

test.each([
  { sidecar: undefined },
  { sidecar: 1000 },
  { clips: [] },
  { clips: { a: { onse: true } } },
  { clips: { a: { take: "first" } } },
  { clips: { a: { frames: { "1..2": {} } } } },
  { clips: { a: { frames: { 1: { boxes: { hit: [1, 2] } } } } } },
  { machines: { a: { states: {} } } },
])("and refuses %j", (fields) => {
  expect(validate({ sidecar: 1, ...fields })).toBe(false);
});
