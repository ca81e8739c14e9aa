import type { TransformSpec } from "../../model/skeleton-spec.js";
import { tidy, without } from "./context.js";
import type { Transform } from "./schema.js";

/** `a, b, c, d, e, f`, as a canvas has them. */
export type Affine = readonly number[];
export type Channels = Required<Omit<TransformSpec, "shearX">>;

const AT_REST: Channels = { x: 0, y: 0, rotation: 0, shearY: 0, scaleX: 1, scaleY: 1 };

/** The same angle from above -180 to 180. */
export function wrap(degrees: number): number {
  return degrees - 360 * Math.ceil((degrees - 180) / 360);
}

/** `skY` is the angle of the x axis, and `skX` that of the y axis. */
export function channelsOf(transform: Transform | undefined): Channels {
  if (transform === undefined) {
    return { ...AT_REST };
  }
  const { x, y, skX, skY, rotate, skew, scX: scaleX, scY: scaleY } = transform;
  const [rotation, shearY] =
    (rotate ?? skew) === undefined
      ? [wrap(skY), wrap(skX) - wrap(skY)]
      : [wrap(rotate ?? 0), wrap(skew ?? 0)];
  return { x, y, rotation: tidy(rotation), shearY: tidy(shearY), scaleX, scaleY };
}

export function transformSpecOf(channels: Channels): TransformSpec {
  return without(AT_REST, channels);
}

export function affineOf({ x, y, rotation, shearY, scaleX, scaleY }: Channels): Affine {
  const [across, down] = [rotation, rotation + shearY].map((degrees) => (degrees * Math.PI) / 180);
  const [cos, sin] = [Math.cos, Math.sin];
  return [cos(across) * scaleX, sin(across) * scaleX, -sin(down) * scaleY, cos(down) * scaleY, x, y];
}

/** Undefined if it flattens the plane. */
export function inverseOf([a, b, c, d, e, f]: Affine): Affine | undefined {
  const area = a * d - b * c;
  const inverse = [d, -b, -c, a, c * f - d * e, b * e - a * f].map((value) => value / area);
  return inverse.every(Number.isFinite) ? inverse : undefined;
}

export function productOf(outer: Affine, [a, b, c, d, e, f]: Affine): Affine {
  return [...moveOffset(outer, a, b), ...moveOffset(outer, c, d), ...movePoint(outer, e, f)];
}

export function moveOffset([a, b, c, d]: Affine, x: number, y: number): [number, number] {
  return [a * x + c * y, b * x + d * y];
}

export function movePoint([a, b, c, d, e, f]: Affine, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}
