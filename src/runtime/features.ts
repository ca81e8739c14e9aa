// A compiled module names those of these that its art needs. `export/tables/features.ts` says which.

import { features } from "../compile/features.js";
import { clipEventSeries, frameEventSeries } from "../compile/named-events.js";
import { CellGrid } from "../model/cell-grid.js";
import { cellSteps } from "../model/channel-steps.js";
import { keyCurve } from "../model/key-curve.js";
import type { StoredEasing, StoredOutline } from "../model/stored-tables.js";
import type { Outline } from "../paths/outline.js";
import { timeOutline } from "../paths/time-outline.js";
import { curveTrack } from "../time/curve-track.js";
import { type Easing, linear, parseEasing } from "../time/easing.js";
import { greatestValue } from "../time/track-range.js";

/** @internal */
export function useCurves(): void {
  features.easing = easingOf;
  features.greatestValue = greatestValue;
  features.curve = keyCurve;
  features.curveTrack = curveTrack;
}

/** @internal */
export function useCells(): void {
  features.CellGrid = CellGrid;
  features.cellSteps = cellSteps;
}

/** @internal */
export function useEvents(): void {
  features.clipEvents = clipEventSeries;
  features.frameEvents = frameEventSeries;
}

/** @internal */
export function usePaths(): void {
  features.easing = easingOf;
  features.greatestValue = greatestValue;
  features.path = (outline, spec, easing) => timeOutline(outlineOf(outline), spec, easing);
}

function easingOf(stored: StoredEasing): Easing {
  if (typeof stored === "string") {
    return parseEasing(stored) ?? linear;
  }
  return (cursor) => {
    const place = cursor.progress * (stored.length - 1);
    const before = Math.min(Math.max(Math.floor(place), 0), stored.length - 2);
    cursor.progress = stored[before] + (stored[before + 1] - stored[before]) * (place - before);
  };
}

function outlineOf({ stops, closed }: StoredOutline): Outline {
  return {
    closed,
    stops: stops.map((stop) => {
      const [x, y, dwell, ...numbers] = stop.map((number) => number ?? NaN);
      const pieces = Array.from({ length: numbers.length / 5 }, (_, index) => {
        const [x, y, length, startAngle, endAngle] = numbers.slice(5 * index, 5 * index + 5);
        return { x, y, length, startAngle, endAngle };
      });
      return { x, y, dwell, pieces };
    }),
  };
}
