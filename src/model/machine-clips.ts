import type { MachineSpec } from "./machine-spec.js";
import { isObject } from "./schema/parts.js";

function mapEntries(record: unknown, map: (name: string, value: unknown) => [string, unknown]): unknown {
  return isObject(record) ? Object.fromEntries(Object.entries(record).map((entry) => map(...entry))) : record;
}

/** A copy of a stored graph, which need not have been checked, with other names for its clips. */
export function renameClips(graph: MachineSpec, rename: (clip: string) => string): MachineSpec {
  const clip = (name: unknown): unknown => (typeof name === "string" ? rename(name) : name);
  const members = (record: unknown): unknown => mapEntries(record, (name, member) => [name, part(member)]);
  const points = (given: unknown): unknown =>
    Array.isArray(given) ? given.map(clip) : mapEntries(given, (name, point) => [rename(name), point]);
  const part = (given: unknown): unknown =>
    mapEntries(given, (field, value) => [field, byField.get(field)?.(value) ?? value]);
  const byField = new Map(Object.entries({ clip, points, blend: part, states: members, layers: members }));
  return part(graph) as MachineSpec;
}
