import type { Scope } from "../../model/scope.js";
import type { BoneKeysSpec } from "../../model/timeline-spec.js";
import { tidy } from "./context.js";
import { type Frames, splitRows, type TimedFrame } from "./frames.js";
import type { Animation, Tweened } from "./schema.js";
import { channelsOf, wrap } from "./transforms.js";

interface Turn {
  readonly rotation: number;
  readonly shearY: number;
  /** 0 takes the short way to the next frame. Else it is the direction, and the number of times that the way begins a turn. */
  readonly turns: number;
}

/** Versions 4.5 and 5.0 key all of a bone's channels together, and 5.5 in three pairs. */
export function readBoneKeys(
  timeline: Animation["bone"][number],
  scope: Scope,
  frames: Frames,
): BoneKeysSpec {
  const whole = frames.place(timeline.frame, scope.at("frame"));
  const poses = whole.map(({ frame }) => ({ ...channelsOf(frame.transform), turns: frame.tweenRotate }));
  const moves = frames.place(timeline.translateFrame, scope.at("translateFrame"));
  const turns = frames.place(timeline.rotateFrame, scope.at("rotateFrame"));
  const sizes = frames.place(timeline.scaleFrame, scope.at("scaleFrame"));
  const angles = turns.map(({ frame }) => ({
    rotation: frame.rotate,
    shearY: frame.skew,
    turns: frame.clockwise,
  }));
  return {
    ...splitRows(
      frames.rows(
        whole,
        poses.map(({ x, y, scaleX, scaleY }) => [x, y, scaleX, scaleY]),
      ),
      ["x", "y", "scaleX", "scaleY"],
    ),
    ...readTurns(whole, poses, frames),
    ...splitRows(
      frames.rows(
        moves,
        moves.map(({ frame }) => [frame.x, frame.y]),
      ),
      ["x", "y"],
    ),
    ...readTurns(turns, angles, frames),
    ...splitRows(
      frames.rows(
        sizes,
        sizes.map(({ frame }) => [frame.x, frame.y]),
      ),
      ["scaleX", "scaleY"],
    ),
  };
}

function readTurns(
  timed: readonly TimedFrame<Tweened>[],
  angles: readonly Turn[],
  frames: Frames,
): BoneKeysSpec {
  if (timed.length === 0) {
    return {};
  }
  const values: number[][] = [];
  angles.forEach(({ rotation, shearY }, index) => {
    const angle = index === 0 ? rotation : turnTo(values[index - 1][0], rotation, angles[index - 1].turns);
    values.push([tidy(angle), shearY]);
  });
  const again = values[values.length - 1].map((last, channel) =>
    tidy(last + wrap(values[0][channel] - last)),
  );
  const isSheared = angles.some(({ shearY }) => shearY !== 0);
  return splitRows(frames.rows(timed, values, again), isSheared ? ["rotation", "shearY"] : ["rotation"]);
}

function turnTo(from: number, to: number, turns: number): number {
  if (turns === 0) {
    return from + wrap(to - from);
  }
  const isOnTheWay = turns > 0 ? to >= from : to <= from;
  return to + 360 * (isOnTheWay ? turns - Math.sign(turns) : turns);
}
