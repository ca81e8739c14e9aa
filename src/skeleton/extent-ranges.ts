import { memoize } from "../base/memoize.js";
import type { KeySpec, TimelineSpec } from "../model/timeline-spec.js";
import { own } from "./own.js";

/** The least and the greatest that a number can be. */
export type Range = readonly [low: number, high: number];

export const sizeOf = ([low, high]: Range): number => Math.max(-low, high);
export const leastSizeOf = ([low, high]: Range): number => Math.max(low, -high, 0);

/** A product in which nothing times `Infinity` is nothing. */
export const times = (one: number, other: number): number => (one === 0 || other === 0 ? 0 : one * other);

/** The greatest size of a mix between two numbers of at most these sizes. */
export function mixed(own: number, other: number, mix: Range): number {
  return Math.max(...mix.map((share) => times(Math.abs(1 - share), own) + times(Math.abs(share), other)));
}

/** A key's curve stays between its handles. */
export function progressOf({ ease }: KeySpec<unknown>): Range {
  return Array.isArray(ease) ? [Math.min(ease[1], ease[3], 0), Math.max(ease[1], ease[3], 1)] : [0, 1];
}

type Part = "bones" | "constraints";

const idOf = (part: Part, name: string, field: string): string => `${part} ${field} ${name}`;

/** The range of each field of one part's keys. That of keys which hold no numbers has no meaning. */
const rangesOf = /* @__PURE__ */ memoize((tracks: object) =>
  Object.entries(tracks as Record<string, KeySpec[]>).map(([field, keys]) => {
    let [low, high] = [Infinity, -Infinity];
    keys.forEach((key, at) => {
      for (const share of progressOf(key)) {
        const value = key.value + ((keys[at + 1] ?? key).value - key.value) * share;
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    });
    return { field, low, high };
  }),
);

/** Those of a whole timeline, so that an edit need not go through the parts of the others. */
const rangesIn = /* @__PURE__ */ memoize((timeline: TimelineSpec) =>
  (["bones", "constraints"] as const).flatMap((part) =>
    Object.entries<object>(timeline[part] ?? {}).flatMap(([name, tracks]) =>
      rangesOf(tracks).map(({ field, low, high }) => ({ id: idOf(part, name, field), low, high })),
    ),
  ),
);

/** What the keys of some timelines can do, in any blend and with so many additive layers. */
export class KeyRanges {
  private readonly ranges = new Map<string, { low: number; high: number }>();

  constructor(
    private readonly timelines: readonly TimelineSpec[],
    readonly additive: number,
  ) {
    for (const timeline of timelines) {
      for (const { id, low, high } of rangesIn(timeline)) {
        const range = this.ranges.get(id);
        if (range === undefined) {
          this.ranges.set(id, { low, high });
        } else {
          range.low = Math.min(range.low, low);
          range.high = Math.max(range.high, high);
        }
      }
    }
  }

  /** The lists of keys for one field, of the timelines that have keys for its part. None if no timeline keys the field. */
  listsOf<Key = KeySpec>(part: Part, name: string, field: string): Key[][] {
    const keyed = this.ranges.has(idOf(part, name, field)) ? this.timelines : [];
    return keyed
      .flatMap((timeline) => own<object>(timeline[part], name) ?? [])
      .map((keys) => Reflect.get(keys, field) ?? []);
  }

  /** `rest` is the value without keys. */
  of(part: Part, name: string, field: string, rest: number): Range {
    const keyed = this.ranges.get(idOf(part, name, field));
    const [low, high] = [Math.min(rest, keyed?.low ?? rest), Math.max(rest, keyed?.high ?? rest)];
    // Each additive layer adds the difference of two values.
    return [low - this.additive * (high - low), high + this.additive * (high - low)];
  }
}
