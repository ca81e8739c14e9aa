import { memoize } from "../base/memoize.js";
import type { KeySpec, TimelineSpec } from "../model/timeline-spec.js";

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

/** The range of each field of one part's keys. One of keys that hold no numbers has no meaning. */
const rangesOf = /* @__PURE__ */ memoize((tracks: object) =>
  Object.entries<KeySpec[]>(tracks as Record<string, KeySpec[]>).map(([field, keys]) => {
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

/** The keys of one part in all timelines, and the range of each field. */
interface PartKeys {
  readonly keys: object[];
  readonly ranges: Record<string, [low: number, high: number]>;
}

type Part = "bones" | "constraints";

/** What the keys of some timelines can do, in any blend and with so many additive layers. */
export class KeyRanges {
  private readonly keys = { bones: new Map<string, PartKeys>(), constraints: new Map<string, PartKeys>() };

  constructor(
    timelines: readonly TimelineSpec[],
    readonly additive: number,
  ) {
    for (const part of ["bones", "constraints"] as const) {
      for (const { [part]: byName = {} } of timelines) {
        for (const name of Object.keys(byName)) {
          this.add(part, name, byName[name]);
        }
      }
    }
  }

  /** The lists of keys for one field. */
  listsOf<Key = KeySpec>(part: Part, name: string, field: string): Key[][] {
    return (this.keys[part].get(name)?.keys ?? []).map((keys) => Reflect.get(keys, field) ?? []);
  }

  /** `own` is the value without keys. */
  of(part: Part, name: string, field: string, own: number): Range {
    const keyed = this.keys[part].get(name)?.ranges[field] ?? [own, own];
    const [low, high] = [Math.min(own, keyed[0]), Math.max(own, keyed[1])];
    // Each additive layer adds the difference of two values.
    return [low - this.additive * (high - low), high + this.additive * (high - low)];
  }

  private add(part: Part, name: string, keys: object): void {
    const all = this.keys[part].get(name) ?? { keys: [], ranges: {} };
    this.keys[part].set(name, all);
    all.keys.push(keys);
    for (const { field, low, high } of rangesOf(keys)) {
      all.ranges[field] ??= [low, high];
      const range = all.ranges[field];
      range[0] = Math.min(range[0], low);
      range[1] = Math.max(range[1], high);
    }
  }
}
