// A path channel as keys on one forward pass: milliseconds from its start, and pixels from the layer's origin.
import { type AnimationData, type ChannelSpec, Path } from "celwork";
import { tidy } from "../ui/fields/numbers.js";
import { type Bezier, builtInEasing, easingOf, isBezier, parseEase, STRAIGHT } from "./easing.js";
import { type Key, numbersOf } from "./key.js";

type Route = ChannelSpec<"path">;
type Stop = [x: number, y: number, dwell: number];

/** Milliseconds. A segment must take some time. */
export const LEAST_TRAVEL = 1e-3;

/** Why keys cannot stand for a path, as a sentence. */
export function whyNoKeys(route: Route): string | undefined {
  const trait = route.svg !== undefined ? "is drawn as SVG data" : route.jump ? "jumps" : undefined;
  const reason = trait ?? (warpOf(route) ? undefined : "has an easing that overshoots or steps");
  return reason && `This layer's path ${reason}, so it cannot take keys. Change it in the inspector.`;
}

/** The path's easing, if that reaches each point just once. */
function warpOf(route: Route): Bezier | undefined {
  const ease = parseEase(route.ease) ?? STRAIGHT;
  return isBezier(ease) && ease.every((each) => each >= 0 && each <= 1) ? ease : undefined;
}

const paths = new WeakMap<Route, Path>();

/** One forward pass; but all passes of a path that jumps, since those are not alike. */
export function pathOf(route: Route): Path {
  const { points = [], svg, enabled: _enabled, orient: _orient, ...settings } = route;
  const make = (): Path => {
    const ease = route.ease && builtInEasing(route.ease) ? route.ease : undefined;
    const options = { ...settings, ease, ...(!route.jump && { repeat: 1, direction: undefined }) };
    return svg === undefined ? Path.polyline(points, options) : Path.svg(svg, options);
  };
  const path = paths.get(route) ?? make();
  paths.set(route, path);
  return path;
}

export function placeOn(route: Route, time: number, data: AnimationData): number[] {
  const path = pathOf(route);
  const added = !route.jump && route.ease !== undefined && !builtInEasing(route.ease) && route.ease;
  const { x, y } = path.at(added ? path.duration * easingOf(added, data)(time / path.duration) : time);
  return [x, y];
}

/** A point that it waits at has two keys, unless it is the first or the last. */
export function readPath(route: Route, data: AnimationData): Key[] {
  const { duration, length, segments } = pathOf(route);
  const { points = [], speed, durations } = route;
  const warp = warpOf(route);
  if (warp === undefined || whyNoKeys(route) !== undefined) {
    return [0, duration - 1e-5].map((at, end) => ({ at: end * duration, value: placeOn(route, at, data) }));
  }
  const stops = route.closed ? [...points, points[0].slice(0, 2)] : points;
  const travel = duration - points.reduce((sum, point) => sum + (point[2] ?? 0), 0);
  const perPixel = speed ? 1000 / speed : length > 0 ? travel / length : 0;
  const unwarp = easingOf([warp[1], warp[0], warp[3], warp[2]], data);
  let clock = 0;
  return stops.flatMap(([x, y, dwell = 0], index) => {
    const arrival =
      clock + (index === 0 ? 0 : (durations?.[index - 1] ?? segments[index - 1].length * perPixel));
    clock = arrival + dwell;
    const times =
      index === 0 ? [clock] : dwell > 0 && index < stops.length - 1 ? [arrival, clock] : [arrival];
    return times.map((at) => ({
      at: warp === STRAIGHT ? at : Number((duration * unwarp(tidy(at / duration))).toFixed(2)),
      value: [x, y],
    }));
  });
}

/** The path through some keys. It keeps its other settings, and is timed by its segments. */
export function writePath(route: Route, keys: readonly Key[], duration: number, data: AnimationData): Route {
  const refusal = whyNoKeys(route);
  if (refusal !== undefined) {
    throw new Error(refusal);
  }
  const warp = easingOf(parseEase(route.ease), data);
  const times = keys.map(({ at }) => tidy(duration * warp(at / duration)));
  const stops: Stop[] = [];
  const durations: number[] = [];
  keys.forEach(({ value }, index) => {
    const [[x, y], last, gap] = [
      numbersOf(value),
      stops.at(-1),
      tidy(times[index] - (times[index - 1] ?? 0)),
    ];
    const canWait = stops.length > 1 && index < keys.length - 1 && last?.[2] === 0;
    if (last?.[0] === x && last[1] === y && (canWait || gap < LEAST_TRAVEL)) {
      last[2] += gap;
    } else if (stops.push([x, y, last ? 0 : gap]) > 1) {
      durations.push(Math.max(gap, LEAST_TRAVEL));
    }
  });
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const isLone = stops.length === 1;
  last[2] += isLone ? 0 : Math.max(tidy(duration - times[times.length - 1]), 0);
  const closed =
    (route.closed && stops.length > 2 && String(last) === String([first[0], first[1], 0])) || undefined;
  return {
    ...route,
    points: stops.slice(0, closed && -1).map(([x, y, dwell]) => (dwell > 0 ? [x, y, dwell] : [x, y])),
    closed,
    speed: undefined,
    duration: isLone ? duration : undefined,
    durations: isLone ? undefined : durations,
  };
}
