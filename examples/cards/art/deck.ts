import { text } from "../../art/font.js";
import type { Attributes } from "../../art/svg.js";
import {
  around,
  at,
  box,
  circle,
  clipped,
  fill,
  line,
  path,
  repeat,
  turned,
  twinkle,
} from "../../art/svg.js";
import { court } from "./courts.js";
import { CLUBS, DIAMONDS, GOLD, HEARTS, INK, IVORY, pip, SPADES, type Suit } from "./suits.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** For the two to the ten: the rows that hold a pair of pips, and those that hold one. -1 is the top row. */
const LAYOUTS: readonly (readonly [pairs: number[], singles: number[]])[] = [
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  [[-1, -1 / 3, 1 / 3, 1], [0]],
  [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
];

export function cardShape(style: Attributes): string {
  return box(160, 224, 12, style);
}

const paper = cardShape(fill(IVORY)) + box(159, 223, 11.5, line("#d9ccae", 1));

function pips(rank: number, suit: Suit): string {
  const [pairs, singles] = LAYOUTS[rank - 1];
  const place = (x: number, row: number): string => at(x, row * 66, turned(row > 0 ? 180 : 0, pip(suit, 27)));
  return [
    ...pairs.map((row) => place(-25, row) + place(25, row)),
    ...singles.map((row) => place(0, row)),
  ].join("");
}

function ace(suit: Suit): string {
  const rays = around(
    24,
    path("M0-49V-58", line(GOLD, 1.5)),
    turned(7.5, path("M0-49V-53", line(GOLD, 1.5))),
  );
  return rays + circle(0, 0, 44, line(GOLD, 1.8)) + at(0, suit === HEARTS ? 3 : 0, pip(suit, 56));
}

function face(rank: number, suit: Suit): string {
  const index = text(RANKS[rank], { size: 18, color: suit.color, weight: 1.8, gap: 2.8 });
  const corners = around(2, at(-61, -89, index, at(0, 24, pip(suit, 17))));
  if (rank === 0) return paper + corners + ace(suit);
  return paper + corners + (rank < 10 ? pips(rank, suit) : court(rank - 10, suit));
}

/** A row for each suit, from the ace to the king. */
export const faces = [CLUBS, DIAMONDS, HEARTS, SPADES].flatMap((suit) =>
  RANKS.map((_, rank) => face(rank, suit)),
);

export const back = [
  paper,
  box(144, 208, 6, fill(INK)),
  clipped("field", box(130, 194, 2, {}), around(12, path("M0 0L-17-130H17Z", fill("#283459")))),
  box(130, 194, 2, line(GOLD, 1.6)),
  path("M0-78L52 0L0 78L-52 0Z", { ...line(GOLD, 1.6), ...fill(INK) }),
  repeat(2, (ring) => circle(0, 0, 25 + 7 * ring, line(GOLD, 1.4))),
  twinkle(21, fill(GOLD)),
  around(
    2,
    at(0, -50, twinkle(8, fill(GOLD))),
    at(-48, -79, twinkle(8, fill(GOLD))),
    at(48, -79, twinkle(8, fill(GOLD))),
  ),
].join("");
