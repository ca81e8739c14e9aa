import { quote, suggest } from "../base/suggest.js";
import { EPSILON } from "../time/cursor.js";
import type { ResolvedClip } from "./resolve-clip.js";
import type { Scope } from "./scope.js";
import type { ClipSpec } from "./spec.js";

/** The clips that each name and alias stands for, by their index. Several only if they differ in heading. */
export type ClipIndex = ReadonlyMap<string, readonly number[]>;

export function normalHeading(degrees: number): number {
  return ((degrees % 360) + 360) % 360;
}

type Listed = readonly (readonly [ClipSpec, Scope])[];

/** `scope` is that of the list of clips. */
export function indexClips(specs: readonly ClipSpec[], scope: Scope): ClipIndex {
  const clips = [...scope.each(specs)];
  // A clip whose naming has a fault may be the very one that a `next` asks for.
  const knowsEveryName =
    clips.length === specs?.length &&
    clips.every(([, place]) => ["name", "aliases", "heading"].every((field) => place.at(field).isSound));

  const index = indexNames(clips);
  for (const [alias, sharers] of indexAliases(clips, index)) {
    if (!index.has(alias)) {
      index.set(alias, [...sharers.values()]);
    }
  }
  for (const [{ next }, place] of clips) {
    if (knowsEveryName && next !== undefined && place.at("next").isSound && !index.has(next)) {
      place.at("next").fault(`there is no clip ${quote(next)}; ${suggest(next, index.keys())}`);
    }
  }
  return index;
}

function indexNames(clips: Listed): Map<string, number[]> {
  const byName = new Map<string, number[]>();
  clips.forEach(([{ name }, place], index) => {
    if (byName.has(name) && place.at("name").isSound) {
      place.at("name").fault(`another clip is called ${quote(name)}; rename one`);
    }
    byName.set(name, [index]);
  });
  return byName;
}

/** For each alias, the clip that has it at each heading. */
function indexAliases(clips: Listed, byName: ClipIndex): Map<string, Map<number | undefined, number>> {
  const byAlias = new Map<string, Map<number | undefined, number>>();
  clips.forEach(([clip, clipPlace], index) => {
    if (!clipPlace.at("heading").isSound || typeof clip.name !== "string") {
      return;
    }
    const heading = clip.heading === undefined ? undefined : normalHeading(clip.heading);
    for (const [alias, place] of clipPlace.at("aliases").each(clip.aliases)) {
      const sharers = byAlias.get(alias) ?? new Map<number | undefined, number>();
      const [first] = sharers.values();
      const rival = heading === undefined ? first : (sharers.get(heading) ?? sharers.get(undefined));
      if (rival !== undefined && rival !== index) {
        const mend = 'clips may share an alias only if each has its own "heading"';
        place.fault(`${quote(alias)} is also an alias of ${quote(clips[rival][0].name)}; ${mend}`);
      } else if (byName.has(alias) && alias !== clip.name) {
        place.warn(`${quote(alias)} is the name of another clip, which is played in its place`);
      }
      byAlias.set(alias, sharers.set(heading, index));
    }
  });
  return byAlias;
}

/** Finds `next` links that go round without any time passing. A clip with a fault is undefined. */
export function checkLoops(
  clips: readonly (ResolvedClip | undefined)[],
  index: ClipIndex,
  scope: Scope,
): void {
  const takesNoTime = (number: number): boolean => (clips[number]?.length ?? Infinity) < EPSILON;
  const followers = (number: number): number[] =>
    (index.get(clips[number]?.spec.next ?? "") ?? []).filter(takesNoTime);

  // A depth-first search with a stack of its own, since a chain may be thousands of clips long.
  const state = new Map<number, "open" | "done">();
  const stack = [...clips.keys()].filter(takesNoTime).reverse();
  while (stack.length > 0) {
    const number = stack[stack.length - 1];
    if (state.has(number)) {
      state.set(number, "done");
      stack.pop();
      continue;
    }
    state.set(number, "open");
    for (const follower of followers(number)) {
      if (state.get(follower) === "open") {
        scope.at(number, "next").fault('makes a loop of zero length; give a clip in it a "duration"');
      } else if (!state.has(follower)) {
        stack.push(follower);
      }
    }
  }
}
