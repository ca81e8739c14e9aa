// Deals with a misfit: puts it somewhere, keeps it as it is, or drops it.
import { refuse } from "../../base/arguments.js";
import { addToFrame } from "../../importers/sidecar/add-to-clip.js";
import { mainLayerOf } from "../../importers/sidecar/art.js";
import { isValue } from "../../importers/sidecar/follow.js";
import { followKeys } from "../../importers/sidecar/follow-keys.js";
import { formatKey, type KeyPart, parseKey } from "../../loader/sidecar/frame-keys.js";
import type { ListedFrame, SeenClip } from "../../loader/sidecar/schema.js";
import type { Path } from "../../loader/sidecar/sidecar.js";
import type { AnimationData } from "../../model/animation-data.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import { renameClips } from "../../model/machine-clips.js";
import type { MachineSpec } from "../../model/machine-spec.js";
import type { EventSpec } from "../../model/spec.js";
import { type FoundMisfit, holderOf, type MisfitPlace } from "./misfits.js";
import type { SidecarEdit } from "./sidecar-edit.js";
import { type Entry, entryAt, merge, newEntry, removeAt, renameKey, setAt, valueAt } from "./values.js";
import { additionsIn } from "./write-frames.js";

/** Changes the sidecar. It may return edits to make to the data afterwards, where frames count as the user sees them. */
export function settle(
  edit: SidecarEdit,
  misfit: FoundMisfit,
  choice: MisfitPlace | "keep" | "drop",
): ((data: AnimationData) => void) | undefined {
  const { json } = edit;
  const { kind, path } = misfit;
  const place = typeof choice === "object" ? choice : undefined;
  const isAllowed = place
    ? misfit.needs && place[misfit.needs] !== undefined
    : choice === "drop" || (choice === "keep" && misfit.canKeep);
  if (!isAllowed) {
    refuse("the choice for this misfit", misfit.needs ? `"drop" or a ${misfit.needs}` : '"drop"', choice);
  }
  const { follower, resolved } = edit.apply();
  const value = valueAt(follower.sidecar.spec, ...holderOf(path));
  const { clip = "", bone } = place ?? {};
  if (
    place &&
    (kind === "bone"
      ? !resolved.spec.skeleton?.bones.some(({ name }) => name === bone)
      : !resolved.index.has(clip))
  ) {
    refuse("the place", "one that the data has", kind === "bone" ? bone : clip);
  }
  if (kind === "lost" || kind === "guess") {
    changeKey(json, misfit, choice);
    dropEmptyLayer(json, path);
    return place && ((data) => putOnFrame(data, place, value as ListedFrame));
  }
  if (kind === "name" && choice === "keep") {
    const entry = entryAt(json, ...path.slice(0, 2));
    const key = String(path[1]);
    delete entry.name;
    if (resolved.index.has(key)) edit.moveEntry(key, edit.freeKey(key, [...resolved.index.keys()]));
  } else if (place && kind === "clip") {
    moveToClip(edit, String(path[1]), clip);
  } else if (place && kind === "next") {
    entryAt(json, ...path.slice(0, 2)).next = clip;
  } else if (place && kind === "bone") {
    entryAt(json, ...path).bone = bone;
  } else if (place && kind === "graph") {
    entryAt(json, "machines")[path[1]] = renameClips(value as MachineSpec, (name) =>
      name === misfit.missing ? clip : name,
    );
  } else if (
    kind === "other" &&
    path.length === 2 &&
    follower.clips.some(({ name }) => path[0] === "clips" && name === path[1])
  ) {
    // The clip is there, and has no frames for these.
    for (const field of ["sockets", "boxes", "frameDuration"]) removeAt(json, [...path, field]);
  } else if (path[0] === "clips" && path.length === 3 && value === undefined) {
    // It comes from the art, or from an alias.
    setAt(json, path.map(String), null);
  } else {
    removeAt(json, kind === "name" ? path.slice(0, 2) : path);
    dropEmptyLayer(json, path);
  }
  return place && kind === "event" ? (data) => putInTime(data, place, value as EventSpec) : undefined;
}

/** A layer of the sidecar's own goes with its last frame. */
function dropEmptyLayer(json: Entry, path: Path): void {
  const layer = path[2] === "layers" ? (valueAt(json, ...path.slice(0, 4)) as Entry | undefined) : undefined;
  if (layer !== undefined && layer.art === undefined && layer.frames === undefined) {
    removeAt(json, path.slice(0, 4));
  }
}

function changeKey(json: Entry, { path, parts = [], kind }: FoundMisfit, choice: MisfitPlace | string): void {
  const parent = entryAt(json, ...path.slice(0, -1));
  const last = String(path.at(-1));
  // A listed frame stays in its list, even if what was added to it goes.
  const keepsFrame =
    kind === "guess" &&
    (choice === "keep" || (isValue(path) && (path.length === 3 || additionsIn([parent]).length > 0)));
  const rest = (parseKey(String(isValue(path) ? parent[last] : last)) as KeyPart[]).flatMap((part) => {
    const misfit = parts.find(
      ({ to, lost, isGuess }) => to === part.to && lost === part.lost && isGuess === part.isGuess,
    );
    if (misfit === undefined) return [part];
    if (keepsFrame) return [{ ...part, isGuess: false }];
    return misfit.from > part.from ? [{ ...part, to: misfit.from - 1 }] : [];
  });
  if (rest.length === 0) removeAt(json, holderOf(path));
  else if (isValue(path)) parent[last] = formatKey(rest);
  else renameKey(parent, last, formatKey(rest));
  for (const addition of keepsFrame && choice !== "keep" && path.length > 3 ? additionsIn([parent]) : []) {
    removeAt(parent, addition);
  }
}

/** Its frames are looked for in the other clip, and those that are not found there become misfits in turn. */
function moveToClip(edit: SidecarEdit, from: string, to: string): void {
  const { clips, resolved } = edit.apply();
  const made = clips[resolved.index.get(to)?.[0] as number];
  const { name: _name, frames, events, layers, ...fields } = entryAt(edit.json, "clips", from);
  const seen = valueAt(edit.json, "seen", "clips", from) as SeenClip | undefined;
  const keys = Object.keys(frames ?? {});
  const followed = made.isOwn
    ? keys.map((key) => ({ key }))
    : followKeys(keys, seen && { ...seen, keys }, edit.original.art.fingerprintsOf(made.key));
  const entry = edit.entryOf(made);
  merge({}, fields, entry);
  if (entry.next && entry.once === false) delete entry.once;
  for (const [index, { key }] of followed.entries()) {
    merge({}, entryAt(frames as Entry, keys[index]), entryAt(entry, "frames", key));
  }
  for (const [field, list] of Object.entries({ events, layers })) {
    if (Array.isArray(list))
      entry[field] = [...((entry[field] ?? []) as Entry[]), ...list.map((item) => newEntry(item))];
  }
  removeAt(edit.json, ["clips", from]);
}

function layerAt(data: AnimationData, { clip = "", layer }: MisfitPlace) {
  const { layers } = data.clips.get(clip);
  return layers.get(layer ?? mainLayerOf(data.clips.get(clip).get("layers")));
}

function putOnFrame(
  data: AnimationData,
  place: MisfitPlace,
  { frame: _frame, take: _take, layer: _layer, ...additions }: ListedFrame,
): void {
  const frame = layerAt(data, place).frames.get(place.frame as number);
  frame.update(addToFrame(frame.toJSON(), additions));
}

/** At the start of a frame, or at the end of a skeleton's clip. */
function putInTime(data: AnimationData, place: MisfitPlace, event: EventSpec): void {
  const clip = data.clips.get(place.clip as string);
  const { timeline } = clip;
  if (timeline !== undefined) {
    timeline.set("events", [...(timeline.toJSON().events ?? []), { ...event, at: timeline.get("duration") }]);
    return;
  }
  const earlier = layerAt(data, place)
    .get("frames")
    .slice(0, place.frame ?? 0);
  const at = earlier.reduce((sum, { duration = DEFAULT_FRAME_DURATION }) => sum + duration, 0);
  clip.set("events", [...clip.get("events"), { ...event, at }]);
}
