import { Path } from "celwork";
import {
  around,
  at,
  box,
  circle,
  type Drawing,
  fill,
  line,
  mirrored,
  path,
  repeat,
  scaled,
} from "../../art/svg.js";
import { HEIGHT, ROUND, WIDTH } from "../layout.js";
import { CREAM, DARK_LEAF, INK, LEAF, LIGHT_LEAF, oval, RED, shadow, WOOD, YELLOW } from "./palette.js";

const GRASS = "#9ccf6e";
const HORIZON = 112;

const band = (top: number, color: string): string => path(`M0 ${top}H${WIDTH}V${HEIGHT}H0Z`, fill(color));

/** Spreads things evenly but not in rows, by the fractions of two irrational numbers. */
const scatter = (index: number): [number, number] => [
  Math.round(((index * 0.754878) % 1) * WIDTH),
  Math.round(HORIZON + 16 + ((index * 0.56984) % 1) * (HEIGHT - HORIZON - 16)),
];

const cloud =
  box(84, 18, 9, fill("#fff")) + circle(-12, -9, 16, fill("#fff")) + circle(13, -6, 12, fill("#fff"));

const distance =
  band(0, "#c4e8ee") +
  at(215, 36, cloud) +
  at(690, 30, scaled(0.75, cloud)) +
  path("M0 74Q110 34 250 72T520 62T800 58V130H0Z", fill("#a4d6b4")) +
  path("M0 92Q200 66 380 88T800 78V130H0Z", fill("#82c290"));

const fence =
  path(`M0 88H${WIDTH}M0 104H${WIDTH}`, line("#e3d3b4", 5)) +
  repeat(37, (index) => at(4 + index * 22, HORIZON + 3, path("M-6 0V-34L0-41L6-34V0Z", fill(CREAM))));

const coop =
  shadow(56) +
  mirrored(path("M32 0V-18", line(WOOD, 6))) +
  path("M-40-14V-60L0-88L40-60V-14Z", fill(RED)) +
  repeat(7, (index) =>
    path(`M${index * 10 - 30}-15V${-85 + Math.abs(index - 3) * 7}`, line("#cc4634", 1.5)),
  ) +
  path("M-48-56L0-91L48-56", line("#5d4a5c", 9)) +
  path("M-12-15V-36a12 12 0 0 1 24 0V-15Z", { ...line(CREAM, 3), fill: INK }) +
  circle(0, -66, 5.5, { ...line(CREAM, 2.5), fill: INK }) +
  path("M-11-14H11L15 6H-15Z", fill("#d3a068")) +
  path("M-10-8H10M-11-1H11", line(WOOD, 2));

/** Drawn along the very path that the girl follows. */
function gravel(): string {
  const round = Path.through(ROUND, { closed: true, duration: 200 });
  const outline = `M${repeat(200, (time) => `${round.at(time).x} ${round.at(time).y - 2} `)}Z`;
  const pebbles = repeat(44, (index) => {
    const { x, y } = round.at(index * 4.55);
    return oval(
      x + ((index * 5) % 17) - 8,
      y + ((index * 7) % 19) - 11,
      2 + (index % 3),
      1.6,
      fill("#dcc088"),
    );
  });
  return at(0, 3, path(outline, line("#86bd62", 41))) + path(outline, line("#f0dba8", 38)) + pebbles;
}

const tuft = path("M-4 0L-6-5M0 0V-7M4 0L6-5", line("#7db95c", 2));
const daisy = (color: string): string =>
  around(5, circle(0, -3, 2.1, fill(color))) + circle(0, 0, 1.8, fill(YELLOW));
const meadow = repeat(120, (index) =>
  at(...scatter(index), [tuft, tuft, daisy(CREAM), tuft, tuft, tuft, daisy("#f7a1a8")][index % 7]),
);

export const ground: Drawing = {
  width: WIDTH,
  height: HEIGHT,
  body: distance + band(HORIZON, GRASS) + meadow + fence + gravel() + at(325, 136, coop),
};

const blobs = (color: string, ...circles: (readonly [number, number, number])[]): string =>
  circles.map(([x, y, radius]) => circle(x, y, radius, fill(color))).join("");

export const tree: Drawing = {
  width: 160,
  height: 192,
  body: at(
    80,
    176,
    shadow(44),
    path("M-13 2Q-6-8-7-80H7Q6-8 13 2Q0 6-13 2Z", fill(WOOD)),
    path("M0-52L20-80", line(WOOD, 7)),
    blobs(DARK_LEAF, [-38, -102, 30], [38, -102, 30], [0, -104, 34]),
    blobs(LEAF, [-36, -114, 28], [32, -118, 29], [-2, -134, 38]),
    blobs(LIGHT_LEAF, [-14, -146, 21], [-40, -122, 14], [12, -150, 13]),
    blobs(
      RED,
      [-44, -96, 5],
      [-14, -116, 5],
      [22, -134, 5],
      [44, -104, 5],
      [10, -92, 5],
      [-22, -146, 5],
      [28, 4, 4.5],
    ),
  ),
};

export const bush: Drawing = {
  width: 112,
  height: 76,
  body: at(
    56,
    60,
    shadow(46),
    blobs(DARK_LEAF, [-25, -15, 18], [25, -15, 18], [0, -20, 24]),
    blobs(LEAF, [-22, -22, 15], [19, -25, 16], [-2, -33, 20]),
    blobs(LIGHT_LEAF, [-8, -40, 10]),
    ...[
      [-26, -18],
      [-6, -26],
      [14, -36],
      [27, -16],
      [6, -9],
    ].map(([x, y]) => at(x, y, daisy("#f7a1a8"))),
  ),
};

const sunflower = (x: number, height: number): string =>
  path(`M${x * 0.6} 0Q${x * 0.6} ${-height / 2} ${x} ${-height}`, line(DARK_LEAF, 3)) +
  at(x * 0.65, -height * 0.3, mirrored(path("M0 0Q3-11 13-9Q10 1 0 0Z", fill(LEAF)))) +
  at(x, -height, around(10, oval(0, -9, 3.2, 5, fill(YELLOW))), circle(0, 0, 6, fill("#6b3b2a")));

export const sunflowers: Drawing = {
  width: 88,
  height: 96,
  body: at(44, 84, shadow(26), sunflower(0, 66), sunflower(-25, 48), sunflower(25, 40)),
};
