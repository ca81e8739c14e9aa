import type { AnimationSpec, ClipSpec } from "celwork";
import type { Part } from "../state/selection.js";
import { layerTitle } from "../timeline/lanes.js";
import { LAYER_FIELDS, type Track, trackId } from "./key.js";
import type { KeyedTrack } from "./key-selection.js";
import { ownerId, trackTitle } from "./track-names.js";

/** CSS pixels. */
export const ROW_HEIGHT = 20;
export const SUMMARY = "summary";

/** A line of the dope sheet: all that is listed, one part, or one track of that. */
export interface Row {
  readonly id: string;
  readonly kind: "summary" | "layer" | "bone" | "slot" | "constraint" | "order" | "events" | "track";
  readonly title: string;
  readonly part?: Part;
  /** Those of its tracks that have keys. */
  readonly tracks: readonly KeyedTrack[];
  /** The tracks that are keyed if it has none yet. */
  readonly firstTracks: readonly Track[];
  /** Undefined if it cannot be opened. */
  readonly isOpen?: boolean;
}

/** A part's row, with the tracks that it offers even without keys. */
export interface Group extends Row {
  readonly offered: readonly Track[];
}

const OFFERED: Readonly<Record<string, readonly string[]>> = {
  layer: LAYER_FIELDS,
  bone: ["x", "y", "rotation", "scaleX", "scaleY"],
  slot: ["attachment", "alpha"],
  ik: ["mix", "softness", "bend"],
  transform: ["mixX", "mixY", "mixRotation", "mixScaleX", "mixScaleY", "mixShearY"],
  path: ["position", "spacing", "mixX", "mixY", "mixRotation"],
  physics: ["mix", "wind", "gravity", "reset"],
};

/** The layers from the top one down, and then the parts of the skeleton. */
export function groupsOf(
  { skeleton }: AnimationSpec,
  clip: ClipSpec | undefined,
  keyed: readonly KeyedTrack[],
): Group[] {
  const byOwner = new Map<string, KeyedTrack[]>();
  for (const each of keyed) {
    const id = ownerId(each.track);
    byOwner.set(id, [...(byOwner.get(id) ?? []), each]);
  }
  const group = (kind: Row["kind"], title: string, part?: Part, type: string = kind): Group => {
    const id = part ? ownerId(part) : kind;
    const offered = (OFFERED[type] ?? []).map((field) => ({ ...part, field }) as Track);
    const firstTracks: Track[] =
      kind === "order" ? [{ field: kind }] : offered.slice(0, kind === "bone" ? 3 : 1);
    return { id, kind, title, part, tracks: byOwner.get(id) ?? [], offered, firstTracks };
  };
  const { bones = [], slots = [], constraints = [] } = (clip && skeleton) ?? {};
  return [
    ...(clip?.layers ?? [])
      .map((spec, layer) => group("layer", layerTitle(spec, layer), { layer }))
      .reverse(),
    ...bones.map(({ name }) => group("bone", name, { bone: name })),
    ...slots.map(({ name }) => group("slot", name, { slot: name })),
    ...constraints.map(({ name, type }) => group("constraint", name, { constraint: name }, type)),
    ...(slots.length > 1 ? [group("order", "Draw order")] : []),
    ...(byOwner.has("events") ? [group("events", "Events")] : []),
  ];
}

/** A row for each track that a group offers, and for any other that has keys. */
export function trackRowsOf({ part, tracks, offered }: Group): Row[] {
  const all = new Map(
    [...offered, ...tracks.map(({ track }) => track)].map((track) => [trackId(track), track]),
  );
  return [...all].map(([id, track]) => ({
    id,
    kind: "track",
    title: trackTitle(track),
    part,
    tracks: tracks.filter((each) => each.id === id),
    firstTracks: [track],
  }));
}
