import { CelworkError, plural } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import type { ClipSpec, FrameSpec } from "../../model/schema/animation.js";
import type { PlaylistSpec } from "../../model/schema/channels.js";
import type { Scope } from "../../model/scope.js";
import { UniqueNames } from "../loading/unique-names.js";

/** Aseprite's names for its directions, in the order of their codes. */
export const TAG_DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"] as const;
const DIRECTIONS: readonly PlaylistSpec["direction"][] = [
  undefined,
  "reverse",
  "alternate",
  "alternate-reverse",
];

export interface Tag {
  readonly name: string;
  /** Both are included. */
  readonly from: number;
  readonly to: number;
  readonly direction: (typeof TAG_DIRECTIONS)[number];
  /** The number of passes; 0 for forever. */
  readonly repeat: number;
  readonly place: Scope;
}

/** A few bytes of tag or slice can stand for any number of frames, so they are counted before any is copied. */
export function checkTotalSteps(frameCount: number, tags: readonly Tag[], sliceCount: number): void {
  const held = (frame: number): number => Math.min(frame, frameCount);
  const total = tags.reduce((sum, { from, to }) => sum + Math.abs(held(to) - held(from)) + 1, frameCount);
  if (total * Math.max(sliceCount, 1) > LIMITS.totalSteps) {
    const reason = `the clips would hold more than the limit of ${LIMITS.totalSteps.toLocaleString("en")} frames and slice boxes in all; export fewer tags or slices`;
    throw new CelworkError("limit-exceeded", reason, { place: "meta" });
  }
}

/** A clip for each tag, and then `all`. */
export function clipsOfTags(tags: readonly Tag[], frames: readonly FrameSpec[]): ClipSpec[] {
  const names = new UniqueNames(tags.map((tag) => tag.name));
  const clips = tags.flatMap((tag): ClipSpec[] => {
    const [from, to] = [Math.min(tag.from, tag.to), Math.max(tag.from, tag.to)];
    if (to >= frames.length) {
      const outcome = from < frames.length ? "cut short" : "left out";
      tag.place.warn(
        `the tag ${quote(tag.name)} reaches frame ${to}, but there are ${plural(frames.length, "frame")}; it was ${outcome}`,
      );
    }
    if (from >= frames.length) {
      return [];
    }
    const name = names.take(tag.name || "tag");
    if (name !== tag.name) {
      tag.place.warn(
        `the tag name ${quote(tag.name)} is ${tag.name ? "used twice" : "empty"}, so this clip is called ${quote(name)}`,
      );
    }
    const playlist = {
      direction: DIRECTIONS[TAG_DIRECTIONS.indexOf(tag.direction)],
      repeat: tag.repeat || undefined,
    };
    return [{ name, layers: [{ frames: frames.slice(from, to + 1), playlist }] }];
  });
  return [...clips, { name: names.take("all"), layers: [{ frames: [...frames], playlist: {} }] }];
}
