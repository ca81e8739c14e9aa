import { type Applied, applyTo } from "../../importers/sidecar/apply.js";
import type { MadeClip } from "../../importers/sidecar/clips.js";
import { machinesOf } from "../../importers/sidecar/machines.js";
import type { Original } from "../../importers/sidecar/original.js";
import { rewrite } from "../../importers/sidecar/rewrite.js";
import { findNewField } from "../../loader/sidecar/new-fields.js";
import { SIDECAR_VERSION, type SidecarSpec } from "../../loader/sidecar/schema.js";
import { Sidecar } from "../../loader/sidecar/sidecar.js";
import { UniqueNames } from "../../loader/unique-names.js";
import { encodeLoadable } from "../celwork/snapshot.js";
import { JsonText } from "./json-text.js";
import { type Entry, entryAt, removeAt, valueAt } from "./values.js";

export function applyText(original: Original, text: string): Applied {
  const bytes = encodeLoadable("the sidecar", text, "save the animation as a .celz");
  return applyTo(original, new Sidecar("the sidecar", bytes, text), machinesOf);
}

/** The same additions, in a text whose names, numbers and fingerprints are those of the art as it is. */
export function refreshed(original: Original, applied: Applied): Applied {
  const text = rewrite(applied.follower);
  return text === applied.follower.sidecar.text ? applied : applyText(original, text);
}

/** Changes to the JSON of a sidecar that is up to date with its art. */
export class SidecarEdit {
  readonly json: Entry;
  private readonly source: JsonText;
  private latest: Applied;

  constructor(
    readonly original: Original,
    applied: Applied,
  ) {
    const { text, tree } = applied.follower.sidecar;
    this.source = new JsonText(text, tree);
    this.json = this.source.json;
    this.latest = applied;
  }

  /** What loading would give, with the changes so far. */
  apply(): Applied {
    if (findNewField(this.json as SidecarSpec) !== undefined) {
      this.json.sidecar = SIDECAR_VERSION;
    }
    const text = String(this.source);
    this.latest = text === this.latest.follower.sidecar.text ? this.latest : applyText(this.original, text);
    return this.latest;
  }

  /** The entry that is for this clip alone. It is made if need be. */
  entryOf({ key, entry }: MadeClip): Entry {
    const rival = valueAt(this.json, "clips", key) as Entry | undefined;
    // A clip of the sidecar's own may have the name of one that the art has gained since.
    if (entry === undefined && (rival?.take !== undefined || rival?.new)) {
      rival.name ??= key;
      this.moveEntry(key, this.freeKey(key));
    }
    return entryAt(this.json, "clips", key);
  }

  /** A name for an entry that neither the art nor the sidecar has. */
  freeKey(wanted: string, others: readonly string[] = []): string {
    const taken = [...this.original.art.names.keys(), ...Object.keys(this.json.clips ?? {}), ...others];
    const names = new UniqueNames(taken);
    const key = taken.includes(wanted) ? names.take(names.take(wanted)) : wanted;
    // What was remembered of a clip that is gone is not this one's.
    if (valueAt(this.json, "seen", "clips", key)) delete entryAt(this.json, "seen", "clips")[key];
    return key;
  }

  moveEntry(from: string, to: string): void {
    entryAt(this.json, "clips")[to] = entryAt(this.json, "clips", from);
    removeAt(this.json, ["clips", from]);
    const seen = valueAt(this.json, "seen", "clips", from);
    if (seen) entryAt(this.json, "seen", "clips")[to] = structuredClone(seen);
  }
}
