import type { AnimationData, ClipSpec } from "celwork";
import { DEFAULT_SKIN } from "../setup/parts.js";
import { isSameTime, type Key, LAYER_FIELDS, type Track, trackId } from "./key.js";
import { whyNoKeys } from "./path-keys.js";
import { keysFrom } from "./skeleton-keys.js";
import { keysOf } from "./tracks.js";

/** A track with its keys, as they were at some moment. */
export interface KeyedTrack {
  readonly id: string;
  readonly track: Track;
  readonly keys: readonly Key[];
}

/** Some keys of a track, by their indices in rising order. */
export interface Picked extends KeyedTrack {
  readonly indices: readonly number[];
}

/** One entry for each track that has selected keys. */
export type KeySelection = readonly Picked[];

/** Every track of a clip that has keys. It leaves out the fade that hides a layer, and a path that cannot be shown as keys. */
export function keyedTracks(data: AnimationData, clip: number, spec: ClipSpec | undefined): KeyedTrack[] {
  const found: KeyedTrack[] = [];
  const add = (track: Track, keys: readonly Key[]): unknown =>
    keys.length > 0 && found.push({ id: trackId(track), track, keys });
  const addFields = (owner: object, fields: object): void => {
    for (const [field, stored] of Object.entries(fields)) {
      add({ ...owner, field } as Track, keysFrom(field, stored));
    }
  };
  spec?.layers.forEach((channels, layer) => {
    for (const field of LAYER_FIELDS.filter((each) => channels[each] !== undefined)) {
      const isFixed =
        field === "path"
          ? whyNoKeys(channels.path ?? {}) !== undefined
          : field === "fade" && data.clips.get(clip).layers.get(layer).hidden;
      add({ layer, field }, isFixed ? [] : keysOf(data, clip, { layer, field }));
    }
  });
  const { bones, slots, constraints, attachments = [], order, events } = spec?.timeline ?? {};
  for (const [kind, parts] of Object.entries({ bone: bones, slot: slots, constraint: constraints })) {
    for (const [name, fields] of Object.entries(parts ?? {})) {
      addFields({ [kind]: name }, fields);
    }
  }
  for (const { skin = DEFAULT_SKIN, slot, name, ...fields } of attachments) {
    addFields({ skin, slot, attachment: name }, fields);
  }
  addFields({}, { order, events });
  add({ field: "clipEvents" }, keysFrom("events", spec?.events));
  return found;
}

export function keysWhere<Each extends KeyedTrack>(
  tracks: readonly Each[],
  test: (key: Key, index: number, track: Each) => boolean,
): KeySelection {
  return tracks.flatMap((each) => {
    const indices = [...each.keys.keys()].filter((index) => test(each.keys[index], index, each));
    return indices.length > 0 ? [{ id: each.id, track: each.track, keys: each.keys, indices }] : [];
  });
}

export function indicesById(selection: KeySelection): Map<string, ReadonlySet<number>> {
  return new Map(selection.map(({ id, indices }) => [id, new Set(indices)]));
}

export function joined(first: KeySelection, second: KeySelection): KeySelection {
  const sets = [first, second].map(indicesById);
  const tracks = new Map([...first, ...second].map((each) => [each.id, each]));
  return keysWhere([...tracks.values()], (_, index, { id }) => sets.some((set) => set.get(id)?.has(index)));
}

export function without(first: KeySelection, second: KeySelection): KeySelection {
  const [kept, dropped] = [first, second].map(indicesById);
  return keysWhere(first, (_, index, { id }) => !!kept.get(id)?.has(index) && !dropped.get(id)?.has(index));
}

export function selectedKeys(selection: KeySelection): Key[] {
  return selection.flatMap(({ keys, indices }) => indices.map((index) => keys[index]));
}

export function countOf(selection: KeySelection): number {
  return selection.reduce((sum, { indices }) => sum + indices.length, 0);
}

/** The times of the first key and of the last. */
export function rangeOf(selection: KeySelection): [first: number, last: number] {
  return selection.reduce(
    ([first, last], { keys, indices }) => [
      Math.min(first, keys[indices[0]].at),
      Math.max(last, keys[indices[indices.length - 1]].at),
    ],
    [Infinity, -Infinity],
  );
}

/** The same keys in tracks that may have changed, found by their times. */
export function findAgain(selection: KeySelection, tracks: readonly KeyedTrack[]): KeySelection {
  const earlier = new Map(selection.map((picked) => [picked.id, picked]));
  return tracks.flatMap((now) => {
    const picked = earlier.get(now.id);
    if (picked === undefined) {
      return [];
    }
    const found = picked.indices.map((index) => {
      const isIt = (key?: Key): boolean => key !== undefined && isSameTime(key.at, picked.keys[index].at);
      return isIt(now.keys[index]) ? index : now.keys.findIndex(isIt);
    });
    const indices = [...new Set(found)].filter((index) => index >= 0).sort((a, b) => a - b);
    return indices.length > 0 ? [{ ...now, indices }] : [];
  });
}
