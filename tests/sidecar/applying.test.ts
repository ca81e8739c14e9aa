import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Player, StateMachine } from "celwork";
import { load, loadRig, loadScene, save, updateSidecar } from "celwork/node";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { Model } from "../gltf/support.js";
import { failureOf } from "../loading/support.js";
import {
  clipOf,
  framesOf,
  framesWith,
  HIT,
  pixelsOf,
  project,
  SIDE,
  scratchFolder,
  sheetOf,
} from "./support.js";

function playing(data, clip, options = {}) {
  const player = new Player(data, options);
  const heard = [];
  player.on("event", ({ name, time }) => heard.push(`${name} ${time}`));
  player.play(clip, { startTime: 0 });
  return { player, heard };
}

/** Writes files into a new folder, and gives the way to a path in it. */
function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(
      join(folder, name),
      content instanceof Uint8Array || typeof content === "string" ? content : JSON.stringify(content),
    );
  }
  return (name) => join(folder, name);
}

describe("what a sidecar adds", () => {
  const CLIPS = { idle: [1, 2], attack: [3, 4, 5], die: [6, 7] };

  it("plays as a game expects", async () => {
    const data = await project(CLIPS, {
      anchor: [8, 16],
      boxes: { body: [4, 0, 8, 16] },
      clips: {
        attack: {
          next: "idle",
          sockets: { hand: [9, 9] },
          events: [{ at: 50, name: "grunt" }],
          frames: { 1: { event: "swing", duration: 40, sockets: { hand: [12, 6, 90] } }, "1-2": HIT },
        },
        die: { once: true, boxes: { body: [0, 12, 16, 4] } },
      },
    }).load();
    const { player, heard } = playing(data, "attack", { x: 100, y: 100 });
    player.update(0);
    expect([player.box("hit"), player.socket("hand")]).toMatchObject([undefined, { x: 101, y: 93 }]);
    player.update(110);
    expect(player.box("hit")).toMatchObject({ x: 102, y: 88, width: 6, height: 8 });
    expect(player.socket("hand")).toMatchObject({ x: 104, y: 90 });
    player.update(240);
    expect([player.clip, heard]).toEqual(["idle", ["grunt 50", "swing 100"]]);
    expect(player.box("body")).toMatchObject({ x: 96, height: 16 });
    player.play("die");
    player.update(1000);
    expect([player.state, player.box("body").height, data.warnings]).toEqual(["finished", 4, []]);
  });

  it("makes one pass of a ping-pong go there and back, keeps a tag's repeats before next, and can make it loop", async () => {
    const hero = project(CLIPS, {
      clips: { attack: { once: true }, die: { next: "idle" }, idle: { once: false } },
    });
    hero.draw(CLIPS, { attack: { direction: 2 }, die: { repeat: 3 }, idle: { repeat: 1 } });
    const { clips } = await hero.load();
    expect(["attack", "die", "idle"].map((name) => clips.get(name).length)).toEqual([500, 600, Infinity]);
  });

  it("runs a state machine", async () => {
    const machines = {
      hero: {
        params: { hurt: false },
        start: "alive",
        states: { alive: { clip: "idle" }, dead: { clip: "die" } },
        transitions: [{ from: "alive", to: "dead", when: { hurt: true } }],
      },
    };
    const player = new Player(await project(CLIPS, { machines }).load());
    new StateMachine(player, "hero").set("hurt", true);
    player.update(0);
    player.update(10);
    expect(player.clip).toBe("die");
  });

  it("goes to every clip of an alias, under what is said of one", async () => {
    const clips = { hit_left: { boxes: { hit: [0, 0, 1, 1] } }, hit: { next: "idle", frames: { 1: HIT } } };
    const data = await project({ idle: [9], hit_right: [1, 2], hit_left: [3, 4] }, { clips }).load();
    expect(framesOf(data, "hit_right").map(({ boxes }) => boxes)).toEqual([undefined, HIT.boxes]);
    expect(framesOf(data, "hit_left")[1].boxes.hit).toEqual([0, 0, 1, 1]);
    expect(clipOf(data, "hit_left").next).toBe("idle");
  });

  it("gives headings and aliases, and leaves out an alias that new art has made clash", async () => {
    const hero = project(
      { side: [1], walk_up: [2], walk_down: [3] },
      { clips: { side: { heading: 0, aliases: ["walk"] } } },
    );
    expect(playing(await hero.load(), "walk", { heading: 10 }).player.clip).toBe("side");
    hero.draw({ walk_right: [4], side: [1], walk_up: [2], walk_down: [3] });
    expect((await hero.load()).warnings).toEqual([
      expect.stringMatching(/clips.side.aliases: an alias of "side" is left out/),
    ]);
  });

  it("reports frames and times that the clip lacks", async () => {
    const clips = { idle: { frames: { "1-5": HIT }, events: [{ at: 900, name: "late" }] } };
    const data = await project(CLIPS, { clips, sockets: { grip: { bone: "hand" } } }).load();
    expect(framesWith(data, "idle")).toEqual([1]);
    expect(data.warnings.join("\n")).toMatch(
      /no frame 5: the clip has 2 frames.*has no bones.*the clip ends at 200 ms/s,
    );
  });

  it("is saved once, and is not applied to what was saved", async () => {
    const hero = project(CLIPS, { clips: { idle: { events: [{ at: 0, name: "step" }] } } });
    const data = await hero.load();
    await save(data, join(hero.folder, "hero.cel.json"));
    expect((await load(join(hero.folder, "hero.cel.json"))).toJSON().clips).toEqual(data.toJSON().clips);
    expect(clipOf(data, "idle").events).toHaveLength(1);
  });

  it("follows frames whether or not the layers are kept", async () => {
    const hero = project({ attack: [1, 2, 3] }, { clips: { attack: { frames: { 1: HIT } } } });
    await hero.update();
    hero.draw({ attack: [9, 1, 2, 3] });
    expect(framesWith(await hero.load({ layers: true }), "attack")).toEqual([2]);
  });
});

describe("other kinds of art", () => {
  const pngOf = (frame) =>
    sharp(pixelsOf(frame), { raw: { width: SIDE, height: SIDE, channels: 4 } })
      .png()
      .toBuffer();
  const ON_WALK = { sidecar: 1, clips: { walk: { once: true, frames: { 1: HIT } } } };

  it("a sheet is cut by its options into clips, whose cells are followed", async () => {
    const clips = {
      walk: { take: "1-3", frameDuration: 50, frames: { 1: HIT } },
      blink: { take: "4,0,4", next: "walk" },
    };
    const at = folderWith({
      "hero.png": await sheetOf([1, 2, 3, 4, 5]),
      "hero.png.cel.json": { sidecar: 1, import: { cell: [SIDE, SIDE], frameDuration: 80 }, clips },
    });
    const before = await load(at("hero.png"));
    expect([...before.clips].map(({ name, period }) => `${name} ${period}`)).toEqual([
      "walk 150",
      "blink 240",
      "all 400",
    ]);
    await updateSidecar(before);

    writeFileSync(at("hero.png"), await sheetOf([9, 1, 2, 8, 3, 4, 5]));
    const after = await load(at("hero.png"));
    expect(framesOf(after, "walk").map(({ rect }) => rect[0] / SIDE)).toEqual([2, 3, 4, 5]);
    expect(framesWith(after, "walk")).toEqual([2]);
    await updateSidecar(after);
    expect(JSON.parse(readFileSync(at("hero.png.cel.json"), "utf8")).clips).toMatchObject({
      walk: { take: "2-5", frames: { 2: HIT } },
      blink: { take: "6,1,6" },
    });

    // Other cells than its own tell a sidecar nothing about its frames.
    const recut = await load(at("hero.png"), { grid: [14, 1] });
    expect([recut.size, (await updateSidecar(recut)).isChanged]).toEqual([[8, SIDE], false]);
  });

  it.each(["frames", "frames/", "frames/walk_%d.png"])("numbered images, as %s", async (name) => {
    const sidecar = `${name.replace(/\/$/, "")}.cel.json`;
    const at = folderWith({
      "frames/walk_1.png": await pngOf(1),
      "frames/walk_2.png": await pngOf(2),
      [sidecar]: ON_WALK,
    });
    await updateSidecar(await load(at(name)));
    writeFileSync(at("frames/walk_0.png"), await pngOf(9));
    expect(framesWith(await load(at(name)), "walk")).toEqual([2]);
    expect(framesWith(await load(at(sidecar)), "walk")).toEqual([2]);
  });

  it("an atlas, however it is packed next time", async () => {
    const atlasOf = (cells) => ({
      frames: Object.fromEntries(
        cells.map((cell, number) => [
          `walk_${number}`,
          { frame: { x: cell * SIDE, y: 0, w: SIDE, h: SIDE } },
        ]),
      ),
      meta: { image: "page.png" },
    });
    const at = folderWith({
      "a.json": atlasOf([0, 1]),
      "page.png": await sheetOf([1, 2]),
      "a.json.cel.json": ON_WALK,
    });
    await updateSidecar(await load(at("a.json")));
    writeFileSync(at("page.png"), await sheetOf([2, 9, 1]));
    writeFileSync(at("a.json"), JSON.stringify(atlasOf([1, 2, 0])));
    expect(framesWith(await load(at("a.json")), "walk")).toEqual([2]);
  });

  it("a GIF", async () => {
    const gifOf = async (frames) =>
      sharp(await Promise.all(frames.map(pngOf)), { join: { animated: true } })
        .gif({ delay: frames.map(() => 100) })
        .toBuffer();
    const at = folderWith({
      "a.gif": await gifOf([1, 2]),
      "a.gif.cel.json": { sidecar: 1, clips: { all: ON_WALK.clips.walk } },
    });
    await updateSidecar(await load(at("a.gif")));
    writeFileSync(at("a.gif"), await gifOf([2, 1, 1]));
    const data = await load(at("a.gif"));
    expect([framesWith(data, "all"), data.clips.get("all").length < Infinity]).toEqual([[0], true]);
  });

  it("a skeleton takes sockets and boxes on bones, and events in every pass, and is followed through a rename", async () => {
    const skeletonOf = (name) => ({
      skeleton: { spine: "4.2.00" },
      bones: [{ name: "root" }, { name: "hand", parent: "root", x: 10 }],
      animations: { [name]: { bones: { hand: { translate: [{ time: 0 }, { time: 1, x: 10 }] } } }, rest: {} },
    });
    const at = folderWith({
      "a.json": skeletonOf("reach"),
      "a.json.cel.json": {
        sidecar: 1,
        sockets: { grip: { bone: "hand", offset: [1, 2] }, lost: { bone: "hnad" } },
        boxes: { fist: { bone: "hand", rect: [0, 0, 4, 6] }, feet: [-2, 0, 4, 1] },
        clips: { reach: { events: [{ at: 250, name: "grab" }] } },
      },
    });
    await updateSidecar(await load(at("a.json")));
    writeFileSync(at("a.json"), JSON.stringify(skeletonOf("grab")));
    const data = await load(at("a.json"));
    const { player, heard } = playing(data, "grab");
    player.update(0);
    player.update(1500);
    expect(heard).toEqual(["grab 250", "grab 1250"]);
    expect([player.socket("grip"), player.box("fist"), player.box("feet")]).toMatchObject([
      { x: 16, y: 2 },
      { x: 15, width: 4, height: 6 },
      { x: -2 },
    ]);
    expect(data.warnings.join("\n")).toMatch(/no bone "hnad"; did you mean "hand"/);
  });

  it("a 3D model takes sockets and events, and is followed through a rename", async () => {
    const modelOf = (name) => {
      const model = new Model();
      model.json.nodes[2].name = "hand";
      model.json.animations[0].name = name;
      return model.glb();
    };
    const at = folderWith({
      "a.glb": modelOf("reach"),
      "a.glb.cel.json": {
        sidecar: 1,
        sockets: { grip: { bone: "hand", offset: { translation: [0, 1, 0] } } },
        clips: { reach: { once: true, events: [{ at: 250, name: "grab" }] } },
      },
    });
    await updateSidecar(await loadRig(at("a.glb")));
    writeFileSync(at("a.glb"), modelOf("grab"));
    const rig = await loadRig(at("a.glb.cel.json"));
    expect([rig.sockets, rig.clip("grab").events]).toEqual([["grip"], [{ at: 250, name: "grab" }]]);
    expect(rig.warnings.join("\n")).toMatch(
      /now calls this clip "grab".*reach.once: has no effect on a 3D model/s,
    );
    expect((await loadRig(at("a.glb"), { sidecar: false })).sockets).toEqual([]);
  });

  it("a scene's looks have their own", async () => {
    const hero = project({ attack: [1, 2] }, { clips: { attack: { frames: { 0: HIT } } } });
    writeFileSync(join(hero.folder, "yard.xml"), '<scene><a file="hero.aseprite"/></scene>');
    const { actors } = await loadScene(join(hero.folder, "yard.xml"));
    expect(framesWith(actors[0].animation, "attack")).toEqual([0]);
  });
});

describe("finding a sidecar", () => {
  const ANCHORED = { anchor: [3, 4] };

  it("opening it opens its art, and the option sidecar ignores or demands it", async () => {
    const hero = project({ idle: [1] });
    expect(await failureOf(hero.load({ sidecar: true }))).toMatchObject({
      code: "file-not-found",
      file: hero.file,
    });
    hero.write(ANCHORED);
    expect(await load(hero.file)).toMatchObject({ format: "aseprite", anchor: [3, 4] });
    expect((await hero.load({ sidecar: false })).anchor).toEqual([0, 0]);
    expect((await load(readFileSync(hero.art))).anchor).toEqual([0, 0]);
    expect((await load(readFileSync(hero.art), { path: hero.art })).anchor).toEqual([3, 4]);
  });

  it("says so if its art is missing, or if it is named as an animation would be", async () => {
    const at = folderWith({ "hero.cel.json": { sidecar: 1 }, "a.celz.cel.json": { sidecar: 1 } });
    await expect(load(at("hero.cel.json"))).rejects.toThrow(
      /sidecar of "hero", which is not beside it; .*whole name/,
    );
    await expect(load(at("a.celz.cel.json"))).rejects.toThrow(/own files take none/);
  });

  it("an animation of the same name is no sidecar: it opens, is ignored, and can be saved again", async () => {
    const at = folderWith({ "x.png": await sheetOf([1, 2]), "frames/a_1.png": await sheetOf([1]) });
    for (const source of ["x.png", "frames"]) {
      for (const anchor of [1, 2]) {
        const data = await load(at(source));
        expect([data.anchor, data.warnings]).toEqual([[0, 0], []]);
        data.anchor = [anchor, 0];
        await save(data, at(`${source}.cel.json`));
        expect(await load(at(`${source}.cel.json`))).toMatchObject({
          format: "celwork",
          anchor: [anchor, 0],
        });
      }
    }
    writeFileSync(at("x.png.cel.json"), readFileSync(at("x.png.cel.json")).subarray(0, 40));
    expect((await load(at("x.png"))).format).toBe("png");
  });

  it("is never replaced by an output, even a forced one, or one of other data, or while it has a fault", async () => {
    const hero = project({ idle: [1] }, ANCHORED);
    const other = await project({ idle: [2] }).load();
    for (const data of [await hero.load(), await load(hero.file), other]) {
      await expect(save(data, hero.file, { force: true })).rejects.toThrow(/this is a sidecar/);
    }
    hero.write('{ "sidecar": 1, "clips": { "idle": ');
    await expect(save(other, hero.file)).rejects.toThrow(/this is a sidecar/);
    expect(hero.text()).toBe('{ "sidecar": 1, "clips": { "idle": ');
  });

  it("is not read through a link that leads out of reach", async () => {
    const at = folderWith({ "private/notes.json": { sidecar: 1, ...ANCHORED }, "game/art/deep/keep": "" });
    const hero = project({ idle: [1] }, undefined, at("game/art/deep"));
    symlinkSync(at("private/notes.json"), hero.file);
    expect((await failureOf(hero.load())).code).toBe("not-allowed");
    expect((await hero.load({ allow: [at("private")] })).anchor).toEqual([3, 4]);
  });
});

describe("faults", () => {
  const within = (text) => `{ "sidecar": 1,\n  "clips": { "idle": ${text} } }`;

  it.each([
    ["", "line 1, column 1", /ends too soon/],
    ['{ "sidecar": 1,\n  "anchor": [1 2] }', "line 2, column 16", /"," is missing/],
    ['{ "clips": {} }', "line 1, column 1, sidecar", /start the file with "sidecar": 1/],
    ['{ "celwork": 1, "clips": {} }', "line 1, column 1, sidecar", /start the file with "sidecar": 1/],
    ['{ "sidecar": 3, "new": 1 }', "line 1, column 3, sidecar", /upgrade Celwork/],
    ['{ "sidecar": 1, "anchor": [1e999, 0] }', "line 1, column 28, anchor[0]", /not Infinity/],
    [
      '{ "sidecar": 1, "import": { "cell": [1, 1], "grid": [1, 1] } }',
      "line 1, column 45, import.grid",
      /not both/,
    ],
    ['{ "sidecar": 1, "import": { "allow": ["/"] } }', "line 1, column 29, import.allow", /unknown field/],
    [
      '{ "sidecar": 1, "machines": { "m": { "strat": "a", "states": {} } } }',
      "line 1, column 38, machines.m.strat",
      /did you mean "start"/,
    ],
    [within('{ "onse": true }'), "line 2, column 24, clips.idle.onse", /did you mean "once"/],
    [within('{ "once": false, "next": "idle" }'), "line 2, column 39, clips.idle.next", /never reached/],
    [
      within('{ "frames": { "3-1": {} } }'),
      'line 2, column 36, clips.idle.frames["3-1"]',
      /frame numbers from 0/,
    ],
    [
      within('{ "frames": { "1": {}, "1": {} } }'),
      'line 2, column 45, clips.idle.frames["1"]',
      /given twice/,
    ],
    [within('{ "frames": "{}" }'), "line 2, column 24, clips.idle.frames", /not text/],
    [within('{ "boxes": { "hit": [1, 2, -3, 4] } }'), "line 2, column 49, clips.idle.boxes.hit[2]", /not -3/],
    [`{ "sidecar": 1, "x": ${"[".repeat(1e5)}`, "line 1, column 149", /nested too deeply/],
  ])("case %# has its place", async (text, place, reason) => {
    const hero = project({ idle: [1, 2] }, text);
    const { faults } = await failureOf(hero.load());
    expect(faults).toContainEqual(
      expect.objectContaining({ file: hero.file, place, reason: expect.stringMatching(reason) }),
    );
  });

  it("a few bytes cannot ask for endless work", async () => {
    const take = Array(20_000).fill("0-99").join();
    const at = folderWith({
      "a.png": await sheetOf([1]),
      "a.png.cel.json": { sidecar: 1, import: { cell: [1, 1] }, clips: { long: { take } } },
    });
    expect((await failureOf(load(at("a.png")))).code).toBe("limit-exceeded");
  });
});
