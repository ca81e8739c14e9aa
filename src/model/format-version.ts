import { isObject } from "./schema/parts.js";
import { type AnimationSpec, FORMAT_VERSION, PLAIN_VERSION } from "./spec.js";

/** The fields at the top of a file that version 1 lacks. */
const NEW_FIELDS = ["skeleton", "nested"];

function objectsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** The name of a field that some data uses and version 1 lacks. The data need not have been checked. */
export function findNewField(spec: object): string | undefined {
  const clips = objectsIn(Reflect.get(spec, "clips"));
  const hasParents = (layers: unknown): boolean =>
    objectsIn(layers).some(({ parent }) => parent !== undefined);
  return (
    NEW_FIELDS.find((field) => Reflect.get(spec, field) !== undefined) ??
    (clips.some(({ timeline }) => timeline !== undefined) ? "timeline" : undefined) ??
    (clips.some(({ layers }) => hasParents(layers)) ? "parent" : undefined) ??
    (Reflect.get(spec, "machines") === undefined ? undefined : "machines")
  );
}

/** The same data, marked with the oldest version of the format that can hold it. */
export function withLeastVersion(spec: AnimationSpec): AnimationSpec {
  const celwork = findNewField(spec) === undefined ? PLAIN_VERSION : FORMAT_VERSION;
  return spec.celwork === celwork ? spec : { ...spec, celwork };
}
