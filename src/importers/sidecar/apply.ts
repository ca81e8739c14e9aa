import { CelworkError, type Fault, throwFaults } from "../../base/errors.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import type { SourceFile } from "../../loader/source-file.js";
import { AnimationData } from "../../model/animation-data.js";
import { type ResolvedAnimation, resolveAnimation } from "../../model/resolve-animation.js";
import { ANIMATION_ENTRIES } from "../../model/schema/animation.js";
import { inOrder } from "../../model/schema/tidy.js";
import { Scope } from "../../model/scope.js";
import type { AnimationSpec, ClipSpec, EventSpec } from "../../model/spec.js";
import { eventsWithin, overlay } from "./add-to-clip.js";
import { addToSkeleton } from "./add-to-skeleton.js";
import { FOLLOWERS, ORIGINALS } from "./applied.js";
import { clipsWith, type MadeClip } from "./clips.js";
import { Follower } from "./follow.js";
import { layersWith } from "./layers.js";
import type { machinesOf } from "./machines.js";
import { type Original, originalOf } from "./original.js";
import { picturesWith, readImages } from "./pictures.js";

/** Art with a sidecar's additions, and how they were fitted to it. */
export interface Applied {
  readonly resolved: ResolvedAnimation;
  readonly follower: Follower;
  /** One for each of the clips. */
  readonly clips: readonly MadeClip[];
  readonly removed: readonly MadeClip[];
  /** The clip that `take` takes from. */
  readonly whole: ClipSpec | undefined;
}

/** How often layers are left out for their faults. Each round may leave others without their parents. */
const MOST_ROUNDS = 16;

/** New data with a sidecar's additions. What does not fit the art is left out, with a warning. */
export async function applySidecar(
  data: AnimationData,
  sidecar: Sidecar,
  file: SourceFile,
): Promise<AnimationData> {
  const original = { ...originalOf(data), images: await readImages(sidecar, file) };
  const machines = sidecar.spec.machines && (await import("./machines.js"));
  const { resolved, follower } = applyTo(original, sidecar, machines?.machinesOf);
  const result = AnimationData.from(resolved, data.format, [
    ...original.warnings,
    ...new Set(sidecar.warnings),
  ]);
  FOLLOWERS.set(result, follower);
  ORIGINALS.set(result, original);
  return result;
}

/** `readMachines` is handed in, so that a sidecar without graphs loads none of their code. */
export function applyTo(original: Original, sidecar: Sidecar, readMachines?: typeof machinesOf): Applied {
  const { spec } = original.resolved;
  const follower = new Follower(sidecar, original.art);
  const { clips, removed, whole } = clipsWith(original, follower);
  const { anchor, size, tick, extensions, machines } = sidecar.spec;
  const { bitmaps, ...pictures } = picturesWith(original, sidecar);
  const top = {
    ...overlay(spec, { anchor, size, tick, extensions }),
    ...pictures,
    skeleton: spec.skeleton && addToSkeleton(spec.skeleton, sidecar),
    machines: machines ? { ...spec.machines, ...readMachines?.(follower) } : spec.machines,
  };
  const faulty = new Map([...clips, ...removed].map((made) => [made, new Set<number>()]));
  const withLayers = (made: MadeClip): ClipSpec => {
    made.layers = layersWith(made.base, made.entry, whole, follower, faulty.get(made) as Set<number>);
    const layers = made.layers.filter(({ isRemoved }) => !isRemoved).map(({ layer }) => layer);
    return made.entry?.additions.layers ? { ...made.base, layers } : made.base;
  };
  /** Leaves out a layer whose picture or parent is gone, and a `next` that endless layers keep from being reached. */
  const leaveOut = ({ place = "", reason }: Fault): boolean => {
    const [, clip, layer, next] = /^clips\[(\d+)]\.(?:layers\[(\d+)|(next))/.exec(place) ?? [];
    const made = clips[Number(clip)];
    if (next && sidecar.spec.sidecar > 1) {
      made.base = { ...made.base, next: undefined };
      sidecar.warn(["clips", made.key, "next"], `is not applied: it ${reason}`);
      return true;
    }
    const entry = made?.layers[Number(layer)]?.entry;
    if (entry !== undefined && !faulty.get(made)?.has(entry)) {
      faulty.get(made)?.add(entry);
      sidecar.warn([...(made.entry?.path ?? []), "layers", entry], `is not applied: ${reason}`);
    }
    return entry !== undefined;
  };
  removed.forEach(withLayers);
  for (let round = 1; ; round++) {
    const layered = clips.map(withLayers);
    try {
      const timed = resolveWith({ ...top, clips: layered }, bitmaps, original.resolved);
      const eventful = timed.clips.map(({ spec: clip, period }, index) =>
        withEvents(clip, period, clips[index], sidecar),
      );
      return {
        resolved: resolveWith({ ...top, clips: eventful }, bitmaps, timed),
        follower,
        clips,
        removed,
        whole,
      };
    } catch (error) {
      const faults = error instanceof CelworkError ? error.faults : [];
      if (round < MOST_ROUNDS && faults.filter(leaveOut).length > 0) continue;
      // The art was sound, so any fault is the sidecar's.
      sidecar.fail(
        faults.map((fault) => {
          const made = clips[Number(/^clips\[(\d+)/.exec(fault.place ?? "")?.[1])];
          return { ...fault, place: made && Scope.root().at("clips", made.key).place };
        }),
      );
      throw error;
    }
  }
}

/** A timeline's events come in every pass, and a clip's come once. */
function withEvents(clip: ClipSpec, period: number, { entries }: MadeClip, sidecar: Sidecar): ClipSpec {
  const join = <Part extends { events?: EventSpec[] }>(part: Part, events: EventSpec[]): Part =>
    events.length === 0
      ? part
      : {
          ...part,
          events: [...(part.events ?? []), ...events].sort((first, second) => first.at - second.at),
        };
  const within = entries.flatMap((entry) => eventsWithin(clip.timeline?.duration ?? period, entry, sidecar));
  const single = entries
    .flatMap(({ additions }) => additions.events ?? [])
    .flatMap(({ once, ...event }) => (once ? [event] : []));
  return clip.timeline && within.length > 0
    ? join({ ...clip, timeline: join(clip.timeline, within) }, single)
    : join(clip, [...within, ...single]);
}

function resolveWith(
  spec: AnimationSpec,
  bitmaps: ResolvedAnimation["bitmaps"],
  earlier: ResolvedAnimation,
): ResolvedAnimation {
  const known = new Set(earlier.spec.clips);
  const scope = Scope.root();
  // The schema checks the limits on counts, and puts fields in order. Clips that are unchanged need neither.
  const stubs = spec.clips.map((clip) => (known.has(clip) ? { name: clip.name, layers: [] } : clip));
  const parsed = scope.at("clips").parse(ANIMATION_ENTRIES.clips, stubs);
  throwFaults(scope.faults);
  const clips = spec.clips.map((clip, index) => (known.has(clip) ? clip : parsed[index]));
  return resolveAnimation(
    inOrder({ ...spec, clips }, ANIMATION_ENTRIES),
    bitmaps,
    scope,
    earlier,
    earlier.easings,
  );
}
