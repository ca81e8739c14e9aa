/** What the fox stands in front of, on, and shoots at. */
import {
  at,
  box,
  centered,
  circle,
  type Drawing,
  fill,
  gradient,
  group,
  line,
  path,
  repeat,
  twinkle,
} from "../../art/svg.js";
import { oval } from "./paint.js";

/** The ground repeats after this many pixels, as in meadow.cel.json. */
const TILE = 480;

const pine = (x: number, y: number, size: number, color: string): string =>
  group(
    `translate(${x} ${y}) scale(${size})`,
    path("M0-60L14-34H8L21-12H13L27 12H-27L-13-12H-21L-8-34H-14Z", { ...line(color, 5), ...fill(color) }),
  );

const cloud = (x: number, y: number, size: number): string =>
  group(
    `translate(${x} ${y}) scale(${size})`,
    path(
      "M-60 0a16 16 0 0 1 14-24a28 28 0 0 1 52-10a22 22 0 0 1 36 12a12 12 0 0 1 10 22Z",
      fill("#ffffff", 0.8),
    ),
  );

const sky = [
  path("M0 0H960V440H0Z", fill("#b4e1ee")),
  circle(800, 120, 74, fill("#fff6d6", 0.35)),
  circle(800, 120, 48, fill("#fff6d6")),
  cloud(150, 150, 1.2),
  cloud(560, 90, 0.8),
  cloud(880, 200, 0.9),
  path("M0 300Q110 210 230 270T470 280T720 250T960 290V440H0Z", fill("#9dd0d8")),
  repeat(15, (index) =>
    pine(
      20 + index * 67 + ((index * 37) % 29),
      352 + ((index * 13) % 22),
      0.8 + ((index * 7) % 5) / 9,
      "#83c2bd",
    ),
  ),
  path("M0 372Q160 330 340 368T660 360T960 352V440H0Z", fill("#93d19a")),
].join("");

const tuft = (x: number, y: number): string =>
  at(x, y, path("M-6 0l-3-9M0 0V-12M6 0l3-9", line("#5fae63", 3)));
const daisy = (x: number, y: number): string =>
  at(x, y, circle(0, 0, 5, fill("#ffffff")), circle(0, 0, 2.2, fill("#ffc93f")));

const tile = [
  path("M-1 14Q60 2 120 12T240 12T360 10T481 14V120H-1Z", fill("#7cc470")),
  path("M-1 40Q60 34 120 40T240 39T360 41T481 40V88Q420 94 360 88T240 89T120 87T-1 88Z", fill("#efd9a4")),
  repeat(9, (index) => oval(24 + index * 53, 50 + ((index * 17) % 32), 5 + (index % 3) * 2, 2.5, "#d9bb82")),
  repeat(4, (index) => tuft(50 + index * 121, index % 2 ? 110 : 32)),
  repeat(4, (index) => daisy(100 + index * 113, index % 2 ? 24 : 106)),
].join("");

const glow = (color: string): string => gradient("radial", "glow", [0, color, 0.9], [1, color, 0]);

export const meadowDrawings: Record<string, Drawing> = {
  sky: { width: 960, height: 440, body: sky },
  ground: { width: 960 + TILE, height: 120, body: repeat(3, (index) => at(index * TILE, 0, tile)) },
  bolt: centered(64, 20, box(60, 16, 8, fill("#2fb9e0")), at(4, 0, box(44, 8, 4, fill("#e6fdff")))),
  spark: centered(
    64,
    64,
    glow("#ffe27a"),
    circle(0, 0, 31, { fill: "url(#glow)" }),
    twinkle(22, { ...line("#e8892f", 0.9), ...fill("#fffbe0") }),
  ),
};
