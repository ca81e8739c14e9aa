import {
  at,
  blurred,
  box,
  centered,
  circle,
  clipped,
  type Drawing,
  fill,
  gradient,
  sheet,
  turned,
  twinkle,
} from "../../art/svg.js";
import { back, cardShape, faces } from "./deck.js";
import { felt } from "./felt.js";

/** A card is 160×224. The clear margin around it keeps its edges smooth at any scale. */
const CELL = [168, 232] as const;
const GLINT_STEPS = 12;

/** A band of light on its way across the card. */
function glint(step: number): string {
  const bands = box(400, 44, 0, fill("#fff3d0", 0.4)) + at(0, -36, box(400, 10, 0, fill("#fff3d0", 0.3)));
  const distance = -140 + (300 * step) / (GLINT_STEPS - 1);
  return clipped("card", cardShape({}), turned(-35, at(0, distance, bands)));
}

export const cardDrawings: Record<string, Drawing> = {
  faces: sheet(...CELL, 13, faces),
  back: centered(...CELL, back),
  shadow: centered(192, 256, blurred(4, cardShape(fill("#02140f")))),
  glow: centered(
    208,
    272,
    blurred(5, box(168, 232, 16, fill("#ffb340", 0.75))),
    box(168, 232, 16, fill("#f5c255")),
  ),
  glint: sheet(
    ...CELL,
    6,
    Array.from({ length: GLINT_STEPS }, (_, step) => glint(step)),
  ),
  sparkle: centered(
    64,
    64,
    gradient("radial", "halo", [0, "#ffd77a", 0.9], [1, "#ffb13d", 0]),
    circle(0, 0, 20, fill("url(#halo)")),
    twinkle(27, fill("#fffbe8")),
  ),
  felt,
};
