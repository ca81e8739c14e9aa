/** The things that move. */
import {
  around,
  at,
  box,
  centered,
  circle,
  type Drawing,
  fill,
  gradient,
  line,
  mirrored,
  path,
  repeat,
  scaled,
  sheet,
  turned,
} from "../../art/svg.js";
import { CORAL, CREAM, DUSK, GOLD, NIGHT, TEAL } from "./palette.js";

/** The balloon's `colorKey` in effects.cel.json. */
const KEY = [0xb0, 0x48, 0x96];
const BALLOON_ALPHA = 180;
const MOON_PHASES = 30;

/** `gaze` runs from -1 (left) to 1. */
function owl(gaze: number | "shut"): string {
  const eye =
    gaze === "shut"
      ? path("M-6 0Q0 6 6 0", line(NIGHT, 2))
      : circle(0, 0, 8, fill(GOLD)) +
        at(gaze * 3, 0, circle(0, 0, 5, fill(NIGHT)), circle(1.8, -1.8, 1.5, fill(CREAM)));
  const face = [
    mirrored(circle(11, 0, 12.5, fill(CREAM))),
    at(-11, 0, eye),
    at(11, 0, eye),
    path("M0 4L3.6 8L0 15L-3.6 8Z", fill(GOLD)),
  ];
  return [
    path(
      "M-26-37Q-19-30-11-31Q0-33 11-31Q19-30 26-37C30-20 29-10 28 4C27 24 14 34 0 34S-27 24-28 4C-29-10-30-20-26-37Z",
      fill(CORAL),
    ),
    mirrored(
      path("M28-2C13 4 13 20 18 28C26 22 30 10 28-2Z", fill("#c4535c")),
      path("M5 33v4M9 32v5", line(GOLD, 2.6)),
    ),
    path("M-11 11q3.5 5 7.3 0q3.7 5 7.4 0q3.8 5 7.3 0M-7.3 19q3.7 5 7.3 0q3.6 5 7.3 0", line(CREAM, 1.5)),
    at(gaze === "shut" ? 0 : gaze * 3, -13, ...face),
  ].join("");
}

export const owls = sheet(64, 80, 4, [owl(0), owl(-1), owl(1), owl("shut")]);

export function lanternBody(paper: string, ribs: string): string {
  const ribLines = mirrored(path("M3-24C12-14 12 14 3 24M7-24C26-14 26 14 7 24", line(ribs, 1.2)));
  return path("M-10-24H10C34-16 34 16 10 24H-10C-34 16-34-16-10-24Z", fill(paper)) + ribLines;
}

export const lantern = centered(
  104,
  104,
  gradient("radial", "halo", [0.4, CORAL, 0.5], [0.7, CORAL, 0.14], [1, CORAL, 0]),
  gradient("radial", "flame", [0, "#fffbe6"], [0.55, GOLD], [1, "#f5945f"]),
  circle(0, 0, 52, fill("url(#halo)")),
  lanternBody("url(#flame)", "#e07a4f"),
);

function moon(phase: number): string {
  const radius = 31;
  const bulge = -Math.cos(2 * Math.PI * phase);
  const terminator = `A${Math.abs(bulge) * radius} ${radius} 0 0 ${bulge > 0 ? 1 : 0} 0 ${-radius}`;
  const lit = path(`M0 ${-radius}A${radius} ${radius} 0 0 1 0 ${radius}${terminator}Z`, fill(CREAM));
  const craters = [
    [-11, -11, 7],
    [12, 6, 5],
    [-5, 15, 4],
    [10, -16, 3],
    [-19, 6, 2.4],
  ];
  return [
    circle(0, 0, radius, fill(DUSK)),
    turned(phase < 0.5 ? 20 : 200, lit),
    ...craters.map(([x, y, size]) => circle(x, y, size, fill(NIGHT, 0.14))),
  ].join("");
}

export const moons = sheet(
  68,
  68,
  10,
  Array.from({ length: MOON_PHASES }, (_, step) => moon(step / MOON_PHASES)),
);

export const plane = centered(
  36,
  28,
  path("M16 0L-14-12L-9-2.5Z", fill(CREAM)),
  path("M16 0L-9-2.5L-13 0L-9 2.5Z", fill("#2e8f96")),
  path("M16 0L-14 12L-9 2.5Z", fill(TEAL)),
);

export const sails = centered(
  84,
  84,
  around(
    4,
    at(6, -25, box(12, 28, 1, fill(CREAM))),
    repeat(3, (bar) => path(`M0 ${-18 - 7 * bar}H12`, line(CORAL, 1))),
    path("M0 0V-39", line(GOLD, 2.2)),
  ),
  circle(0, 0, 4.5, fill(GOLD)),
  circle(0, 0, 1.8, fill(NIGHT)),
);

function petals(length: number, color: string, turn: number): string {
  return turned(
    turn,
    scaled(length / 40, around(8, path("M0 0C-15-16-11-31 0-40C11-31 15-16 0 0Z", fill(color)))),
  );
}

export const flower = sheet(92, 92, 3, [
  petals(44, CORAL, 0),
  petals(33, GOLD, 22.5),
  petals(20, CREAM, 0) + circle(0, 0, 5.5, fill(CORAL)),
]);

/** See-through, on a solid ground of the key colour, so that every draw mode shows it differently. */
function keyOut(pixels: Uint8Array): void {
  for (let start = 0; start < pixels.length; start += 4) {
    if (pixels[start + 3] < 128) {
      pixels.set([...KEY, 255], start);
    } else {
      pixels[start + 3] = BALLOON_ALPHA;
    }
  }
}

function envelope(width: number, color: string): string {
  const side = (x: number): string => `C${x * 1.15} -76 ${x * 1.3} -14 ${x * 0.62} 16L${x * 0.27} 38H0Z`;
  return path(`M0-76${side(width)}M0-76${side(-width)}`, fill(color));
}

/** Twice the size at which it is shown: a key has hard edges, and filtering softens them. */
export const balloon: Drawing = {
  ...centered(
    144,
    176,
    envelope(58, TEAL),
    envelope(40, CREAM),
    envelope(15, TEAL),
    mirrored(path("M13 40L9 60", line(CREAM, 3))),
    at(0, 39, box(36, 7, 3, fill(GOLD))),
    path("M-14 58H14L11 76H-11Z", fill(GOLD)),
  ),
  retouch: keyOut,
};
