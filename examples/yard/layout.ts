/** Where things stand in the yard. The ground is painted to match. */
import type { PathPoint } from "celwork";

export const WIDTH = 800;
export const HEIGHT = 400;

/** The girl's round, which is also the gravel path. */
export const ROUND: readonly PathPoint[] = [
  [400, 345],
  [590, 335],
  [665, 255],
  [590, 178],
  [410, 182],
  [225, 172],
  [140, 250],
  [220, 330],
];

/** The hen keeps to the grass inside the path. */
export const LAWN = { x: 250, y: 222, width: 305, height: 72 };

/** Each stands with its foot at `x, y`, and is sorted among the walkers by that. */
export const SCENERY = [
  { clip: "tree", x: 505, y: 214 },
  { clip: "tree", x: 62, y: 196 },
  { clip: "bush", x: 742, y: 352 },
  { clip: "bush", x: 70, y: 374 },
  { clip: "sunflowers", x: 312, y: 388 },
  { clip: "sunflowers", x: 738, y: 176 },
] as const;
