// What the packer needs to know of a skeleton besides its pictures.
import { refuse, texts, unknownName } from "../../base/arguments.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { listSome, quote } from "../../base/suggest.js";
import { attachmentsOf, namesThroughNested } from "../../model/mark-names.js";
import type { AttachmentArtSpec } from "../../model/skeleton-spec.js";
import type { AnimationSpec, EventSpec } from "../../model/spec.js";
import type { TimelineSpec } from "../../model/timeline-spec.js";

const DEFAULT_SKIN = "default";

/** The pixels of every attachment in every skin, those of nested skeletons too. */
export function attachmentArtOf({ skeleton, nested = {} }: AnimationSpec): AttachmentArtSpec[] {
  const skeletons = skeleton ? [skeleton, ...Object.values(nested)] : [];
  return skeletons.flatMap(attachmentsOf).map(({ spec }) => spec as AttachmentArtSpec);
}

/** The names of its points or its boxes, and "slot/name" for nested ones. Bones are left out, since there may be hundreds. */
export function markNamesOf(data: AnimationSpec, kind: "sockets" | "boxes"): string[] {
  return namesThroughNested(data, (skeleton) =>
    attachmentsOf(skeleton).flatMap(({ slot, name, spec }) => {
      if (kind === "boxes") return spec.type === "box" ? [name, slot] : [];
      return spec.type === "point" ? [name] : [];
    }),
  );
}

function skinNamesOf({ skeleton }: AnimationSpec): string[] {
  return skeleton ? [...new Set([DEFAULT_SKIN, ...(skeleton.skins ?? []).map(({ name }) => name)])] : [];
}

/** For each input, those of the wanted skins that it has; undefined if it has none of them. */
export function chooseSkins(
  specs: readonly AnimationSpec[],
  wanted: string | readonly string[] | undefined,
): (readonly string[] | undefined)[] {
  const names = typeof wanted === "string" ? [wanted] : texts(wanted ?? [], "the skins");
  const known = specs.map(skinNamesOf);
  const all = new Set(known.flat());
  if (names.length > 0 && all.size === 0) {
    refuse("the skin", "left out for data that has no skeleton", wanted);
  }
  const unknown = names.find((name) => !all.has(name));
  if (unknown !== undefined) {
    throw unknownName("skin", unknown, all);
  }
  return known.map((own) => {
    const chosen = names.filter((name) => own.includes(name));
    return chosen.length > 0 || (own.length > 0 && wanted?.length === 0) ? chosen : undefined;
  });
}

/** A warning of the skins that are left out when none was chosen. */
export function describeUnwornSkins(spec: AnimationSpec): string | undefined {
  const worn = [DEFAULT_SKIN, ...(spec.skeleton?.wears ?? [])];
  const others = skinNamesOf(spec).filter((name) => !worn.includes(name));
  return others.length === 0
    ? undefined
    : `an atlas holds one look, so it leaves out the skins ${listSome(others.map(quote))}; choose with --skin`;
}

/** A timeline's events in each of its passes that starts before `to`, in the order of time. */
export function eventsUntil(timeline: TimelineSpec | undefined, to: number): EventSpec[] {
  const { duration = 0, repeat = Infinity, events = [] } = timeline ?? {};
  const passes = duration > 0 && events.length > 0 ? Math.min(Math.ceil(to / duration - 1e-9), repeat) : 1;
  if (passes * events.length > LIMITS.outputFrames) {
    const reason = `a clip has more than the limit of ${grouped(LIMITS.outputFrames)} events in all its passes`;
    throw new CelworkError("limit-exceeded", reason);
  }
  const inPass = (pass: number): EventSpec[] =>
    events.map((event) => ({ ...event, at: event.at + pass * duration }));
  return Array.from({ length: passes }, (_, pass) => inPass(pass))
    .flat()
    .sort((first, second) => first.at - second.at);
}
