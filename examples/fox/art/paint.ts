/** The fox's colours, and the outlined, shaded shape that all its parts are made of. */
import { at, clipped, element, fill, line, path } from "../../art/svg.js";

/** A colour in the light, and in the shade. */
export type Tone = readonly [light: string, shade: string];

export interface Look {
  readonly fur: Tone;
  readonly pale: Tone;
  /** Paws, ear tips and markings. */
  readonly dark: Tone;
  readonly coat: Tone;
  readonly scarf: Tone;
  readonly markings?: "bandit" | "moon";
}

export const INK = "#35202e";
export const GOLD: Tone = ["#ffd45e", "#e39d2f"];
export const LEATHER: Tone = ["#96603f", "#6e4132"];

export const LOOKS: Record<string, Look> = {
  default: {
    fur: ["#f98b3c", "#dc612d"],
    pale: ["#fff6e4", "#f2d3b8"],
    dark: ["#5e3a3c", "#472c36"],
    coat: ["#2fa6a0", "#1f7782"],
    scarf: ["#ffd24f", "#eba034"],
  },
  arctic: {
    fur: ["#eef4fd", "#bccbe8"],
    pale: ["#ffffff", "#d9e3f5"],
    dark: ["#8597c4", "#6575a6"],
    coat: ["#4a7fe0", "#3556b0"],
    scarf: ["#f4565c", "#c53650"],
  },
  raccoon: {
    fur: ["#a5a3b3", "#7e7b94"],
    pale: ["#faf5ee", "#d8d0d6"],
    dark: ["#56506b", "#433d57"],
    coat: ["#d9534a", "#a53743"],
    scarf: ["#8fdc6b", "#54ab59"],
    markings: "bandit",
  },
  midnight: {
    fur: ["#7a68c9", "#57479f"],
    pale: ["#efe4ff", "#c8b5ee"],
    dark: ["#433673", "#33295b"],
    coat: ["#f7b844", "#d9862f"],
    scarf: ["#ff8fbf", "#dd5c9d"],
    markings: "moon",
  },
};

let shapeCount = 0;

/** A shape lit from the upper right, with details that stay within it. */
export function shaded(d: string, [light, shade]: Tone, depth: number, ...details: string[]): string {
  const lit = at(depth, -depth, path(d, fill(light)));
  const inside = clipped(`shape${shapeCount++}`, path(d, {}), path(d, fill(shade)), lit, ...details);
  return path(d, line(INK, 5)) + inside;
}

export function oval(cx: number, cy: number, rx: number, ry: number, color: string, opacity = 1): string {
  return element("ellipse", { cx, cy, rx, ry, ...fill(color, opacity) });
}
