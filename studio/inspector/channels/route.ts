import { type ChannelSpec, Path } from "celwork";
import svgpath from "svgpath";
import { tidy } from "../../ui/fields/numbers.js";

// Changes to a path channel that keep its shape and its timing in agreement.

export type Route = ChannelSpec<"path">;
export type RoutePoint = NonNullable<Route["points"]>[number];
const TIMINGS = ["duration", "speed", "durations"] as const;
export type Timing = (typeof TIMINGS)[number];

/** Pixels within which the engine takes an SVG path to have come back to its start. */
const NEAR = 1e-6;
/** Pixels from the last point to a new one. */
const STRIDE = 16;
const UNTIMED = { duration: undefined, speed: undefined, durations: undefined };

export function timingOf(route: Route): Timing {
  return TIMINGS.find((timing) => route[timing] !== undefined) ?? "duration";
}

/** Another kind of timing, with a pass that takes as long as before. */
export function withTiming(route: Route, timing: Timing = "duration"): Partial<Route> {
  const { length, duration } = pathOf(route);
  const travel = Math.max(
    duration - (route.points ?? []).reduce((sum, point) => sum + (point[2] ?? 0), 0),
    1,
  );
  if (timing === "duration") {
    return { ...UNTIMED, duration: Math.ceil(tidy(duration)) };
  }
  if (timing === "speed") {
    return { ...UNTIMED, speed: Number(((1000 * length) / travel).toPrecision(4)) || 1 };
  }
  const chords = chordsOf(route);
  if (chords.length === 0) {
    throw new Error("the path has no segments yet; add a point first");
  }
  const total = chords.reduce((sum, chord) => sum + chord, 0);
  const shares = chords.map((chord) => (total > 0 ? chord / total : 1 / chords.length));
  return { ...UNTIMED, durations: shares.map((share) => Math.max(Math.round(share * travel), 1)) };
}

/** A change of shape, with a time for each of the segments that it leaves, if the path is timed by those. */
export function reshaped(route: Route, changes: Partial<Route>): Partial<Route> {
  const durations = changes.durations ?? route.durations;
  if (durations === undefined) {
    return changes;
  }
  const count = chordsOf({ ...route, ...changes }).length;
  if (count === 0) {
    return { ...changes, ...withTiming(route, "duration") };
  }
  return {
    ...changes,
    durations: Array.from({ length: count }, (_, index) => durations[index] ?? durations.at(-1) ?? 100),
  };
}

/** SVG data has no dwells, and points have no curves: only the ends of the segments carry over. */
export function withShape(route: Route, shape: string | undefined): Partial<Route> {
  const { points = [], svg = "" } = route;
  if (shape === "svg") {
    return reshaped(route, { points: undefined, svg: `M${points.map(([x, y]) => `${x} ${y}`).join(" L")}` });
  }
  const ends = stopsOf(svg).map(({ x, y }): RoutePoint => [tidy(x), tidy(y)]);
  const returns = ends.length > 2 && String(ends[0]) === String(ends.at(-1));
  return reshaped(route, {
    svg: undefined,
    points: returns ? ends.slice(0, -1) : ends,
    closed: returns || route.closed,
  });
}

/** A point halfway to the next one, or a little way on from the last. */
export function withPointAfter(route: Route, index: number): Partial<Route> {
  const { points = [], durations } = route;
  const [x, y] = points[index];
  const next = points.at(index + 1);
  const point: RoutePoint = next
    ? [tidy((x + next[0]) / 2), tidy((y + next[1]) / 2)]
    : [x + STRIDE, y + STRIDE];
  const split = durations?.flatMap((time, at) => (at === index ? [time / 2, time / 2] : [time]));
  return reshaped(route, {
    points: points.toSpliced(index + 1, 0, point),
    ...(split && { durations: split }),
  });
}

/** The segments on either side of a point in the middle become one. */
export function withoutPoint(route: Route, index: number): Partial<Route> {
  const { points = [], durations } = route;
  const joined = durations?.map((time, at) => (at === index - 1 ? time + (durations[index] ?? 0) : time));
  return reshaped(route, {
    points: points.toSpliced(index, 1),
    ...(joined && { durations: joined.toSpliced(index, 1) }),
  });
}

function pathOf({ points = [], svg, closed, duration, speed, durations }: Route): Path {
  const options = { closed, duration, speed, durations };
  return svg === undefined ? Path.polyline(points, options) : Path.svg(svg, options);
}

interface Stop {
  readonly x: number;
  readonly y: number;
  /** Reached without travel. */
  readonly isMove: boolean;
}

/** Where each command ends; nothing for data that is not valid. */
function stopsOf(svg: string): Stop[] {
  const stops: Stop[] = [];
  let previous: string | undefined;
  // The library tells where each command starts, so one more is needed to learn where the last one ends.
  svgpath(`${svg} M0 0`).iterate(([command], _, x, y) => {
    if (previous !== undefined) {
      stops.push({ x, y, isMove: previous === "M" });
    }
    previous = command.toUpperCase();
  });
  return stops;
}

/** The straight distance across each segment. */
function chordsOf({ points = [], svg, closed }: Route): number[] {
  const stops =
    svg === undefined ? points.map(([x, y], index) => ({ x, y, isMove: index === 0 })) : stopsOf(svg);
  const between = (from: Stop, to: Stop): number => Math.hypot(to.x - from.x, to.y - from.y);
  const chords = stops.flatMap((stop, index) => (stop.isMove ? [] : [between(stops[index - 1], stop)]));
  if (!closed || stops.length === 0) {
    return chords;
  }
  const back = between(stops[stops.length - 1], stops[0]);
  return svg !== undefined && stops.length > 1 && back < NEAR ? chords : [...chords, back];
}
