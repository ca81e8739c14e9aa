import { text } from "../../art/font.js";
import {
  around,
  at,
  blurred,
  box,
  circle,
  type Drawing,
  fill,
  gradient,
  line,
  mirrored,
  path,
  repeat,
  scaled,
  turned,
  twinkle,
} from "../../art/svg.js";
import { CARD_SCALE, DECK, HEIGHT, SEATS, type Spot, WIDTH } from "../layout.js";
import { back, cardShape } from "./deck.js";
import { CLUBS, DIAMONDS, GOLD, HEARTS, INK, IVORY, pip, RED, SPADES } from "./suits.js";

const PRINT = "#e6c57c";
const SHADE = "#021a14";

function on({ x, y, rotation }: Spot, ...children: string[]): string {
  return at(x, y, turned(rotation, scaled(CARD_SCALE, ...children)));
}

function chip(x: number, y: number, color: string, turn: number): string {
  const top = [
    circle(0, 0, 25, fill(color)),
    around(6, path("M-4.6-24.6Q0-25.4 4.6-24.6L3.8-18.4H-3.8Z", fill(IVORY))),
    circle(0, 0, 14, line(IVORY, 1.1, 0.85)),
    twinkle(8.5, fill(IVORY)),
  ];
  const shadow = blurred(2, circle(1, 4, 25.5, fill(SHADE, 0.6)));
  return at(
    x,
    y,
    shadow,
    circle(0, 2.5, 25, fill(color)),
    circle(0, 2.5, 25, fill(SHADE, 0.35)),
    turned(turn, ...top),
  );
}

const cloth =
  gradient("radial", "lamp", [0.46, "#106a4e"], [0.56, "#0f664c"], [0.7, "#0d5a44"], [1, "#07382e"]) +
  at(WIDTH / 2, HEIGHT * 0.42, box(WIDTH * 1.35, HEIGHT * 1.75, 0, fill("url(#lamp)")));

const seats = SEATS.map((seat) =>
  on(seat, box(152, 216, 10, line(PRINT, 1.6, 0.45)), twinkle(14, fill(PRINT, 0.4))),
);

const wordmark = at(
  WIDTH / 2,
  336,
  text("Celwork", { size: 31, color: PRINT, weight: 0.95, gap: 5.4 }),
  at(0, 44, mirrored(path("M58 0H138", line(PRINT, 1, 0.6)))),
  ...[SPADES, HEARTS, CLUBS, DIAMONDS].map((suit, index) => at(24 * (index - 1.5), 44, pip(suit, 12, PRINT))),
);

const border = at(WIDTH / 2, HEIGHT / 2, box(WIDTH - 29, HEIGHT - 29, 10, line(PRINT, 1, 0.4)));

/** The cards that are never dealt. */
const stock =
  on(DECK, blurred(5, at(0, 14, cardShape(fill(SHADE, 0.7))))) +
  repeat(4, (depth) => at(0, 6 - 2 * depth, on(DECK, back)));

const chips = [
  chip(740, 330, INK, 10),
  chip(664, 382, GOLD, 25),
  chip(719, 386, RED, 0),
  chip(721, 380, RED, 20),
  chip(718, 374, RED, 42),
];

export const felt: Drawing = {
  width: WIDTH,
  height: HEIGHT,
  body: [cloth, border, ...seats, wordmark, stock, ...chips].join(""),
};
