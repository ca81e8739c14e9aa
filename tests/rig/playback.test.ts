import { RigData } from "celwork/rig";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, logOf, originAt, originOf, slide, started, walker } from "./support.js";

function marked() {
  const rig = walker();
  rig.addEvent("x", { at: 1000, name: "last" });
  rig.addEvent("x", { at: 0, name: "first" });
  rig.addEvent("x", { at: 250, name: "step" });
  return rig;
}

test("isPlaying holds until the clip has finished", () => {
  const player = started(walker());
  player.play("x", { repeat: 1 });
  player.update(500);
  expect([player.isPlaying("x"), player.isPlaying("y")]).toEqual([true, false]);
  player.update(1500);
  expect(player.isPlaying("x")).toBe(false);
});

test.each([
  [{}, 1, [2, 2, 2]],
  [{ repeat: 1 }, 1, [2, 10, 10]],
  [{ direction: "reverse" }, 1, [8, 8, 8]],
  [{ direction: "alternate" }, 1, [2, 8, 2]],
  [{ direction: "alternate-reverse", repeat: 2 }, 1, [8, 2, 10]],
  [{}, -1, [8, 8, 8]],
  [{ repeat: 1 }, -1, [8, 0, 0]],
  [{ startTime: 1000 }, 2, [0, 4, 4]],
])("%j at speed %d", (options, speed, xs) => {
  const player = started(walker(), { speed });
  player.play("x", options);
  expectClose(
    [200, 1200, 2200].map((time) => originAt(player, time)[0]),
    xs,
  );
});

test("pause, seek, resume and stop", () => {
  const player = started();
  player.play("x", { repeat: 1 });
  player.update(200);
  player.pause();
  expectClose(originAt(player, 900), [2, 0, 0]);
  player.seek(5000);
  player.seek(500);
  expectClose(originOf(player), [5, 0, 0]);
  player.resume();
  expectClose(originAt(player, 1000), [6, 0, 0]);
  player.update(2000);
  expect(player.state).toBe("finished");
  player.stop();
  expectClose(originAt(player, 3000), [0, 0, 0]);
});

test("next follows at the end, and queue at the end of the loop", () => {
  const player = started();
  player.play("x", { next: "z" });
  expectClose(originAt(player, 1100), [0, 0, 2]);
  player.queue("up", { repeat: 1 });
  expectClose(originAt(player, 1600), [0, 0.1, 0]);
  expect(player.clip).toBe("up");
});

test("a clip of no length holds its pose, or ends at once", () => {
  const rig = walker();
  rig.addEvent("pose", { at: 0, name: "hit" });
  rig.addClip({ name: "empty", tracks: [] });
  const player = started(rig);
  const log = logOf(player);
  player.play("pose");
  expectClose(originAt(player, 1000), [0, 8, 0]);
  player.play("pose", { next: "x" });
  expectClose(originAt(player, 1200), [2, 0, 0]);
  player.play("empty", { repeat: 3 });
  expectClose(originAt(player, 1300), [0, 0, 0]);
  expect(log).toEqual(["hit@0", "hit@1000", "end@1000", "end@1200"]);
});

test.each([
  [{ repeat: 1 }, 1, "first@0 step@250 last@1000 end@1000"],
  [{}, 1, "first@0 step@250 last@1000 first@1000 step@1250 last@2000 first@2000"],
  [{ repeat: 1, direction: "reverse" }, 1, "last@0 step@750 first@1000 end@1000"],
  [{ repeat: 2, direction: "alternate" }, 1, "first@0 step@250 last@1000 step@1750 first@2000 end@2000"],
  [
    { repeat: 2, direction: "alternate-reverse" },
    1,
    "last@0 step@750 first@1000 step@1250 last@2000 end@2000",
  ],
  [{ repeat: 1 }, -1, "last@0 step@750 first@1000 end@1000"],
])("events of %j at speed %d", (options, speed, expected) => {
  const player = started(marked(), { speed });
  const log = logOf(player, ["event", "end"]);
  player.play("x", options);
  player.update(2100);
  expect(log.join(" ")).toBe(expected);
});

test.each([
  [1, "last@1000 loop@1000 first@1000"],
  [-1, "first@1000 last@1000 loop@1000"],
])("at speed %d, the ties between two passes have one order wherever an update falls", (speed, expected) => {
  for (const times of [[1100], [1000, 1100]]) {
    const player = started(marked(), { speed });
    player.play("x");
    player.update(900);
    const log = logOf(player);
    for (const time of times) {
      player.update(time);
    }
    expect(log.join(" ")).toBe(expected);
  }
});

test("no pass begins where a queued clip takes over", () => {
  const player = started(marked());
  const log = logOf(player);
  player.play("x");
  player.queue("z");
  player.update(1600);
  expect(log.join(" ")).toBe("first@0 step@250 last@1000 end@1000 loop@1500");
});

test("an event that is added while playing comes when it is next passed", () => {
  const player = started();
  const seen = [];
  player.on("event", (event) => seen.push(event));
  player.play("x");
  player.update(400);
  player.rig.addEvent("x", { at: 300, name: "behind" });
  player.rig.addEvent("x", { at: 500, name: "ahead", userData: { foot: "left" } });
  player.update(1400);
  expect(seen).toEqual([
    { type: "event", time: 500, clip: "x", name: "ahead", userData: { foot: "left" } },
    { type: "event", time: 1300, clip: "x", name: "behind", userData: 0 },
  ]);
});

test("past 10,000 events in one update, the rest are counted", () => {
  const player = started(marked());
  const log = logOf(player, ["event"]);
  const skipped = [];
  player.on("skipped", ({ count }) => skipped.push(count));
  player.play("x", { repeat: 5000 });
  player.update(1e9);
  expect([log.length, skipped]).toEqual([10_000, [5000]]);
});

test("any split of time gives the same pose, events and travel", () => {
  const options = fc.record({
    repeat: fc.constantFrom(undefined, 1, 2),
    direction: fc.constantFrom("normal", "reverse", "alternate", "alternate-reverse"),
    next: fc.constantFrom(undefined, "x", "z"),
    crossfade: fc.constantFrom(0, 300, 1500),
  });
  const clip = fc.constantFrom("x", "x", "z", "pose");
  const command = fc.oneof(
    fc.tuple(fc.constantFrom("play", "queue"), clip, options),
    fc.tuple(fc.constant("blend"), fc.record({ x: fc.nat(3), z: fc.constant(1) }), options),
    fc.tuple(fc.constant("speed"), fc.constantFrom(-1, 0.5, 2)),
    fc.tuple(
      fc.constant("seek"),
      fc.nat(8).map((quarters) => quarters * 250),
    ),
    fc.tuple(fc.constantFrom("pause", "resume")),
  );
  const script = fc.array(fc.tuple(command, fc.constantFrom(100, 250, 1000, 1700)), {
    minLength: 1,
    maxLength: 6,
  });
  const rig = marked();
  const run = (steps, pieces, rootMotion) => {
    const player = started(rig, { rootMotion });
    const log = logOf(player);
    const numbers = [];
    let now = 0;
    for (const [[name, ...rest], wait] of steps) {
      if (name === "speed") {
        player.speed = rest[0];
      } else {
        player[name](...rest);
      }
      let total = [0, 0, 0];
      for (let piece = 1; piece <= pieces; piece++) {
        player.update(now + (wait * piece) / pieces);
        total = player.travel.map((way, axis) => way + total[axis]);
      }
      now += wait;
      numbers.push(...total, ...originOf(player));
    }
    return { log, numbers };
  };
  fc.assert(
    fc.property(script, fc.integer({ min: 2, max: 20 }), fc.boolean(), (steps, pieces, rootMotion) => {
      const [whole, split] = [run(steps, 1, rootMotion), run(steps, pieces, rootMotion)];
      expectClose(split.numbers, whole.numbers, 1e-6);
      expect(split.log).toEqual(whole.log);
    }),
  );
});

test("clips of another rig bind by name, with a warning for what is missing", () => {
  const blink = { bone: "hand", property: "morphWeights", times: [0], values: [0.5] };
  const tracks = [slide("tail", 100, [0, 0, 0], [1, 1, 1]), slide("spine", 100, [0, 0, 0], [4, 0, 0]), blink];
  const source = new RigData({
    bones: [{ name: "hand", morphWeights: [0] }, { name: "tail" }, { name: "spine" }],
    clips: [
      { name: "x", tracks },
      { name: "other", tracks: [] },
    ],
  });
  const player = started();
  expect(player.rig.addClips(source, { clips: ["x"], prefix: "cat/" }).map(({ name }) => name)).toEqual([
    "cat/x",
  ]);
  expect(player.rig.warnings).toEqual([expect.stringMatching(/"cat\/x".*"tail"/)]);
  player.play("cat/x");
  expectClose(
    [...originAt(player, 50, "hand"), ...originOf(player), ...player.morphWeights],
    [2, 0, 0, 0, 0, 0, 0.5],
  );
  player.rig.addClip({ name: "cat/x", tracks: [tracks[0], slide("spine", 100, [0, 0, 0], [0, 4, 0])] });
  expectClose(originAt(player, 75, "hand"), [0, 3, 0]);
  expect(player.rig.warnings).toHaveLength(2);
});

test("a name that a joint shares with another node means the joint, in tracks too", () => {
  const clips = [{ name: "a", tracks: [slide("head", 100, [0, 0, 0], [4, 0, 0])] }];
  const player = started(
    new RigData({ bones: [{ name: "head" }, { name: "head" }], skins: [{ joints: [1] }], clips }),
  );
  player.play();
  expectClose([...originAt(player, 50, "head"), ...originOf(player, 0)], [2, 0, 0, 0, 0, 0]);
});
