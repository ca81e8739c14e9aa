import { CelworkError, invalidData, plural } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import type { Region } from "../image/region.js";
import { DEFAULT_TOLERANCE, type Outline, polylineOutline } from "../paths/outline.js";
import { svgOutline } from "../paths/svg-outline.js";
import { timeOutline } from "../paths/time-outline.js";
import type { Trajectory } from "../paths/trajectory.js";
import type { Curve } from "../time/curve.js";
import { describeBadEasing, type Easing, linear, parseEasing } from "../time/easing.js";
import type { Steps } from "../time/steps.js";
import { CellGrid } from "./cell-grid.js";
import type { CellsSpec, PathSpec, PlaylistSpec, ScaleSpec } from "./channel-spec.js";
import { type Cells, cellSteps, playlistSteps } from "./channel-steps.js";
import { keyCurve } from "./key-curve.js";
import type { Scope } from "./scope.js";
import type { FrameSpec } from "./spec.js";

// Each function here checks the rules that span several fields of a channel, and gives its timing.
// They throw a fault whose `place` is the field to mend.

export function resolvePlaylist(spec: PlaylistSpec, frames: readonly Pick<FrameSpec, "duration">[]): Steps {
  const missing = spec.order?.find((frame) => frame >= frames.length);
  if (missing !== undefined) {
    const count = plural(frames.length, "frame");
    throw invalidData(`names frame ${missing}, but the layer has ${count}, counted from 0`, "order");
  }
  return playlistSteps(spec, frames);
}

export function resolveCells(spec: CellsSpec, regions: readonly Region[]): Cells {
  if (spec.order !== undefined && (spec.first !== undefined || spec.count !== undefined)) {
    throw invalidData('takes either "order", or "first" and "count"; remove one');
  }
  const first = spec.order?.[0] ?? spec.first ?? 0;
  const count = spec.count ?? Math.max(new CellGrid(spec, regions[0]).count - first, 1);
  const highest = spec.order?.reduce((most, cell) => Math.max(most, cell)) ?? first + count - 1;
  regions.forEach((region, frame) => {
    const held = new CellGrid(spec, region).count;
    if (highest >= held) {
      const holds = `holds ${plural(held, "cell")} of ${spec.width}×${spec.height}`;
      throw invalidData(
        `uses cell ${highest}, but frame ${frame} is ${region.width}×${region.height} and ${holds}`,
      );
    }
  });
  if (spec.duration !== undefined && spec.order === undefined && count > LIMITS.steps) {
    const reason = `steps through ${plural(count, "cell")}; the limit is ${LIMITS.steps}`;
    throw new CelworkError("limit-exceeded", reason);
  }
  return cellSteps(spec, count);
}

/** For `fade`, `rotate` and `scale`. Undefined for a constant. */
export function resolveKeyframes(
  spec: Omit<ScaleSpec, "center">,
  named: readonly Easing[],
): Curve | undefined {
  const { values, times, ease = "linear", duration } = spec;
  const stretches = values.length - 1;
  if (times !== undefined && times.length !== values.length) {
    throw invalidData(
      `has ${plural(times.length, "time")} for ${plural(values.length, "value")}; give one for each`,
      "times",
    );
  }
  const fall = times?.findIndex((time, index) => index > 0 && time < times[index - 1]) ?? -1;
  if (times !== undefined && fall >= 0) {
    throw invalidData(`must never fall, but ${times[fall]} follows ${times[fall - 1]}`, "times");
  }
  if (typeof ease !== "string" && ease.length !== stretches) {
    const needed = `${plural(values.length, "value")} need ${stretches}, one between each two`;
    throw invalidData(`lists ${plural(ease.length, "easing")}, but ${needed}`, "ease");
  }
  if (stretches === 0) {
    return undefined;
  }
  if (duration === undefined) {
    throw invalidData("is missing; two or more values need the time of one pass", "duration");
  }
  return keyCurve(spec, named);
}

export function resolvePath(spec: PathSpec, [easing]: readonly Easing[]): Trajectory {
  return timeOutline(outlineOf(spec), spec, easing);
}

export function outlineOf({ points, svg, closed = false }: PathSpec): Outline {
  if (points !== undefined && svg === undefined) {
    return polylineOutline(points, closed);
  }
  if (svg !== undefined && points === undefined) {
    return svgOutline(svg, closed, DEFAULT_TOLERANCE);
  }
  throw invalidData('needs exactly one of "points" and "svg"');
}

/** Easings besides the built-in ones, as they are now: those of add-ins. */
export type AddedEasings = () => ReadonlyMap<string, Easing>;

const FOUND = new WeakMap<AddedEasings, Map<string, Easing>>();

/** The added easings that channels have named so far. A channel keeps its easing if the add-in is removed later. */
export function easingsFoundIn(added: AddedEasings): Map<string, Easing> {
  const found = FOUND.get(added) ?? new Map<string, Easing>();
  FOUND.set(added, found);
  return found;
}

function findAdded(name: string, added: AddedEasings | undefined): Easing | undefined {
  const easing = added?.().get(name);
  return added && easing && easingsFoundIn(added).set(name, easing).get(name);
}

/** The easings that a channel names, one for each name. A name that is unknown is a fault, at `place`. */
export function resolveEasings(ease: unknown, place: Scope, added: AddedEasings | undefined): Easing[] {
  const named: [unknown, Scope][] = Array.isArray(ease) ? [...place.each(ease)] : [[ease ?? "linear", place]];
  return named.map(([name, scope]) => {
    const easing =
      typeof name === "string" ? (parseEasing(name) ?? findAdded(name.trim().toLowerCase(), added)) : linear;
    if (easing === undefined) {
      scope.fault(describeBadEasing(String(name), added?.().keys()));
    }
    return easing ?? linear;
  });
}
