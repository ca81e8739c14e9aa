// A clip's `layers`: changes to the art's layers, and layers of the sidecar's own.
import { quote } from "../../base/suggest.js";
import type { LayerAdditions, ListedFrame } from "../../loader/sidecar/schema.js";
import type { Path } from "../../loader/sidecar/sidecar.js";
import type { ClipSpec, FrameSpec, LayerSpec } from "../../model/spec.js";
import { addToFrame, countOf, overlay } from "./add-to-clip.js";
import { mainLayerOf } from "./art.js";
import type { FollowedClip, Follower } from "./follow.js";

/** A layer of a clip, and what it was made from. */
export interface MadeLayer {
  readonly layer: LayerSpec;
  /** Its place among the art's layers. */
  readonly art?: number;
  /** Its place in the entry's `layers`. */
  readonly entry?: number;
  readonly isRemoved?: boolean;
}

/** Those that are removed come last. `faulty` has the places of entries to pass over. */
export function layersWith(
  base: ClipSpec,
  clipEntry: FollowedClip | undefined,
  whole: ClipSpec | undefined,
  follower: Follower,
  faulty: ReadonlySet<number>,
): MadeLayer[] {
  const ofArt = base.layers.map((layer, art): MadeLayer => ({ layer, art }));
  const named = new Set<number>();
  const listed = (clipEntry?.additions.layers ?? []).flatMap((additions, entry): MadeLayer[] => {
    const path = [...(clipEntry as FollowedClip).path, "layers", entry];
    const art = additions.art === undefined ? undefined : indexOfLayer(base, additions.art);
    if (faulty.has(entry)) {
      return [];
    }
    if (art !== undefined && (art < 0 || named.size === named.add(art).size)) {
      const reason =
        art < 0 ? `the art has no layer ${quote(String(additions.art))}` : "this layer is listed twice";
      if (!additions.removed) follower.sidecar.warn(path, `is not applied: ${reason}`);
      return [];
    }
    const layer = layerWith(base.layers[art ?? -1] ?? { frames: [] }, additions, path, whole, follower);
    return layer.frames.length > 0 ? [{ layer, art, entry, isRemoved: additions.removed }] : [];
  });
  const kept = listed.filter(({ isRemoved }) => !isRemoved);
  const removed = listed.filter(({ isRemoved }) => isRemoved);
  const natural = ofArt.flatMap((made) =>
    named.has(made.art as number) ? kept.filter(({ art }) => art === made.art) : [made],
  );
  return [...inGivenOrder(natural, kept), ...removed];
}

/** `given` in its own order. Each of `natural` that it lacks goes after the one that it follows there. */
export function inGivenOrder<Item>(natural: readonly Item[], given: readonly Item[]): Item[] {
  const runs = new Map(given.map((item) => [item, [item]]));
  const first: Item[] = [];
  let run = first;
  for (const item of natural) {
    if (runs.has(item)) run = runs.get(item) as Item[];
    else run.push(item);
  }
  return [first, ...runs.values()].flat();
}

/** -1 if there is no such layer. */
function indexOfLayer({ layers }: ClipSpec, which: string | number): number {
  return layers.findIndex(({ name }, index) => which === name || which === index);
}

function layerWith(
  base: LayerSpec,
  { art: _art, removed: _removed, frames: given, userData, ...fields }: LayerAdditions,
  layerPath: Path,
  whole: ClipSpec | undefined,
  follower: Follower,
): LayerSpec {
  const path = [...layerPath, "frames"];
  const layer = { ...overlay(base, fields), ...(userData !== undefined && { userData }) };
  if (Array.isArray(given)) {
    const frames = given.flatMap((item, index) =>
      framesOfItem(item, [...path, index], base, whole, follower),
    );
    return frames.length > 0 ? { ...layer, frames } : layer;
  }
  const frames = [...base.frames];
  for (const key of follower.sidecar.namesAt(path)) {
    const [numbers, additions] = [follower.numbersAt([...path, key]) ?? [], given?.[key] ?? {}];
    follower.spend(numbers.length * countOf(additions));
    for (const number of numbers.filter((each) => each < frames.length)) {
      frames[number] = addToFrame(frames[number], additions);
    }
  }
  return { ...layer, frames };
}

function framesOfItem(
  { frame, take, layer, image, rect, sprite, ...additions }: ListedFrame,
  path: Path,
  base: LayerSpec,
  whole: ClipSpec | undefined,
  follower: Follower,
): FrameSpec[] {
  if (frame === undefined && take === undefined) {
    return [addToFrame({ image, rect, sprite }, additions)];
  }
  const inWhole = whole?.layers[layer === undefined ? mainLayerOf(whole.layers) : indexOfLayer(whole, layer)];
  const source = take === undefined ? base : inWhole;
  if (source === undefined) {
    const what = whole ? `layer ${quote(String(layer))}` : 'clip "all"';
    follower.sidecar.warn(path, `is not applied: the art has no ${what}`);
    return [];
  }
  const numbers = follower.numbersAt([...path, take === undefined ? "frame" : "take"]) ?? [];
  follower.spend(numbers.length * (1 + countOf(additions)));
  return numbers.flatMap((number) =>
    source.frames[number] ? [addToFrame(source.frames[number], additions)] : [],
  );
}
