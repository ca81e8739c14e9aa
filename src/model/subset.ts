import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { quote, suggest } from "../base/suggest.js";
import type { ClipIndex } from "./clip-index.js";
import { renameClips } from "./machine-clips.js";
import { type ResolvedAnimation, resolveAnimation } from "./resolve-animation.js";
import type { AddedEasings } from "./resolve-channels.js";
import { ANIMATION_ENTRIES, CLIP_ENTRIES } from "./schema/animation.js";
import { inOrder } from "./schema/tidy.js";
import { Scope } from "./scope.js";
import type { AnimationSpec, ClipSpec } from "./spec.js";

/** What may stand between a prefix and the rest of a name. */
const SEPARATORS = /[-_/\\.:| ]+/g;

/** The clips under a prefix and those that they lead to, with only the sprites and images that they or the skeleton show. */
export function subsetOf(
  source: ResolvedAnimation,
  prefix: string,
  easings: AddedEasings | undefined,
): ResolvedAnimation {
  if (typeof prefix !== "string" || prefix === "") {
    refuse("the prefix", 'the start of some clips\' names, such as "hero"', prefix);
  }
  const { spec, index } = source;
  const names = new NewNames(prefix, index);
  const clips = clipsUnder(names, spec.clips, index);
  const frames = clips.flatMap(({ layers }) => layers.flatMap((layer) => layer.frames));
  const attached = (kind: string): string[] =>
    [...(source.skeleton?.pictures ?? [])].flatMap((key) =>
      key.startsWith(kind) ? key.slice(kind.length) : [],
    );
  const sprites = entriesNamed(spec.sprites, [
    ...frames.flatMap(({ sprite }) => sprite ?? []),
    ...attached("sprite:"),
  ]);
  const shown = [...frames, ...Object.values(sprites ?? {})];
  const images = entriesNamed(spec.images, [
    ...shown.flatMap(({ image }) => image ?? []),
    ...attached("image:"),
  ]);
  const bitmaps = new Map([...source.bitmaps].filter(([name]) => Object.hasOwn(images ?? {}, name)));
  const subset = inOrder(
    { ...spec, images, sprites, clips, machines: machinesFor(clips, names, source) },
    ANIMATION_ENTRIES,
  );
  return resolveAnimation(subset, bitmaps, Scope.root(), source, easings);
}

/** The graphs that play only these clips. */
function machinesFor(
  clips: readonly ClipSpec[],
  names: NewNames,
  { spec }: ResolvedAnimation,
): AnimationSpec["machines"] {
  const kept = new Set(clips.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  const entries = Object.entries(spec.machines ?? {}).flatMap(([name, graph]) => {
    let isWhole = true;
    const renamed = renameClips(graph, (clip) => {
      isWhole &&= kept.has(names.of(clip));
      return names.of(clip);
    });
    return isWhole ? [[name, renamed] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function clipsUnder(names: NewNames, clips: readonly ClipSpec[], index: ClipIndex): ClipSpec[] {
  const own = [...new Set(names.prefixed.flatMap((name) => index.get(name) ?? []))].sort((a, b) => a - b);
  const taken = new Set(own);
  const wanted = new Set(own.flatMap((number) => clips[number].aliases ?? []));
  // A loop over a set also visits what is added on the way.
  for (const number of taken) {
    const { next } = clips[number];
    if (next !== undefined) {
      wanted.add(next);
      for (const follower of index.get(next) ?? []) {
        taken.add(follower);
      }
    }
  }
  return [...taken].map((number) => {
    const clip = clips[number];
    const name = names.of(clip.name);
    // Another character's clip must not bring an alias such as "default" with it.
    const aliases = new Set(
      clip.aliases?.filter((alias) => wanted.has(alias)).map((alias) => names.of(alias)),
    );
    aliases.delete(name);
    const next = clip.next && names.of(clip.next);
    return inOrder(
      { ...clip, name, aliases: aliases.size > 0 ? [...aliases] : undefined, next },
      CLIP_ENTRIES,
    );
  });
}

/** The new name for each name and alias. Two get the same one only if they mean the same clips. */
class NewNames {
  /** The old names that start with the prefix. */
  readonly prefixed: string[] = [];
  private readonly byOld = new Map<string, string>();
  private readonly byNew = new Map<string, string>();

  constructor(
    prefix: string,
    private readonly index: ClipIndex,
  ) {
    for (const old of index.keys()) {
      const short = shorten(old, prefix);
      if (short === undefined) {
        continue;
      }
      if (!this.take(old, short)) {
        const both = `${quote(this.byNew.get(short) ?? "")} and ${quote(old)}`;
        const mend = "end the prefix with its separator, or rename one";
        throw new CelworkError("invalid-argument", `${both} would both be called ${quote(short)}; ${mend}`);
      }
      this.prefixed.push(old);
    }
    if (this.prefixed.length === 0) {
      const reason = `no clip has the prefix ${quote(prefix)}; ${suggest(prefix, prefixesOf([...index.keys()]))}`;
      throw new CelworkError("unknown-name", reason);
    }
  }

  /** A name without the prefix stays as it is, or gets a number if a short name has taken its place. */
  of(old: string): string {
    for (let count = 1; !this.byOld.has(old); count++) {
      this.take(old, count > 1 ? `${old} ${count}` : old);
    }
    return this.byOld.get(old) ?? old;
  }

  private take(old: string, name: string): boolean {
    const rival = this.byNew.get(name) ?? old;
    const isFree = rival === old || String(this.index.get(rival)) === String(this.index.get(old));
    if (isFree) {
      this.byOld.set(old, name);
      this.byNew.set(name, old);
    }
    return isFree;
  }
}

/** Undefined unless the prefix ends at a separator, so "heroine/walk" is not under "hero". The prefix alone stays whole. */
function shorten(name: string, prefix: string): string | undefined {
  if (!name.startsWith(prefix)) {
    return undefined;
  }
  for (const { index, 0: separator } of name.matchAll(SEPARATORS)) {
    if (index <= prefix.length && prefix.length <= index + separator.length) {
      return name.slice(index + separator.length) || name;
    }
  }
  return name === prefix ? name : undefined;
}

/** Those of one word come first. */
function prefixesOf(names: readonly string[]): Set<string> {
  const lists = names.map((name) => [...name.matchAll(SEPARATORS)].map(({ index }) => name.slice(0, index)));
  return new Set([...lists.map(([first], at) => first || names[at]), ...lists.flat().filter(Boolean)]);
}

function entriesNamed<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  names: readonly string[],
): Record<string, Value> | undefined {
  const wanted = new Set(names);
  return record && Object.fromEntries(Object.entries(record).filter(([name]) => wanted.has(name)));
}
