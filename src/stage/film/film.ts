import { finite, positive, refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { type Rect, unite } from "../../base/geometry.js";
import { LIMITS } from "../../base/limits.js";
import type { AnimationData } from "../../model/animation-data.js";
import { DEFAULT_FRAME_DURATION } from "../../model/resolve-layer.js";
import { Player } from "../player.js";
import { Stage } from "../stage.js";
import { evenTimes, stepTimes } from "./frame-times.js";
import { Timeline } from "./timeline.js";

/** Which frames of an animation to take. Times are milliseconds. */
export interface FilmOptions {
  /** Default 0. */
  readonly from?: number;
  /** Left out of the output. Default: the end of one seamless loop, or of a clip that plays once. */
  readonly to?: number;
  /** Frames a second. Default: a sprite clip's own frame times, or else 30. */
  readonly fps?: number;
}

/** A stage, and what is known of its motion. */
export interface Subject {
  readonly stage: Stage;
  /** Undefined for a stage that a program drives. */
  readonly timeline: Timeline | undefined;
  /** The part of the stage to show. Undefined for the bounds of the whole motion. */
  readonly area: Rect | undefined;
}

export const DEFAULT_FPS = 30;

/** One player of the data, playing from time 0, with clip space as the stage's. */
export function subjectOfData(
  data: AnimationData,
  clip: string | undefined,
  heading: number | undefined,
): Subject {
  const stage = new Stage({ width: 1, height: 1 });
  const player = stage.add(new Player(data, { heading }));
  [player.x, player.y] = data.anchor;
  player.play(clip, { startTime: 0 });
  const area = data.size && { x: 0, y: 0, width: data.size[0], height: data.size[1] };
  return { stage, timeline: new Timeline([player.schedule]), area };
}

/** The start of each frame, and then the end of the last. */
export function frameBoundaries(timeline: Timeline | undefined, options: FilmOptions): number[] {
  const from = finite(options.from ?? 0, "from");
  const to = finite(
    options.to ?? timeline?.endFrom(from) ?? refuse("to", "given for a stage", undefined),
    "to",
  );
  if (options.to !== undefined && to <= from) {
    refuse("to", `later than from, which is ${from}`, to);
  }
  if (to - from > LIMITS.outputDuration) {
    const hours = LIMITS.outputDuration / 3_600_000;
    throw new CelworkError(
      "limit-exceeded",
      `the output would last more than the limit of ${hours} hours; shorten it`,
    );
  }
  const { fps } = options;
  const times =
    fps === undefined && timeline?.isStepped
      ? stepTimes(timeline, from, to)
      : evenTimes(from, to, positive(fps ?? DEFAULT_FPS, "fps"));
  return [...times, to > from ? to : from + DEFAULT_FRAME_DURATION];
}

/** Moments at which a smooth motion is measured, so that its bounds hardly depend on the frame rate. */
const BOUNDS_SAMPLES = 720;

/** The whole pixels that the subject covers at `times`, and at any time of its loop. */
export function motionBounds({ stage, timeline }: Subject, times: readonly number[]): Rect {
  const length = timeline === undefined ? 0 : timeline.settled + timeline.period;
  const throughout = Array.from(
    { length: BOUNDS_SAMPLES + 1 },
    (_, index) => (length * index) / BOUNDS_SAMPLES,
  );
  let bounds: Rect | undefined;
  for (const time of [...throughout, ...times]) {
    stage.update(time);
    for (const { bounds: box } of stage.players) {
      bounds = box.width > 0 ? unite(bounds ?? box, box) : bounds;
    }
  }
  return bounds ?? { x: 0, y: 0, width: 1, height: 1 };
}
