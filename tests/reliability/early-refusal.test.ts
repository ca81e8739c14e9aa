import { readdirSync } from "node:fs";
import { bake, load, loadRig, pack } from "celwork/node";
import { expect, test } from "vitest";
import { example } from "../bake/support.js";
import { failureOf, folderWith } from "../loading/support.js";

const knight = await loadRig(example("knight.glb"));
const WALK = { clips: ["walk"], frames: 8, size: [32, 32], workers: 1 };

/** The error, and how many of the frames were drawn before it. */
async function refusalOf(job, name, optionsFor = () => ({})) {
  const at = folderWith({ "file.json": "earlier", "folder.json/a": "" });
  let drawn = 0;
  const onProgress = (done) => {
    drawn = done;
  };
  const { message } = await failureOf(job(at(name), { onProgress, ...optionsFor(at) }));
  expect(readdirSync(at())).toEqual(["file.json", "folder.json"]);
  return { message, drawn };
}

const bakeWalk = (output, options) => bake(knight, output, { ...WALK, ...options });
const packCards = async (output, options) =>
  pack(await load(example("../cards/cards.cel.json")), output, options);

test.each([
  ["file.json/x.json", /a file is in the way/],
  ["folder.json", /a folder of that name is in the way/],
  ["file.json", /this is an input/],
])("the output %s is refused before a frame is drawn", async (name, reason) => {
  for (const job of [bakeWalk, packCards]) {
    const refusal = await refusalOf(job, name, (at) => ({ protect: [at("file.json")] }));
    expect(refusal).toEqual({ message: expect.stringMatching(reason), drawn: 0 });
  }
});

test.each([
  [{ trim: false, maxSize: 31 }, /each frame needs 32×32 pixels, and a page has at most 31/, 0],
  [{ trim: false, maxSize: 63, pot: true, extrude: 1 }, /needs 34×34 pixels, and a page has at most 32/, 0],
  [{ maxSize: 8 }, /a frame needs \d+×\d+ pixels/, 0],
  [{ format: "aseprite", trim: false, maxSize: 100 }, /2 pages or more/, 8],
])("a bake with %o ends as soon as its pages prove too small", async (options, reason, drawn) => {
  const refusal = await refusalOf(bakeWalk, "new/x.json", () => options);
  expect(refusal).toEqual({ message: expect.stringMatching(reason), drawn });
});

test("frames that just fill the one page are baked", async () => {
  const options = { format: "aseprite", trim: false, maxSize: 8 * 34 - 2 };
  expect((await bakeWalk(folderWith({})("x.json"), options)).files).toHaveLength(2);
});
