import { at, group, line, path } from "./svg.js";

/** A geometric stroke font, so that the art needs none installed. Capitals run from y = 0 down to 10. */
const GLYPHS: Readonly<Record<string, readonly [width: number, strokes: string]>> = {
  A: [8.4, "M0 10L4.2 0L8.4 10M1.4 6.9H7"],
  B: [6, "M0 4.7H3A2.35 2.35 0 0 0 3 0H0V10H3.35A2.65 2.65 0 0 0 3.35 4.7H3"],
  C: [8.3, "M8.3 1.1A5.1 5.1 0 1 0 8.3 8.9"],
  D: [7.8, "M0 0V10H2.8A5 5 0 0 0 2.8 0Z"],
  E: [5.6, "M5.6 0H0V10H5.6M0 4.8H5"],
  F: [5.4, "M5.4 0H0V10M0 4.8H4.8"],
  G: [9.6, "M8.4 1.2A5.1 5.1 0 1 0 9.6 7.4V5.3H5.8"],
  H: [7.2, "M0 0V10M7.2 0V10M0 4.8H7.2"],
  I: [0, "M0 0V10"],
  J: [5, "M5 0V7.5A2.55 2.55 0 0 1 0 8.1"],
  K: [6.6, "M0 0V10M6.2 0L0 6.2M2.2 4.1L6.6 10"],
  L: [4.4, "M0 0V10H5.2"],
  M: [9.4, "M0 10V0L4.7 7.6L9.4 0V10"],
  N: [7.4, "M0 10V0L7.4 10V0"],
  O: [10.2, "M0 5A5.1 5.1 0 0 1 10.2 5A5.1 5.1 0 0 1 0 5"],
  P: [6, "M0 10V0H3.1A2.9 2.9 0 0 1 3.1 5.8H0"],
  Q: [9, "M0 5A4.4 5.1 0 0 1 8.8 5A4.4 5.1 0 0 1 0 5M5.4 7L9 10.8"],
  R: [6.3, "M0 10V0H3.1A2.8 2.8 0 0 1 3.1 5.6H0M3 5.6L6.3 10"],
  S: [6.2, "M5.7 1.1C4.3-.7 .3-.4 .3 2.4C.3 5.4 6.2 4.2 6.2 7.4C6.2 10.5 1.6 10.8 0 8.6"],
  T: [7, "M0 0H7M3.5 0V10"],
  U: [7.2, "M0 0V6.5A3.6 3.6 0 0 0 7.2 6.5V0"],
  V: [8.2, "M0 0L4.1 10L8.2 0"],
  W: [11.4, "M-1 0L2.2 10L5.5 .4L8.8 10L12 0"],
  X: [7.4, "M.2 0L7.4 10M7.2 0L0 10"],
  Y: [7.4, "M0 0L3.7 5.6L7.4 0M3.7 5.6V10"],
  Z: [6.8, "M.3 0H6.6L0 10H6.8"],
  0: [6, "M0 5C0-1.8 6-1.8 6 5C6 11.8 0 11.8 0 5"],
  1: [2.2, "M0 1.5L2.2 0V10"],
  2: [6, "M.2 2.2C.8-1.4 8.2-.6 4.9 4.6L0 10H6"],
  3: [6, "M.5 0H5.6L2.4 4A3.05 3.05 0 1 1 0 8.4"],
  4: [7, "M5.2 10V0L0 7.3H7"],
  5: [6, "M5.5 0H1.2L.6 4.4A3.2 3.2 0 1 1 0 8.9"],
  6: [6.2, "M4.3 0L.5 5.3M0 7A3.1 3.1 0 0 1 6.2 7A3.1 3.1 0 0 1 0 7"],
  7: [6, "M0 0H6L1.7 10"],
  8: [6, "M3 4.6A2.35 2.35 0 0 1 3-.1A2.35 2.35 0 0 1 3 4.6A3 2.75 0 0 1 3 10.1A3 2.75 0 0 1 3 4.6"],
  9: [6.2, "M1.9 10L5.7 4.7M0 3A3.1 3.1 0 0 1 6.2 3A3.1 3.1 0 0 1 0 3"],
  " ": [2, ""],
};

export interface TextStyle {
  /** The height of a capital, in pixels. */
  readonly size: number;
  readonly color: string;
  /** For the first letter alone. Default: `color`. */
  readonly firstColor?: string;
  /** The pen's width and the gap between letters, in tenths of `size`. */
  readonly weight?: number;
  readonly gap?: number;
  readonly align?: "start" | "middle" | "end";
}

/** One line of capitals and digits, whose middle lies on y = 0. */
export function text(words: string, style: TextStyle): string {
  const { size, color, firstColor = color, weight = 1.3, gap = 3.8, align = "middle" } = style;
  let pen = 0;
  let letters = "";
  for (const letter of words.toUpperCase()) {
    const [width, strokes] = GLYPHS[letter];
    letters += at(pen, -5, path(strokes, line(pen === 0 ? firstColor : color, weight)));
    pen += width + gap;
  }
  const shift = (pen - gap) * { start: 0, middle: 0.5, end: 1 }[align];
  return group(`scale(${size / 10}) translate(${-shift} 0)`, letters);
}
