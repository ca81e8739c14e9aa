import { readFileSync } from "node:fs";
import { Player } from "celwork";
import { load, save } from "celwork/node";
import { expect, test } from "vitest";
import { draw } from "../formats/atlas-support.js";
import { failureOf, folderWith, playerAt } from "../loading/support.js";
import { expectNear } from "../skeleton/figures.js";
import { ENTRIES, inCorpus } from "./support.js";

const FILES = ENTRIES.map(({ file }) => file).filter((file) => /^spine\/.*\.json$/.test(file));

/** The skin that the editor showed, where that is not the one that a new player wears. */
const SKINS = { "bonus.json": "scythe", "player.json": "sniper" };
/** The editor leaves out what a clipping hides. */
const CLIPPED = { "coin-pro.json": "shine" };

// The header of the octopus includes a backdrop that was not exported.
test.each(FILES.filter((file) => !file.includes("octopus")))(
  "%s has the bounds that the editor wrote",
  async (file) => {
    const json = JSON.parse(readFileSync(inCorpus(file), "utf8"));
    const name = file.split("/").at(-1);
    const player = new Player(
      await load(Buffer.from(JSON.stringify({ ...json, animations: {} })), { path: inCorpus(file) }),
    );
    if (name in SKINS) player.skin = SKINS[name];
    player.play();
    const numbers = player.showing.slots
      .filter((slot) => slot.name !== CLIPPED[name])
      .flatMap(({ vertices }) => vertices);
    const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, at) => at % 2 === axis));
    const { x, y, width, height } = json.skeleton;
    // The head of the chomper is a long lever on the tangent of a path.
    expectNear(
      [Math.min(...xs), Math.max(...xs), -Math.max(...ys), -Math.min(...ys)],
      [x, x + width, y, y + height],
      name === "chomper.json" ? 1 : 0.15,
    );
  },
);

test.each(FILES)("%s loads without a warning, and shows the same once saved", async (file) => {
  const data = await load(inCorpus(file));
  expect(data.warnings).toEqual([]);
  const path = folderWith({});
  const { clips } = data.toJSON();
  const view = { width: 200, height: 200, x: 100, y: 150, time: 150 };
  const picture = Buffer.from(draw(data, clips[0].name, view).data);
  expect(picture.some(Boolean)).toBe(true);
  for (const name of ["a.celz", "b.cel.json"]) {
    await save(data, path(name));
    const again = await load(path(name));
    expect(JSON.stringify(again.toJSON().clips)).toBe(JSON.stringify(clips));
    expect(playerAt(again, 150).showing.slots).toEqual(playerAt(data, 150).showing.slots);
    expect(picture.equals(Buffer.from(draw(again, clips[0].name, view).data))).toBe(true);
  }
});

// Before 4.3 the times of a curve's handles are rounded to a millisecond, which shows in fast moves.
test.each([
  ["spineboy", "4.1", 0.01],
  ["spineboy", "4.3beta", 2.5],
  ["tank", "4.3beta", 2.5],
])("%s %s moves as in 4.2", async (name, version, pixels) => {
  const both = await Promise.all(
    [version, "4.2"].map((each) => load(inCorpus(`spine/${name}-${each}/${name}-pro.json`))),
  );
  for (const { name: clip, timeline } of both[0].toJSON().clips) {
    for (let time = 7; time < Math.max(timeline.duration, 8); time += 123) {
      const [actual, expected] = both.map((data) => playerAt(data, time, clip).showing.slots);
      expect(actual.map((slot) => [slot.name, slot.attachment])).toEqual(
        expected.map((slot) => [slot.name, slot.attachment]),
      );
      expectNear(...[actual, expected].map((slots) => slots.flatMap(({ vertices }) => vertices)), pixels);
    }
  }
});

test("a binary skeleton is named", async () => {
  const error = await failureOf(load(inCorpus("spine/spineboy-4.2/spineboy-pro.skel")));
  expect(error.message).toMatch(/binary Spine skeleton.*as JSON/);
});
