import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote, suggest } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import type { Regions } from "./regions.js";
import type { Armature } from "./schema.js";

/** What the reading of all the armatures of one file shares. */
export class Context {
  private numbers = 0;
  private readonly warned = new Set<string>();
  private readonly clips = new Map<Armature, ReadonlySet<string>>();

  constructor(
    readonly armatures: ReadonlyMap<string, Armature>,
    readonly regions: Regions,
    /** For an armature that gives none. */
    readonly frameRate: number,
  ) {}

  /** The names of an armature's animations. */
  clipsOf(armature: Armature): ReadonlySet<string> {
    const names =
      this.clips.get(armature) ?? new Set(armature.animation.map(({ name }) => name || "default"));
    this.clips.set(armature, names);
    return names;
  }

  /** Counts the numbers in keys before they are made, since a few in the file can stand for many. */
  spend(count: number, place: Scope): void {
    this.numbers += count;
    if (this.numbers > LIMITS.totalSteps) {
      refuseAt(place, `the keys come to more than ${grouped(LIMITS.totalSteps)} numbers`, "limit-exceeded");
    }
  }

  /** Warns only at the first place where something is found. */
  warn(place: Scope, reason: string): void {
    if (!this.warned.has(reason)) place.warn(reason);
    this.warned.add(reason);
  }
}

export function refuseAt(place: Scope, reason: string, code: CelworkError["code"] = "invalid-data"): never {
  throw new CelworkError(code, reason, { place: place.place || undefined });
}

/** Parts by their names, which must differ. */
export function byName<Part extends { name: string }>(
  parts: readonly Part[],
  scope: Scope,
): Map<string, Part> {
  const named = new Map<string, Part>();
  parts.forEach((part, index) => {
    if (part.name === "" || named.has(part.name)) {
      const reason =
        part.name === "" ? "is missing or empty" : `${quote(part.name)} is used twice; rename one`;
      refuseAt(scope.at(index, "name"), reason);
    }
    named.set(part.name, part);
  });
  return named;
}

export function lookUp<Part>(
  parts: ReadonlyMap<string, Part>,
  name: string,
  what: string,
  place: Scope,
): Part {
  return (
    parts.get(name) ?? refuseAt(place, `there is no ${what} ${quote(name)}; ${suggest(name, parts.keys())}`)
  );
}

/** Leaves out the fields that have their defaults, to keep a saved file short. */
export function without<Fields extends object>(defaults: Partial<Fields>, fields: Fields): Fields {
  const kept = Object.entries(fields).filter(
    ([key, value]) => value !== undefined && value !== defaults[key as keyof Fields],
  );
  return Object.fromEntries(kept) as Fields;
}

export const clamp01 = (value: number): number => Math.min(Math.max(value, 0), 1);

/** Drops the noise of arithmetic. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;
