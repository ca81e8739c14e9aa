// Says in plain words what of a sidecar does not fit its art.
import type { Applied } from "../../importers/sidecar/apply.js";
import { isOwnClip, isValue } from "../../importers/sidecar/follow.js";
import { type KeyPart, parseKey } from "../../loader/sidecar/frame-keys.js";
import type { ClipAdditions } from "../../loader/sidecar/schema.js";
import type { Path } from "../../loader/sidecar/sidecar.js";
import { renameClips } from "../../model/machine-clips.js";
import type { MachineSpec } from "../../model/machine-spec.js";
import type { EventSpec } from "../../model/spec.js";
import { quoted } from "./differences.js";
import { valueAt } from "./values.js";
import { additionsIn } from "./write-frames.js";

/** Something in a sidecar that does not fit the art as it is now. */
export interface Misfit {
  /** What it is and what became of its place, for the user. */
  readonly text: string;
  /** What it can be put on. Undefined if it can only be dropped or kept. */
  readonly needs?: "frame" | "clip" | "bone";
  /** Whether it can stay as it is: on the frame that was guessed, or as a clip of another name. */
  readonly canKeep: boolean;
  /** The clip that it belongs to, if the data has that. */
  readonly clip?: string;
  /** The index of the frame that was guessed, if any. */
  readonly frame?: number;
}

/** Where a misfit goes. Frames count as in the data, in the layer with that index. */
export interface MisfitPlace {
  /** The name of a clip. */
  readonly clip?: string;
  /** The index of a layer in that clip. */
  readonly layer?: number;
  /** The index of a frame in that layer. */
  readonly frame?: number;
  /** The name of a bone. */
  readonly bone?: string;
}

export type MisfitKind = "lost" | "guess" | "clip" | "name" | "next" | "graph" | "event" | "bone" | "other";

export interface FoundMisfit extends Misfit {
  readonly kind: MisfitKind;
  readonly path: Path;
  /** The parts of its key that do not fit, or the clip that a graph lacks. */
  readonly parts?: readonly KeyPart[];
  readonly missing?: string;
}

type Found = Omit<FoundMisfit, "path" | "canKeep"> & { readonly canKeep?: boolean };

const NOUNS: Readonly<Record<string, string>> = {
  sockets: "socket",
  boxes: "box",
  images: "image",
  sprites: "sprite",
};
const FIELD_WORDS: Readonly<Record<string, string>> = {
  userData: "user data",
  duration: "a duration",
  offset: "an offset",
};
const LIST = new Intl.ListFormat("en-GB");

export function misfitsOf(applied: Applied): FoundMisfit[] {
  const { misfits } = applied.follower.sidecar;
  const paths = new Map(misfits.map((misfit) => [JSON.stringify(misfit.path), misfit]));
  return [...paths.values()].flatMap(({ path, reason }) => {
    // What lies in a clip that is not applied waits for that.
    const isWithin = path.length > 2 && paths.has(JSON.stringify(path.slice(0, 2))) && !madeAt(path, applied);
    const found = isWithin ? [] : describe(path, applied);
    const other: Found = { kind: "other", text: describeOther(path, reason, applied) };
    return (found ?? [other]).map((each) => ({ canKeep: false, ...each, path }));
  });
}

/** The object that holds the additions which a key or a `take` is for. */
export function holderOf(path: Path): Path {
  return isValue(path) ? path.slice(0, -1) : path;
}

function madeAt([top, key]: Path, { clips }: Applied) {
  return top === "clips" ? clips.find(({ entries }) => entries.some(({ name }) => name === key)) : undefined;
}

function describe(path: Path, applied: Applied): Found[] | undefined {
  const { follower, resolved } = applied;
  const { spec } = follower.sidecar;
  const [top, key, field] = path;
  const value = valueAt(spec, ...path);
  const made = madeAt(path, applied);
  const clip = made?.base.name;
  const name = quoted(made?.entry?.name === key ? clip : key);
  if (top === "machines") {
    const missing = new Set<string>();
    renameClips(value as MachineSpec, (each) =>
      resolved.index.has(each) ? each : String(missing.add(each)),
    );
    const textOf = (each: string): string =>
      `The state graph ${quoted(key)} plays ${quoted(each)}, and there is no such clip.`;
    return [...missing].map((each) => ({ kind: "graph", text: textOf(each), needs: "clip", missing: each }));
  }
  const bone = valueAt(value, "bone") as string | undefined;
  if (
    path.length === 2 &&
    top !== "clips" &&
    bone &&
    resolved.spec.skeleton?.bones.every((each) => each.name !== bone)
  ) {
    return [
      {
        kind: "bone",
        text: `The ${NOUNS[top]} ${quoted(key)} was on the bone ${quoted(bone)}, which is gone.`,
        needs: "bone",
      },
    ];
  }
  if (top !== "clips") {
    return undefined;
  }
  const additions = spec.clips?.[key] as ClipAdditions;
  if (made === undefined && (path.length === 2 || field === "name")) {
    if (!isOwnClip(additions)) {
      const text = `The art no longer has the clip ${name}, to which you had added ${describeClip(additions)}.`;
      return [{ kind: "clip", text, needs: "clip" }];
    }
    const own = quoted(additions.name ?? key);
    return additions.take !== undefined && !follower.numbersAt(["clips", key, "take"])?.length
      ? [{ kind: "other", text: `The art no longer has any frame of your clip ${own}.` }]
      : [
          {
            kind: "name",
            text: `The art now has a clip ${own} too, so yours is left out. It can be kept under another name.`,
            canKeep: true,
          },
        ];
  }
  if (field === "next" && typeof value === "string" && !resolved.index.has(value)) {
    return [
      {
        kind: "next",
        text: `${name} was followed by ${quoted(value)}, and there is no such clip.`,
        needs: "clip",
        clip,
      },
    ];
  }
  if (field === "events" && path.length === 4) {
    const { name: event, at } = value as EventSpec;
    const text = `The event ${quoted(event)} is at ${at} ms, which is after the end of ${name}.`;
    return [{ kind: "event", text, needs: made?.base.timeline ? "clip" : "frame", clip }];
  }
  return isValue(path) || path.at(-2) === "frames" ? describeFrames(path, name, applied) : undefined;
}

function describeFrames(path: Path, name: string, applied: Applied): Found[] | undefined {
  const { sidecar } = applied.follower;
  const parts = parseKey(String(isValue(path) ? valueAt(sidecar.spec, ...path) : path.at(-1)));
  const present = applied.follower.numbersAt(path);
  if (parts === undefined || present === undefined || typeof path.at(-1) === "number") {
    return undefined;
  }
  const made = madeAt(path, applied);
  const clip = made?.base.name;
  const what = path.length === 3 ? [] : wordsOfFrame(valueAt(sidecar.spec, ...holderOf(path)) as object);
  const needs = what.length > 0 ? "frame" : undefined;
  const isTaken = path.at(-1) === "take";
  const numbersOf = (some: KeyPart[]): string => {
    const isOne = some.length === 1 && some[0].from === some[0].to;
    return `${isOne ? "frame" : "frames"} ${LIST.format(some.map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`)))}`;
  };
  const last = present.reduce((most, number) => Math.max(most, number), -1);
  const gone = parts.flatMap((part) =>
    part.lost ? [part] : part.to > last ? [{ ...part, from: Math.max(part.from, last + 1) }] : [],
  );
  const guessed = parts.filter(({ isGuess, to }) => isGuess && to <= last);
  const found: Found[] = [];
  if (gone.length > 0) {
    const place = isTaken
      ? `${numbersOf(gone)} of the art, which ${name} showed`
      : `${numbersOf(gone)} of ${name}`;
    const text = needs
      ? `You had put ${LIST.format(what)} on ${place}. The art no longer has that.`
      : `The art no longer has what was ${place}.`;
    found.push({ kind: "lost", text, needs, clip, parts: gone });
  }
  if (guessed.length > 0) {
    const text = needs
      ? `The art changed too much to be sure where ${LIST.format(what)} should be. The best guess is ${numbersOf(guessed)} of ${isTaken ? "the art" : name}.`
      : `The art changed too much to be sure that ${name} shows the right frames.`;
    found.push({
      kind: "guess",
      text,
      needs,
      canKeep: true,
      clip,
      frame: isValue(path) ? undefined : guessed[0].from,
      parts: guessed,
    });
  }
  return found.length > 0 ? found : undefined;
}

function wordsOfFrame(additions: object): string[] {
  const given = additionsIn([additions]).filter((addition) => valueAt(additions, ...addition) !== null);
  const words = given.map(([field, name]) => {
    if (field === "event") return `the event ${quoted(valueAt(additions, field))}`;
    return name === undefined ? (FIELD_WORDS[field] ?? "settings") : `the ${NOUNS[field]} ${quoted(name)}`;
  });
  return [...new Set(words)];
}

function describeClip({ frames = {}, events = [], next, layers, sockets, boxes }: ClipAdditions): string {
  const words = new Set([
    ...[{ sockets, boxes }, ...Object.values(frames)].flatMap(wordsOfFrame),
    ...events.map(({ name }) => `the event ${quoted(name)}`),
    ...(next ? [`the next clip ${quoted(next)}`] : []),
    ...(layers ? ["changes to its layers"] : []),
  ]);
  return (
    LIST.format(words.size > 4 ? [...words].slice(0, 3).concat(`${words.size - 3} more`) : words) ||
    "settings"
  );
}

function describeOther([top, key, field]: Path, reason: string, applied: Applied): string {
  const clip = quoted(madeAt([top, key], applied)?.base.name ?? key);
  const what =
    top !== "clips"
      ? `The ${NOUNS[top] ?? "entry"} ${quoted(key)}`
      : `${field === "layers" ? "A layer of" : "Something in"} ${clip}`;
  return `${what} does not fit the art: ${reason.replace(/^is not applied: /, "").split(";")[0]}.`;
}
