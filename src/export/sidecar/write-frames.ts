// Writes what was changed on frames: under their numbers, or as a list where they were reordered.

import { mainLayerOf } from "../../importers/sidecar/art.js";
import { formatKey, framesIn, type KeyPart, parseKey } from "../../loader/sidecar/frame-keys.js";
import type { ClipSpec, FrameSpec, LayerSpec } from "../../model/spec.js";
import {
  type Entry,
  entryAt,
  fieldOf,
  isSame,
  memberOf,
  newEntry,
  pictureKeyOf,
  removeAt,
  renameKey,
  setAt,
  settingOf,
  valueAt,
} from "./values.js";

/** One thing that a frame can be given: a field, or a socket or a box by its name. */
export type Addition = readonly [field: string] | readonly [kind: string, name: string];

const MARKS = ["sockets", "boxes"];
const FIELDS = ["event", "userData", "duration", "offset", "blend", "keyed", "extensions"];
/** A range would give these to each frame that is later drawn within it. */
const NEVER_RANGED = ["event", "userData"];

/** All that any of some frames or entries has. */
export function additionsIn(parts: readonly object[], fields = FIELDS): Addition[] {
  const namesOf = (kind: string) => new Set(parts.flatMap((part) => Object.keys(memberOf(part, kind) ?? {})));
  return [
    ...fields
      .filter((field) => parts.some((part) => memberOf(part, field) !== undefined))
      .map((field) => [field] as const),
    ...MARKS.flatMap((kind) => [...namesOf(kind)].map((name) => [kind, name] as const)),
  ];
}

export function valueOn(frame: object, [field, name]: Addition): unknown {
  return name === undefined ? fieldOf(frame, field) : valueAt(frame, field, name);
}

/** Whether an entry gives an addition just the value that a frame has. */
export function agrees(entry: Entry, frame: FrameSpec, addition: Addition): boolean {
  return isSame(valueAt(entry, ...addition), settingOf(String(addition), valueOn(frame, addition)));
}

/** Numbers as parts of a key, with neighbours joined. */
export function rangesOf(numbers: readonly number[]): KeyPart[] {
  const ranges: { from: number; to: number }[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.to === number - 1) last.to = number;
    else ranges.push({ from: number, to: number });
  }
  return ranges;
}

/** A key's parts without some frames. */
function without(parts: readonly KeyPart[], frames: ReadonlySet<number>, count: number): KeyPart[] {
  return parts.flatMap((part) => {
    const numbers = framesIn(part, count);
    if (!numbers.some((number) => frames.has(number))) return [part];
    const kept = rangesOf(numbers.filter((number) => !frames.has(number))).map((range) => ({
      ...part,
      ...range,
    }));
    return part.to < count ? kept : [...kept, { ...part, from: count }];
  });
}

/** Takes out of `parent.frames` what it says of frames that were changed since. It keeps what no longer fits. */
export function clearFrames(parent: Entry, shown: readonly FrameSpec[], wanted: readonly FrameSpec[]): void {
  for (const key of Object.keys(parent.frames ?? {})) {
    const parts = parseKey(key) as KeyPart[];
    const numbers = parts.flatMap((part) => framesIn(part, wanted.length));
    const entry = entryAt(parent, "frames", key);
    for (const addition of additionsIn([entry])) {
      const unlike = numbers.filter((number) => !agrees(entry, wanted[number], addition));
      const changed = unlike.filter(
        (number) => !isSame(valueOn(shown[number], addition), valueOn(wanted[number], addition)),
      );
      if (changed.length === 0) continue;
      const rest = formatKey(without(parts, new Set(unlike), wanted.length));
      if (rest !== "" && additionsIn([entry]).length === 1) {
        renameKey(entryAt(parent, "frames"), key, rest);
        break;
      }
      const value = valueAt(entry, ...addition);
      if (rest !== "") setAt(entryAt(parent, "frames", rest), addition, value);
      removeAt(parent, ["frames", key, ...addition]);
    }
  }
}

/** Adds to `parent.frames` what differs. With `isClip`, what all frames have alike is said once for the clip. */
export function setFrames(
  parent: () => Entry,
  shown: readonly FrameSpec[],
  wanted: readonly FrameSpec[],
  isClip: boolean,
): void {
  for (const addition of additionsIn([...shown, ...wanted])) {
    const [field] = addition;
    const values = wanted.map((frame) => valueOn(frame, addition));
    const changed = [...wanted.keys()].filter(
      (number) => !isSame(valueOn(shown[number], addition), values[number]),
    );
    const isEven =
      changed.length === wanted.length &&
      changed.length > 1 &&
      values.every((value) => isSame(value, values[0]));
    if (isClip && isEven && (MARKS.includes(field) || (field === "duration" && values[0] !== undefined))) {
      setAt(parent(), field === "duration" ? ["frameDuration"] : addition, settingOf(field, values[0]));
      continue;
    }
    for (let start = 0, end = 1; start < changed.length; start = end++) {
      const from = changed[start];
      const goesOn = (): boolean =>
        changed[end] === from + end - start && isSame(values[changed[end]], values[from]);
      while (!NEVER_RANGED.includes(field) && goesOn()) end++;
      const key = formatKey([{ from, to: changed[end - 1] }]);
      setAt(entryAt(parent(), "frames", key), addition, settingOf(field, values[from]));
    }
  }
}

/** A frame of the art that a listed one can start from. */
interface ArtFrame {
  readonly kind: "frame" | "take";
  readonly layer?: string | number;
  readonly number: number;
  readonly frame: FrameSpec;
}

/** The list for a layer's frames. Pictures of the art are named by frame, which can follow them. */
export function listFrames(
  wanted: readonly FrameSpec[],
  base: LayerSpec | undefined,
  whole: ClipSpec | undefined,
): Entry[] {
  const sources = new Map<string, ArtFrame[]>();
  const offer = (frames: readonly FrameSpec[], kind: ArtFrame["kind"], layer?: ArtFrame["layer"]): void => {
    for (const [number, frame] of frames.entries()) {
      const rivals = sources.get(pictureKeyOf(frame)) ?? [];
      sources.set(pictureKeyOf(frame), rivals);
      if (rivals.length === 0 || (rivals[0].kind === kind && rivals[0].layer === layer))
        rivals.push({ kind, layer, number, frame });
    }
  };
  offer(base?.frames ?? [], "frame");
  const main = mainLayerOf(whole?.layers ?? []);
  offer(whole?.layers[main]?.frames ?? [], "take");
  for (const [index, { name, frames }] of whole?.layers.entries() ?? []) {
    if (index !== main) offer(frames, "take", name ?? index);
  }
  const runs: { first?: ArtFrame; last?: ArtFrame; item: Entry }[] = [];
  for (const frame of wanted) {
    const run = runs.at(-1);
    const found = sources.get(pictureKeyOf(frame)) ?? [];
    const next = found.find(
      ({ kind, layer, number }) =>
        run?.last?.number === number - 1 && run.last.kind === kind && run.last.layer === layer,
    );
    const source = next ?? found.find((each) => isSame(each.frame, frame)) ?? found.at(0);
    const item = newEntry(source ? {} : structuredClone(frame));
    for (const addition of source ? additionsIn([source.frame, frame]) : []) {
      const value = valueOn(frame, addition);
      if (!isSame(valueOn(source?.frame ?? {}, addition), value))
        setAt(item, addition, settingOf(addition[0], value));
    }
    const joins = run && next && isSame(run.item, item) && NEVER_RANGED.every((field) => !item[field]);
    if (joins) run.last = next;
    else runs.push({ first: source, last: source, item });
  }
  return runs.map(({ first, last, item }) => {
    const key = first && last && { [first.kind]: formatKey([{ from: first.number, to: last.number }]) };
    return newEntry({ ...key, ...(first?.layer !== undefined && { layer: first.layer }), ...item });
  });
}

/** The parts of a layer's `frames` that name frames which are gone, as items of a list. */
export function lostItemsIn(frames: unknown): Entry[] {
  const items = Array.isArray(frames)
    ? (frames as Entry[])
    : Object.entries(frames ?? {}).map(([frame, additions]): Entry => ({ frame, ...additions }));
  return items.flatMap((item) => {
    const kind = item.take === undefined ? "frame" : "take";
    const lost = parseKey(String(item[kind]))?.filter((part) => part.lost !== undefined) ?? [];
    return lost.length > 0 ? [newEntry({ ...item, [kind]: formatKey(lost) })] : [];
  });
}
