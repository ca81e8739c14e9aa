import { type Attributes, element, fill } from "../../art/svg.js";

export const INK = "#3d2f3a";
export const CREAM = "#fff7e6";
export const RED = "#e8553f";
export const YELLOW = "#ffc93c";
export const BLUE = "#3f86c7";
export const WOOD = "#8f5c3c";
export const DARK_LEAF = "#3c8552";
export const LEAF = "#52a05a";
export const LIGHT_LEAF = "#72b962";

export function oval(cx: number, cy: number, rx: number, ry: number, style: Attributes): string {
  return element("ellipse", { cx, cy, rx, ry, ...style });
}

/** On the ground, under something that stands at the origin. */
export function shadow(radius: number): string {
  return oval(0, 0, radius, Math.min(radius * 0.3, 13), fill("#1e4a35", 0.22));
}
