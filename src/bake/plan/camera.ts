import { oneOf, within } from "../../base/arguments.js";
import { turnOf } from "../../base/turn.js";
import type { ModelOptions } from "../options.js";
import type { Camera, Vector } from "../raster/scene.js";

export type Axes = Camera["axes"];

const PITCHES = { side: 0, isometric: 30, "top-down": 90 };
/** The heading that a model has when it is not turned. */
const OWN_HEADINGS = { "+z": 90, "-z": 270, "+x": 0, "-x": 180 };

/** Degrees. */
export function pitchOf({ view, pitch }: ModelOptions): number {
  const named = PITCHES[oneOf(view ?? "isometric", ["side", "isometric", "top-down"], "the view")];
  return within(pitch ?? named, "pitch", -90, 90);
}

/** The model is turned to each heading, under a camera and a light that stay where they are. */
export function axesFor(heading: number, options: ModelOptions): Axes {
  const { forward } = options;
  const tilt = turnOf(pitchOf(options));
  const yaw = turnOf(OWN_HEADINGS[oneOf(forward ?? "+z", ["+z", "-z", "+x", "-x"], "forward")] - heading);
  const seen = (x: number, y: number, z: number): Vector => [
    x,
    y * tilt.cos - z * tilt.sin,
    y * tilt.sin + z * tilt.cos,
  ];
  return [seen(yaw.cos, 0, -yaw.sin), seen(0, 1, 0), seen(yaw.sin, 0, yaw.cos)];
}

/** A column of a world matrix as it lies on the screen, where y points down. */
function onScreen([x, y, z]: Axes, matrix: ArrayLike<number>, first: number): [number, number] {
  const along = (axis: number): number =>
    x[axis] * matrix[first] + y[axis] * matrix[first + 1] + z[axis] * matrix[first + 2];
  return [along(0), -along(1)];
}

/** The pixel of the point in the world whose numbers start at `first`. */
export function pixelOf(
  { axes, scale, anchor }: Camera,
  point: ArrayLike<number>,
  first = 0,
): [number, number] {
  const [x, y] = onScreen(axes, point, first);
  return [anchor[0] + x * scale, anchor[1] + y * scale];
}

/** The pixel of a world matrix, and the angle of its y axis: the way that a bone, and a blade in a hand, point. */
export function projectSocket(camera: Camera, matrix: ArrayLike<number>): [number, number, number] {
  const [x, y] = pixelOf(camera, matrix, 12);
  const [alongX, alongY] = onScreen(camera.axes, matrix, 4);
  const angle = (Math.atan2(alongY + 0, alongX + 0) * 180) / Math.PI;
  const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;
  return [rounded(x), rounded(y), rounded(angle)];
}
