import { RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";
import { expectClose, expectFault, logOf, originAt, originOf, randomOf, started, walker } from "./support.js";

function steppingWalker() {
  const rig = walker();
  rig.addEvent("x", { at: 300, name: "left" });
  rig.addEvent("x", { at: 0, name: "start" });
  rig.addEvent("z", { at: 400, name: "right" });
  rig.addEvent("pose", { at: 0, name: "still" });
  return rig;
}

const SEEDS = Array.from({ length: 16 }, (_, seed) => seed);

// A player whose rig has just changed does not take the quick way, which makes it the reference for one that does.
test.each(SEEDS)(
  "weights that change in place play as a schedule that is built anew does, seed %i",
  (seed) => {
    const { fraction, below, pick } = randomOf(seed);
    const names = pick([
      ["x", "z"],
      ["z", "pose", "x"],
    ]);
    const manner = { sync: pick([true, false]), direction: pick(["normal", "reverse", "alternate"]) };
    const [quick, slow] = [0, 1].map(() => new RigPlayer(steppingWalker(), { rootMotion: seed % 2 === 0 }));
    const logs = [quick, slow].map((player) => logOf(player));
    const commands = [
      (player) => player.play("up", { crossfade: 200 }),
      (player) => player.pause(),
      (player) => player.resume(),
      (player) => player.seek(1234.5),
      (player) => player.queue("z"),
      (player) => Object.assign(player, { speed: player.speed * -0.9 }),
      (player) => player.rig.addEvent("z", { at: 100, name: "added" }),
      (player) => {
        player.stop();
        player.resume();
      },
    ];
    let weights = {};
    for (let frame = 0, time = 0; frame < 200; frame++, time += 1 + fraction() * 60) {
      if (frame === 0 || below(3) > 0) {
        weights = Object.fromEntries(
          names.map((name, index) => [name, index && below(5) === 0 ? 0 : 0.1 + fraction()]),
        );
      }
      const command = below(12) === 0 ? pick(commands) : undefined;
      const options = { ...manner, crossfade: 300 };
      slow.rig.addClip({ name: "unused", tracks: [] });
      for (const player of [quick, slow]) {
        player.blend(weights, options);
        command?.(player);
        player.update(time);
      }
      expect([quick.clip, quick.state]).toEqual([slow.clip, slow.state]);
      expect(quick.time).toBeCloseTo(slow.time, 6);
      expectClose([...originOf(quick), ...quick.travel], [...originOf(slow), ...slow.travel]);
    }
    expect(logs[0]).toEqual(logs[1]);
    expect(logs[0].length).toBeGreaterThan(0);
  },
);

test("new weights for one character leave those that shared its blend alone", () => {
  const rig = walker();
  const [changed, other] = [started(rig), started(rig)];
  changed.blend({ x: 1, z: 1 });
  other.blend({ x: 1, z: 1 });
  changed.blend({ x: 1, z: 0 });
  expectClose(originAt(changed, 300), [3, 0, 0]);
  expectClose(originAt(other, 300), [2, 0, 2]);
});

test("an option that spells out its default does not start the blend again", () => {
  const player = started();
  player.blend({ x: 1, z: 1 });
  player.update(300);
  player.blend({ x: 1, z: 1 }, { sync: true, direction: "normal" });
  expect(player.time).toBe(300);
});

test.each([
  [{ x: 1, z: -1 }, {}, "a weight"],
  [{ x: 1, z: NaN }, {}, "a weight"],
  [{ x: 1, z: "1" }, {}, "a weight"],
  [{ x: 0, z: 0 }, {}, "sum"],
  [{ x: 1e308, z: 1e308 }, {}, "sum"],
  [{ x: 1, z: 2 }, { crossfad: 1 }, "crossfad"],
])("a blend that is under way refuses %j with %j, and stays as it was", (weights, options, words) => {
  const player = started();
  player.blend({ x: 1, z: 1 });
  expectFault(() => player.blend(weights, options), "invalid-argument", words);
  expectClose(originAt(player, 300), [2, 0, 2]);
});
