import { fill, path, scaled } from "../../art/svg.js";

export const IVORY = "#f8f1e1";
export const INK = "#1c2541";
export const RED = "#c62f3e";
export const GOLD = "#dcab4f";

export interface Suit {
  readonly color: string;
  /** 20 units high, about the origin. */
  readonly outline: string;
}

const STEM = "M-.7 2C-.7 6-1.6 8.4-3.8 10H3.8C1.6 8.4 .7 6 .7 2Z";
const leaf = (x: number, y: number): string => `M${x - 4.5} ${y}a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0Z`;

export const CLUBS: Suit = {
  color: INK,
  outline: `${leaf(0, -5.5)}${leaf(-5, 2)}${leaf(5, 2)}M0-4L-4 2H4Z${STEM}`,
};
export const DIAMONDS: Suit = {
  color: RED,
  outline: "M0-10.5Q3.4-4.6 8 0Q3.4 4.6 0 10.5Q-3.4 4.6-8 0Q-3.4-4.6 0-10.5Z",
};
export const HEARTS: Suit = {
  color: RED,
  outline: "M0 9.6C-3 4.6-9.4 1-9.4-4.2C-9.4-10-1.8-11 0-4.8C1.8-11 9.4-10 9.4-4.2C9.4 1 3 4.6 0 9.6Z",
};
export const SPADES: Suit = {
  color: INK,
  outline: `M0-10C-3-5.4-9-2.6-9 2.2C-9 7.2-2.4 8.2 0 3.2C2.4 8.2 9 7.2 9 2.2C9-2.6 3-5.4 0-10Z${STEM}`,
};

export function pip(suit: Suit, height: number, color = suit.color): string {
  return scaled(height / 20, path(suit.outline, fill(color)));
}
