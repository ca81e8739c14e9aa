import { at, circle, type Drawing, fill, group, line, mirrored, path, sheet, turned } from "../../art/svg.js";
import { CREAM, INK, oval, RED, shadow, YELLOW } from "./palette.js";

const FUR = "#d9873f";
const DARK_FUR = "#8d4f2b";
const TONGUE = "#f2768a";
const STEPS = [0, 1, 2, 3];

const flipped = (figure: string): string => group("scale(-1 1)", figure);

function puppyFromSide(step: number): string {
  const reach = [8, 1, -6, 1][step];
  const hop = [-3, -4, -1, 0][step];
  const leg = (hip: number, kick: number, color: string): string =>
    path(`M${hip} ${hop - 15}L${hip + kick} ${hop - 4}`, line(color, 6)) +
    circle(hip + kick + 1, hop - 3, 3.4, fill(CREAM));
  const head =
    path("M9-1q0 9 4 8t2-7Z", fill(TONGUE)) +
    circle(0, -8, 12, fill(FUR)) +
    oval(10, -3.5, 9, 5.8, fill(CREAM)) +
    oval(18, -6, 2.8, 2.3, fill(INK)) +
    oval(5, -11, 1.8, 2.3, fill(INK)) +
    at(-5, -16, turned(35 + reach * 3, oval(0, 8, 5.5, 10, fill(DARK_FUR))));
  const body =
    at(
      -18,
      -23,
      turned(step % 2 ? -14 : 12, path("M0 0Q-9-4-8-13", line(FUR, 5.5)), circle(-8, -13, 3.2, fill(CREAM))),
    ) +
    oval(-2, -20, 19, 10, fill(FUR)) +
    path("M-14-27.6Q-5-32 4-29.5Q2-20-6-21T-14-27.6Z", fill(DARK_FUR)) +
    path("M8-28L15-19", line(RED, 4)) +
    at(17, -25, head);
  return (
    leg(-10, 2 - reach, DARK_FUR) +
    leg(7, reach - 3, DARK_FUR) +
    leg(-14, -reach, FUR) +
    leg(10, reach, FUR) +
    at(0, hop, body)
  );
}

function puppyHeadOn(step: number, showsFace: boolean): string {
  const hop = [-3, -4, -1, 0][step];
  const wag = step % 2 ? -22 : 22;
  const legs = [-1, 1].map((side) => {
    const foot = hop - 3 - Math.max(side * [3, 0, -3, 0][step], 0);
    return (
      path(`M${side * 6} ${hop - 14}V${foot}`, line(FUR, 6.5)) + circle(side * 6, foot, 3.6, fill(CREAM))
    );
  });
  const ears = mirrored(at(9, -8, turned(-25 + hop * 7, oval(0, 8, 5, 10, fill(DARK_FUR)))));
  const tail = turned(wag, path("M0 0V-13", line(FUR, 5.5)), circle(0, -13, 3.4, fill(CREAM)));
  const face =
    oval(0, 10, 2.8, 4.5, fill(TONGUE)) +
    oval(0, 4.5, 7, 5.2, fill(CREAM)) +
    path("M0-10V2", line(CREAM, 3)) +
    oval(0, 2.5, 2.8, 2.1, fill(INK)) +
    mirrored(oval(5.2, -2.5, 1.8, 2.3, fill(INK)));
  const skull = oval(0, 4, 10, 10.5, fill(RED)) + circle(0, 0, 12, fill(FUR)) + ears;
  const body = showsFace
    ? at(0, -36, tail) + oval(0, -22, 12, 14, fill(FUR)) + at(0, -27, skull, face)
    : at(0, -40, skull) +
      oval(0, -16, 12, 10.5, fill(FUR)) +
      oval(0, -20, 8, 5, fill(DARK_FUR)) +
      at(0, -12, tail);
  return legs.join("") + at(0, hop, body);
}

/** Facing right. `lean` and `wing` are degrees. */
function henFromSide(lean: number, wing: number, stride: number, hop: number): string {
  const leg = (x: number): string => path(`M0 ${hop - 12}L${x} ${hop - 1}h4`, line("#e8982e", 2.4));
  const body =
    path("M-8-6L-21-21Q-26-15-22-11Q-27-7-21-3Q-22 3-12 4Z", fill("#e9dcc3")) +
    oval(-1, -3, 16, 12, fill(CREAM)) +
    [6, 10.5, 15].map((x, index) => circle(x, index === 1 ? -29 : -27, 3.3, fill(RED))).join("") +
    path("M17-23L25-19.5L17-16.5Z", fill(YELLOW)) +
    oval(16.5, -13, 2.4, 3.6, fill(RED)) +
    path("M8-6L11-19.5", line(CREAM, 15)) +
    circle(13.5, -21, 1.7, fill(INK)) +
    at(4, -7, turned(wing, path("M0 0Q-8-4-19 0Q-15 11-5 9Q2 7 0 0Z", fill("#e0cfae"))));
  return leg(-2 - stride) + leg(2 + stride) + at(0, hop - 16, turned(lean, body));
}

const puppySides = STEPS.map(puppyFromSide);
const puppyCells = [
  ...puppySides,
  ...STEPS.map((step) => puppyHeadOn(step, true)),
  ...puppySides.map(flipped),
  ...STEPS.map((step) => puppyHeadOn(step, false)),
];

const pecks = [0, 0, 38, 68].map((lean) => henFromSide(lean, 0, 1, 0));
const runs = STEPS.map((step) =>
  henFromSide(12, [75, 30, -10, 45][step], [7, 0, -9, 0][step], [-2, -5, -2, 0][step]),
);
const henCells = [...pecks, ...pecks.map(flipped), ...runs, ...runs.map(flipped)];

export const puppy: Drawing = sheet(
  96,
  72,
  4,
  puppyCells.map((cell) => at(0, 28, shadow(20), cell)),
);
export const hen: Drawing = sheet(
  80,
  72,
  4,
  henCells.map((cell) => at(0, 28, shadow(15), cell)),
);
