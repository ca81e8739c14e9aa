import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { quote, suggest } from "../../base/suggest.js";
import { humanoidRoles } from "../data/humanoid-map.js";
import type { Skeleton } from "../data/skeleton.js";
import type { BoneKey } from "../data/spec.js";

/** What the option `map` says. */
export interface BoneMap {
  /** The humanoid bones that it names, of the source and of the target. */
  readonly roles: readonly [Record<string, number>, Record<string, number>];
  /** The target's bone for each of the source's that it pairs. */
  readonly pairs: Map<number, number>;
}

export function readBoneMap(
  map: Readonly<Record<string, BoneKey>>,
  source: Skeleton,
  target: Skeleton,
): BoneMap {
  if (typeof map !== "object" || map === null || Symbol.iterator in map) {
    refuse("map", "an object of bones' names", map);
  }
  const known = humanoidRoles();
  const result: BoneMap = { roles: [{}, {}], pairs: new Map() };
  const taken = new Set<string>();
  for (const [key, value] of Object.entries(map)) {
    const place = `map.${key}`;
    if (typeof value !== "string" && typeof value !== "number") {
      refuse(place, "a bone's name or index", value);
    }
    const [from, to] = [find(source, key), find(target, value)];
    const fail = (name: BoneKey, owner: string, { names }: Skeleton): never => {
      const reason = `${owner} has no bone ${quote(String(name))}; ${suggest(String(name), [...names, ...known])}`;
      throw new CelworkError("unknown-name", reason, { place });
    };
    let claim =
      to === undefined ? `the source's ${value}` : `the bone ${quote(target.bones[to].name || String(to))}`;
    if (known.includes(key)) {
      if (to !== undefined) result.roles[1][key] = to;
      else if (from !== undefined && known.includes(value as string)) result.roles[0][value] = from;
      else fail(value, "this rig", target);
    } else if (from === undefined) {
      fail(key, "the source", source);
    } else if (known.includes(value as string)) {
      result.roles[0][value] = from;
      claim = `the source's ${value}`;
    } else {
      result.pairs.set(from, to ?? fail(value, "this rig", target));
    }
    if (taken.has(claim)) {
      throw new CelworkError("invalid-argument", `another entry names ${claim} too`, { place });
    }
    taken.add(claim);
    // Two bones are a pair even where one has a humanoid's name, as an animal's "head" does.
    if (from !== undefined && to !== undefined) result.pairs.set(from, to);
  }
  return result;
}

/** By name, or else by index, which is text in a key and on the command line. */
function find(skeleton: Skeleton, key: BoneKey): number | undefined {
  const isIndex = /^\d+$/.test(String(key)) && Number(key) < skeleton.bones.length;
  return skeleton.namesakes(key as string)[0] ?? (isIndex ? Number(key) : undefined);
}
