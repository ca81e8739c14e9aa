// A large stage composes its looping players by other means than a small one. A listener opts a player out of that.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { dataOf } from "../support/data.js";
import { differences, noise, random } from "../support/pictures.js";
import { instants, NAMES, specs } from "./arbitraries.js";

const SIDE = 400;
const SPIN = {
  frames: [{ image: "sheet", rect: [0, 0, 4, 4] }],
  rotate: { values: [0, 360], duration: 777 },
};

/** Every clip gets an endless layer, so that all of its players loop. */
function endlessData({ clips }) {
  const endless = clips.map(({ name, layers }) => ({ name, layers: [...layers, SPIN] }));
  return dataOf({ anchor: [3, 5], clips: endless }, noise(64, 32, 1));
}

function fill(stage, data, count, next, isHeard = false) {
  for (let index = 0; index < count; index++) {
    const isPlain = next() < 0.4;
    const turn = isPlain
      ? {}
      : { rotation: next() * 900 - 450, scaleX: next() - 0.6, scaleY: next(), alpha: next() };
    const speed = isPlain ? 1 : next() * 3;
    const player = stage.add(new Player(data, { x: next() * SIDE, y: next() * SIDE, speed, ...turn }));
    player.play(NAMES[Math.floor(next() * 4)], {
      startTime: isPlain ? -10 * Math.floor(next() * 90) : -next() * 900,
    });
    if (isHeard) player.on("end", () => {});
  }
}

const newStage = () => new Stage({ width: SIDE, height: SIDE });

test("each player of a crowd has, to the last bit, the picture that it would have alone", () => {
  const check = (spec, times, seed) => {
    const data = endlessData(spec);
    for (const time of [...times, -300, 1e9 + 0.1]) {
      const stage = newStage();
      fill(stage, data, 230, random(seed));
      stage.update(0);
      stage.update(time);
      for (const player of stage.players) player.on("end", () => {});
      // This has all composed again, and damage is any difference between the two.
      stage.sortByY = false;
      expect(stage.update(time).rects).toEqual([]);
    }
  };
  fc.assert(fc.property(specs, instants(2000, 3), fc.nat(), check), { numRuns: 60 });
});

const COMMANDS = [
  (player, next) => Object.assign(player, { x: next() * SIDE, y: next() * SIDE }),
  (player, next) => Object.assign(player, { alpha: Math.round(next()), z: Math.floor(next() * 3) }),
  (player, next) => Object.assign(player, { speed: next() * 4 - 2 }),
  (player, next) => Object.assign(player, { visible: next() < 0.5, heading: 90 }),
  (player) => Object.assign(player, { anchor: [9, 9] }),
  (player) => player.pause(),
  (player) => player.resume(),
  (player) => player.stop(),
  (player, next) => player.seek(next() * 500),
  (player) => player.play("b"),
  (player) => player.queue("c"),
  (player) => player.override(0, { tint: "#ff0000" }),
  (player) => player.dispose(),
  (player, _, stage) => stage.remove(player) && stage.add(player),
  (_, next, stage) => Object.assign(stage, { sortByY: next() < 0.5 }),
  (player, next) =>
    player.animation.clips
      .get("a")
      .layers.get(0)
      .set("origin", [next() * 30, 0]),
];

test("whatever a crowd is told, it shows what players with listeners do", () => {
  const check = (spec, seed) => {
    const [quiet, heard] = [false, true].map((isHeard) => {
      const [stage, data, next, renderer] = [
        newStage(),
        endlessData(spec),
        random(seed),
        new SoftwareRenderer(),
      ];
      fill(stage, data, 260, next, isHeard);
      return (step) => {
        const commandSome = () => {
          for (let count = Math.floor(next() * 4); count > 0; count--) {
            const { players } = stage;
            COMMANDS[Math.floor(next() * COMMANDS.length)](
              players[Math.floor(next() * players.length)],
              next,
              stage,
            );
          }
        };
        // Enough to outgrow the memory that the crowd was given.
        if (step === 8) fill(stage, data, 300, next, isHeard);
        commandSome();
        stage.update(step * 37 - (step % 5 === 4 ? 90 : 0));
        commandSome();
        stage.draw(renderer);
        return renderer.toImage();
      };
    });
    for (let step = 0; step < 14; step++) {
      expect(differences(quiet(step), heard(step))).toEqual([]);
    }
  };
  fc.assert(fc.property(specs, fc.nat(), check), { numRuns: 12 });
});

test("a player that has coasted in a crowd delivers its events once somebody listens, and keeps its place on leaving", () => {
  const data = dataOf({ clips: [{ name: "a", events: [{ at: 500, name: "ping" }], layers: [SPIN] }] });
  const stage = newStage();
  const players = Array.from({ length: 300 }, (_, x) => stage.add(new Player(data, { x })));
  for (const player of players) player.play("a", { startTime: 0 });
  stage.update(0);
  stage.update(100);
  const heard = [];
  players[7].on("event", ({ name, time }) => heard.push([name, time]));
  stage.remove(players[9]);
  stage.add(new Player(data, { x: -1 })).play();
  stage.update(600);
  expect(heard).toEqual([["ping", 500]]);
  expect([players[8].time, players[9].x, players[9].time]).toEqual([600, 9, 100]);
});

const spinning = () => dataOf({ clips: [{ name: "a", layers: [SPIN] }] }, noise(64, 32, 1));

test("a looping player that a listener pauses is drawn at the update's time", () => {
  const stage = newStage();
  const looper = stage.add(new Player(spinning(), { x: 50, y: 50, scaleX: 9 }));
  const cue = { name: "a", events: [{ at: 0, name: "now" }], layers: [{ frames: SPIN.frames }] };
  const caller = stage.add(new Player(dataOf({ clips: [cue] }), { visible: false }));
  caller.on("event", () => looper.pause());
  looper.play();
  caller.play("a", { startTime: 200 });
  stage.update(0);
  stage.update(100);
  expect(stage.update(200).isEmpty).toBe(false);
  expect([looper.state, looper.time]).toEqual(["paused", 200]);
});

/** Weak references to the WebAssembly instances that are made from now on. */
function watchKernels() {
  const { Instance } = WebAssembly;
  const made = [];
  WebAssembly.Instance = class extends Instance {
    constructor(...args) {
      super(...args);
      made.push(new WeakRef(this.exports.memory?.buffer ?? this.exports));
    }
  };
  onTestFinished(() => {
    WebAssembly.Instance = Instance;
  });
  return made;
}

async function countAlive(references) {
  setFlagsFromString("--expose-gc");
  for (let round = 0; round < 2; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    runInNewContext("gc")();
  }
  return references.filter((reference) => reference.deref() !== undefined).length;
}

test("a crowd that starts after it was added gets a kernel, and lets go of that and its images when it has left", async () => {
  const kernels = watchKernels();
  const stage = newStage();
  const stayer = stage.add(new Player(spinning()));
  const comeAndGo = () => {
    const data = spinning();
    const crowd = Array.from({ length: 300 }, () => stage.add(new Player(data)));
    stage.update(0);
    for (const player of [stayer, ...crowd]) player.play("a", { startTime: 15 });
    for (const time of [10, 20, 30]) stage.update(time);
    const drawn = [];
    stage.draw({ render: (list) => drawn.push(new WeakRef(list.pictureAt(300))) });
    for (const player of crowd) player.dispose();
    return drawn[0];
  };
  const picture = comeAndGo();
  expect(kernels.length).toBe(1);
  stayer.pause();
  for (const time of [40, 50, 60]) stage.update(time);
  expect([await countAlive(kernels), await countAlive([picture])]).toEqual([0, 0]);
  expect(stayer.time).toBe(15);
});
