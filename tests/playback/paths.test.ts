import { describe, expect, test } from "vitest";
import { every, expectClose, sampled } from "./support.js";

/** [x, y] at each time, for one pass unless the path says otherwise. */
function places(path, times) {
  const [xs, ys] = ["x", "y"].map((field) => sampled({ path: { repeat: 1, ...path } }, field, times));
  return xs.map((x, index) => [x, ys[index]]);
}

const CORNER = [
  [0, 0],
  [30, 0],
  [30, 40],
];
const DWELLING = [
  [0, 0, 100],
  [30, 0, 200],
  [30, 40, 100],
];

describe("polylines", () => {
  const written = (path, times) => places(path, times).join(" ");

  test.each([
    ["one point stays", { points: [[3, 4]], duration: 100 }, [0, 50, 900], "3,4 3,4 3,4"],
    ["a duration is shared by length", { points: CORNER, duration: 700 }, [100, 300, 600], "10,0 30,0 30,30"],
    [
      "a duration includes the dwells",
      { points: DWELLING, duration: 1100 },
      [100, 200, 600, 700, 1000],
      "0,0 10,0 30,0 30,10 30,40",
    ],
    [
      "dwells add to a speed",
      { points: DWELLING, speed: 100 },
      [100, 200, 600, 700, 1000],
      "0,0 10,0 30,0 30,10 30,40",
    ],
    [
      "dwells add to durations",
      { points: DWELLING, durations: [100, 800] },
      [150, 400, 800],
      "15,0 30,0 30,20",
    ],
    [
      "an open loop jumps back",
      { points: CORNER, speed: 100, repeat: 2 },
      [690, 700, 1400],
      "30,39 0,0 30,40",
    ],
    ["a closed one travels back", { points: CORNER, speed: 100, closed: true }, [950, 1200], "15,20 0,0"],
    [
      "a backward pass retraces the dwells",
      { points: DWELLING, speed: 100, direction: "reverse" },
      [100, 200, 700, 1000],
      "30,40 30,30 30,0 0,0",
    ],
    [
      "an easing shapes the whole pass",
      { points: CORNER, duration: 700, ease: "steps(2)" },
      [349, 350],
      "0,0 30,5",
    ],
    [
      "a repeated point takes no time",
      {
        points: [
          [0, 0],
          [0, 0],
          [10, 0],
          [10, 0],
        ],
        duration: 100,
      },
      [50, 100],
      "5,0 10,0",
    ],
    [
      "jumps share what the dwells leave",
      { points: DWELLING, jump: true, duration: 700 },
      [199, 200, 499, 500],
      "0,0 30,0 30,0 30,40",
    ],
    [
      "a closed jump shows each point once",
      { points: CORNER, jump: true, closed: true, duration: 300 },
      [99, 100, 299],
      "0,0 30,0 30,40",
    ],
    [
      "an easing moves the jumps",
      { points: CORNER.slice(1), jump: true, duration: 1000, ease: "ease-in" },
      [650, 665],
      "30,0 30,40",
    ],
  ])("%s", (_, path, times, expected) => {
    expect(written(path, times)).toBe(expected);
  });

  test("an easing that overshoots goes past the end of an open path", () => {
    const path = {
      points: [
        [0, 0],
        [100, 0],
      ],
      duration: 100,
      ease: "back-out",
    };
    expectClose(places(path, [50]), [[108.77, 0]], 0.01);
  });
});

describe("orient", () => {
  const path = { points: CORNER, speed: 100, orient: true, direction: "alternate" };

  test("turns round on a backward pass", () => {
    expect(sampled({ path }, "angle", [100, 500, 900, 1300])).toEqual([0, 90, 270, 180]);
  });

  test("adds to the rotation", () => {
    expect(sampled({ path, rotate: { values: [15] } }, "angle", [100, 500])).toEqual([15, 105]);
  });

  test("keeps its direction through a dwell, and at rest", () => {
    const points = [
      [0, 0, 100],
      [0, 10, 100],
      [-10, 10],
    ];
    const resting = { points, speed: 100, orient: true, repeat: 1 };
    expect(sampled({ path: resting }, "angle", [50, 250, 350, 900])).toEqual([90, 90, 180, 180]);
  });

  test("faces the next jump", () => {
    const jumping = { points: CORNER, jump: true, duration: 300, orient: true, direction: "alternate" };
    expect(sampled({ path: jumping }, "angle", every(100, 6))).toEqual([0, 90, 90, 180, 180, 90]);
  });

  test("follows a curve's tangent", () => {
    const circle = { svg: "M50 0 A50 50 0 0 1 -50 0 A50 50 0 0 1 50 0", duration: 360, orient: true };
    expectClose(sampled({ path: circle }, "angle", [0, 17, 100, 200, 333]), [90, 107, 190, 290, 63], 0.2);
  });
});

describe("SVG", () => {
  const bezier =
    (...points) =>
    (t) => {
      let level = points;
      while (level.length > 1) {
        level = level
          .slice(1)
          .map((next, index) => level[index].map((from, axis) => from + (next[axis] - from) * t));
      }
      return level[0];
    };
  const ellipse =
    (x, y, rx, ry, from, to, tilt = 0) =>
    (t) => {
      const angle = (from + (to - from) * t) * Math.PI;
      const [u, v] = [rx * Math.cos(angle), ry * Math.sin(angle)];
      return [x + u * Math.cos(tilt) - v * Math.sin(tilt), y + u * Math.sin(tilt) + v * Math.cos(tilt)];
    };
  const square = [bezier([5, 5], [45, 5]), bezier([45, 5], [45, 35]), bezier([45, 35], [5, 5])];
  const cubics = [bezier([0, 0], [0, 80], [60, 90], [60, 0]), bezier([60, 0], [60, -90], [70, 0], [150, 10])];
  const quadratics = [bezier([0, 0], [10, 90], [50, 0]), bezier([50, 0], [90, -90], [100, 20])];

  test.each([
    ["M5 5 H45 V35 Z", square],
    ["m5 5 h40 v30 z", square],
    ["M5,5 45,5 l0,30 L5 5", square],
    ["M0 0 C0 80 60 90 60 0 S70 0 150 10", cubics],
    ["m0 0 c0 80 60 90 60 0 s10 0 90 10", cubics],
    ["M0 0 Q10 90 50 0 T100 20", quadratics],
    ["m0 0 q10 90 50 0 t50 20", quadratics],
    ["M50 0 A50 50 0 0 1 0 50", [ellipse(0, 0, 50, 50, 0, 0.5)]],
    ["M50 0 a50 50 0 1 0 -50 50", [ellipse(0, 0, 50, 50, 0, -1.5)]],
    ["M0 80 A80 20 90 0 1 0 -80", [ellipse(0, 0, 80, 20, 0, 1, Math.PI / 2)]],
    ["M50 0 A1 1 0 0 1 -50 0", [ellipse(0, 0, 50, 50, 0, 1)]],
    ["M0 0 A0 0 0 0 1 30 40", [bezier([0, 0], [30, 40])]],
    ["M0 0 H30 A5 5 0 0 1 30 0 V40", [bezier([0, 0], [30, 0]), bezier([30, 0], [30, 40])]],
    ["M0 0 H30 M100 100 v40", [bezier([0, 0], [30, 0]), bezier([100, 100], [100, 140])]],
  ])("%s is travelled at a constant speed", (svg, curves) => {
    const trail = [];
    let length = 0;
    for (const curve of curves) {
      for (const t of every(1 / 8000, 8000)) {
        const [from, to] = [curve(t), curve(t + 1 / 8000)];
        length += Math.hypot(to[0] - from[0], to[1] - from[1]);
        trail.push({ length, to });
      }
    }
    const distances = every(length / 16, 17);
    const expected = distances.map((distance) => trail.find((point) => point.length >= distance - 1e-6).to);
    expectClose(places({ svg, speed: 1000 }, distances), expected, 0.1);
    expectClose(places({ svg, duration: 1600 }, every(100, 17)), expected, 0.1);
  });

  test("each command is one segment for `durations`, and `closed` adds one", () => {
    const path = { svg: "M50 0 A50 50 0 0 1 -50 0 v-10", closed: true, durations: [100, 1000, 10] };
    expectClose(
      places(path, [50, 600, 1105]),
      [
        [0, 50],
        [-50, -5],
        [0, -5],
      ],
      0.05,
    );
  });
});
