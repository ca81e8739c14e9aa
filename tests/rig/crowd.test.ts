import { Crowd, RigData, RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compose, multiply } from "./reference.js";
import { expectClose, expectFault, logOf, originOf, randomSpec, started, turn, walker } from "./support.js";

const seatOf = (floats, width, index) => floats.slice(index * width, (index + 1) * width);

describe("a crowd", () => {
  const commands = [
    (player) => player.play("a"),
    (player) => player.play("b", { repeat: 1, crossfade: 300 }),
    (player, now) => player.play("a", { startTime: now + 200, next: "b" }),
    (player) => player.queue("b", { repeat: 1 }),
    (player, now) => player.blend({ a: 1, b: 1 + (Math.abs(now) % 7) }),
    (player) => player.pause(),
    (player) => player.resume(),
    (player) => player.stop(),
    (player) => player.seek(400),
    (player, now) => player.place(now, 1, 2, 30),
    (player) => Object.assign(player, { transform: { scale: 2 } }),
    (player) => Object.assign(player, { speed: -player.speed }),
    (player) => Object.assign(player, { rootMotion: player.rootMotion === false }),
    (player) => player.layers.length < 8 && player.addLayer({ mask: [0] }).play("b", { repeat: 1 }),
    (player) => Object.assign(player.layers[0] ?? {}, { weight: 0.5 }),
    (player) => player.layers[0]?.fadeOut(200),
    (player) => player.layers[0]?.dispose(),
    (player) => player.rig.addClip(randomSpec(9).clips[1]),
    () => {},
  ];

  test("always holds the bytes that a lone player gives", () => {
    const step = fc.tuple(fc.nat(commands.length - 1), fc.constantFrom(0, 70, 70, 1200, -300));
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
        const rig = new RigData(randomSpec(9));
        const crowd = new Crowd(rig, { capacity: 2 });
        crowd.add().play("b");
        const [member, lone] = [crowd.add(), started(rig)];
        let now = 0;
        crowd.update(now);
        for (const [command, wait] of steps) {
          commands[command](member, now);
          commands[command](lone, now);
          now += wait;
          crowd.update(now);
          lone.update(now);
          expect(seatOf(crowd.skinMatrices, rig.matrixCount * 16, 1)).toEqual(lone.skinMatrices);
          expect(seatOf(crowd.morphWeights, rig.morphCount, 1)).toEqual(lone.morphWeights);
        }
      }),
    );
  });

  test("keeps its places and its buffer, and zeroes a free place", () => {
    const crowd = new Crowd(walker(), { capacity: 3 });
    const { skinMatrices } = crowd;
    const players = [crowd.add(), crowd.add(), crowd.add()];
    expectFault(() => crowd.add(), "limit-exceeded", "full with 3 characters");
    expectFault(() => players[0].update(0), "invalid-argument", "in a crowd");
    crowd.update(0);
    players[1].dispose();
    players[1].dispose();
    crowd.update(1);
    expect([...seatOf(skinMatrices, 16, 1)]).toEqual(new Array(16).fill(0));
    expect([crowd.count, crowd.extent, crowd.players.map(({ index }) => index)]).toEqual([2, 3, [0, 2]]);
    expect(crowd.add().index).toBe(1);
    crowd.dispose();
    expect(crowd.skinMatrices).toBe(skinMatrices);
    expect([crowd.extent, skinMatrices.some(Boolean)]).toEqual([0, false]);
  });

  test("poses only the characters that changed", () => {
    const crowd = new Crowd(walker(), { capacity: 3 });
    crowd.add();
    crowd.add().play("x", { repeat: 1, startTime: 0 });
    crowd.add().play("x", { startTime: 0 });
    crowd.update(1100);
    crowd.skinMatrices.fill(-1);
    crowd.update(1200);
    expectClose(
      [12, 28, 44].map((at) => crowd.skinMatrices[at]),
      [-1, -1, 2],
    );
  });

  test("shows what listeners did in the same update, even if one throws", () => {
    const crowd = new Crowd(walker(), { capacity: 2 });
    const [first, second] = [crowd.add(), crowd.add()];
    first.play("x", { repeat: 1, startTime: 0 });
    first.on("end", ({ time }) => {
      second.play("z", { startTime: time });
      first.dispose();
      throw new Error("from a listener");
    });
    expect(() => crowd.update(1100)).toThrow("from a listener");
    expectClose([crowd.skinMatrices[15], crowd.skinMatrices[30]], [0, 2]);
  });

  test("plays on while many clips make the tables grow", () => {
    const rig = walker();
    const crowd = new Crowd(rig, { capacity: 41 });
    crowd.add().play("x", { startTime: 0 });
    const before = crowd.players[0].skin(0);
    const times = Array.from({ length: 1000 }, (_, key) => key);
    for (let index = 1; index <= 40; index++) {
      const values = times.flatMap((time) => [(time * index) / 100, 0, 0]);
      rig.addClip({ name: `c${index}`, tracks: [{ bone: "root", property: "translation", times, values }] });
      crowd.add().play(`c${index}`, { startTime: 0 });
      crowd.update(100);
    }
    expectClose(
      crowd.players.map(({ index }) => crowd.skinMatrices[index * 16 + 12]),
      crowd.players.map(({ index }) => index || 1),
    );
    expectClose(
      crowd.players[0].skin(0).positions,
      [...before.positions].map((value, at) => value + Number(at % 3 === 0)),
    );
  });
});

describe("sockets", () => {
  test("are the character's transform, then the bone, then the offset", () => {
    const player = started();
    const offset = { translation: [1, 0, 0], rotation: turn("z", 30) };
    player.rig.addSocket("grip", { bone: "hand", offset });
    player.place(1, 2, 3, 90, 2);
    player.play("x");
    player.update(500);
    const placed = compose({ translation: [1, 2, 3], rotation: turn("y", 90), scale: [2, 2, 2] });
    const hand = multiply(placed, compose({ translation: [5, 0, 0] }));
    expectClose(player.transform, placed);
    expectClose(player.socketMatrix("hand"), hand);
    expectClose(player.socketMatrix("grip"), multiply(hand, compose(offset)));
  });

  test("carry a lone player on the parent's clock, until it is let go", () => {
    const parent = new RigPlayer(walker());
    const child = new RigPlayer(parent.rig, { transform: { translation: [0, 1, 0] } });
    const log = logOf(child);
    parent.attach(child, "hand");
    parent.play("x", { startTime: 0 });
    child.play("z", { startTime: 0 });
    parent.update(600);
    expectClose(originOf(child), [6, 1, 2]);
    expectFault(() => child.update(700), "invalid-argument", "attached");
    parent.dispose();
    child.update(1100);
    expectClose(originOf(child), [0, 1, 2]);
    expect([child.parent, log]).toEqual([undefined, ["loop@500", "loop@1000"]]);
  });

  test("carry members of the same crowd and of another", () => {
    const [riders, props] = [new Crowd(walker(), { capacity: 2 }), new Crowd(walker(), { capacity: 1 })];
    const [rider, horse, prop] = [riders.add(), riders.add(), props.add()];
    horse.attach(rider, "spine");
    rider.attach(prop, "hand");
    horse.play("x", { startTime: 0 });
    const xsAt = (time) => {
      riders.update(time);
      props.update(time);
      return [riders.skinMatrices[12], props.skinMatrices[12]];
    };
    expectClose([...xsAt(100), ...xsAt(300)], [1, 1, 3, 3]);
    horse.dispose();
    expectClose(xsAt(400), [0, 0]);
  });

  test("refuse circles and overlong chains", () => {
    const rig = walker();
    const chain = Array.from({ length: 66 }, () => new RigPlayer(rig));
    for (let link = 0; link < 64; link++) {
      chain[link].attach(chain[link + 1], "hand");
    }
    expectFault(() => chain[0].attach(chain[0], "hand"), "invalid-argument", "circle");
    expectFault(() => chain[64].attach(chain[65], "hand"), "limit-exceeded", "64 deep");
    expectFault(() => chain[65].attach(chain[0], "hand"), "limit-exceeded", "64 deep");
    chain[3].detach();
    expectFault(() => chain[2].attach(chain[0], "hand"), "invalid-argument", "circle");
  });
});
