import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as full from "celwork";
import { compile, save } from "celwork/node";
import * as runtime from "celwork/runtime";
import { describe, expect, test } from "vitest";
import { withHost } from "../addins/core-support.js";
import { collectGarbage } from "../support/collect-garbage.js";
import { dataOf, frames, image, layerData, pixelAt } from "../support/data.js";
import { pictureOf, stageOf } from "../support/pictures.js";
import { artOf, compileAll } from "./support.js";

const { Actor, Entity, load, Player, replaceArt, StateMachine } = runtime;
const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => [0, 0, 0, 255].with(channel, 255));

function hero(color, names = ["idle", "walk"], more = {}) {
  const clips = names.map((name) => ({ name, layers: [{ frames: frames(4) }] }));
  return dataOf(
    { clips, ...more },
    image(4, 4, () => color),
  );
}

function colorOn(stage, time) {
  stage.update(time);
  return pixelAt(pictureOf(stage), 1, 1);
}

test("the runtime's classes are those of the whole package", () => {
  const { AnimationData, SpriteSet, ...shared } = full;
  expect({ ...runtime }).toMatchObject(shared);
  expect(Object.values(runtime)).not.toContain(AnimationData);
});

test("compiled art serves an actor and its stored state machine", async () => {
  const graph = {
    params: { moves: false },
    start: "idle",
    states: { idle: { clip: "idle" }, walk: { clip: "walk" } },
    transitions: [{ from: "idle", to: "walk", when: { moves: true } }],
  };
  const art = await artOf({ hero: hero(RED, undefined, { celwork: 2, machines: { main: graph } }) });
  const data = await load(art.hero);
  const player = new Player(data);
  new StateMachine(player, "main").set("moves", true);
  player.update(0);
  expect([player.clip, new Actor(new Entity({ action: "walk" }), data).clip]).toEqual(["walk", "walk"]);
});

test("an add-in's easing plays without the add-in", async () => {
  const { host, addins } = await withHost();
  host.addEasing("square", (progress) => progress ** 2);
  const folder = await compileAll({ plain: layerData({}) });
  const spec = layerData({ fade: { values: [0, 1], duration: 1000 } }).toJSON();
  spec.clips[0].layers[0].fade.ease = "Square";
  // Only a file can name an add-in's easing.
  const art = join(folder, "../art");
  await save(layerData({}), join(art, "eased.cel.json"));
  const { images } = JSON.parse(readFileSync(join(art, "eased.cel.json"), "utf8"));
  writeFileSync(join(art, "eased.cel.json"), JSON.stringify({ ...spec, images }));
  await compile(art, folder, { addins, cache: join(folder, "../cache") });
  const player = new Player(await load((await import(join(folder, "eased.js"))).default));
  player.play("a", { startTime: 0 });
  player.update(301);
  expect(player.showing.layers[0].alpha).toBeCloseTo(0.301 ** 2, 5);
});

describe("what cannot be done has a clear error", () => {
  test("tables of another version name the command that rebuilds them", async () => {
    const art = await artOf({ hero: hero(RED) });
    const loading = load({ ...art.hero, version: "0.0.1/1", features: [undefined] });
    await expect(loading).rejects.toMatchObject({ code: "unsupported-format" });
    await expect(loading).rejects.toThrow(/hero.*0\.0\.1.*celwork compile/);
  });

  test.each([["hero.aseprite"], [undefined], [{ default: {} }]])("%j is not art", async (given) => {
    await expect(load(given)).rejects.toThrow(/the default export of a module from `celwork compile`/);
  });

  test("a missing page is named, and is tried again", async () => {
    const folder = await compileAll({ hero: hero(RED) }, { pages: "files" });
    const art = (await import(join(folder, "hero.js"))).default;
    const bytes = readFileSync(art.pages[0]);
    rmSync(art.pages[0]);
    await expect(load(art)).rejects.toThrow(/\.png: this page of compiled art did not load/);
    writeFileSync(art.pages[0], bytes);
    expect(colorOn(stageOf([new Player(await load(art))]), 0)).toEqual(RED);
  });

  test("compiled art is neither edited nor saved", async () => {
    const data = await load((await artOf({ hero: hero(RED) })).hero);
    for (const member of ["clips", "skeleton", "tick", "warnings", "restore"]) {
      expect(() => new Player(data).animation[member]).toThrow(`compiled art has no "${member}"`);
    }
    await expect(save(data, "out/never.cel.json")).rejects.toThrow(/must be an AnimationData/);
    expect(() => new Player(data).play("wlak")).toThrow(/walk/);
  });
});

test("disposing of one load leaves another, and the pixels go with the last", async () => {
  const art = await artOf({
    big: layerData(
      {},
      image(1500, 1500, () => RED),
    ),
  });
  await collectGarbage();
  const before = process.memoryUsage().arrayBuffers;
  const held = async () => {
    await collectGarbage();
    return Math.round((process.memoryUsage().arrayBuffers - before) / (1500 * 1500 * 4)) + 0;
  };
  const [first, second] = await Promise.all([load(art.big), load(art.big)]);
  expect(await held()).toBe(1);
  first.dispose();
  expect(() => new Player(first)).toThrow(/disposed/);
  expect(new Player(second).bounds.width).toBe(1500);
  second.dispose();
  expect(await held()).toBe(0);
});

describe("replaceArt", () => {
  test("reaches all data and later loads, and players keep their clip and time", async () => {
    const { red, green, blue } = await artOf({
      red: hero(RED),
      green: hero(GREEN),
      blue: hero(BLUE, ["new", "walk"]),
    });
    const player = new Player(await load(red));
    const [stage, other] = [stageOf([player]), stageOf([new Player(await load(red))])];
    player.play("walk", { startTime: 0 });
    expect([colorOn(stage, 120), colorOn(other, 120)]).toEqual([RED, RED]);
    await replaceArt(red, green);
    expect([colorOn(stage, 130), colorOn(other, 130)]).toEqual([GREEN, GREEN]);
    await replaceArt(green, blue);
    expect([colorOn(stage, 250), colorOn(other, 250)]).toEqual([BLUE, BLUE]);
    expect(player.showing).toMatchObject({ clip: "walk", time: 250, layers: [{ frame: 2 }] });
    expect(new Player(await load(red)).clip).toBe("new");
  });

  test("the last of several at once wins, also over a load that is under way", async () => {
    const slow = dataOf(
      { clips: [{ name: "a", layers: [{ frames: frames(1) }] }] },
      image(900, 900, () => GREEN),
    );
    const { red, green, blue } = await artOf({ red: hero(RED), green: slow, blue: hero(BLUE) });
    const [data] = await Promise.all([load(red), replaceArt(red, green), replaceArt(green, blue)]);
    expect(colorOn(stageOf([new Player(data)]), 0)).toEqual(BLUE);
  });

  test("art that does not load leaves the old", async () => {
    const { red, green } = await artOf({ red: hero(RED), green: hero(GREEN) });
    const stage = stageOf([new Player(await load(red))]);
    await expect(replaceArt(red, { ...green, pages: ["data:image/png;base64,AAAA"] })).rejects.toThrow(
      /did not load/,
    );
    expect(colorOn(stage, 0)).toEqual(RED);
  });

  test("art that does not load leaves the one before it, even if that is still on its way", async () => {
    const slow = layerData(
      {},
      image(900, 900, () => GREEN),
    );
    const { red, green } = await artOf({ red: hero(RED), green: slow });
    const stage = stageOf([new Player(await load(red))]);
    const broken = { ...green, pages: ["data:image/png;base64,AAAA"] };
    await Promise.allSettled([replaceArt(red, green), replaceArt(green, broken)]);
    expect(colorOn(stage, 0)).toEqual(GREEN);
  });

  test("a swap that brings the first box reaches a listener that was there before", async () => {
    const boxed = layerData({ frames: [{ image: "sheet", boxes: { body: [0, 0, 4, 4] } }] });
    const folder = await compileAll({ plain: layerData({}), boxed });
    // In this process, other data has brought in the code for boxes already.
    const script = `import { load, Player, replaceArt, Stage } from "celwork/runtime";
      import plain from "./plain.js";
      import boxed from "./boxed.js";
      const stage = new Stage({ width: 8, height: 8 });
      stage.onOverlap("body", "body", () => process.stdout.write("met"));
      for (const x of [0, 2]) stage.add(new Player(await load(plain), { x }));
      stage.update(0);
      await replaceArt(plain, boxed);
      stage.update(10);`;
    const options = { cwd: folder, encoding: "utf8" } as const;
    expect(execFileSync(process.execPath, ["--input-type=module", "--eval", script], options)).toBe("met");
  });

  test("a clip that is gone gives way to the default one", async () => {
    const { red, green } = await artOf({ red: hero(RED), green: hero(GREEN, ["idle"]) });
    const player = new Player(await load(red));
    const stage = stageOf([player]);
    player.play("walk");
    stage.update(0);
    await replaceArt(red, green);
    expect([colorOn(stage, 10), player.clip]).toEqual([GREEN, "idle"]);
  });
});
