import { readFile } from "node:fs/promises";
import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import { validateBytes } from "gltf-validator";
import { describe, expect, test } from "vitest";
import { knightModels } from "../examples/knight/art/index.js";

/** The walking speed that examples/README.md gives, in units a millisecond. */
const SPEED = 0.9 / 1000;
const CLIPS = ["idle", "walk", "attack"];

const urlOf = (name) => new URL(`../examples/knight/${name}`, import.meta.url);
const knight = await loadRig(urlOf("knight.glb"));
const sword = await loadRig(urlOf("sword.glb"));
const moves = await loadRig(urlOf("moves.glb"));
const made = await knightModels();

function posed(clip, time) {
  const player = new RigPlayer(knight);
  player.play(clip, { startTime: 0, repeat: 1 });
  player.update(time);
  return player;
}

const verticesAt = (clip, time) => posed(clip, time).skin(0).positions;
const gap = (a, b) => a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);

/** Most of these fall between keys. */
const timesOf = (clip) => Array.from({ length: 48 }, (_, index) => (index * knight.clip(clip).duration) / 47);

describe.each([
  ["knight.glb", knight],
  ["sword.glb", sword],
])("%s", (name, rig) => {
  test("is valid glTF, and loads with no warnings", async () => {
    const { issues } = await validateBytes(new Uint8Array(await readFile(urlOf(name))));
    expect(issues.messages).toEqual([]);
    expect(rig.warnings).toEqual([]);
  });

  test("is what its script makes", async () => {
    expect((await readFile(urlOf(name))).equals(made[name])).toBe(true);
  });
});

test.each(["idle", "walk"])("%s loops with no jump or jolt, and moves in between", (clip) => {
  const { duration } = knight.clip(clip);
  const [before, end, start, after] = [duration - 10, duration, 0, 10].map((time) => verticesAt(clip, time));
  expect(gap(start, end)).toBeLessThan(1e-4);
  const carriedOn = end.map((value, index) => 2 * value - before[index]);
  expect(gap(after, carriedOn)).toBeLessThan(0.005);
  expect(gap(start, verticesAt(clip, duration / 4))).toBeGreaterThan(0.02);
});

test("attack starts and ends on the first pose of idle", () => {
  const ready = verticesAt("idle", 0);
  expect(gap(ready, verticesAt("attack", 0))).toBeLessThan(1e-4);
  expect(gap(ready, verticesAt("attack", 450))).toBeGreaterThan(0.3);
  expect(gap(ready, verticesAt("attack", knight.clip("attack").duration))).toBeLessThan(1e-4);
});

test.each(CLIPS)("in %s he stands on the ground, and never sinks into it", (clip) => {
  for (const time of timesOf(clip)) {
    expect(Math.abs(posed(clip, time).bounds.min[1]), `at ${time} ms`).toBeLessThan(0.003);
  }
});

test("whatever touches the ground in the walk moves with the ground", () => {
  const interval = 1000 / 60;
  for (let frame = 0; frame < 60; frame++) {
    const [now, next] = [frame, frame + 1].map((index) => verticesAt("walk", index * interval));
    const slips = [];
    for (let at = 0; at < now.length; at += 3) {
      if (now[at + 1] < 1e-4 && next[at + 1] < 1e-4) {
        slips.push(Math.hypot(next[at] - now[at], next[at + 2] - now[at + 2] + SPEED * interval));
      }
    }
    expect(slips.length).toBeGreaterThan(0);
    expect(Math.max(...slips)).toBeLessThan(0.001);
  }
});

test.each(CLIPS)("in %s the sword's grip stays inside the fist, and its blade off the ground", (clip) => {
  const rest = new RigPlayer(knight);
  const hand = rest.boneMatrix("hand.r").slice(12, 15);
  const skin = rest.skin(0).positions;
  // The outer half of it, since at rest the inner half touches his tunic.
  const fist = Array.from({ length: skin.length / 3 }, (_, vertex) => vertex * 3).filter(
    (at) => Math.hypot(...hand.map((value, axis) => value - skin[at + axis])) < 0.1 && skin[at] < hand[0],
  );
  expect(fist.length).toBeGreaterThan(10);
  for (const time of timesOf(clip)) {
    const player = posed(clip, time);
    const prop = new RigPlayer(sword);
    player.attach(prop, "handslot.r");
    const grip = prop.boneMatrix("sword").slice(12, 15);
    const { positions } = player.skin(0);
    const reaches = fist.map((at) => Math.hypot(...grip.map((value, axis) => value - positions[at + axis])));
    expect(Math.max(...reaches)).toBeLessThan(0.11);
    expect(prop.bounds.min[1]).toBeGreaterThan(0);
  }
});

test("his moves are valid glTF, and what their script makes", async () => {
  const bytes = await readFile(urlOf("moves.glb"));
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect([issues.numErrors, issues.numWarnings]).toEqual([0, 0]);
  expect(bytes.equals(made["moves.glb"])).toBe(true);
});

test.each([
  ["march", 0.9],
  ["run", 2.4],
])(
  "in %s root motion carries him %f units a second, and what touches the ground stays put",
  async (clip, speed) => {
    const rig = await loadRig(urlOf("knight.glb"));
    rig.addClips(moves);
    const player = new RigPlayer(rig, { rootMotion: true });
    player.play(clip, { startTime: 0 });
    let [z, touches, before] = [0, 0, []];
    for (let frame = 0; frame <= 60; frame++) {
      player.update((frame * 1000) / 60);
      z += player.travel[2];
      player.place(0, 0, z);
      const now = player.skin(0).positions;
      expect(player.bounds.min[1]).toBeGreaterThan(-0.003);
      for (let at = 0; at < before.length; at += 3) {
        if (now[at + 1] < 1e-4 && before[at + 1] < 1e-4) {
          touches++;
          expect(Math.abs(now[at + 2] - before[at + 2])).toBeLessThan(0.002);
        }
      }
      before = now;
    }
    expect(z).toBeCloseTo(speed, 4);
    expect(touches).toBeGreaterThan(30);
  },
);
