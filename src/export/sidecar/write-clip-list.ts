// Writes which clips there are, under which names and in which order.
import type { Applied } from "../../importers/sidecar/apply.js";
import { mainLayerOf } from "../../importers/sidecar/art.js";
import type { MadeClip } from "../../importers/sidecar/clips.js";
import { formatKey } from "../../loader/sidecar/frame-keys.js";
import type { ClipSpec } from "../../model/spec.js";
import { likenessOf, matchUp } from "./match.js";
import type { SidecarEdit } from "./sidecar-edit.js";
import { entryAt, isSame, newEntry, pictureKeyOf, removeAt } from "./values.js";
import { rangesOf } from "./write-frames.js";

/** For each of the edited clips, the one that it was. */
export function matchClips(
  { clips, removed }: Applied,
  wanted: readonly ClipSpec[],
): (MadeClip | undefined)[] {
  const byName = new Map([...removed, ...clips].map((made) => [made.base.name, made]));
  const matches = wanted.map(({ name }) => byName.get(name));
  const taken = new Set(matches);
  const unmatched = [...wanted.keys()].filter((index) => matches[index] === undefined);
  const renamed = matchUp(
    unmatched,
    [...clips, ...removed].filter((made) => !taken.has(made)),
    (index, { base, layers }) =>
      likenessOf(wanted[index], { ...base, layers: layers.map(({ layer }) => layer) }),
  );
  for (const [at, index] of unmatched.entries()) matches[index] = renamed[at];
  return matches;
}

export function writeClipList(
  edit: SidecarEdit,
  { clips, removed, whole }: Applied,
  wanted: readonly ClipSpec[],
  matches: readonly (MadeClip | undefined)[],
): void {
  const [kept, wasRemoved] = [new Set(matches), new Set(removed)];
  for (const made of clips.filter((each) => !kept.has(each))) {
    edit.entryOf(made);
    if (made.isOwn) delete entryAt(edit.json, "clips")[made.key];
    else entryAt(edit.json, "clips")[made.key] = newEntry({ removed: true });
  }
  for (const [index, clip] of wanted.entries()) {
    const [made, { name }] = [matches[index], clip];
    if (made === undefined) {
      const [key, take] = [edit.freeKey(name), takeFor(clip, whole)];
      entryAt(edit.json, "clips")[key] = newEntry({
        ...(key !== name && { name }),
        ...(take ? { take } : { new: true }),
      });
    } else if (made.base.name !== name || wasRemoved.has(made)) {
      const entry = edit.entryOf(made);
      const key = made.isOwn && edit.freeKey(name) === name ? name : made.key;
      delete entry.removed;
      if (key === name) delete entry.name;
      else entry.name = name;
      if (key !== made.key) edit.moveEntry(made.key, key);
      if (Object.keys(entry).length === 0) removeAt(edit.json, ["clips", key]);
    }
  }
  const names = wanted.map(({ name }) => name);
  const isInOrder = (): boolean =>
    isSame(
      edit.apply().clips.map(({ base }) => base.name),
      names,
    );
  if (!isInOrder()) {
    delete edit.json.order;
    if (!isInOrder()) edit.json.order = names;
  }
}

/** The `take` for a new clip, if its frames are all among the art's. */
function takeFor({ layers }: ClipSpec, whole: ClipSpec | undefined): string | undefined {
  if (whole === undefined || (whole.layers.length > 1 && whole.layers.length !== layers.length)) {
    return undefined;
  }
  const pictures = whole.layers[mainLayerOf(whole.layers)].frames.map(pictureKeyOf);
  let number = -1;
  const numbers = (layers[mainLayerOf(layers)]?.frames ?? []).map(pictureKeyOf).map((picture) => {
    number = pictures[number + 1] === picture ? number + 1 : pictures.indexOf(picture);
    return number;
  });
  return numbers.length === 0 || numbers.includes(-1) ? undefined : formatKey(rangesOf(numbers));
}
