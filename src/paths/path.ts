import { finite, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Point } from "../base/geometry.js";
// biome-ignore lint/style/noRestrictedImports: it brings the code with which a player follows it.
import { useFollowing } from "../stage/use-following.js";
import { EPSILON } from "../time/cursor.js";
import { sampleTracks, type Track } from "../time/track.js";
import { bezierOutline, ellipseOutline, splineOutline } from "./curve-outlines.js";
import { formulaOutline } from "./formula-outline.js";
import { Motion, type MotionState } from "./motion.js";
import { DEFAULT_TOLERANCE, lengthOf, type Outline, type PathPoint, polylineOutline } from "./outline.js";
import {
  checkControlPoints,
  checkPathOptions,
  checkPoints,
  type Ellipse,
  type PathOptions,
  readEasing,
  readEllipse,
  readFormula,
} from "./path-arguments.js";
import { svgOutline } from "./svg-outline.js";
import { timeOutline } from "./time-outline.js";
import { PathCursor, type Trajectory, wrapAngle } from "./trajectory.js";

/**
 * A timed route. It never changes and keeps no clock, so any number of players can follow one.
 * Like a layer's `path` channel, it repeats forever unless it is given a `repeat`.
 *
 * @example
 * const path = Path.through([[0, 0], [80, 40], [160, 0]], { speed: 60, repeat: 1 });
 * const { x, y, heading, stopped } = path.at(500);
 */
export class Path extends Motion {
  /** Pixels in one pass. A move in the middle of SVG data adds none. */
  readonly length: number;
  /** Milliseconds in one pass, dwells included. */
  readonly duration: number;
  /** In order, one for each time that `durations` takes. `length` is in pixels, along the curve. */
  readonly segments: readonly { readonly from: Point; readonly to: Point; readonly length: number }[];
  /** @internal */
  readonly usesClockTime = false;
  /** @internal */
  readonly end: number;
  private readonly trajectory: Trajectory;
  private tracks: readonly Track[] | undefined = undefined;
  private readonly values = new Float64Array(3);

  private constructor(outline: Outline, trajectory: Trajectory) {
    super();
    useFollowing();
    const places = outline.stops.map(({ x, y }) => ({ x, y }));
    this.segments = outline.stops.flatMap(({ pieces }, index) =>
      pieces.length > 0 ? [{ from: places[index - 1], to: places[index], length: lengthOf(pieces) }] : [],
    );
    this.length = this.segments.reduce((sum, segment) => sum + segment.length, 0);
    this.duration = trajectory.duration;
    this.end = trajectory.end;
    this.trajectory = trajectory;
  }

  /** Straight segments from each point to the next. */
  static polyline(points: readonly PathPoint[], options: PathOptions): Path {
    checkPoints(points);
    return Path.build(options, (closed) => polylineOutline(points, closed));
  }

  /** One quadratic curve from 3 points, or a chain of cubic ones from 4, 7, 10… Each curve is a segment. */
  static bezier(controlPoints: readonly PathPoint[], options: PathOptions): Path {
    checkControlPoints(controlPoints);
    return Path.build(options, (closed, tolerance) => bezierOutline(controlPoints, closed, tolerance));
  }

  /** SVG path data, such as "M0 0 Q50 80 100 0". Each command is a segment, except a move, which takes no time. */
  static svg(pathData: string, options: PathOptions): Path {
    if (typeof pathData !== "string") {
      refuse("the path data", 'text such as "M0 0 L10 0"', pathData);
    }
    return Path.build(options, (closed, tolerance) => svgOutline(pathData, closed, tolerance));
  }

  /** A smooth curve through every point (centripetal Catmull-Rom), with a segment from each to the next. */
  static through(points: readonly PathPoint[], options: PathOptions): Path {
    checkPoints(points);
    return Path.build(options, (closed, tolerance) => splineOutline(points, closed, tolerance));
  }

  /** By default clockwise from its right end. It has a segment for each quarter turn that it begins. */
  static ellipse(ellipse: Ellipse, options: PathOptions): Path {
    const arc = readEllipse(ellipse);
    return Path.build(options, (closed, tolerance) => ellipseOutline(arc, closed, tolerance));
  }

  /**
   * The curve that a function draws as `t` goes from 0 to 1, as one segment. It gives the shape alone: the speed along
   * it is even. A break in it is crossed in a straight line, and a lone feature narrower than a thousandth of the range
   * may be missed.
   * @example Path.formula((t) => [400 * t, 30 * Math.sin(6 * Math.PI * t)], { speed: 120 });
   */
  static formula(formula: (t: number) => readonly [x: number, y: number], options: PathOptions): Path {
    const curve = readFormula(formula);
    return Path.build(options, (closed, tolerance) => formulaOutline(curve, closed, tolerance));
  }

  /** `time` is milliseconds since its start; before that it waits there. It has `stopped` after its last pass. */
  at(time: number): MotionState {
    const cursor = new PathCursor();
    cursor.time = Math.max(finite(time, "the time"), 0);
    this.sample(cursor);
    const stopped = time + EPSILON >= this.end;
    return { x: cursor.pathX, y: cursor.pathY, heading: cursor.pathAngle, stopped };
  }

  /** @internal */
  sample(cursor: PathCursor): void {
    const { values } = this;
    this.tracks ??= [this.trajectory.track];
    sampleTracks(this.tracks, cursor, values);
    cursor.pathX = values[0];
    cursor.pathY = values[1];
    cursor.pathAngle = values[2];
    wrapAngle(cursor);
  }

  /** @internal */
  peek(cursor: PathCursor): void {
    cursor.still = Infinity;
    this.sample(cursor);
  }

  private static build(options: PathOptions, draw: (closed: boolean, tolerance: number) => Outline): Path {
    checkPathOptions(options);
    const easing = readEasing(options.ease);
    try {
      const outline = draw(options.closed ?? false, options.tolerance ?? DEFAULT_TOLERANCE);
      return new Path(outline, timeOutline(outline, options, easing));
    } catch (error) {
      throw asArgumentError(error);
    }
  }
}

/** Outlines word their faults for a field of a file. Here the same faults lie in the arguments. */
function asArgumentError(error: unknown): unknown {
  if (
    !(error instanceof CelworkError && (error.code === "invalid-data" || error.code === "limit-exceeded"))
  ) {
    return error;
  }
  const subject = error.place === undefined || error.place === "speed" ? "the path" : error.place;
  const code = error.code === "invalid-data" ? "invalid-argument" : error.code;
  return new CelworkError(code, `${subject} ${error.faults[0].reason}`);
}
