// What `info`, `check` and `sample` say of a skeleton.
import { plural } from "../base/errors.js";
import type { AnimationSpec } from "../model/spec.js";
import type { Showing } from "../stage/showing.js";
import { rounded } from "./terminal.js";

export interface SkeletonInfo {
  readonly bones: readonly { readonly name: string; readonly parent: string | null }[];
  /** `attachments` are the names that any skin has for the slot. */
  readonly slots: readonly { readonly name: string; readonly bone: string; readonly attachments: string[] }[];
  readonly skins: readonly string[];
  readonly wears: readonly string[];
  readonly constraints: readonly { readonly name: string; readonly type: string }[];
  readonly nested: readonly string[];
}

export function describeSkeleton({ skeleton, nested = {} }: AnimationSpec): SkeletonInfo | undefined {
  if (skeleton === undefined) {
    return undefined;
  }
  const { bones, slots = [], skins = [], wears = [], constraints = [] } = skeleton;
  const held = new Map(slots.map(({ name }) => [name, new Set<string>()]));
  for (const [slot, named] of skins.flatMap(({ attachments = {} }) => Object.entries(attachments))) {
    for (const name of Object.keys(named)) held.get(slot)?.add(name);
  }
  return {
    bones: bones.map(({ name, parent = null }) => ({ name, parent })),
    slots: slots.map(({ name, bone }) => ({ name, bone, attachments: [...(held.get(name) ?? [])] })),
    skins: skins.map(({ name }) => name),
    wears,
    constraints: constraints.map(({ name, type }) => ({ name, type })),
    nested: Object.keys(nested),
  };
}

/** "20 bones", "3 skins" and so on, for each kind of part that it has. */
export function countParts({ bones, slots, skins, constraints, nested }: SkeletonInfo): string[] {
  const parts = { bone: bones, slot: slots, skin: skins, constraint: constraints, "nested skeleton": nested };
  return Object.entries(parts).flatMap(([kind, { length }]) => (length > 0 ? [plural(length, kind)] : []));
}

/** A line of names for each kind of part that it has. */
export function listParts({ bones, slots, skins, wears, constraints, nested }: SkeletonInfo): string[] {
  const worn = new Set(wears);
  const lists = {
    skins: skins.map((name) => (worn.has(name) ? `${name} (worn)` : name)),
    constraints: constraints.map(({ name, type }) => `${name} (${type})`),
    "nested skeletons": nested,
    bones: bones.map(({ name }) => name),
    slots: slots.map(({ name }) => name),
  };
  return Object.entries(lists).flatMap(([kind, names]) =>
    names.length > 0 ? [`${kind}: ${names.join(", ")}`] : [],
  );
}

/** A pose, and the cells that start each of its rows. */
type Sample = readonly [start: readonly string[], shown: Pick<Showing, "bones" | "slots">];

/** A table of bones and one of slots, or neither if no sample has a skeleton. */
export function poseTables(columns: readonly string[], samples: readonly Sample[]): string[][][] {
  const bones = samples.flatMap(([start, { bones = [] }]) =>
    bones.map(({ name, matrix }) => [...start, name, matrix.map(rounded).join(" ")]),
  );
  const slots = samples.flatMap(([start, { slots = [] }]) =>
    slots.map(({ name, attachment, vertices }) => {
      const [across, down] = [0, 1].map((axis) => rangeOf(vertices.filter((_, at) => at % 2 === axis)));
      return [...start, name, attachment, String(vertices.length / 2), across, down];
    }),
  );
  const tables = [
    [[...columns, "bone", "matrix"], ...bones],
    [[...columns, "slot", "attachment", "vertices", "x", "y"], ...slots],
  ];
  return tables.filter((rows) => rows.length > 1);
}

function rangeOf(numbers: readonly number[]): string {
  return [Math.min, Math.max]
    .map((pick) => rounded(numbers.reduce((best, next) => pick(best, next))))
    .join("..");
}
