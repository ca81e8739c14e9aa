import { Path } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bent,
  nearestSpot,
  pointOn,
  segmentsOf,
  split,
  withKnot,
  withoutKnot,
} from "../../studio/viewport/curve.js";
import { curveOf, reshape } from "../../studio/viewport/curve-route.js";

const pathOf = ({ svg, points, ...timing }) => (svg ? Path.svg(svg, timing) : Path.polyline(points, timing));

function expectSameMotion(route, other) {
  const [one, two] = [pathOf(route), pathOf(other)];
  expect(two.duration).toBeCloseTo(one.duration, 0);
  for (let step = 0.5; step < 40; step++) {
    const [here, there] = [one, two].map((path) => path.at((path.duration * step) / 40));
    expect(Math.hypot(here.x - there.x, here.y - there.y)).toBeLessThan(0.5);
  }
}

const ROUTES = [
  { svg: "M0 0 h50 v40 Q80 90 20 70 T-20 30 Z", duration: 900 },
  { svg: "m5 5 c10 -40 60 -40 70 0 s40 40 60 0", closed: true, durations: [100, 500, 200] },
  { svg: "M0 0 A40 40 0 1 1 0 50 L-30 50", durations: [700, 100] },
  { svg: "M0 0 L40 0 M60 20 Q90 20 90 60", durations: [300, 100] },
  { svg: "M0 0 L0 0 L50 0 L50 0 Q50 40 0 0 Z", durations: [50, 100, 70, 300, 20] },
  {
    points: [
      [0, 0, 80],
      [60, 0],
      [60, 90, 200],
    ],
    closed: true,
    speed: 100,
  },
  {
    points: [
      [0, 0],
      [60, 0, 30],
      [10, 90, 50],
    ],
    durations: [100, 400],
  },
];

test.each(ROUTES)("a point added anywhere leaves the motion as it was: %j", (route) => {
  expectSameMotion(
    route,
    reshape(route, (curve) => curve),
  );
  const spots = fc.record({
    index: fc.constantFrom(...segmentsOf(curveOf(route))),
    share: fc.integer({ min: 5, max: 95 }).map((percent) => percent / 100),
  });
  fc.assert(
    fc.property(spots, (spot) =>
      expectSameMotion(
        route,
        reshape(route, (curve) => split(curve, spot)),
      ),
    ),
    { numRuns: 10 },
  );
});

test("a bent segment goes through the pointer, and straightening it gives the points and their dwells back", () => {
  const points = [
    [0, 0, 100],
    [90, 0, 200],
    [90, 30],
  ];
  const spot = nearestSpot(curveOf({ points }), [27, 2]);
  const route = reshape({ points, duration: 700 }, (curve) => bent(curve, spot, [5, -40]));
  expect(pointOn(curveOf(route), spot)).toEqual([expect.closeTo(32, 1), expect.closeTo(-40, 1)]);
  expect(route.durations).toEqual([100, 300, 200, 100]);
  const straight = reshape(route, (curve) =>
    withKnot(withKnot(curve, 0, { after: undefined }), 1, { before: undefined }),
  );
  expect(straight).toEqual({ points, durations: [300, 100] });
});

test("a path stays valid while its points are removed, down to the last", () => {
  fc.assert(
    fc.property(fc.constantFrom(...ROUTES), fc.infiniteStream(fc.nat()), (start, picks) => {
      for (let route = start; curveOf(route).knots.length > 1; ) {
        const index = picks.next().value % curveOf(route).knots.length;
        route = reshape(route, (curve) => withoutKnot(curve, index));
        expect(pathOf(route).duration).toBeGreaterThan(0);
      }
    }),
  );
});
