import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { linkSource } from "celwork/formats";
import { load, updateSidecar } from "celwork/node";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf, folderWith } from "../loading/support.js";
import { ATLAS, animated } from "../spine/support.js";
import * as ase from "../support/aseprite-writer.js";
import { image } from "../support/data.js";
import { anyEdit, contentsOf, makeEdit } from "./edits.js";
import { asepriteOf, clipOf, framesOf, framesWith, HIT, pixelsOf, project, sheetOf } from "./support.js";

const CLIPS = { idle: [90, 91], attack: [1, 2, 3, 2], walk_left: [5, 6], walk_right: [7, 8] };
const BY_HAND = {
  sidecar: 1,
  boxes: { body: [4, 2, 8, 14] },
  clips: {
    attack: {
      next: "idle",
      sockets: { hit: [1, 1] },
      events: [{ at: 150, name: "grunt" }],
      frames: {
        "0-2": { ...HIT, duration: 50 },
        2: { event: "swing", boxes: { hit: [0, 1, 2, 3] } },
        9: HIT,
      },
    },
    walk: { once: true, frameDuration: 70, frames: { 1: { event: "step" } } },
    blink: { take: "1,0", frames: { 0: HIT } },
    gone: { frames: { 0: HIT } },
  },
};
const cels = [1, 2, 3].map((pose) =>
  [0, 1].map((layer) => ase.cel(layer, pixelsOf(pose + 10 * layer), { size: [16, 16] })),
);
cels[0].unshift(ase.layer("body"), ase.layer("arm"), ase.tags({ name: "idle", from: 0, to: 1 }));
const ATLAS_FRAMES = ["idle_0", "idle_1", "attack_0", "attack_1"].map((name, at) => [
  name,
  { frame: { x: 16 * at, y: 0, w: 16, h: 16 } },
]);
const STRIP = await sheetOf([1, 2, 3, 4]);
const SPINE = {
  "hero.json": animated("4.2.1", { bones: { arm: { rotate: [{}, { time: 1, value: 90 }] } } }),
  "all.atlas": ATLAS,
  "page.png": PAGE,
};

describe("what is recorded is what loads", () => {
  const forBones = [
    "next",
    "heading",
    "addEvent",
    "removeEvent",
    "rename",
    "removeClip",
    "top",
    "graph",
    "addLayer",
  ];
  it.each([
    ["an .aseprite file", { "a.aseprite": asepriteOf(CLIPS) }],
    ["one with a sidecar by hand", { "a.aseprite": asepriteOf(CLIPS), "a.aseprite.cel.json": BY_HAND }],
    [
      "one in layers",
      {
        "a.aseprite": ase.asepriteFile(cels, { size: [16, 16] }),
        "a.aseprite.cel.json": { sidecar: 1, import: { layers: true } },
      },
    ],
    ["a sheet", { "a.png": STRIP, "a.png.cel.json": { sidecar: 1, import: { cell: [16, 16] } } }],
    [
      "an atlas",
      { "a.json": { frames: Object.fromEntries(ATLAS_FRAMES), meta: { image: "a.png" } }, "a.png": STRIP },
    ],
    ["a Spine file", SPINE, forBones],
  ])("for random edits of %s, over several saves", { timeout: 600_000 }, async (_, files, kinds) => {
    const [name] = Object.keys(files);
    const at = folderWith(files);
    const sidecar = at(`${name}.cel.json`);
    const saves = fc.array(
      fc.record({
        edits: fc.array(anyEdit(kinds), { minLength: 1, maxLength: 8 }),
        reopens: fc.boolean(),
        undoes: fc.boolean(),
      }),
      { minLength: 1, maxLength: 3 },
    );
    await fc.assert(
      fc.asyncProperty(saves, async (sessions) => {
        rmSync(sidecar, { force: true });
        if (files[`${name}.cel.json`]) writeFileSync(sidecar, bytesOf(files[`${name}.cel.json`]));
        let data = await load(at(name));
        let source = await linkSource(data);
        const save = async () => {
          const recorded = source.record(data.checkpoint());
          expect(recorded.unheld).toEqual([]);
          source = recorded.source;
          writeFileSync(sidecar, source.text);
          const loaded = await load(at(name));
          expect(contentsOf(loaded), source.text).toEqual(contentsOf(data));
          expect((await updateSidecar(loaded)).isChanged).toBe(false);
          return loaded;
        };
        for (const { edits, reopens, undoes } of sessions) {
          const before = data.checkpoint();
          for (const edit of edits) makeEdit(data, edit);
          const loaded = await save();
          if (undoes) {
            data.restore(before);
            await save();
          } else if (reopens) {
            data = loaded;
            source = await linkSource(data);
          }
        }
      }),
      { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 3) },
    );
    expect(readFileSync(at(name))).toEqual(Buffer.from(bytesOf(files[name])));
  });
});

async function edited(hero, edits) {
  const data = await hero.load();
  const source = await linkSource(data);
  edits(data);
  return source.record(data.checkpoint());
}

const frameOf = (data, clip, frame) => data.clips.get(clip).layers.get(0).frames.get(frame);
const withoutSeen = (text) => text.replace(/\s*"seen": .*/s, "");

describe("the text", () => {
  it("is one of version 1 that a person would write, where that can hold the edits", async () => {
    const { source } = await edited(project(CLIPS), (data) => {
      for (const frame of [1, 2]) frameOf(data, "attack", frame).update(HIT);
      frameOf(data, "attack", 1).set("event", "swing");
      data.clips.get("attack").layers.get(0).channel("playlist").stops = true;
      data.clips.get("attack").set("next", "idle");
      for (const frame of [0, 1]) frameOf(data, "idle", frame).set("duration", 40);
    });
    const { seen, ...json } = JSON.parse(source.text);
    const attack = { next: "idle", frames: { 1: { event: "swing" }, "1-2": HIT } };
    expect(json).toEqual({ sidecar: 1, clips: { idle: { frameDuration: 40 }, attack } });
    expect(Object.keys(seen.clips)).toEqual(["attack", "idle"]);
  });

  it("keeps comments, layout and what no longer fits, and loses only what was removed", async () => {
    const text = (frames, more = "") =>
      `// The hero.\r\n{\r\n\t"sidecar" : 1,\r\n\t"clips": {\r\n\t\t"gone":{"once":true}, // until it is drawn\r\n\t\t"attack": {\r\n\t\t\t"frames": {\r\n\t\t\t\t/* the blow */ ${frames}\r\n\t\t\t\t"9":{"event":"far"},\r\n\t\t\t},${more}\r\n\t\t}\r\n\t},`;
    const hero = project(
      CLIPS,
      `${text('"0-2" :{"boxes":{"hit":[1,2,3,4]}}, // wide\r\n\t\t\t\t"3": { "event": "end" },')}\r\n}`,
    );
    const { source } = await edited(hero, (data) => {
      frameOf(data, "attack", 0).set("boxes", undefined);
      frameOf(data, "attack", 3).set("event", undefined);
      data.clips.get("attack").set("heading", 90);
    });
    expect(withoutSeen(source.text)).toBe(
      text('"1-2" :{"boxes":{"hit":[1,2,3,4]}}, // wide', '\r\n\t\t\t"heading": 90,'),
    );
  });

  it("keeps a next clip that was missing, once the user makes that clip", async () => {
    const hero = project(CLIPS, { clips: { attack: { next: "rest" } } });
    const { source, unheld } = await edited(hero, (data) => data.clips.get("idle").set("name", "rest"));
    expect([clipOf(source.toData(), "attack").next, unheld, source.misfits]).toEqual(["rest", [], []]);
  });
});

it("names each edit that a sidecar cannot hold", async () => {
  const { unheld } = await edited(project(CLIPS), (data) => {
    const { width, height } = data.images.get("sheet");
    data.images.set(
      "sheet",
      image(width, height, () => [1, 2, 3, 255]),
    );
    data.sprites.set("0", { ...data.sprites.get("0"), pivot: [1, 1] });
    data.clips
      .get("idle")
      .layers.get(0)
      .frames.add({ image: "sheet", rect: [0, 0, 2, 2] });
  });
  expect(unheld).toEqual([
    "the pixels of the image “sheet”",
    "the sprite “0”",
    "a rectangle that is cut from the packed image “sheet”",
  ]);

  const bones = await load(folderWith(SPINE)("hero.json"));
  const source = await linkSource(bones);
  const clip = bones.clips.get(0);
  clip.name = "wave";
  expect(source.hasOtherBones(bones.checkpoint())).toBe(false);
  clip.timeline.boneTrack("arm", "rotation").setKey({ at: 300, value: 5 });
  expect(source.hasOtherBones(bones.checkpoint())).toBe(true);
  bones.skeleton.bones.get("arm").set("length", 77);
  expect(source.record(bones.checkpoint()).unheld).toEqual(["the skeleton", "the keys of “wave”"]);
});

describe("when the art changes", () => {
  const moved = async (hero, edits, change) => {
    const saved = await linkSource(await hero.load());
    const { source } = await edited(hero, edits);
    change();
    return source.moveTo(await linkSource(await hero.load()), saved);
  };
  const textsOf = ({ misfits }) => misfits.map(({ text }) => text);

  it("unsaved frames, layers and clips go with their pictures", async () => {
    const hero = project({ idle: [90, 91], attack: [1, 2, 3] });
    const { source, isMerged } = await moved(
      hero,
      (data) => {
        frameOf(data, "attack", 1).update(HIT);
        data.clips.get("attack").layers.add({ name: "ghost", frames: [frameOf(data, "attack", 2).toJSON()] });
        data.clips.get("idle").layers.get(0).frames.move(0, 1);
        data.clips.add({ name: "pose", layers: [{ frames: [frameOf(data, "attack", 0).toJSON()] }] });
      },
      () => hero.draw({ slash: [9, 1, { pose: 2, touch: 1 }, 3], idle: [90, 91] }),
    );
    const data = source.toData();
    const spritesOf = (clip, layer = 0) =>
      clipOf(data, clip).layers[layer].frames.map(({ sprite }) => sprite);
    expect([framesWith(data, "slash"), spritesOf("slash", 1), spritesOf("idle"), spritesOf("pose")]).toEqual([
      [2],
      ["3"],
      ["5", "4"],
      ["1"],
    ]);
    expect([isMerged, source.misfits, [...source.renames]]).toEqual([false, [], [["attack", "slash"]]]);
    hero.write(source.text);
    expect(contentsOf(await hero.load())).toEqual(contentsOf(data));
  });

  it("any edits load on any new art as they show, and every misfit can be dropped", {
    timeout: 600_000,
  }, async () => {
    const poses = fc.array(fc.constantFrom(1, 2, 3, 5, 6, 40, 41, 90, 91, { pose: 2, touch: 1 }), {
      minLength: 1,
      maxLength: 4,
    });
    const art = fc.dictionary(fc.constantFrom(...Object.keys(CLIPS), "one", "clip1"), poses, { minKeys: 1 });
    const hero = project(CLIPS);
    await fc.assert(
      fc.asyncProperty(
        fc.array(anyEdit(), { minLength: 4, maxLength: 12 }),
        art,
        fc.array(anyEdit()),
        async (edits, next, later) => {
          hero.draw(CLIPS);
          hero.write(BY_HAND);
          let { source } = await moved(
            hero,
            (data) => edits.forEach((edit) => void makeEdit(data, edit)),
            () => hero.draw(next),
          );
          hero.write(source.text);
          expect(contentsOf(await hero.load())).toEqual(contentsOf(source.toData()));
          for (let left = 100; source.misfits.length > 0; left--) {
            expect(left, source.text).toBeGreaterThan(0);
            source = source.settle(source.misfits[0], "drop");
          }
          const data = source.toData();
          for (const edit of later) makeEdit(data, edit);
          expect(source.record(data.checkpoint()).unheld, source.text).toEqual([]);
        },
      ),
      { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 3) },
    );
  });

  it("unsaved work joins what was typed into the sidecar meanwhile", async () => {
    const hero = project(
      { attack: [1, 2, 3] },
      { anchor: [1, 1], clips: { attack: { frames: { 0: { event: "go" } } } } },
    );
    await hero.update();
    const { source, isMerged } = await moved(
      hero,
      (data) => frameOf(data, "attack", 1).update(HIT),
      () => {
        hero.edit('"go"', '"start" /* mine */');
        hero.draw({ attack: [9, 1, 2, 3] });
      },
    );
    expect(framesOf(source.toData(), "attack")).toMatchObject([{}, { event: "start" }, HIT, {}]);
    expect([isMerged, source.text.includes("/* mine */")]).toEqual([true, true]);
  });

  it("each misfit is put into words, and can be placed, kept or dropped", async () => {
    const hero = project(
      { idle: [90, 91], attack: [1, 2, 3], jump: [20, 21], spin: [30, 31] },
      {
        clips: {
          attack: {
            next: "jump",
            events: [{ at: 290, name: "late" }],
            frames: { 1: { ...HIT, event: "swing" } },
          },
          jump: { frames: { 1: { event: "land" } } },
          spin: { frames: { 0: HIT } },
          hop: { take: "0" },
        },
        machines: { hero: { start: "a", states: { a: { clip: "jump" } } } },
      },
    );
    const spin = [30, 31].map((pose) => ({ pose, shift: 5 }));
    let { source } = await moved(
      hero,
      () => {},
      () => hero.draw({ idle: [90, 91], attack: [1, 3], spin, hop: [40, 41] }),
    );
    expect(textsOf(source)).toEqual([
      "You had put the event “swing” and the box “hit” on frame 1 of “attack”. The art no longer has that.",
      "The art no longer has the clip “jump”, to which you had added the event “land”.",
      "The art changed too much to be sure where the box “hit” should be. The best guess is frame 0 of “spin”.",
      "The art now has a clip “hop” too, so yours is left out. It can be kept under another name.",
      "“attack” was followed by “jump”, and there is no such clip.",
      "The state graph “hero” plays “jump”, and there is no such clip.",
      "The event “late” is at 290 ms, which is after the end of “attack”.",
    ]);
    const dropped = source.misfits.reduce((left) => left.settle(left.misfits[0], "drop"), source);
    expect([textsOf(dropped), /swing|land|hit|hop"|late|jump"/.test(withoutSeen(dropped.text))]).toEqual([
      [],
      false,
    ]);
    expect(() => source.settle(source.misfits[0], "keep")).toThrow(/must be "drop" or a frame/);

    const settle = (words, choice) => {
      source = source.settle(
        source.misfits.find(({ text }) => text.includes(words)),
        choice,
      );
    };
    settle("swing", { clip: "attack", frame: 1 });
    settle("best guess", "keep");
    settle("“land”", { clip: "hop" });
    settle("best guess", { clip: "hop", frame: 0 });
    settle("yours", "keep");
    settle("followed", { clip: "idle" });
    settle("graph", { clip: "spin" });
    settle("late", { clip: "attack", frame: 1 });
    hero.write(source.text);
    const data = await hero.load();
    expect([textsOf(source), data.warnings]).toEqual([[], []]);
    expect(clipOf(data, "attack")).toMatchObject({
      next: "idle",
      events: [{ at: 100, name: "late" }],
      layers: [{ frames: [{}, { ...HIT, event: "swing" }] }],
    });
    expect(framesOf(data, "hop").map(({ event }) => event)).toEqual(["land", undefined]);
    expect([framesWith(data, "spin"), framesOf(data, "hop 2").length]).toEqual([[0], 1]);
    expect(data.machines.get("hero").states.a.clip).toBe("spin");
  });

  it("a layer whose picture is gone is left out, and the art still loads", async () => {
    const layers = [{ art: 0, origin: [1, 2] }, { frames: [{ sprite: "gone" }] }];
    const data = await project(CLIPS, { sidecar: 2, clips: { idle: { layers } } }).load();
    expect(clipOf(data, "idle").layers).toMatchObject([{ origin: [1, 2] }]);
    expect(data.warnings).toEqual([expect.stringMatching(/idle.layers\[1]: is not applied: .*"gone"/)]);
    await expect(project(CLIPS, { clips: { idle: { layers } } }).load()).rejects.toThrow(
      /"layers" is new in version 2/,
    );
  });
});
