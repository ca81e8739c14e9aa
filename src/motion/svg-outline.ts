import svgpath from "svgpath";
import { CelworkError } from "../base/errors.js";
import type { Point } from "../base/geometry.js";
import { LIMITS } from "../base/limits.js";
import { curveOutline, type Outline, RADIANS_PER_DEGREE } from "./outline.js";
import { type Arc, Pen, pointOnArc } from "./pen.js";

type Segment = ReturnType<typeof svgpath>["segments"][number];
type ArcSegment = readonly [string, number, number, number, number, number, number, number];

/** Flattens SVG path data. Each command ends at a stop; a move in the middle is a leap that takes no time. */
export function svgOutline(pathData: string, closed: boolean, tolerance: number): Outline {
  const path = svgpath(pathData);
  if (path.err || path.segments.length === 0) {
    const cause = path.err.replace(/^SvgPath: /, "") || "it is empty";
    throw new CelworkError("invalid-data", `is not SVG path data such as "M0 0 L10 0": ${cause}`, {
      place: "svg",
    });
  }
  const pen = new Pen(tolerance, "svg");
  let subpathStart = { x: 0, y: 0 };
  path.abs().unshort();
  path.iterate((segment) => {
    checkCoordinates(segment);
    if (segment[0] === "M") {
      subpathStart = { x: segment[1], y: segment[2] };
      pen.leap(subpathStart);
    } else if (segment[0] === "Z" || segment[0] === "z") {
      pen.line(subpathStart);
    } else {
      drawSegment(segment, pen);
    }
    pen.stop();
  });
  return curveOutline(pen.stops, closed);
}

function checkCoordinates([, ...numbers]: Segment): void {
  if (!numbers.every((number) => Math.abs(number) <= LIMITS.magnitude)) {
    throw new CelworkError("invalid-data", `has a number beyond ±${LIMITS.magnitude}`, { place: "svg" });
  }
}

/** `segment` is absolute. */
function drawSegment(segment: Segment, pen: Pen): void {
  switch (segment[0]) {
    case "L":
      pen.line({ x: segment[1], y: segment[2] });
      break;
    case "H":
      pen.line({ x: segment[1], y: pen.place.y });
      break;
    case "V":
      pen.line({ x: pen.place.x, y: segment[1] });
      break;
    case "C": {
      const [, x1, y1, x2, y2, x, y] = segment;
      pen.cubic({ x: x1, y: y1 }, { x: x2, y: y2 }, { x, y });
      break;
    }
    case "Q":
      pen.quadratic({ x: segment[1], y: segment[2] }, { x: segment[3], y: segment[4] });
      break;
    case "A": {
      const end = { x: segment[6], y: segment[7] };
      const arc = arcOf(pen.place, segment);
      // A radius of 0 means a straight line, and leaves the centre undefined, as do ends that meet.
      if (Number.isFinite(arc.x + arc.y + arc.sweep)) {
        pen.arc(arc, end);
      } else {
        pen.line(end);
      }
      break;
    }
  }
}

/** Finds the centre of an arc that is given by its ends. Cubics in its place would stray by 0.03% of the radius. */
function arcOf(from: Point, segment: ArcSegment): Arc {
  const [, signedRadiusX, signedRadiusY, degrees, isLarge, isClockwise, x, y] = segment;
  const [radiusX, radiusY] = [Math.abs(signedRadiusX), Math.abs(signedRadiusY)];
  const rotation = degrees * RADIANS_PER_DEGREE;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  // Half of the chord, in the space where the ellipse is a circle of radius 1.
  const halfX = (cos * (x - from.x) + sin * (y - from.y)) / (2 * radiusX);
  const halfY = (cos * (y - from.y) - sin * (x - from.x)) / (2 * radiusY);
  const half = Math.hypot(halfX, halfY);
  // Radii that cannot span the chord grow until they do.
  const growth = Math.max(half, 1);
  const smallSweep = half > 0 ? 2 * Math.asin(half / growth) : NaN;
  const sweep = (isLarge ? 2 * Math.PI - smallSweep : smallSweep) * (isClockwise ? 1 : -1);
  // Halfway along, the arc runs parallel to its chord.
  const start = Math.atan2(halfY, halfX) - (Math.sign(sweep) * Math.PI + sweep) / 2;
  const shape = { x: 0, y: 0, radiusX: radiusX * growth, radiusY: radiusY * growth, rotation, start, sweep };
  const offset = pointOnArc(shape, start);
  return { ...shape, x: from.x - offset.x, y: from.y - offset.y };
}
