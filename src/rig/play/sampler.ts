import type { Schedule } from "../../time/schedule.js";
import { type Poser, StepKind } from "../kernel/poser.js";
import type { Fade } from "./fade.js";
import type { Performance } from "./performance.js";
import type { RootMotion } from "./root-motion.js";

/** How the samples of one playhead enter the pose. */
export interface Sampling {
  readonly kind: number;
  /** For differences: from the rest pose, or else from each clip's own start. */
  readonly fromRest: boolean;
  readonly root: RootMotion | undefined;
}

export const PLAIN: Sampling = { kind: StepKind.Base, fromRest: false, root: undefined };

/**
 * Adds a step for each clip that shows at the position in `poser.cursor.time`, with `cursor.share` of the whole.
 * Nothing is allocated outside a crossfade.
 */
export function addSamples(
  poser: Poser,
  schedule: Schedule<Performance>,
  fade: Fade | undefined,
  sampling: Sampling,
): void {
  const { cursor } = poser;
  const position = Math.min(Math.max(cursor.time, schedule.start), schedule.end);
  let share = cursor.share;
  if (fade !== undefined && Math.abs(position - fade.entry) < fade.duration) {
    const elapsed = Math.abs(position - fade.entry);
    cursor.time = fade.position + elapsed * fade.rate;
    cursor.share = share * (1 - elapsed / fade.duration);
    addSamples(poser, fade.schedule, fade.earlier, sampling);
    share *= elapsed / fade.duration;
  }

  cursor.time = position;
  const performance = schedule.locate(cursor);
  const time = cursor.time;
  const number = time < performance.fadeIn && schedule.clips.length > 1 ? schedule.spanNumberAt(position) : 0;
  if (number > 0) {
    const before = schedule.span(number - 1);
    cursor.time = before.length + time;
    cursor.share = share * (1 - time / performance.fadeIn);
    addParts(poser, before.clip, sampling);
    share *= time / performance.fadeIn;
  }
  cursor.time = time;
  cursor.share = share;
  addParts(poser, performance, sampling);
}

function addParts(poser: Poser, { parts }: Performance, { kind, fromRest, root }: Sampling): void {
  const { cursor } = poser;
  const time = cursor.time;
  for (let index = 0; index < parts.length && cursor.share > 0; index++) {
    if (parts[index].weight === 0) {
      continue;
    }
    const { clip, passes } = parts[index];
    const table = poser.tableOf(clip);
    const weight = cursor.share * parts[index].weight;
    cursor.time = time;
    passes.locate(cursor);
    cursor.time = cursor.progress * clip.duration;
    // Blending each into the sum of those before gives every clip its share.
    cursor.total += weight;
    cursor.weight = weight / cursor.total;
    poser.addSample(kind, table, fromRest ? poser.rest : table.poses);
    root?.holdBack(clip, cursor, weight);
  }
}
