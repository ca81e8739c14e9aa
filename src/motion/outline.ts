/** A straight piece of an outline. On a curve the direction turns along it, from one tangent to the other. */
export interface Piece {
  /** Where it ends. */
  readonly x: number;
  readonly y: number;
  readonly length: number;
  /** Degrees clockwise from the x axis; NaN for a piece of no length. */
  readonly startAngle: number;
  readonly endAngle: number;
}

/** A point that the author gave, and the way to it from the one before. */
export interface Stop {
  readonly x: number;
  readonly y: number;
  /** Milliseconds spent here. */
  readonly dwell: number;
  /** Empty for the first point, and for a leap. */
  readonly pieces: readonly Piece[];
}

/** The shape of a path, flattened and not yet timed. */
export interface Outline {
  readonly stops: readonly Stop[];
  /** Whether the last stop is only the return to the first. */
  readonly closed: boolean;
}

export type PathPoint = readonly [x: number, y: number, dwell?: number];

/** x and y of a cubic Bézier curve's four control points. */
export type Cubic = readonly [number, number, number, number, number, number, number, number];

/** How far, in pixels, a flattened curve may stray from the true one. */
export const DEFAULT_TOLERANCE = 0.01;

/** At most 1,024 pieces a curve. */
const DEEPEST_SPLIT = 10;

export function angleOf(dx: number, dy: number): number {
  return dx === 0 && dy === 0 ? NaN : (Math.atan2(dy, dx) * 180) / Math.PI;
}

export function straightPiece(fromX: number, fromY: number, x: number, y: number): Piece {
  const angle = angleOf(x - fromX, y - fromY);
  return { x, y, length: Math.hypot(x - fromX, y - fromY), startAngle: angle, endAngle: angle };
}

export function polylineOutline(points: readonly PathPoint[], closed: boolean): Outline {
  const stops = points.map(([x, y, dwell = 0], index): Stop => {
    const previous = points[index - 1];
    return { x, y, dwell, pieces: index === 0 ? [] : [straightPiece(previous[0], previous[1], x, y)] };
  });
  return closed ? closeOutline(stops) : { stops, closed };
}

export function closeOutline(stops: readonly Stop[]): Outline {
  const { x, y } = stops[0];
  const last = stops[stops.length - 1];
  return {
    stops: [...stops, { x, y, dwell: 0, pieces: [straightPiece(last.x, last.y, x, y)] }],
    closed: true,
  };
}

/** Halves a curve until each part is flat, and adds the parts to `pieces`. */
export function flattenCubic(curve: Cubic, tolerance: number, pieces: Piece[], depth = 0): void {
  const [x0, y0, x1, y1, x2, y2, x3, y3] = curve;
  // How far the inner control points lie from those of a straight line travelled at an even pace.
  const firstError = Math.hypot(3 * x1 - 2 * x0 - x3, 3 * y1 - 2 * y0 - y3);
  const secondError = Math.hypot(3 * x2 - 2 * x3 - x0, 3 * y2 - 2 * y3 - y0);
  if (depth === DEEPEST_SPLIT || Math.max(firstError, secondError) / 4 <= tolerance) {
    const chord = straightPiece(x0, y0, x3, y3);
    const tangent = (angle: number): number => (Number.isNaN(angle) ? chord.startAngle : angle);
    const startAngle = tangent(angleOf(x1 - x0, y1 - y0));
    pieces.push({ ...chord, startAngle, endAngle: tangent(angleOf(x3 - x2, y3 - y2)) });
    return;
  }
  const [ax, ay, bx, by] = [(x0 + x1) / 2, (y0 + y1) / 2, (x1 + x2) / 2, (y1 + y2) / 2];
  const [cx, cy] = [(x2 + x3) / 2, (y2 + y3) / 2];
  const [leftX, leftY, rightX, rightY] = [(ax + bx) / 2, (ay + by) / 2, (bx + cx) / 2, (by + cy) / 2];
  const [middleX, middleY] = [(leftX + rightX) / 2, (leftY + rightY) / 2];
  flattenCubic([x0, y0, ax, ay, leftX, leftY, middleX, middleY], tolerance, pieces, depth + 1);
  flattenCubic([middleX, middleY, rightX, rightY, cx, cy, x3, y3], tolerance, pieces, depth + 1);
}

export function lengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}
