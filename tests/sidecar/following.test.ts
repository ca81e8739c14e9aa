import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { updateSidecar } from "celwork/node";
import { describe, expect, it } from "vitest";
import { clipOf, framesOf, framesWith, HIT, project } from "./support.js";

const touched = (pose) => ({ pose, touch: 1 });

async function remembered(frames, keys, others = {}) {
  const entries = Object.fromEntries([keys].flat().map((key) => [key, HIT]));
  const hero = project(
    { idle: [90, 91], attack: frames },
    { clips: { attack: { frames: entries } }, ...others },
  );
  await hero.update();
  return hero;
}

describe("additions stay with their frames", () => {
  it.each([
    ["an insertion before", [1, 2, 3, 4], "2", [9, 1, 2, 3, 4], [3]],
    ["an insertion after", [1, 2, 3, 4], "2", [1, 2, 3, 9, 4], [2]],
    ["a deletion before", [1, 2, 3, 4], "2", [2, 3, 4], [1]],
    ["a move", [1, 2, 3, 4], "2", [3, 1, 2, 4], [0]],
    ["a reversal", [1, 2, 3, 4], "0-1", [4, 3, 2, 1], [2, 3]],
    ["a frame painted anew", [1, 2, 3, 4], "2", [1, 2, 9, 4], [2]],
    ["a frame painted anew, and an insertion elsewhere", [1, 2, 3, 4], "2", [8, 1, 2, 9, 4], [3]],
    ["a retouch, and an insertion just before", [1, 2, 3, 4], "2", [1, 2, 9, touched(3), 4], [3]],
    ["a retouch, and an insertion just after", [1, 2, 3, 4], "2", [1, 2, touched(3), 9, 4], [2]],
    ["a retouch and a move", [1, 2, 3, 4], "2", [touched(3), 1, 2, 4], [0]],
    ["two retouched frames swapped", [1, 2, 3, 4], "2", [1, touched(3), touched(2), 4], [1]],
    ["all retouched, one added and one gone", [1, 2, 3, 4], "2", [9, ...[1, 2, 3].map(touched)], [3]],
    ["new colours throughout", [1, 2, 3], "1", [1, 2, 3].map((pose) => ({ pose, tint: 9 })), [1]],
    ["a copy after its original", [1, 2, 3], "1", [1, 2, 2, 3], [1]],
    ["an in-between within a range", [1, 2, 3, 4], "1-2", [1, 2, 9, 3, 4], [1, 2, 3]],
    ["an old frame moved into a range", [1, 2, 3, 4], "1-2", [2, 1, 3, 4], [0, 2]],
    ["a deletion within a range", [1, 2, 3, 4], "1-3", [1, 2, 4], [1, 2]],
    ["an insertion among equal frames", [1, 2, 1, 2, 1], "2", [9, 1, 2, 1, 2, 1], [3]],
    ["the deletion of an equal frame elsewhere", [1, 2, 1, 3], "2", [2, 1, 3], [1]],
    ["a retouch of one of two equal frames", [1, 1, 2], "0", [touched(1), 1, 2], [0]],
    ["a shorter copy before its original", [1, 2], "0", [{ pose: 1, duration: 30 }, 1, 2], [1]],
  ])("through %s", async (_, before, key, after, expected) => {
    const hero = await remembered(before, key);
    hero.draw({ idle: [90, 91], attack: after });
    const text = hero.text();
    const data = await hero.load();
    expect([framesWith(data, "attack"), data.warnings]).toEqual([expected, []]);
    expect(hero.text()).toBe(text);

    await updateSidecar(data);
    expect((await hero.load()).toJSON()).toEqual(data.toJSON());
    expect((await hero.update()).isChanged).toBe(false);
  });

  it("reports and keeps those of a deleted frame, until it comes back", async () => {
    const hero = await remembered([1, 2, 3, 4], "2-3");
    hero.draw({ attack: [1, 2, 3] });
    await hero.update();
    hero.draw({ attack: [9, 1, 2, 3] });
    await hero.update();
    const data = await hero.load();
    expect(framesWith(data, "attack")).toEqual([3]);
    expect(data.warnings).toEqual([
      expect.stringMatching(/^hero.aseprite.cel.json: line 6, .*what was frame 3/),
    ]);

    hero.draw({ attack: [9, 1, 2, 3, 4] });
    await hero.update();
    expect((await hero.load()).warnings).toEqual([]);
    expect(Object.keys(JSON.parse(hero.text()).clips.attack.frames)).toEqual(["3-4"]);
  });

  it("does not hand a deleted frame's box to its twin", async () => {
    const hero = await remembered([1, 2, 3, 1], "3");
    hero.draw({ attack: [1, 2, 3] });
    await hero.update();
    expect(framesWith(await hero.load(), "attack")).toEqual([]);
    hero.draw({ attack: [1, 2, 3, 1] });
    expect(framesWith(await hero.load(), "attack")).toEqual([3]);
  });

  it.each([
    ["either of two frames could be the repainted one", [1, { pose: 2, touch: 1 }, { pose: 2, touch: 1 }, 3]],
    ["a copy of the old picture follows the retouched one", [1, touched(2), 2, 3], 2],
    ["a copy of the old picture is put elsewhere", [1, touched(2), 3, 2], 3],
    ["the whole clip has moved on its canvas", [1, 2, 3].map((pose) => ({ pose, shift: 5 }))],
  ])("marks a guess until the user confirms it, where %s", async (_, after, guess = 1) => {
    const hero = await remembered([1, 2, 3], "1");
    hero.draw({ attack: after });
    await hero.update();
    const data = await hero.load();
    expect([framesWith(data, "attack"), data.warnings]).toEqual([
      [guess],
      [expect.stringContaining("to be sure")],
    ]);
    hero.edit(`"${guess}?"`, `"${guess}"`);
    expect((await hero.load()).warnings).toEqual([]);
  });

  it("keeps apart two entries that come to name the same frames", async () => {
    const frames = { "0,2": { event: "step" }, "0-2": HIT, "1-3": { duration: 50 }, 2: { userData: 7 } };
    const hero = project(
      { attack: [1, 2, 3, 4] },
      { clips: { attack: { frames: { ...frames, "2-2": HIT } } } },
    );
    await hero.update();
    hero.draw({ attack: [9, 1, 2, 3, 4] });
    await hero.update();
    expect(framesOf(await hero.load(), "attack")[3]).toMatchObject({
      event: "step",
      ...HIT,
      duration: 50,
      userData: 7,
    });
    expect((await hero.update()).isChanged).toBe(false);
  });
});

describe("numbers that are edited by hand after the art changed", () => {
  const withEvents = async (keys, after) => {
    const frames = keys.map((key, index) => `"${key}": { "event": "e${index}" }`).join(", ");
    const hero = project(
      { attack: [1, 2, 3, 4, 5, 6] },
      `{ "sidecar": 1, "clips": { "attack": { "frames": { ${frames} } } } }`,
    );
    await hero.update();
    hero.draw({ attack: after });
    return hero;
  };
  const eventsOf = (data) =>
    framesOf(data, "attack")
      .map(({ event = "-" }) => event)
      .join(" ");

  it("are not shifted a second time, even where one takes another's old number", async () => {
    const hero = await withEvents(["2", "3"], [9, 1, 2, 3, 4, 5, 6]);
    hero.edit('"3": {', '"4": {');
    hero.edit('"2": {', '"3": {');
    const data = await hero.load();
    expect([eventsOf(data), data.warnings]).toEqual(["- - - e0 e1 - -", []]);
  });

  it("may be exchanged, as their frames were", async () => {
    const hero = await withEvents(["0", "1"], [2, 1, 3, 4, 5, 6]);
    hero.edit('"0": { "event": "e0" }, "1":', '"1": { "event": "e0" }, "0":');
    expect(eventsOf(await hero.load())).toBe("e1 e0 - - - -");
  });

  it("count the present frames, while those left alone still follow", async () => {
    const hero = await withEvents(["1", "4"], [9, 1, 2, 3, 4, 5, 6]);
    hero.edit('"1": {', '"0": { "event": "new" }, "2": {');
    const data = await hero.load();
    expect(eventsOf(data)).toBe("new - e0 - - e1 -");
    expect(data.warnings).toEqual([expect.stringMatching(/frames\["0"\]: both this number and/)]);
  });
});

describe("tags", () => {
  const sidecar = {
    clips: { attack: { next: "idle", frames: { 1: HIT } } },
    machines: {
      hero: {
        params: { speed: 0 },
        start: "idle",
        states: { idle: { clip: "idle" }, move: { blend: { by: "speed", points: { idle: 0, attack: 1 } } } },
      },
    },
  };

  it("are recognised under a new name, with an edit in the same save, wherever they are named", async () => {
    const hero = project({ idle: [90, 91], attack: [1, 2, 3] }, sidecar);
    await hero.update();
    hero.draw({ slash: [9, 1, touched(2), 3], jump: [20, 21], stand: [90, 91] });
    const data = await hero.load();
    expect([framesWith(data, "slash"), clipOf(data, "slash").next]).toEqual([[2], "stand"]);
    expect(data.warnings).toEqual([expect.stringContaining('now calls this clip "slash"')]);

    const { changes } = await updateSidecar(data);
    expect(changes.join("\n")).toMatch(/"attack" is now "slash"/);
    expect(changes.join("\n")).toMatch(/"idle" is now "stand"/);
    const { clips, machines } = JSON.parse(hero.text());
    expect(clips).toEqual({ slash: { next: "stand", frames: { 2: HIT } } });
    expect(machines.hero.states).toEqual({
      idle: { clip: "stand" },
      move: { blend: { by: "speed", points: { stand: 0, slash: 1 } } },
    });
    const again = await hero.load();
    expect([again.toJSON(), again.warnings]).toEqual([data.toJSON(), []]);
  });

  it("still have their frames followed when the user renames the entry too", async () => {
    const hero = await remembered([1, 2, 3], "1");
    hero.draw({ slash: [9, 1, 2, 3] });
    hero.edit('"attack"', '"slash"');
    expect(framesWith(await hero.load(), "slash")).toEqual([2]);
  });

  it("are reported and kept when deleted, and are not taken for another with the same frames", async () => {
    const hero = project(
      { attack: [1, 2, 3], twin: [1, 2, 3] },
      { clips: { attack: { frames: { 1: HIT } } } },
    );
    await hero.update();
    hero.draw({ twin: [1, 2, 3], fresh: [7, 8, 9] });
    await hero.update();
    const data = await hero.load();
    expect(["twin", "fresh", "all"].flatMap((name) => framesWith(data, name))).toEqual([]);
    expect(data.warnings).toEqual([
      expect.stringMatching(/clips.attack: is not applied: the art has no clip/),
    ]);

    hero.draw({ twin: [1, 2, 3], attack: [9, 1, 2, 3] });
    expect(framesWith(await hero.load(), "attack")).toEqual([2]);
  });

  it("leave the art loadable when the next clip, or one of a machine, is gone", async () => {
    const hero = project({ attack: [1, 2, 3] }, sidecar);
    const data = await hero.load();
    expect(clipOf(data, "attack").next).toBeUndefined();
    expect(data.warnings).toEqual([
      expect.stringMatching(/attack.next: is not applied: the art has no clip "idle"/),
      expect.stringMatching(/machines.hero: cannot run: the art has no clip "idle"/),
    ]);
  });
});

describe("updateSidecar", () => {
  const TEXT = `// The hero.\r\n{\r\n\t"sidecar" : 1,\r\n\t"clips": {"attack":{ "frames":{ /* the blow */ "1" :{"event":"hit"},}}} // end\r\n}\r\n`;
  const ENCODINGS = {
    "UTF-8": (text) => Buffer.from(text),
    "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
    "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };

  it.each(Object.entries(ENCODINGS))("keeps the user's text, in %s", async (_, encode) => {
    const hero = project({ attack: [1, 2, 3] });
    writeFileSync(hero.file, encode(TEXT));
    await hero.update();
    hero.draw({ attack: [9, 1, 2, 3] });
    expect(await hero.update()).toEqual({
      file: hero.file,
      isChanged: true,
      changes: ['clips.attack.frames: "1" is now "2"'],
    });
    const start = encode(
      TEXT.replace('"1" :', '"2" :').replace(/ \/\/ end.*/s, ', // end\r\n\t"seen": {\r\n\t\t'),
    );
    expect(readFileSync(hero.file).subarray(0, start.length)).toEqual(start);
    expect(framesOf(await hero.load(), "attack")[2].event).toBe("hit");
  });

  it("does not write for a changed box, or for a new layout", async () => {
    const hero = await remembered([1, 2, 3], "1");
    hero.write(JSON.stringify(JSON.parse(hero.text())).replace("[10,", "[11,"));
    const { ino } = statSync(hero.file);
    expect((await hero.update()).isChanged).toBe(false);
    expect(statSync(hero.file).ino).toBe(ino);
  });

  it("leaves alone an edit that is saved after the load, or while it writes", async () => {
    for (const ticks of [0, 1, 2, 4]) {
      const hero = await remembered([1, 2, 3], "1");
      hero.draw({ attack: [9, 1, 2, 3] });
      const updating = updateSidecar(await hero.load());
      for (let tick = 0; tick < ticks; tick++) await new Promise(setImmediate);
      hero.edit('"hit"', '"blow"');
      await updating;
      expect(framesWith(await hero.load(), "attack", "blow")).toEqual([2]);
      expect(readdirSync(hero.folder)).toEqual(["hero.aseprite", "hero.aseprite.cel.json"]);
    }
  });

  it("does nothing without a sidecar, and refuses what is no data", async () => {
    const hero = project({ attack: [1] });
    expect(await hero.update()).toEqual({ file: undefined, isChanged: false, changes: [] });
    await expect(updateSidecar(hero.art)).rejects.toThrow(/what load or loadRig gave/);
  });
});
