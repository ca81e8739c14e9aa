import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { beforeAll, expect, test, vi } from "vitest";
import { collectGarbage } from "../support/collect-garbage.js";
import { differences, random } from "../support/pictures.js";
import {
  ACTIONS,
  FRAME,
  itemsOnCpu,
  KINDS,
  makeWorld,
  SETTLED,
  SIZE,
  scatter,
  sceneryData,
} from "../support/scenery.js";

/** Stands in for WebGL, whose pictures tests/renderers/scenery.test.ts checks. */
const gpu = { takesScenery: () => true, render() {} };

function pictureOf(stage) {
  const renderer = new SoftwareRenderer();
  stage.draw(renderer);
  return renderer.toImage();
}

/** Two equal worlds, of which the first has scenery. */
function twins(make) {
  const worlds = [make(), make()];
  let time = 0;
  const step = (frames = 1) => {
    let damages = [];
    for (let frame = 0; frame < frames; frame++, time += FRAME) {
      damages = worlds.map(({ stage, move }) => {
        move?.(time);
        return stage.update(time);
      });
      worlds[0].stage.draw(gpu);
    }
    return damages;
  };
  step(SETTLED);
  const [ours, plain] = worlds.map(({ stage }) => stage);
  const expectSamePicture = () => expect(differences(pictureOf(ours), pictureOf(plain))).toEqual([]);
  const shareOnCpu = () => itemsOnCpu(ours) / itemsOnCpu(plain);
  return { worlds, ours, plain, step, expectSamePicture, shareOnCpu };
}

function field(count = 600, layers = KINDS.rotation) {
  const stage = new Stage(SIZE);
  const data = sceneryData(layers);
  return { stage, data, players: scatter(stage, [data], count) };
}

beforeAll(async () => {
  const { stage } = field();
  await vi.waitFor(() => {
    stage.draw(gpu);
    expect(stage.scene.scenery).toBeDefined();
  }, 20_000);
});

test.each([1, 2, 3])("gives the same pictures, picks and damage, whatever a game does (%i)", (seed) => {
  const { worlds, ours, plain, step, expectSamePicture, shareOnCpu } = twins(() => makeWorld(seed));
  const next = random(seed * 7919);
  let hits = 0;
  for (let round = 0; round < 8; round++) {
    for (let frame = 0; frame < 50; frame++) {
      const [which, amount] = [Math.floor(next() * worlds[0].players.length), next()];
      for (const world of worlds) {
        ACTIONS[(50 * round + frame) % ACTIONS.length]({ ...world, player: world.players[which], amount });
      }
      if (frame % 2) step();
      const point = [SIZE.width * next(), SIZE.height * next()];
      const [found, wanted] = worlds.map(({ stage, all }) => all.indexOf(stage.pick(...point)));
      expect(found).toBe(wanted);
      hits += Number(found >= 0);
      if (frame % 2 === 0) step();
    }
    const before = pictureOf(plain);
    const [damage] = step();
    // What happens after an update is no part of its damage.
    const changed = differences(before, pictureOf(plain));
    for (const { players } of worlds) players[round].x += 30;
    itemsOnCpu(ours);
    expect(changed.filter(([x, y]) => !damage.contains(x, y))).toEqual([]);
    expectSamePicture();
    expect(shareOnCpu()).toBeLessThan(0.5);
  }
  expect(hits).toBeGreaterThan(50);
});

test("reports the very damage of a stage without scenery", () => {
  const { step, shareOnCpu } = twins(() => {
    const world = field(600, KINDS["one picture"]);
    scatter(world.stage, [sceneryData(KINDS.paths)], 4, { seed: 5 });
    return world;
  });
  expect(shareOnCpu()).toBe(0);
  const [found, wanted] = step().map(({ rects }) => rects);
  expect(wanted.length).toBeGreaterThan(1);
  expect(found).toEqual(wanted);
});

test("has no damage while nothing moves", () => {
  const { worlds, ours, step, shareOnCpu } = twins(field);
  for (const { stage } of worlds) stage.pause();
  step();
  const list = ours.scene.compose();
  expect(step(3).map(({ isEmpty }) => isEmpty)).toEqual([true, true]);
  expect(ours.scene.compose()).toBe(list);
  expect(shareOnCpu()).toBe(0);
});

test("stays for a game that asks whether there is damage, and is given up for one that reads it all", () => {
  const { step, shareOnCpu, expectSamePicture } = twins(field);
  for (let frame = 0; frame < 20; frame++) expect(step()[0].isEmpty).toBe(false);
  expect(shareOnCpu()).toBe(0);
  for (let frame = 0; frame < 20; frame++) expect(step()[0].rects).not.toEqual([]);
  expect(shareOnCpu()).toBe(1);
  expectSamePicture();
  step(256 + SETTLED);
  expect(shareOnCpu()).toBe(0);
});

test("delivers the same events, and keeps the sprites whose listeners leave them alone", () => {
  const { worlds, step, shareOnCpu } = twins(() => {
    const world = { ...field(600, KINDS.flipbooks), heard: [] };
    for (const [at, player] of world.players.entries()) player.on("event", () => world.heard.push(at));
    return world;
  });
  step(30);
  expect(shareOnCpu()).toBe(0);
  expect(worlds[0].heard.length).toBeGreaterThan(1000);
  expect(worlds[0].heard).toEqual(worlds[1].heard);
});

test("takes a sprite back once it has been left alone again", () => {
  const { worlds, ours, step, expectSamePicture } = twins(field);
  for (const { players } of worlds) players[1].x = 100;
  step(SETTLED);
  expect(itemsOnCpu(ours)).toBe(1);
  step(512);
  expect(itemsOnCpu(ours)).toBe(0);
  expectSamePicture();
});

test("lasts through a stage that grows and shrinks, and lets go of what has left", () => {
  const { worlds, ours, step, shareOnCpu, expectSamePicture } = twins(() => field(4000));
  for (const { stage, data } of worlds) {
    for (let index = 0; index < 400; index++) stage.add(new Player(data, { x: index, y: 50 }));
  }
  step();
  expect(shareOnCpu()).toBeLessThan(0.1);
  expectSamePicture();
  step(SETTLED);
  const { count } = ours.scene.compose().scenery.records;
  for (const { players } of worlds) {
    for (const player of players.filter((_, at) => at % 8 > 0)) player.dispose();
  }
  step(2);
  expect(shareOnCpu()).toBe(0);
  expect(ours.scene.compose().scenery.records.count).toBeLessThan(count / 4);
  expectSamePicture();
});

test.each([
  ["were the last to become scenery", 1200, SETTLED],
  ["were about to become scenery", 100, 24],
])("lets go of the pictures of players that %s", async (_, staying, frames) => {
  const { stage } = field(staying);
  let time = 0;
  const run = (count) => {
    for (let frame = 0; frame < count; frame++, time += FRAME) {
      stage.update(time);
      stage.draw(gpu);
    }
  };
  const visit = () => {
    const players = scatter(stage, [sceneryData(KINDS["several layers"])], 450);
    run(frames);
    const picture = players[0].schedule.firstClip.layers[0].frames[0].pictureOf(0);
    for (const player of players) player.dispose();
    return new WeakRef(picture);
  };
  const picture = visit();
  run(3);
  await collectGarbage();
  expect(picture.deref() === undefined).toBe(true);
  expect(itemsOnCpu(stage)).toBe(staying < 512 ? staying : 0);
});

test("follows an edit of its data, and a clock that goes back", () => {
  const { worlds, ours, plain, step, shareOnCpu, expectSamePicture } = twins(() => makeWorld(4));
  for (const { sets } of worlds)
    sets[4].clips
      .get("default")
      .layers.get(0)
      .update({ origin: [9, 9] });
  step();
  expect(shareOnCpu()).toBeLessThan(0.25);
  expectSamePicture();
  for (const stage of [ours, plain]) stage.update(-900);
  expectSamePicture();
});

test("leaves out what is far from the view", () => {
  const { worlds, ours, step, shareOnCpu, expectSamePicture } = twins(() => {
    const stage = new Stage({ ...SIZE, sortByY: true });
    scatter(stage, [sceneryData(KINDS.flipbooks)], 20_000, { spread: 2.5 });
    return { stage };
  });
  step(SETTLED);
  for (const { stage } of worlds) stage.camera.x += 330;
  step();
  expect(shareOnCpu()).toBe(0);
  expect(ours.scene.compose().scenery.parts[0].order.length).toBeLessThan(7000);
  expectSamePicture();
});
