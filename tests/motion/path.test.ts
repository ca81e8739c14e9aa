import { Path, Player } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { layerData } from "../support/data.js";
import { angleOf, apart, expectAt, expectRefusal, number, point, steps, turnBetween } from "./support.js";

const ONCE = { duration: 1000, repeat: 1 };
const CORNER = [
  [0, 0],
  [30, 0],
  [30, 40],
];
const TAU = 2 * Math.PI;

const trace = (path, count) => steps(0, count, 1).map((index) => path.at((path.duration * index) / count));
const plot = (curve, count) =>
  steps(0, count, 1)
    .map((index) => curve(index / count))
    .map(([x, y]) => ({ x, y }));

function distanceToLine({ x, y }, line) {
  let least = Infinity;
  for (let index = 1; index < line.length; index++) {
    const from = line[index - 1];
    const dx = line[index].x - from.x;
    const dy = line[index].y - from.y;
    const along = Math.min(
      Math.max(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0),
      1,
    );
    least = Math.min(least, (from.x + dx * along - x) ** 2 + (from.y + dy * along - y) ** 2);
  }
  return Math.sqrt(least);
}

/** How far the path ever is from a dense plot of the true curve. */
function strayOf(path, curve, density = 3000) {
  const line = plot(curve, density);
  return Math.max(...trace(path, 61).map((place) => distanceToLine(place, line)));
}

function lengthOf(curve, density) {
  const line = plot(curve, density);
  return line.slice(1).reduce((sum, place, index) => sum + apart(line[index], place), 0);
}

const mix = (from, to, t) => [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * t);

const casteljau = (points) => (t) =>
  points.length === 1
    ? points[0]
    : casteljau(points.slice(1).map((to, index) => mix(points[index], to, t)))(t);

describe("a polyline", () => {
  test("keeps one speed, and stops after its last pass", () => {
    const path = Path.polyline(CORNER, { speed: 10, repeat: 1 });
    expect([path.length, path.duration]).toEqual([70, 7000]);
    expect(path.at(-500)).toEqual({ x: 0, y: 0, heading: 0, stopped: false });
    expectAt(path.at(1500), 15, 0);
    expect(path.at(6999)).toMatchObject({ heading: 90, stopped: false });
    expect(path.at(7000)).toEqual({ x: 30, y: 40, heading: 90, stopped: true });
    expect(path.at(1e12)).toEqual(path.at(7000));
  });

  test("takes a time for each segment, and dwells add to it", () => {
    const path = Path.polyline(
      [
        [0, 0, 50],
        [30, 0, 200],
        [30, 40],
      ],
      { durations: [100, 400] },
    );
    expect(path.duration).toBe(750);
    for (const [time, x, y] of [
      [40, 0, 0],
      [100, 15, 0],
      [300, 30, 0],
      [450, 30, 10],
      [850, 15, 0],
    ]) {
      expectAt(path.at(time), x, y);
    }
    expect(path.at(1e9).stopped).toBe(false);
  });

  test("gives directions from 0 up to 360, and turns round on the way back", () => {
    const path = Path.polyline(
      [
        [0, 0],
        [0, -10],
        [-10, -10],
      ],
      { duration: 200, direction: "alternate" },
    );
    expect([50, 150, 250, 350].map((time) => path.at(time).heading)).toEqual([270, 180, 0, 90]);
    expect(
      Path.polyline(
        [
          [0, 0],
          [1e7, -1e-10],
        ],
        ONCE,
      ).at(1).heading,
    ).toBe(0);
  });

  test("moves as the path channel does, whatever the options", () => {
    const options = fc.record(
      {
        duration: number(100, 2000),
        closed: fc.boolean(),
        jump: fc.boolean(),
        repeat: fc.integer({ min: 1, max: 3 }),
        direction: fc.constantFrom("normal", "reverse", "alternate", "alternate-reverse"),
        ease: fc.constantFrom("ease-in", "back-out", "steps(3)"),
      },
      { requiredKeys: ["duration"] },
    );
    fc.assert(
      fc.property(
        fc.array(point, { minLength: 1, maxLength: 5 }),
        options,
        number(0, 5000),
        (points, pace, time) => {
          const player = new Player(layerData({ path: { points, ...pace } }));
          player.play("a", { startTime: 0 });
          player.update(time);
          const [x, y] = player.showing.layers[0].matrix.slice(4);
          expectAt(Path.polyline(points, pace).at(time), x, y, 1e-6);
        },
      ),
    );
  });
});

describe("curves", () => {
  const tolerance = fc.constantFrom(2, 0.3, 0.01);

  test("a Bézier curve stays within its tolerance", () => {
    fc.assert(
      fc.property(fc.array(point, { minLength: 3, maxLength: 4 }), tolerance, (points, tolerance) => {
        const path = Path.bezier(points, { ...ONCE, tolerance });
        expect(strayOf(path, casteljau(points), 1500)).toBeLessThanOrEqual(tolerance + 2e-4);
        expectAt(path.at(1000), ...points.at(-1), 0);
      }),
      { numRuns: 40 },
    );
  });

  test("so does a vast one", () => {
    const path = Path.bezier(
      [
        [-1e6, 1e6],
        [0, -1e6],
        [1e6, 1e6],
      ],
      ONCE,
    );
    for (const { x, y } of trace(path, 997)) {
      expect(Math.abs(y - (x * x) / 1e6) / Math.hypot(1, (2 * x) / 1e6)).toBeLessThanOrEqual(0.01);
    }
  });

  test("a chain of cubics is its SVG, and is timed curve by curve", () => {
    const points = [
      [0, 0],
      [0, 50],
      [60, 50],
      [60, 0],
      [60, -9],
      [70, -9],
      [70, 0],
    ];
    const pace = { durations: [100, 900] };
    const path = Path.bezier(points, pace);
    expect(trace(path, 20)).toEqual(trace(Path.svg("M0 0 C0 50 60 50 60 0 c0 -9 10 -9 10 0", pace), 20));
    expectAt(path.at(100), 60, 0);
  });

  test("the speed is even, though the control points are not", () => {
    const path = Path.bezier(
      [
        [0, 0],
        [1, 0],
        [2, 0],
        [300, 200],
      ],
      { speed: 100, repeat: 1 },
    );
    const places = steps(0, path.duration, 20).map((time) => path.at(time));
    for (const [index, place] of places.slice(1).entries()) {
      expect(apart(places[index], place)).toBeCloseTo(2, 1);
    }
  });

  test("a circle has the place and heading that its angle gives", () => {
    fc.assert(
      fc.property(
        number(5, 5000),
        number(-360, 360),
        fc.constantFrom(360, -360, 100),
        number(0, 999),
        (radius, startAngle, sweep, time) => {
          const path = Path.ellipse({ x: 7, y: -3, radiusX: radius, startAngle, sweep }, ONCE);
          const angle = startAngle + (sweep * time) / 1000;
          const radians = (angle * TAU) / 360;
          expectAt(path.at(time), 7 + radius * Math.cos(radians), -3 + radius * Math.sin(radians), 0.0101);
          expect(turnBetween(path.at(time).heading, angle + 90 * Math.sign(sweep))).toBeLessThan(1e-6);
        },
      ),
    );
  });

  test("an ellipse has its known perimeter, its rotation, and a segment for each quarter", () => {
    const path = Path.ellipse(
      { radiusX: 200, radiusY: 100, rotation: 90 },
      { durations: [1, 2, 3, 4], tolerance: 1e-4 },
    );
    expect(path.length).toBeCloseTo(968.8448, 3);
    expectAt(path.at(0), 0, 200);
    expectAt(path.at(1), -100, 0);
    expectAt(path.at(6), 100, 0);
    expect(Path.ellipse({ radiusX: 50, radiusY: 0 }, ONCE).at(499)).toMatchObject({ y: 0, heading: 180 });
  });

  test("an SVG arc is the ellipse that it was cut from, however large", () => {
    const sweep = number(-350, 350).filter(
      (degrees) => Math.abs(degrees) > 1 && Math.abs(Math.abs(degrees) - 180) > 1,
    );
    const ellipse = fc.record({
      radiusX: number(10, 3000),
      radiusY: number(10, 3000),
      rotation: number(-180, 180),
      startAngle: number(0, 360),
      sweep,
    });
    fc.assert(
      fc.property(ellipse, number(0, 1000), (shape, time) => {
        const expected = Path.ellipse(shape, { ...ONCE, tolerance: 0.005 });
        const [from, to] = [expected.at(0), expected.at(1000)];
        const flags = `${Number(Math.abs(shape.sweep) > 180)} ${Number(shape.sweep > 0)}`;
        const data = `M${from.x} ${from.y} A${shape.radiusX} ${shape.radiusY} ${shape.rotation} ${flags} ${to.x} ${to.y}`;
        expect(apart(Path.svg(data, ONCE).at(time), expected.at(time))).toBeLessThan(0.04);
      }),
      { numRuns: 40 },
    );
  });

  test("an SVG arc's radii grow to fit, and with none it is a line", () => {
    expectAt(Path.svg("M0 0 A1 1 0 0 1 100 0", ONCE).at(500), 50, -50, 0.0101);
    expect(Path.svg("M0 0 A0 9 0 1 1 30 40", ONCE).length).toBe(50);
    expect(Path.svg("M5 5 A9 9 0 1 1 5 5", ONCE).length).toBe(0);
  });
});

describe("a curve through points", () => {
  /** The Barry-Goldman pyramid, between the middle two of four points. */
  function catmullRom(points) {
    const knots = [0];
    for (const index of [1, 2, 3]) {
      const [from, to] = [points[index - 1], points[index]];
      knots.push(knots[index - 1] + Math.sqrt(Math.hypot(to[0] - from[0], to[1] - from[1])));
    }
    return (fraction) => {
      const t = knots[1] + (knots[2] - knots[1]) * fraction;
      const blend = (from, to, low, high) => mix(from, to, (t - knots[low]) / (knots[high] - knots[low]));
      const [a, b, c] = [0, 1, 2].map((index) => blend(points[index], points[index + 1], index, index + 1));
      return blend(blend(a, b, 0, 2), blend(b, c, 1, 3), 1, 2);
    };
  }

  test("is the centripetal Catmull-Rom spline, across the join of a closed one too", () => {
    fc.assert(
      fc.property(
        fc.uniqueArray(point, { minLength: 4, maxLength: 4, selector: String }),
        fc.nat(3),
        (points, segment) => {
          const path = Path.through(points, { closed: true, durations: [100, 100, 100, 100] });
          const line = plot(catmullRom([3, 4, 5, 6].map((offset) => points[(segment + offset) % 4])), 1000);
          expectAt(path.at(segment * 100), ...points[segment], 1e-6);
          for (const time of steps(0, 99, 9)) {
            expect(distanceToLine(path.at(segment * 100 + time), line)).toBeLessThan(0.011);
          }
        },
      ),
      { numRuns: 40 },
    );
  });

  test("is not bent by a repeated point, and takes one or two", () => {
    for (const closed of [false, true]) {
      const repeated = [CORNER[0], CORNER[1], CORNER[1], CORNER[2], closed ? CORNER[0] : CORNER[2]];
      const options = { ...ONCE, closed };
      const expected = trace(Path.through(CORNER, options), 9);
      for (const [index, state] of trace(Path.through(repeated, options), 9).entries()) {
        expect(state).toEqual({
          ...expected[index],
          heading: expect.closeTo(expected[index].heading, 9),
        });
      }
      expectAt(Path.through([[4, 5]], options).at(300), 4, 5);
      expect(
        Path.through(
          [
            [0, 0],
            [30, 40],
          ],
          options,
        ).length,
      ).toBeCloseTo(closed ? 100 : 50, 6);
    }
  });

  test("dwells on a point", () => {
    const path = Path.through(
      [
        [0, 0],
        [30, 0, 500],
        [30, 40],
      ],
      { durations: [100, 100] },
    );
    expectAt(path.at(350), 30, 0);
    expect(path.duration).toBe(700);
  });
});

describe("a formula", () => {
  test.each([
    ["a figure of eight", (t) => [200 * Math.sin(TAU * t), 90 * Math.sin(2 * TAU * t)]],
    ["a wave with a zero at every 1,024th", (t) => [4000 * t, 2 * Math.sin(512 * TAU * t)]],
    ["a run back and forth along one line", (t) => [100 * t + Math.sin(700 * TAU * t), 0]],
    ["a narrow spike", (t) => [500 * t, 80 * Math.exp(-(((t - 0.3137) * 2000) ** 2))]],
    ["a corner and an upright start", (t) => [300 * Math.abs(t - 0.4), 100 * Math.sqrt(t)]],
  ])("is followed through %s", (_, curve) => {
    const path = Path.formula(curve, ONCE);
    expect(path.length / lengthOf(curve, 200_000)).toBeCloseTo(1, 2);
    expect(strayOf(path, curve, 60_000)).toBeLessThan(0.011);
  });

  test("gives the shape alone, with its tangent as the heading", () => {
    expectAt(Path.formula((t) => [100 * t ** 3, 0], ONCE).at(250), 25, 0);
    for (const { x, heading } of trace(
      Path.formula((t) => [100 * t, 100 * t * t], ONCE),
      37,
    )) {
      expect(turnBetween(heading, angleOf(1, x / 50))).toBeLessThan(0.01);
    }
  });

  test("bridges a break, and closes only what is open", () => {
    expect(Path.formula((t) => [10 * t, t < 0.3 ? 0 : 50], ONCE).length).toBeCloseTo(60, 6);
    expect(Path.formula((t) => [10 * t, 0], { ...ONCE, closed: true }).length).toBeCloseTo(20, 9);
    const ring = Path.formula((t) => [Math.cos(TAU * t), Math.sin(TAU * t)], {
      closed: true,
      durations: [80],
    });
    expect(ring.length).toBeCloseTo(TAU, 3);
  });
});

test.each([
  [() => Path.polyline(CORNER), /options must be an object/],
  [() => Path.polyline(CORNER, {}), /the path needs exactly one of "duration", "speed" and "durations"/],
  [() => Path.polyline(CORNER, { sped: 1 }), /did you mean "speed"/],
  [() => Path.polyline(CORNER, { speed: 0 }), /speed must be from 0.000001/],
  [() => Path.polyline(CORNER, { duration: "5" }), /duration must be/],
  [() => Path.polyline(CORNER, { durations: [1] }), /durations has 1 time, but the path has 2 segments/],
  [() => Path.polyline(CORNER, { durations: [1, NaN] }), /durations\[1\]/],
  [() => Path.polyline(CORNER, { ...ONCE, repeat: 1.5 }), /repeat must be a whole number/],
  [() => Path.polyline(CORNER, { ...ONCE, direction: "alternat" }), /did you mean "alternate"/],
  [() => Path.polyline(CORNER, { ...ONCE, ease: "ease-inn" }), /did you mean "ease-in"/],
  [() => Path.polyline(CORNER, { ...ONCE, closed: 1 }), /closed must be true or false/],
  [
    () =>
      Path.polyline(
        [
          [0, 0, 2000],
          [1, 1],
        ],
        ONCE,
      ),
    /dwells alone take 2000 ms; make it longer/,
  ],
  [() => Path.polyline([[1, 1]], { speed: 1 }), /the path has no length.*"duration" instead/],
  [() => Path.polyline([], ONCE), /points is empty/],
  [() => Path.polyline([{ x: 0, y: 0 }], ONCE), /points\[0\] must be \[x, y\]/],
  [
    () =>
      Path.through(
        [
          [0, 0],
          [1, Infinity],
        ],
        ONCE,
      ),
    /the y of points\[1\]/,
  ],
  [() => Path.through(CORNER, { ...ONCE, tolerance: 0 }), /tolerance must be/],
  [() => Path.bezier([...CORNER, [0, 0], [1, 1]], ONCE), /5 points; give 3/],
  [
    () =>
      Path.bezier(
        [
          [0, 0],
          [1, 1, 50],
          [2, 0],
        ],
        ONCE,
      ),
    /points\[1\] is off the curve/,
  ],
  [() => Path.svg("M0 0 X", ONCE), /svg is not SVG path data/],
  [() => Path.svg("M0 0 A4 1e-9 30 0 1 9 9", ONCE), /an arc whose radius must grow beyond ±10000000/],
  [() => Path.svg(5, ONCE), /path data must be text/],
  [() => Path.ellipse({ radius: 5 }, ONCE), /did you mean "radiusX"/],
  [() => Path.ellipse({ radiusX: -5 }, ONCE), /radiusX must be from 0/],
  [() => Path.formula((t) => [1 / t, 0], ONCE), /gives \[Infinity, 0\] at t = 0/],
  [() => Path.formula((t) => ({ x: t, y: t }), ONCE), /gives an object/],
  [() => Path.polyline(CORNER, ONCE).at(NaN), /time must be a finite number/],
])("a bad argument is refused with its mend: %#", (action, message) => {
  expectRefusal(action, message);
});

test("limits are refused", () => {
  const noise = (t) => [Math.sin(t * 1e15) * 100, 0];
  expectRefusal(() => Path.formula(noise, ONCE), /the path has over 10,000 breaks/, "limit-exceeded");
  expectRefusal(
    () => Path.ellipse({ radiusX: 1e7 }, { ...ONCE, tolerance: 1e-6 }),
    /1,000,000 straight pieces/,
    "limit-exceeded",
  );
  expectRefusal(() => Path.through(new Array(100_001), ONCE), /limit is 100,000/, "limit-exceeded");
});

test("segments are what durations counts: a move is none, and closing is one", () => {
  const { segments } = Path.svg("M0 0 h30 M10 10 l3 4", { closed: true, durations: [1, 2, 3] });
  expect(segments).toEqual([
    { from: { x: 0, y: 0 }, to: { x: 30, y: 0 }, length: 30 },
    { from: { x: 10, y: 10 }, to: { x: 13, y: 14 }, length: 5 },
    { from: { x: 13, y: 14 }, to: { x: 0, y: 0 }, length: expect.closeTo(Math.sqrt(365)) },
  ]);
});
