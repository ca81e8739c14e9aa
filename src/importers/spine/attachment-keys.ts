import { LIMITS } from "../../base/limits.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { VerticesSpec } from "../../model/skeleton-spec.js";
import type { AttachmentKeysSpec, DeformKeySpec, StepKeySpec } from "../../model/timeline-spec.js";
import { flipPairs } from "./attachments.js";
import { unless } from "./bones.js";
import type { Entry } from "./entry.js";
import { type Key, type KeyReader, millisecondsOf } from "./keys.js";
import type { Attachment, Setup } from "./setup.js";
import { DEFAULT_SKIN, meshOf, unlessEmpty } from "./skins.js";

/** The picture that shows at a step, where the last picture is `last`. */
type Mode = (step: number, last: number) => number;

const bounce: Mode = (step, last) => last - Math.abs((step % (2 * last || 1)) - last);
const MODES: Readonly<Record<string, Mode | undefined>> = {
  hold: undefined,
  once: (step, last) => Math.min(step, last),
  loop: (step, last) => step % (last + 1),
  pingpong: bounce,
  onceReverse: (step, last) => Math.max(last - step, 0),
  loopReverse: (step, last) => last - (step % (last + 1)),
  pingpongReverse: (step, last) => last - bounce(step, last),
};

/** How many more keys may be made that the file does not spell out. */
export interface Budget {
  keys: number;
}

export function spend(budget: Budget, count: number, entry: Entry): void {
  budget.keys -= count;
  if (budget.keys < 0) {
    entry.fail(
      `with this, the animations come to more than ${SKELETON_LIMITS.keys} keys`,
      undefined,
      "limit-exceeded",
    );
  }
}

/** Call it last, since a sequence runs until the animation ends. */
export function readAttachmentKeys(
  animation: Entry,
  reader: KeyReader,
  setup: Setup,
  budget: Budget,
): AttachmentKeysSpec[] {
  // Before 4.1, deform keys are the only ones that an attachment has.
  const field = animation.either("attachments", "deform");
  const skins = animation.object(field);
  const found = skins.namesOf("skin", setup.attachments).flatMap((skin) => {
    const slots = skins.object(skin);
    return slots.namesOf("slot", setup.slots).flatMap((slot) => {
      const [named, known] = [slots.object(slot), setup.attachments.get(skin)?.get(slot) ?? new Map()];
      return named.namesOf("attachment", known).map((name) => {
        const timelines = field === "deform" ? undefined : named.object(name);
        const deform = timelines ? reader.list(timelines, "deform") : reader.list(named, name);
        const sequence = timelines ? reader.list(timelines, "sequence") : [];
        return { skin, slot, name, deform, sequence, attachment: known.get(name) as Attachment };
      });
    });
  });
  return found.flatMap(({ skin, slot, name, attachment, ...keys }) => {
    const { spec, entry, regions } = attachment;
    const vertices = (meshOf(attachment, setup.attachments) ?? spec) as VerticesSpec;
    const deform = unlessEmpty(readDeform(keys.deform, vertices, reader));
    const frames = readSequence(keys.sequence, Math.max(regions.length - 1, 0), reader.duration, budget);
    const frame = regions.length > 1 ? unlessEmpty(frames) : undefined;
    // A linked mesh that takes its mesh's keys may still have some from before it was linked.
    const isOverruled = spec.type === "linkedMesh" && spec.sharesKeys !== false;
    if (isOverruled && (deform || frame)) {
      entry.scope.warn(
        `it takes the keys of its mesh, so its own in ${animation.scope.place} are not played`,
      );
    }
    return !isOverruled && (deform || frame)
      ? [{ skin: unless(DEFAULT_SKIN, skin), slot, name, deform, frame }]
      : [];
  });
}

function readDeform(
  keys: readonly Key[],
  { vertices, weights = [] }: VerticesSpec,
  reader: KeyReader,
): DeformKeySpec[] {
  const room = vertices?.length ?? weights.reduce((sum, vertex) => sum + vertex.length / 2, 0);
  return keys.map((key, index) => {
    const { entry } = key;
    const from = entry.whole("offset", 0, room, 0);
    const offsets = entry.numbers("vertices");
    if (room === 0 || from + offsets.length > room) {
      entry.fail(
        `this key reaches number ${from + offsets.length}, but the attachment's vertices have ${room}`,
      );
    }
    const [{ at, ease }] = reader.leave(key, keys[index + 1], 0, 1);
    return { at, value: flipPairs(offsets, from), from: unless(0, from), ease };
  });
}

/** Each key starts a run of pictures, which lasts until the next key. A `delay` holds for the later keys too. */
function readSequence(
  keys: readonly Key[],
  last: number,
  duration: number,
  budget: Budget,
): StepKeySpec<number>[] {
  const frames: StepKeySpec<number>[] = [];
  let delay = 0;
  keys.forEach(({ entry, at }, index) => {
    const mode = entry.choice("mode", MODES);
    const first = entry.whole("index", 0, LIMITS.magnitude, 0);
    delay = entry.within("delay", 0, LIMITS.magnitude, delay);
    const span = (keys[index + 1]?.at ?? duration) - at;
    const count = mode && delay > 0 ? Math.max(Math.ceil(span / (1000 * delay) - 1e-6), 1) : 1;
    spend(budget, count, entry);
    for (let step = 0; step < count; step++) {
      const value = mode ? mode(first + step, last) : Math.min(first, last);
      if (value !== frames.at(-1)?.value) {
        frames.push({ at: Math.min(millisecondsOf(at / 1000 + step * delay), at + span), value });
      }
    }
  });
  return frames;
}
