import { quote } from "../../base/suggest.js";
import { facingsOf } from "../../importers/headings.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { ClipSpec } from "../../model/spec.js";
import type { DrawnAnimation } from "../flatten/flat-animation.js";

type Rename = (name: string) => string;
type ClipNames = Pick<ClipSpec, "name" | "aliases" | "next">;

/** `spriteName` gives the name that one of its sprites has in the atlas. */
export type JoinedAnimation<Clip> = DrawnAnimation<Clip> & { readonly spriteName: Rename };

/** Readies inputs to share an atlas: with names that differ, and no `next` that leads out of it. */
export function joinAnimations<Clip extends ClipNames>(
  given: readonly DrawnAnimation<Clip>[],
  warnings: string[],
): JoinedAnimation<Clip>[] {
  const animations = withoutRivalAliases(given);
  const clipNames = keepApart(animations, "clip", ({ clips }) => clips.flatMap(namesOf), warnings);
  const spriteNames = keepApart(animations, "sprite", ({ sprites }) => [...sprites.keys()], warnings);
  return animations.map((animation, index) => {
    const rename = clipNames[index];
    const known = new Set(animation.clips.flatMap(namesOf));
    const clips = animation.clips.map((clip) => {
      let { name, aliases, next } = clip;
      if (next !== undefined && !known.has(next)) {
        warnings.push(
          `clip ${quote(name)}: its next clip, ${quote(next)}, is not packed, so it stops at its end`,
        );
        next = undefined;
      }
      return { ...clip, name: rename(name), aliases: aliases?.map(rename), next: next && rename(next) };
    });
    return { ...animation, clips, spriteName: spriteNames[index] };
  });
}

/** An alias that is only implied, as "walk" is by "walk_left", gives way to another input's clip of that name. */
function withoutRivalAliases<Clip extends ClipNames>(
  animations: readonly DrawnAnimation<Clip>[],
): DrawnAnimation<Clip>[] {
  const names = new Set(animations.flatMap(({ clips }) => clips.map(({ name }) => name)));
  return animations.map((animation) => {
    const facings = facingsOf(animation.clips.map(({ name }) => name));
    const followed = new Set(animation.clips.map(({ next }) => next));
    const clips = animation.clips.map((clip) => {
      const alias = facings.get(clip.name)?.alias;
      const isRival = alias !== undefined && names.has(alias) && !followed.has(alias);
      return isRival ? { ...clip, aliases: clip.aliases?.filter((each) => each !== alias) } : clip;
    });
    return { ...animation, clips };
  });
}

export function namesOf({ name, aliases = [] }: ClipNames): string[] {
  return [name, ...aliases];
}

/** A name that several animations have becomes "label/name" in each. */
function keepApart<Clip>(
  animations: readonly DrawnAnimation<Clip>[],
  kind: string,
  namesIn: (animation: DrawnAnimation<Clip>) => string[],
  warnings: string[],
): Rename[] {
  const lists = animations.map((animation) => [...new Set(namesIn(animation))]);
  const counts = new Map<string, number>();
  for (const name of lists.flat()) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const unique = new UniqueNames();
  for (const name of counts.keys()) {
    unique.take(name);
  }
  return animations.map(({ label }, index) => {
    const shared = lists[index].filter((name) => counts.get(name) !== 1);
    const changes = new Map(shared.map((name) => [name, unique.take(`${label}/${name}`)]));
    for (const [name, changed] of [...changes].slice(0, 1)) {
      const more = shared.length > 1 ? `, and likewise ${shared.length - 1} more` : "";
      warnings.push(
        `several inputs have a ${kind} ${quote(name)}, so one is called ${quote(changed)}${more}`,
      );
    }
    return (name) => changes.get(name) ?? name;
  });
}
