// Makes the list of clips from the art's and a sidecar's.
import type { Node } from "jsonc-parser";
import { quote } from "../../base/suggest.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import { indexClips } from "../../model/clip-index.js";
import { Scope } from "../../model/scope.js";
import type { AnimationSpec, ClipSpec } from "../../model/spec.js";
import { addToClip, markFrames, takeFrames } from "./add-to-clip.js";
import { type FollowedClip, type Follower, isOwnClip } from "./follow.js";
import { inGivenOrder, type MadeLayer } from "./layers.js";
import type { Original } from "./original.js";

/** A clip, and what it was made from. */
export interface MadeClip {
  /** The name under which the sidecar has its entry, or would. */
  readonly key: string;
  readonly isOwn: boolean;
  /** Those of its aliases, and then its own. */
  readonly entries: FollowedClip[];
  entry?: FollowedClip;
  /** With all additions but `layers` and `events`. */
  base: ClipSpec;
  layers: MadeLayer[];
}

/** The clips in their order, those that are removed, and the clip of all frames, with the marks from the top. */
export function clipsWith(
  { resolved: { spec, index }, art }: Original,
  follower: Follower,
): { clips: MadeClip[]; removed: MadeClip[]; whole: ClipSpec | undefined } {
  const { sidecar } = follower;
  const [sockets, boxes] = [onFrames(sidecar, "sockets", spec), onFrames(sidecar, "boxes", spec)];
  const make = (base: ClipSpec, isOwn: boolean): MadeClip => ({
    key: base.name,
    isOwn,
    entries: [],
    base,
    layers: [],
  });
  const ofArt = spec.clips.map((clip) => make(markFrames(clip, { sockets, boxes }, follower), false));
  const whole = ofArt.find(({ key }) => key === art.whole)?.base;
  const own: MadeClip[] = [];
  const isAlias = ({ name, additions }: FollowedClip): boolean =>
    !isOwnClip(additions) && art.names.get(name) === true;
  // What is said of one clip wins over what is said of its alias.
  for (const entry of [
    ...follower.clips.filter(isAlias),
    ...follower.clips.filter((each) => !isAlias(each)),
  ]) {
    const { name, path, additions, taken } = entry;
    const next = additions.next ? follower.refer(sidecar.nodeAt([...path, "next"]) as Node) : undefined;
    if (additions.next && next === undefined) {
      sidecar.warn([...path, "next"], `is not applied: ${follower.describeMissing(additions.next)}`);
    }
    for (const field of isAlias(entry) ? (["name", "removed", "layers"] as const) : []) {
      if (additions[field])
        sidecar.warn([...path, field], "is not applied: it is for one clip, and this is an alias");
    }
    follower.spend((taken?.length ?? 0) * (whole?.layers.length ?? 0));
    if (isOwnClip(additions)) {
      own.push(make(taken ? takeFrames(name, whole as ClipSpec, taken) : { name, layers: [] }, true));
    }
    for (const made of isOwnClip(additions)
      ? own.slice(-1)
      : (index.get(name) ?? []).map((at) => ofArt[at])) {
      made.base = addToClip(made.base, entry, next, follower);
      made.entries.push(entry);
      made.entry = isAlias(entry) ? made.entry : entry;
    }
  }
  // Before the clip of all frames, as tags are, so that in a sheet the first of them is the default.
  const place = Math.max(
    ofArt.findIndex(({ key }) => key === art.whole),
    0,
  );
  const all = [...ofArt.slice(0, place), ...own, ...ofArt.slice(place)];
  const isRemoved = ({ entry }: MadeClip): boolean => entry?.additions.removed === true;
  const clips = withNames(
    all.filter((made) => !isRemoved(made)),
    sidecar,
  );
  const removed = all.filter(isRemoved);
  mendLinks(clips, removed, sidecar);
  const byName = new Map(clips.map((made) => [made.base.name, made]));
  const order = (sidecar.nodeAt(["order"])?.children ?? []).flatMap(
    (node) => byName.get(follower.refer(node) ?? "") ?? [],
  );
  return { clips: inGivenOrder(clips, order), removed, whole };
}

/** The sockets or boxes at the top of a sidecar that go on every frame. In a skeleton, all go on bones. */
function onFrames<Kind extends "sockets" | "boxes">(
  sidecar: Sidecar,
  kind: Kind,
  { skeleton }: AnimationSpec,
) {
  const marks = Object.entries(skeleton ? {} : (sidecar.spec[kind] ?? {})).filter(([name, mark]) => {
    if (!Array.isArray(mark)) sidecar.warn([kind, name], "is not applied: the art has no bones");
    return Array.isArray(mark);
  });
  return (marks.length > 0 ? Object.fromEntries(marks) : undefined) as FollowedClip["additions"][Kind];
}

/** Gives clips their `name`. Where that is taken, one of the art's keeps its own, and any other is left out. */
function withNames(clips: MadeClip[], sidecar: Sidecar): MadeClip[] {
  const taken = new Set(
    clips.flatMap(({ key, entry }) => (entry?.additions.name === undefined ? [key] : [])),
  );
  return clips.filter((made) => {
    const { name } = made.entry?.additions ?? {};
    if (made.entry === undefined || name === undefined) {
      return true;
    }
    if (taken.size < taken.add(name).size) {
      made.base = { ...made.base, name };
      return true;
    }
    sidecar.warn([...made.entry.path, "name"], `is not applied: another clip is called ${quote(name)}`);
    return !made.isOwn && taken.size < taken.add(made.key).size;
  });
}

/** New art can make a sound sidecar clash with it, which must not keep the art from loading. */
function mendLinks(clips: readonly MadeClip[], removed: readonly MadeClip[], sidecar: Sidecar): void {
  const names = new Set(clips.flatMap(({ base }) => [base.name, ...(base.aliases ?? [])]));
  const renamed = new Map<string, string | undefined>([
    ...removed.map(({ key }) => [key, undefined] as const),
    ...clips.map(({ key, base }) => [key, base.name] as const),
  ]);
  for (const made of clips) {
    const { next } = made.base;
    if (next !== undefined && !names.has(next) && renamed.has(next)) {
      made.base = { ...made.base, next: renamed.get(next) };
    }
  }
  const [scope, given] = [Scope.root(), clips.map(({ base }) => base)];
  indexClips(given, scope);
  for (const { place = "", reason } of scope.faults) {
    const [number, alias] = (place.match(/\d+/g) ?? []).map(Number);
    const [made, { name, aliases = [] }] = [clips[number], given[number]];
    made.base =
      alias === undefined
        ? { ...made.base, next: undefined }
        : { ...made.base, aliases: made.base.aliases?.filter((each) => each !== aliases[alias]) };
    const what = `${alias === undefined ? "the next clip" : "an alias"} of ${JSON.stringify(name)}`;
    const path = [
      ...(made.entries.at(-1)?.path ?? ["clips", made.key]),
      alias === undefined ? "next" : "aliases",
    ];
    sidecar.warn(path, `${what} is left out: ${reason}`);
  }
}
