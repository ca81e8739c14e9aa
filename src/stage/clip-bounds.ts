import { type Rect, unite } from "../base/geometry.js";
import type { PlayableData } from "../model/playable-data.js";
import { PlaybackTiming } from "./playback-timing.js";
import { Player } from "./player.js";

/** Moments at which a smooth motion is measured, so that its bounds hardly depend on the frame rate. */
const SAMPLES = 720;
/** Milliseconds, in which a spring forgets that it started at rest. */
const WARM_UP = 5000;

export interface ClipChoice {
  readonly clip?: string | undefined;
  readonly heading?: number | undefined;
  readonly skin?: string | readonly string[] | undefined;
  /** Starts a skeleton with springs some whole loops early, so that they swing alike at both ends of a loop. */
  readonly warmsUp?: boolean;
}

/** A player that starts a clip at time 0, placed so that the stage's space is the clip's, times `scale`. */
export function playerInClipSpace(
  data: PlayableData,
  { clip, heading, skin, warmsUp }: ClipChoice,
  scale = 1,
): Player {
  const [x, y] = data.anchor.map((coordinate) => coordinate * scale);
  const player = new Player(data, { heading, x, y, scaleX: scale, scaleY: scale });
  player.skin = skin;
  player.play(clip, { startTime: 0 });
  if (warmsUp && data.resolved.spec.skeleton?.constraints?.some(({ type }) => type === "physics")) {
    const { settled, period } = new PlaybackTiming([player]);
    if (settled === 0 && period > 0) {
      player.play(clip, { startTime: -period * Math.ceil(WARM_UP / period) });
    }
  }
  return player;
}

/**
 * The part of clip space that shows a clip: the data's canvas, or else all that the clip covers in its loop and at
 * `times`. It is whole pixels when magnified by `scale`.
 */
export function clipBounds(
  data: PlayableData,
  choice: ClipChoice,
  times: readonly number[] = [],
  scale = 1,
): Rect {
  if (data.size !== undefined) {
    return { x: 0, y: 0, width: data.size[0], height: data.size[1] };
  }
  const player = playerInClipSpace(data, choice, scale);
  const { settled, period } = new PlaybackTiming([player]);
  const throughout = Array.from(
    { length: SAMPLES + 1 },
    (_, index) => ((settled + period) * index) / SAMPLES,
  );
  let bounds: Rect | undefined;
  // In order, since springs go only forwards.
  for (const time of [...throughout, ...times].sort((first, second) => first - second)) {
    player.update(time);
    const box = player.bounds;
    bounds = box.width > 0 ? unite(bounds ?? box, box) : bounds;
  }
  player.dispose();
  const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: 1, height: 1 };
  return { x: x / scale, y: y / scale, width: width / scale, height: height / scale };
}
