import { Mover, Path } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { angleOf, apart, expectAt, expectRefusal, number, point, steps, turnBetween } from "./support.js";

const DAY = 86_400_000;
const YARD = { x: -200, y: -200, width: 400, height: 400 };

const limits = fc.record(
  {
    maxSpeed: number(20, 400),
    maxTurn: number(45, 900),
    acceleration: number(50, 2000),
    heading: number(0, 360),
  },
  { requiredKeys: ["maxSpeed"] },
);

function started(options) {
  const mover = new Mover(options);
  mover.at(0);
  return mover;
}

describe("a velocity", () => {
  test("holds from the first time asked", () => {
    const mover = new Mover({ x: 5, vx: 30, vy: -40 });
    expectAt(mover.at(1003), 5, 0);
    expectAt(mover.at(3003), 65, -80);
    expect(turnBetween(mover.at(3003).heading, angleOf(30, -40))).toBeLessThan(1e-9);
    expect([mover.vx, mover.vy, mover.at(3003).stopped]).toEqual([30, -40, false]);
  });

  test("changes at the latest time asked, between two steps too", () => {
    const mover = started({ vx: 1000 });
    mover.at(13);
    mover.setVelocity(0, 1000);
    expectAt(mover.at(17), 13, 4);
    mover.stop();
    expect(mover.at(500)).toEqual({ x: 13, y: 4, heading: 90, stopped: true });
    mover.x = 100;
    expectAt(mover.at(501), 100, 4);
  });

  test("is cut to the top speed, which can be changed", () => {
    const mover = started({ maxSpeed: 50 });
    mover.setVelocity(300, 400);
    expectAt(mover.at(1000), 30, 40);
    mover.maxSpeed = 100;
    expectAt(mover.at(2000), 90, 120);
  });

  test("is reached at the acceleration, within a step of ½at²", () => {
    const mover = started({ acceleration: 100 });
    mover.setVelocity(200, 0);
    expectAt(mover.at(1000), 50, 0, 0.51);
    expect(mover.vx).toBeCloseTo(100, 9);
    mover.stop();
    expectAt(mover.at(2000), 100, 0);
    expect(mover.at(2000).stopped).toBe(true);
  });

  test("is turned to along a circle of radius speed ÷ turn", () => {
    const mover = started({ vx: 100, maxTurn: 90 });
    mover.setVelocity(0, 100);
    expect(mover.at(500).heading).toBeCloseTo(45, 9);
    expectAt(mover.at(1000), 200 / Math.PI, 200 / Math.PI, 0.8);
  });

  test("slides along the bounds, and rests in their corner", () => {
    const mover = started({ x: 900, vx: 100, vy: 50, bounds: YARD });
    expectAt(mover.at(1000), 200, 50);
    expect(mover.at(1000).heading).toBe(90);
    expect(mover.at(9000)).toMatchObject({ x: 200, y: 200, stopped: true });
    mover.bounds = undefined;
    expectAt(mover.at(10_000), 300, 250);
  });
});

describe("a chase", () => {
  test("runs straight at a point, which it reads afresh", () => {
    const pointer = { x: 300, y: 400 };
    const mover = started({ maxSpeed: 100 });
    mover.chase(pointer);
    expectAt(mover.at(1000), 60, 80);
    Object.assign(pointer, { x: 60, y: 0 });
    expectAt(mover.at(5000), 60, 0);
    pointer.x = NaN;
    expectAt(mover.at(6000), 60, 0);
  });

  test("takes as long as the classic pursuit curve, and with prediction meets in a straight line", () => {
    const catchTime = (target, prediction) => {
      const dog = started({ y: 400, maxSpeed: 100 });
      dog.chase(target, { prediction });
      return steps(0, 9000, 10).find((time) => apart(dog.at(time), target.at(time)) < 1);
    };
    const line = () =>
      Path.polyline(
        [
          [0, 0],
          [6000, 0],
        ],
        { speed: 60 },
      );
    for (const makeTarget of [line, () => new Mover({ vx: 60 })]) {
      // gap × speed ÷ (speed² − 60²), and gap ÷ √(speed² − 60²)
      expect(Math.abs(catchTime(makeTarget(), 0) - 6250)).toBeLessThan(50);
      expect(Math.abs(catchTime(makeTarget(), 10_000) - 5000)).toBeLessThan(50);
    }
  });

  test("slows evenly over the arrival distance", () => {
    const mover = started({ maxSpeed: 100 });
    mover.chase({ x: 220, y: 0 }, { arrival: 100, distance: 20 });
    expectAt(mover.at(1000), 100, 0, 0.01);
    expectAt(mover.at(2000), 175, 0, 0.5);
    expectAt(mover.at(3020), 200, 0);
  });

  test("arrives and stays, with no overshoot", () => {
    const pace = fc.record(
      { maxSpeed: number(50, 900), acceleration: number(50, 2000) },
      { requiredKeys: ["maxSpeed"] },
    );
    fc.assert(
      fc.property(
        pace,
        number(50, 300),
        number(0, 40),
        number(0, 100),
        number(0, 10),
        (options, x, distance, arrival, start) => {
          const mover = new Mover(options);
          mover.at(start);
          mover.chase({ x, y: 0 }, { distance, arrival });
          const furthest = Math.max(...steps(10, 12_000, 10).map((time) => mover.at(time).x));
          expect(furthest).toBeCloseTo(x - distance, 5);
          expect(mover.at(12_000)).toMatchObject({ x: furthest, heading: 0, stopped: true });
        },
      ),
    );
  });

  test("never ends in an orbit, however slowly it turns", () => {
    fc.assert(
      fc.property(limits, point, point, (options, [x, y], [vx, vy]) => {
        const mover = started({ ...options, vx, vy });
        mover.chase({ x, y });
        expectAt(mover.at(60_000), x, y, 1e-5);
        expect(mover.at(60_000).stopped).toBe(true);
      }),
    );
  });

  test("starts a path when it is told to, or else now", () => {
    const path = Path.polyline(
      [
        [0, 0],
        [1000, 0],
      ],
      { speed: 100 },
    );
    for (const [options, x] of [
      [{}, 100],
      [{ startTime: 0 }, 600],
      [{ startTime: 9000 }, 0],
    ]) {
      const mover = new Mover({ maxSpeed: 5000 });
      mover.at(5000);
      mover.chase(path, options);
      expectAt(mover.at(6000), x, 0, 1.001);
    }
  });
});

describe("flight", () => {
  test("goes straight away, until it is far enough", () => {
    const mover = started({ x: 3, y: 4, maxSpeed: 50 });
    mover.flee({ x: 0, y: 0 }, { distance: 100 });
    expectAt(mover.at(1000), 33, 44);
    expectAt(mover.at(5000), 60, 80);
    expect(mover.at(5000).stopped).toBe(true);
  });

  test("goes the way that it faces from a target right on it", () => {
    const mover = started({ maxSpeed: 50, heading: 90 });
    mover.flee({ x: 0, y: 0 });
    expectAt(mover.at(1000), 0, 50);
  });

  test("keeps pace with a slow pursuer without stopping", () => {
    const mover = started({ x: 50, maxSpeed: 200 });
    mover.flee(new Mover({ vx: 30 }), { distance: 50 });
    for (const time of steps(20, 500, 10)) {
      mover.at(time);
      expect(mover.vx).toBeCloseTo(30, 6);
    }
  });

  test("runs along a wall at full speed", () => {
    const mover = started({ x: 200, y: -1, maxSpeed: 50, bounds: YARD });
    mover.flee({ x: 100, y: 0 });
    expectAt(mover.at(1000), 200, -51);
  });
});

describe("any play", () => {
  const command = fc.oneof(
    fc.tuple(fc.constant("setVelocity"), number(-500, 500), number(-500, 500)),
    fc.tuple(fc.constant("stop")),
    fc.tuple(
      fc.constant("chase"),
      fc.nat(2),
      fc.record({ prediction: number(0, 900), arrival: number(0, 50) }),
    ),
    fc.tuple(fc.constant("flee"), fc.nat(2), fc.record({ distance: number(1, 400) })),
  );
  const cast = fc.array(fc.tuple(point, limits, fc.constantFrom(undefined, YARD)), {
    minLength: 3,
    maxLength: 3,
  });
  const script = fc.array(fc.tuple(number(0, 400), fc.nat(2), command), { minLength: 3, maxLength: 10 });
  const ring = Path.ellipse({ radiusX: 150, radiusY: 80 }, { speed: 120 });

  /** Runs the script, and calls `between(movers, from, to, repeat)` for each wait in it. */
  function play(members, cues, between) {
    const movers = members.map(([[x, y], options, bounds]) => started({ x, y, ...options, bounds }));
    let time = 0;
    let repeat = () => {};
    for (const [wait, actor, [name, first, second]] of [...cues, [1000, 0, ["stop"]]]) {
      between(movers, time, time + wait, repeat);
      time += wait;
      for (const mover of movers) {
        mover.at(time);
      }
      const target = first === actor ? ring : movers[first];
      repeat = () => movers[actor][name](name === "setVelocity" ? first : target, second);
      repeat();
    }
    return movers.map((mover) => [mover.at(time), mover.vx, mover.vy]);
  }

  test("ends exactly the same, however time is split, whoever is asked and however often a command is repeated", () => {
    const asks = fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.nat(2)), { maxLength: 12 });
    fc.assert(
      fc.property(cast, script, asks, (members, cues, frames) => {
        const split = play(members, cues, (movers, from, to, repeat) => {
          for (const [fraction, asked] of frames.toSorted(([first], [second]) => first - second)) {
            movers[asked].at(Math.min(from + (to - from) * fraction, to));
            repeat();
          }
        });
        expect(split).toEqual(play(members, cues, () => {}));
      }),
    );
  });

  test("keeps within the limits and the bounds", () => {
    fc.assert(
      fc.property(cast, script, (members, cues) => {
        const logs = members.map(() => []);
        play(members, cues, (movers, from, to) => {
          for (const time of steps(Math.ceil(from / 10) * 10, to, 10)) {
            for (const [index, mover] of movers.entries()) {
              logs[index].push({ ...mover.at(time), time, vx: mover.vx, vy: mover.vy });
            }
          }
        });
        for (const [index, [, options, bounds]] of members.entries()) {
          const { maxSpeed, maxTurn = Infinity, acceleration = Infinity } = options;
          const breaches = logs[index].slice(1).filter((after, step) => {
            const before = logs[index][step];
            const seconds = (after.time - before.time) / 1000;
            const exceeds = (change, rate) => change > rate * seconds + 1e-6;
            return (
              !Number.isFinite(after.x + after.y) ||
              exceeds(apart(before, after), maxSpeed) ||
              exceeds(turnBetween(before.heading, after.heading), maxTurn) ||
              (!after.stopped && turnBetween(after.heading, angleOf(after.vx, after.vy)) > 1e-6) ||
              (bounds
                ? Math.max(Math.abs(after.x), Math.abs(after.y)) > 200
                : exceeds(Math.hypot(after.vx - before.vx, after.vy - before.vy), acceleration))
            );
          });
          expect(breaches).toEqual([]);
        }
      }),
    );
  });

  test("treats two that chase each other alike", () => {
    const [left, right] = [-1, 1].map(
      (side) => new Mover({ x: side * 100, vy: side * 80, maxSpeed: 80, maxTurn: 60 }),
    );
    left.chase(right, { prediction: 300 });
    right.chase(left, { prediction: 300 });
    left.at(0);
    const { x, y } = right.at(1500);
    expectAt(left, -x, -y);
    expect(y).toBeGreaterThan(20);
  });
});

describe("the clock", () => {
  test("is waited for if it slips back, and followed if it is reset", () => {
    const mover = started({ vx: 100 });
    expectAt(mover.at(5000), 500, 0);
    expectAt(mover.at(4000), 500, 0);
    expectAt(mover.at(5100), 510, 0);
    expectAt(mover.at(3), 510, 0);
    expectAt(mover.at(103), 520, 0);
  });

  test("may leap: only the last minute is lived through", () => {
    const mover = started({ vx: 1 });
    expectAt(mover.at(DAY), 60, 0, 1e-6);
    for (const time of [1e18, 2e18, 1e308, -1e308, 0]) {
      expect(mover.at(time).x).toBeLessThan(300);
    }
    const { x } = mover;
    expectAt(mover.at(1000), x + 1, 0);
  });

  test("of the one that is behind catches up when two are linked, and is its own again after stop", () => {
    const [hare, dog] = [started({ vx: 100 }), started({ y: 50, maxSpeed: 10 })];
    dog.at(1000);
    dog.chase(hare);
    expectAt(hare, 100, 0);
    hare.at(2000);
    expect(apart(dog, { x: 0, y: 50 })).toBeCloseTo(10, 1);
    dog.stop();
    dog.at(9000);
    expectAt(hare, 200, 0);
  });
});

test.each([
  [() => new Mover({ speed: 1 }), /option "speed" is unknown/],
  [() => new Mover({ x: NaN }), /x must be/],
  [() => new Mover({ maxSpeed: 0 }), /maxSpeed must be .* or Infinity/],
  [() => new Mover({ maxTurn: -1 }), /maxTurn must be .* degrees a second/],
  [() => new Mover({ bounds: [0, 0, 9, 9] }), /bounds must be \{ x, y, width, height \}/],
  [() => new Mover({ bounds: { ...YARD, width: -1 } }), /bounds.width/],
  [() => new Mover().setVelocity(1), /vy must be/],
  [() => new Mover().at(Infinity), /time must be a finite number/],
  [() => new Mover().chase({ x: 0, y: 0 }), /needs a finite maxSpeed/],
  [() => new Mover({ maxSpeed: 1 }).chase([0, 0]), /target must be a Path, a Mover, a Player or/],
  [() => new Mover({ maxSpeed: 1 }).flee(null), /target must be/],
  [() => new Mover({ maxSpeed: 1 }).chase({ x: 0, y: 0 }, { predict: 1 }), /"prediction"/],
  [() => new Mover({ maxSpeed: 1 }).flee(new Mover(), { startTime: 0 }), /only a Path takes a startTime/],
])("a bad argument is refused with its mend: %#", (action, message) => {
  expectRefusal(action, message);
});

test("a refused command changes nothing", () => {
  const mover = started({ maxSpeed: 100 });
  mover.chase({ x: 500, y: 0 });
  expectRefusal(() => mover.flee(mover), /its own target/);
  expectRefusal(() => mover.chase({ x: 0, y: 9 }, { distance: -1 }), /distance/);
  expectRefusal(() => Object.assign(mover, { maxSpeed: Infinity }), /finite maxSpeed/);
  expectAt(mover.at(1000), 100, 0);
});

test("starts the same whatever the order of its options", () => {
  const bounds = { x: 100, y: 0, width: 100, height: 100 };
  const mover = new Mover({ bounds, acceleration: 10, vx: -5, x: 150 });
  expect([mover.x, mover.vx]).toEqual([150, -5]);
});
