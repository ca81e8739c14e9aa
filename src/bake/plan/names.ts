import { texts } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { listNames, nearestName, quote } from "../../base/suggest.js";
import type { RigData } from "../../rig/rig-data.js";

const MOST_LISTED = 200;

/** Checks that each of a list of names exists. The message lists all that do: a model's names are hard to guess. */
export function knownNames(names: readonly string[], kind: string, known: readonly string[]): string[] {
  texts(names, `the ${kind} names`);
  const existing = new Set(known);
  const unknown = names.find((name) => !existing.has(name));
  if (unknown !== undefined) {
    const nearest = nearestName(unknown, known);
    const guess = nearest === undefined ? "" : ` (did you mean ${quote(nearest)}?)`;
    const reason = `the model has no ${kind} ${quote(unknown)}${guess}; ${listNames([...existing], MOST_LISTED)}`;
    throw new CelworkError("unknown-name", reason);
  }
  return [...new Set(names)];
}

export function knownClips(rig: RigData, names: readonly string[]): string[] {
  const clips = rig.clips.map(({ name }) => name);
  return knownNames(names, "clip", clips);
}

export function knownSockets(rig: RigData, names: readonly string[]): string[] {
  return knownNames(names, "socket or bone", [...rig.sockets, ...rig.skeleton.names]);
}
