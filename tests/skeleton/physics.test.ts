import { Group, Mover, Path, Player, Stage } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HostClock } from "../../src/adapters/hosting/host-clock.js";
import { useAllFeatures } from "../../src/runtime/all-features.js";
import { reparent } from "../../src/stage/reparent.js";
import { picture, skeletal } from "./figures.js";

const keys = (...values) => values.map((value, index) => ({ at: index * 200, value }));
const CLIPS = {
  still: { duration: 0 },
  sway: { duration: 600, bones: { root: { x: keys(0, 60, -30, 0), rotation: keys(0, 40, -70, 0) } } },
  hop: { duration: 400, bones: { root: { y: keys(0, -80, 0) } }, events: [{ at: 130, name: "top" }] },
};

/** A chain of bones of 30 pixels that points right, each on a spring. */
function tail(spring, clips = CLIPS, length = 1) {
  const names = Array.from({ length }, (_, index) => `tail${index}`);
  const bones = names.map((name, at) => ({ name, parent: names[at - 1] ?? "root", x: at && 30, length: 30 }));
  return skeletal(
    {
      bones: [{ name: "root", length: 10 }, ...bones, { name: "tip", parent: names.at(-1), x: 30 }],
      slots: [{ name: "tuft", bone: "tip", attachment: "a" }],
      skins: [{ name: "default", attachments: { tuft: { a: picture("red") } } }],
      constraints: names.map((bone) => ({ type: "physics", name: bone, bone, damping: 0.85, ...spring })),
    },
    clips,
  );
}

const HAIR = { x: 0.3, y: 0.3, rotation: 1, scaleX: 0.2, shearX: 0.1, inertia: 0.5, gravity: 20, wind: 5 };
const hair = tail(HAIR, CLIPS, 3);
const bonesOf = (player) => player.showing.bones.flatMap(({ matrix }) => matrix);
const distance = (one, other) => Math.max(...one.map((value, at) => Math.abs(value - other[at])));

function started(data, clip = "still", options = {}) {
  const player = new Player(data, options);
  player.play(clip, { startTime: 0 });
  player.update(0);
  return player;
}

function playTo(player, from, to, step = 10) {
  for (let time = from; time < to; time += step) player.update(time);
  player.update(to);
  return player;
}

test("wind and gravity pull a spring as far as its strength lets them, in the world's directions", () => {
  const data = tail({ x: 1, y: 1, gravity: 30, wind: -10, strength: 200, mass: 2 });
  for (const options of [{}, { rotation: 70 }, { scaleX: -1 }]) {
    const { x, y } = playTo(started(data, "still", options), 0, 6000).socket("tail0");
    expect(distance([x, y], [-5, 15])).toBeLessThan(0.01);
  }
  const limp = tail({ rotation: 1, strength: 0, gravity: 100, mass: 0.1 });
  expect(playTo(started(limp, "still", { rotation: 200 }), 0, 4000).socket("tail0").angle).toBeCloseTo(90, 1);
});

test("a spring swings with the period of its mass and strength, and loses the speed that its damping says", () => {
  const [strength, mass, damping] = [300, 2, 0.98];
  const player = started(tail({ y: 1, gravity: 60, strength, mass, damping, rate: 240 }));
  const decay = -30 * Math.log(damping);
  const pace = Math.sqrt(strength / mass - decay ** 2);
  for (let time = 50; time < 2000; time += 50) {
    player.update(time);
    const t = (time - 2) / 1000;
    const exact = 20 - 20 * Math.exp(-decay * t) * (Math.cos(pace * t) + (decay / pace) * Math.sin(pace * t));
    expect(Math.abs(player.socket("tail0").y - exact)).toBeLessThan(0.3);
  }
});

test("each channel lags by its inertia, and a teleport adds no more lag than the limit", () => {
  const after = (spring, move) => {
    const player = started(tail({ strength: 0, damping: 0, rate: 50, ...spring }));
    player.update(20);
    Object.assign(player, move);
    player.update(40);
    player.update(100);
    return player.showing.bones[1].matrix;
  };
  const [cos, sin] = [30 / Math.hypot(30, 10), -10 / Math.hypot(30, 10)];
  const cases = [
    [{ x: 1, inertia: 0.25 }, { x: 40, y: 8 }, [1, 0, 0, 1, -10, 0]],
    [{ y: 1, mix: 0.5 }, { x: 40, y: 8 }, [1, 0, 0, 1, 0, -4]],
    [{ rotation: 1 }, { y: 10 }, [cos, sin, -sin, cos, 0, 0]],
    [{ shearX: 1 }, { y: 10 }, [cos, sin, 0, 1, 0, 0]],
    [{ scaleX: 1 }, { x: -6 }, [1.2, 0, 0, 1, 0, 0]],
    [{ x: 1, limit: 500 }, { x: 1e9 }, [1, 0, 0, 1, -10, 0]],
    [{ x: 1, rotation: 1 }, { scaleX: -1 }, [1, 0, 0, 1, 0, 0]],
  ];
  for (const [spring, move, matrix] of cases) {
    expect(distance(after(spring, move), matrix), JSON.stringify(spring)).toBeLessThan(1e-4);
  }
});

const COMMANDS = {
  crossfade: ({ player }) => player.play("sway", { crossfade: 150 }),
  cut: ({ player }) => player.play("hop"),
  layer: ({ player }) => player.layers.length < 8 && player.addLayer({ weight: 0.5 }).play("sway"),
  hitStop: ({ player }) => player.pauseFor(73),
  faster: ({ player }) => Object.assign(player, { speed: 1.7 }),
  slowGroup: ({ group }) => Object.assign(group, { speed: 0.6 }),
  pause: ({ player }) => player.pause(),
  resume: ({ player }) => player.resume(),
  seek: ({ player }) => player.seek(333),
  reverse: ({ player }) => Object.assign(player, { speed: -1 }),
  aim: ({ player }) => player.addLookAt({ bone: "root", target: [40, 300], weight: 0.5 }),
  listener: ({ player }) => player.on("event", () => player.play("sway", { crossfade: 80, next: "hop" })),
  path: ({ player }) =>
    player.follow(
      Path.through(
        [
          [0, 0],
          [200, 50],
          [0, 300],
        ],
        { speed: 300 },
      ),
    ),
  mover: ({ player }) => {
    const mover = new Mover({ x: 0, y: 0, maxSpeed: 200 });
    mover.chase({ x: 300, y: -100 });
    player.follow(mover);
  },
  carrier: ({ carrier }) => carrier.play("sway"),
};

test("the frame rate, being in view and being queried change nothing", () => {
  const command = fc.tuple(fc.integer({ min: 1, max: 1200 }), fc.constantFrom(...Object.keys(COMMANDS)));
  const steps = fc.array(fc.double({ min: 1, max: 300, noNaN: true }), { minLength: 1, maxLength: 5 });
  const play = (script, isAttached, lengths, isWatched) => {
    const stage = new Stage({ width: 400, height: 400 });
    stage.camera.x = isWatched ? 0 : 1e6;
    const group = stage.add(new Group());
    const carrier = group.add(new Player(hair));
    const player = group.add(new Player(hair));
    if (isAttached) carrier.attach(player, "tip");
    player.play("hop", { startTime: 0 });
    const times = new Set([0, 1500, ...script.map(([at]) => at)]);
    for (let time = 0, index = 0; time < 1500; time += lengths[index++ % lengths.length]) times.add(time);
    for (const time of [...times].sort((one, other) => one - other)) {
      Object.assign(group, { x: time * 0.2, rotation: time * 0.05 });
      stage.update(time);
      for (const [at, name] of script) {
        if (isWatched) player.socket("tip");
        if (at === time) COMMANDS[name]({ player, group, carrier });
      }
    }
    return bonesOf(player);
  };
  fc.assert(
    fc.property(fc.array(command, { maxLength: 6 }), fc.boolean(), steps, (script, isAttached, lengths) => {
      const expected = play(script, isAttached, [1000 / 60], true);
      for (const other of [[1000 / 30], [1000 / 144], lengths]) {
        expect(distance(play(script, isAttached, other, false), expected)).toBeLessThan(0.01);
      }
    }),
  );
}, 60_000);

test("it trails behind a path and a group, and takes no notice of the camera", () => {
  const lagOf = (move) => {
    const stage = new Stage({ width: 100, height: 100 });
    const group = stage.add(new Group());
    const player = group.add(new Player(tail({ x: 1 })));
    for (let time = 0; time <= 3000; time += 25) {
      move({ stage, group, player }, time);
      stage.update(time);
    }
    return player.showing.bones[1].matrix[4];
  };
  const lag = lagOf(({ player }, time) => Object.assign(player, { x: time / 10 }));
  expect(lag).toBeLessThan(-5);
  expect(lagOf(({ group }, time) => Object.assign(group, { x: time / 10 }))).toBeCloseTo(lag, 3);
  const path = Path.through(
    [
      [0, 0],
      [1000, 0],
    ],
    { speed: 100 },
  );
  expect(lagOf(({ player }, time) => time === 0 && player.follow(path))).toBeCloseTo(lag, 2);
  expect(lagOf(({ stage }, time) => Object.assign(stage.camera, { x: time / 10 }))).toBe(0);
});

test("it trails behind a host's sprite as it does behind a player", () => {
  const data = tail({ x: 1 });
  const alone = started(data);
  for (let time = 10; time <= 600; time += 10) Object.assign(alone, { x: time / 10 }).update(time);
  // The clock comes from the source, which has other slots for optional code than the built package.
  useAllFeatures();
  const clock = new HostClock(undefined, () => {});
  const view = { x: 0, y: 0, angle: 0 };
  const player = new Player(data);
  const findPlacement = (matrix) => Object.assign(matrix, { e: view.x });
  clock.enter({
    player,
    view,
    isHosted: true,
    findPlacement,
    invalidate() {},
    readAhead: () => 0,
    catchUp() {},
  });
  reparent(player, clock, clock.root);
  for (const step of [0, 75, 125, 33, 367]) {
    view.x += step / 10;
    clock.tick(step);
  }
  expect(bonesOf(alone)[10]).toBeLessThan(-5);
  expect(distance(bonesOf(player), bonesOf(alone))).toBeLessThan(1e-3);
});

test("a late first update, a seek and going back all show what playing there does", () => {
  for (const time of [0, 7, 1234, 5000, 100_000]) {
    const expected = bonesOf(playTo(started(hair, "sway"), 0, time, 50));
    const late = new Player(hair);
    late.play("sway", { startTime: 0 });
    late.update(time);
    const back = playTo(started(hair, "sway"), 0, time + 777, 500);
    back.update(time);
    const sought = new Player(hair);
    sought.play("sway");
    sought.pause();
    sought.seek(time);
    for (const player of [late, back, sought]) {
      expect(distance(bonesOf(player), expected), `at ${time}`).toBeLessThan(0.01);
    }
    const rigid = playTo(started(tail({ mix: 0 }, CLIPS, 3), "sway"), 0, time, 50);
    expect(distance(bonesOf(rigid), expected) > 1).toBe(time > 10);
  }
});

test("the time at which a player starts changes nothing, and an aim that turns nothing takes no extra step", () => {
  const expected = bonesOf(playTo(started(hair, "sway"), 0, 900));
  for (const start of [5.3, -1e4, 1.8e12]) {
    const player = new Player(hair);
    player.addLookAt({ bone: "root", target: [5, 5], limit: 0 });
    player.play("sway", { startTime: start });
    expect(distance(bonesOf(playTo(player, start, start + 900)), expected)).toBeLessThan(0.02);
  }
});

test("what shows between steps is smooth", () => {
  const player = started(tail({ y: 1, gravity: 50, rate: 20 }));
  const heights = Array.from({ length: 300 }, (_, time) => playTo(player, time, time).socket("tail0").y);
  const changes = heights.slice(1).map((height, at) => Math.abs(height - heights[at]));
  expect(Math.max(...changes)).toBeLessThan(0.5);
  expect(changes.slice(60).every((change) => change > 0)).toBe(true);
});

test("keys change a spring, and a reset key puts it to rest in each pass", () => {
  const falling = { y: 1, strength: 0, damping: 1, rate: 100 };
  const clips = {
    resets: { duration: 500, constraints: { tail0: { gravity: keys(10), reset: [300] } } },
    fades: { duration: 500, constraints: { tail0: { gravity: keys(10), mix: keys(1, 1, 0) } } },
  };
  const heightAt = (clip, time) => playTo(started(tail(falling, clips), clip), 0, time).socket("tail0").y;
  expect(heightAt("resets", 290)).toBeCloseTo(0.5 * 1000 * 0.28 * 0.29, 1);
  expect([300, 800].map((time) => heightAt("resets", time))).toEqual([0, 0]);
  expect(heightAt("resets", 1090)).toBeCloseTo(heightAt("resets", 290), 3);
  expect(heightAt("fades", 300)).toBeCloseTo(0.25 * 1000 * 0.29 * 0.3, 1);
  expect(heightAt("fades", 450)).toBe(0);
});

test("springs are drawn while they swing, and then leave the stage still", () => {
  const stage = new Stage({ width: 400, height: 400 });
  const player = stage.add(new Player(hair, { x: 100, y: 100 }));
  const changes = (from, to) => {
    let count = 0;
    for (let time = from; time < to; time += 10) count += Number(stage.update(time).rects.length > 0);
    return count;
  };
  expect(changes(0, 500)).toBeGreaterThan(40);
  changes(500, 10_000);
  const rest = bonesOf(player);
  expect(changes(10_000, 11_000)).toBe(0);
  expect(bonesOf(player)).toEqual(rest);
  player.y += 30;
  expect(changes(11_000, 11_500)).toBeGreaterThan(40);
});

test("no numbers make it blow up, and no gap makes it hang", () => {
  const size = fc.constantFrom(0, 1e-6, 0.5, 1, 100, 1e6);
  const share = fc.constantFrom(0, 0.3, 1);
  const force = fc.constantFrom(-1e6, 0, 30, 1e6);
  const spring = fc.record({
    ...{ x: share, y: share, rotation: share, scaleX: share, shearX: share, inertia: share, damping: share },
    ...{ strength: size, limit: size, wind: force, gravity: force },
    ...{ mass: fc.constantFrom(1e-3, 1, 1e6), rate: fc.constantFrom(1, 60, 240) },
  });
  fc.assert(
    fc.property(spring, fc.constantFrom(0, 1e-30, 1, 1e30), (settings, scaleX) => {
      const player = started(tail(settings, CLIPS, 3), "sway");
      for (const [time, x] of [
        [100, 1e300],
        [300, -1e300],
        [500, 0],
        [1e9, 3],
        [1e300, 0],
      ]) {
        Object.assign(player, { x, scaleX }).update(time);
        expect(Math.max(...bonesOf(player).map(Math.abs))).toBeLessThan(1e4);
      }
    }),
    { numRuns: 30 },
  );
});

test("a player takes up springs with other data, and leaves none on the stage", () => {
  const stage = new Stage({ width: 100, height: 100 });
  const player = stage.add(new Player(tail({ mix: 0 })));
  stage.update(0);
  player.animation = tail({ y: 1, gravity: 10 });
  stage.update(3000);
  expect(player.socket("tail0").y).toBeCloseTo(10, 2);
  player.dispose();
  expect([stage.scene.springs.size, stage.scene.alarms.time]).toEqual([0, Infinity]);
});

test("springs that no worn skin has cost no poses, and start from rest when one does", () => {
  const data = skeletal(
    {
      bones: [{ name: "root" }, { name: "tail", parent: "root", length: 30 }],
      skins: [{ name: "beast", constraints: ["tail"] }],
      constraints: [{ type: "physics", name: "tail", bone: "tail", y: 1, gravity: 30, damping: 0.85 }],
    },
    CLIPS,
  );
  const player = started(data, "still", { visible: false });
  // Each pose reads the target.
  let poses = 0;
  const target = Object.defineProperty({ y: 0 }, "x", { get: () => ++poses });
  player.addLookAt({ bone: "root", target, weight: 0 });
  poses = 0;
  playTo(player, 0, 1000);
  expect(poses).toBe(0);
  player.skin = "beast";
  expect(playTo(player, 1000, 6000).socket("tail").y).toBeCloseTo(30, 1);
  player.skin = undefined;
  playTo(player, 6000, 6100).skin = "beast";
  expect(player.socket("tail").y).toBe(0);
});
