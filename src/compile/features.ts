// Code that only some data needs is not imported by what uses it, so that a game without such data can leave it out.

import type { CellGrid } from "../model/cell-grid.js";
import type { PathSpec } from "../model/channel-spec.js";
import type { cellSteps } from "../model/channel-steps.js";
import type { keyCurve } from "../model/key-curve.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import type { Extent, StoredEasing, StoredOutline } from "../model/stored-tables.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import type { MarkKind } from "../tables/layer-table.js";
import type { curveTrack } from "../time/curve-track.js";
import type { Easing } from "../time/easing.js";
import type { greatestValue } from "../time/track-range.js";
import type { clipEventSeries, frameEventSeries } from "./named-events.js";
import type { passEventsOfTimeline, seriesOfTimeline } from "./timeline-events.js";

/** What the compiler knows of a skeleton. `stage/skeletal.ts` has the rest. */
export interface SkeletonMarks {
  namesOf(kind: MarkKind): Iterable<string>;
  /** How far it can reach under so many additive layers. */
  extentWith(additive: number): Extent<number | null>;
}

export interface Features {
  easing(stored: StoredEasing): Easing;
  curve: typeof keyCurve;
  curveTrack: typeof curveTrack;
  CellGrid: typeof CellGrid;
  cellSteps: typeof cellSteps;
  /** These are asked of any clip, so they may be absent. */
  greatestValue?: typeof greatestValue;
  clipEvents?: typeof clipEventSeries;
  frameEvents?: typeof frameEventSeries;
  timelineEvents?: typeof seriesOfTimeline;
  timelinePassEvents?: typeof passEventsOfTimeline;
  path(outline: StoredOutline, spec: PathSpec, easing: Easing): ResolvedLayer["path"];
  /** Makes a checked animation's skeleton ready to pose, with what it can take over from an `earlier` result. */
  skeleton(source: ReadyAnimation, earlier: SkeletonMarks | undefined): SkeletonMarks;
}

/** Each is there once some data that needs it has been loaded. */
export const features = {} as Features;
