import { Group, Path, Player, Stage } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ARM, keys, skeletal } from "../skeleton/figures.js";
import { dataOf } from "../support/data.js";
import { arena, clipOf, run, solid } from "./support.js";

const box = (...vertices) => ({ type: "box", vertices });
const FIST = box(0, -2, 6, 0, 0, 2);
/** Open to the right, around the middle of its left side. */
const CLAW = box(0, -9, 14, -9, 14, -6, 3, -6, 3, 6, 14, 6, 14, 9, 0, 9);
const window30 = { hit: { attachment: keys([100, "fist"], [130, null]) } };
const CLIPS = {
  idle: { duration: 0 },
  jab: { duration: 300, slots: window30 },
  swing: {
    duration: 700,
    bones: {
      upper: { rotation: keys([0, -120], [400, 100], [700, -120]) },
      lower: { x: keys([0, 0, "step"], [333, 9, "step"], [341, 0]) },
    },
    slots: { hit: { attachment: keys([0, "fist"], [520, null], [610, "fist"], [613, null]) } },
  },
};
const boxer = (attachment = undefined, more = {}, rest = {}) =>
  skeletal(
    {
      bones: ARM,
      slots: [{ name: "hit", bone: "hand", attachment }],
      skins: [
        { name: "default", attachments: { hit: { fist: FIST } } },
        { name: "crab", attachments: { hit: { fist: CLAW } } },
      ],
      ...more,
    },
    CLIPS,
    rest,
  );
const timesOf = (log) => log.map(([, , time]) => Math.round(time * 1000) / 1000);

test("a window of 30 ms is met at its key: forwards, backwards and on a layer", () => {
  const cases = [
    [(hero) => hero.play("jab", { startTime: 0 }), [100, 400, 700]],
    [(hero) => Object.assign(hero, { speed: -1 }).play("jab", { startTime: 0, repeat: 3 }), [170, 470, 770]],
    [(hero) => Object.assign(hero.addLayer(), { speed: 2 }).play("jab", { startTime: 400 }), [450, 600, 750]],
  ];
  for (const [start, times] of cases) {
    for (const step of [7, 800]) {
      const { stage, log, hero } = arena({
        hero: new Player(boxer()),
        wall: solid("hurt", { x: 22, y: -5 }),
      });
      start(hero);
      run(stage, 0, 800, step);
      expect(timesOf(log)).toEqual(times);
    }
  }
});

test("a slot's box is its polygon, dents included, as its skin and its override have it", () => {
  const pebble = solid("hurt", { x: 28, y: -1 }, [0, 0, 2, 2]);
  const { stage, log, hero } = arena({ hero: new Player(boxer(), { skin: "crab" }), pebble });
  const meetings = (time, change) => {
    change();
    stage.update(time);
    return log.splice(0).length;
  };
  expect(meetings(0, () => hero.override("hit", { attachment: "fist" }))).toBe(0);
  expect(meetings(1, () => Object.assign(pebble, { y: 4.5 }))).toBe(1);
  expect(meetings(2, () => Object.assign(pebble, { x: 24.5, y: 0.6 }))).toBe(0);
  expect(meetings(3, () => Object.assign(hero, { skin: "default" }))).toBe(0);
  expect(meetings(4, () => Object.assign(pebble, { y: 0.4 }))).toBe(1);
});

test("an aim at the world is met wherever the player stands, and when its target is moved", () => {
  const hero = new Player(boxer("fist"), { x: 500, y: 300 });
  const { stage, log } = arena({ hero, wall: solid("hurt", { x: 495, y: 322 }) });
  const target = { x: 600, y: 300 };
  hero.addLookAt({ bone: "upper", target });
  run(stage, 0, 53, 16);
  Object.assign(target, { x: 500, y: 400 });
  run(stage, 53, 100, 16);
  expect(timesOf(log)).toEqual([53]);
});

test("a layer's box moves with its parent layer, and goes when that does", () => {
  const [arm] = clipOf("a", [[100]], { layer: { name: "arm", duration: 900, onStop: "hide" } }).layers;
  const [fist] = clipOf("a", [[100, { hit: [0, 0, 10, 10] }]], { layer: { parent: "arm" } }).layers;
  const path = {
    points: [
      [0, 0],
      [100, 0],
    ],
    duration: 1000,
  };
  const data = dataOf({ celwork: 2, clips: [{ name: "a", layers: [{ ...arm, path }, fist] }] });
  const { stage, log, hero } = arena({
    hero: new Player(data),
    near: solid("hurt", { x: 50 }),
    far: solid("hurt", { x: 105 }),
  });
  hero.play("a", { startTime: 0 });
  run(stage, 0, 1000, 1000);
  expect([log[0][1], timesOf(log)]).toEqual(["near", [400]]);
});

/** Whether two polygons share a point, by crossing sides or by a corner inside. */
function touch(one, other) {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const edges = (polygon) => polygon.map((point, at) => [polygon.at(at - 1), point]);
  const cross = ([a, b], [c, d]) => side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b);
  const holds = (polygon, point) =>
    edges(polygon).filter((edge) => cross(edge, [point, { x: 1e4, y: 1234.567 }])).length % 2 === 1;
  return (
    edges(one).some((edge) => edges(other).some((each) => cross(edge, each))) ||
    holds(one, other[0]) ||
    holds(other, one[0])
  );
}

const plain = boxer("fist");
const sprung = boxer("fist", {
  constraints: [{ type: "physics", name: "s", bone: "lower", rotation: 1, gravity: 300, damping: 0.95 }],
});
const nesting = skeletal(
  {
    bones: ARM,
    slots: [{ name: "pet", bone: "root", attachment: "a" }],
    skins: [
      { name: "default", attachments: { pet: { a: { type: "skeleton", skeleton: "pet", clip: "jab" } } } },
    ],
  },
  { ...CLIPS, jab: { duration: 300 }, swing: { duration: 700, bones: CLIPS.swing.bones } },
  { nested: { pet: { ...boxer().toJSON().skeleton, clips: { jab: { ...CLIPS.swing, slots: window30 } } } } },
);
const ROUND = Path.through(
  [
    [0, 0],
    [25, 10],
    [-10, 20],
    [0, -20],
  ],
  { speed: 90 },
);

const SETUPS = {
  crossfade: (hero) => hero.play("swing", { startTime: 0, repeat: 1, next: "jab", crossfade: 200 }),
  reverse: (hero) => Object.assign(hero, { speed: -1.3 }).play("swing", { startTime: 0, repeat: 4 }),
  layer: (hero) => hero.addLayer({ weight: 0.7 }).play("jab", { startTime: 90, crossfade: 150 }),
  still: (hero) => hero.play("idle"),
  path: (hero) => hero.follow(ROUND, { startTime: 0 }),
  aim: (hero) => hero.addLookAt({ bone: "lower", target: [9, 14] }),
  aimAtPlayer: (hero, stage) => {
    const target = stage.add(solid("none"));
    target.follow(
      Path.through(
        [
          [40, -90],
          [-30, 90],
        ],
        { speed: 170 },
      ),
      { startTime: 0 },
    );
    hero.addLookAt({ bone: "root", target });
  },
};

test("meetings are those that looking at the boxes all the time finds, at any frame rate", () => {
  const place = fc.integer({ min: -2200, max: 2200 }).map((value) => value / 100 + 0.0037);
  const world = fc.record({
    kind: fc.constantFrom("fist", "claw", "sprung", "sword", "nested"),
    setups: fc.uniqueArray(fc.constantFrom(...Object.keys(SETUPS)), { maxLength: 3 }),
    x: place,
    y: place,
  });
  let meetings = 0;
  fc.assert(
    fc.property(world, ({ kind, setups, x, y }) => {
      const name = kind === "nested" ? "pet/hit" : "hit";
      const build = () => {
        const stage = new Stage({ width: 9, height: 9 });
        const data = { sprung, nested: nesting }[kind] ?? plain;
        const hero = stage.add(new Group({ rotation: 20, x: 1 })).add(new Player(data, { x: 2 }));
        const sword = solid("hit", {}, [0, -1, 12, 2]);
        if (kind === "claw") hero.skin = "crab";
        if (kind === "sword") hero.attach(sword, "hand");
        hero.play("swing", { startTime: 0 });
        for (const setup of setups) SETUPS[setup](hero, stage);
        return { stage, a: kind === "sword" ? sword : hero, b: stage.add(solid("hurt", { x, y })) };
      };
      const [found, other] = [1000 / 144, 370].map((step) => {
        const { stage, a } = build();
        const times = [];
        stage.onOverlap(name, "hurt", (event) => event.a === a && times.push(event.time));
        run(stage, 0, 1000, step);
        return times;
      });
      expect(other.map((time, at) => Math.abs(time - found[at]) < 0.01)).toEqual(found.map(() => true));

      const { stage, a, b } = build();
      let overlapped = false;
      for (let time = 0; time < 1000; time += time === 0 ? 0.1234 : 2) {
        stage.update(time);
        const overlaps = a.box(name) !== undefined && touch(a.box(name).corners, b.box("hurt").corners);
        if (overlaps && !overlapped) {
          expect(
            found.some((each) => each > time - 2.01 && each <= time + 0.01),
            `at ${time}`,
          ).toBe(true);
        }
        overlapped = overlaps;
      }
      const again = build();
      again.stage.update(0);
      for (const time of found) {
        const overlapsAt = (offset) => {
          again.stage.update(time + offset);
          const corners = again.a.box(name)?.corners;
          return corners !== undefined && touch(corners, again.b.box("hurt").corners);
        };
        expect([time > 0.02 && overlapsAt(-0.02), overlapsAt(0.02)], `at ${time}`).toEqual([false, true]);
      }
      meetings += found.length;
    }),
  );
  expect(meetings).toBeGreaterThan(30);
}, 60_000);
