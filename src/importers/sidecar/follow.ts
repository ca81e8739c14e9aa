// Brings a sidecar's names and frame numbers up to date with the art, in memory, and notes how its text would change.
import { getNodePath, type Node } from "jsonc-parser";
import { CelworkError, grouped, plural } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote, suggest } from "../../base/suggest.js";
import { framesIn, type KeyPart, parseKey } from "../../loader/sidecar/frame-keys.js";
import type { ClipAdditions, FrameAdditions, Seen, SeenClip } from "../../loader/sidecar/schema.js";
import type { Path, Sidecar } from "../../loader/sidecar/sidecar.js";
import { shortHash } from "./fingerprint.js";
import { followKeys } from "./follow-keys.js";
import { type Art, findRenames } from "./renames.js";

/** A sidecar's entry for a clip or an alias that is there. */
export interface FollowedClip {
  readonly name: string;
  readonly path: Path;
  readonly additions: ClipAdditions;
  /** For a clip of the sidecar's own: its frames, by their numbers in the clip of all frames. */
  readonly taken?: readonly number[];
  readonly frames: readonly { numbers: readonly number[]; additions: FrameAdditions; path: Path }[];
}

/** The art, with what a sidecar's frame numbers need. */
export interface FramedArt extends Art {
  /** The name of the clip that has all frames, if there is one. */
  readonly whole: string | undefined;
  /** 0 for a clip that has keys in place of frames. */
  frameCountOf(name: string): number;
}

export class Follower {
  readonly clips: FollowedClip[] = [];
  /** The strings of the sidecar that are out of date, with what each should say. */
  readonly edits = new Map<Node, string>();
  /** Those edits, in words. */
  readonly changes: string[] = [];
  private readonly seen: Map<string, SeenClip>;
  /** The new name of each clip that the art has renamed. */
  readonly renames: Map<string, string>;
  /** The names to remember, each with its keys, and the way to its fingerprints. */
  private readonly used = new Map<string, { keys?: string[]; frames(): readonly string[] }>();
  /** The names that the sidecar has and the art lacks. */
  private readonly missing = new Set<string>();
  private readonly ownNames = new Set<string>();
  /** The frames that each key names now, by the node of its value. */
  private readonly numbers = new Map<Node | undefined, number[]>();
  private framesLeft: number = LIMITS.importedFrames;

  constructor(
    readonly sidecar: Sidecar,
    private readonly art: FramedArt,
  ) {
    const { clips = {}, seen } = sidecar.spec;
    const memory = sidecar.isOverridden ? undefined : seen;
    const entries = sidecar.namesAt(["clips"]).map((name) => [name, clips[name]] as const);
    for (const [key, additions] of entries) {
      const name = additions.name ?? (isOwnClip(additions) ? key : []);
      for (const own of [name, additions.aliases ?? []].flat()) this.ownNames.add(own);
    }
    this.seen = new Map(Object.entries(memory?.clips ?? {}));
    // Frames that were taken are remembered too, but under no name that the art ever had.
    const ofArt = [...this.seen].filter(([name]) => name !== TAKEN && !isOwnClip(clips[name] ?? {}));
    this.renames = findRenames(ofArt, memory?.names ?? "", art);
    for (const [from, to] of this.renames) {
      if (!this.seen.has(to)) this.seen.set(to, this.seen.get(from) as SeenClip);
    }
    this.followWhole(entries);
    for (const [name, additions] of entries) {
      this.followClip(name, additions);
    }
  }

  /** The frames that the key at a path names now. Undefined if the art has no clip to count them in. */
  numbersAt(path: Path): number[] | undefined {
    return this.numbers.get(this.sidecar.nodeAt(path));
  }

  /** The present name of a clip that a string of the sidecar refers to. Undefined if there is none. */
  refer(node: Node): string | undefined {
    const written: string = node.value;
    const name = this.ownNames.has(written) ? written : (this.renames.get(written) ?? written);
    if (name !== written) this.edit(getNodePath(node), node, name);
    if (this.art.names.has(name) && !this.used.has(name)) {
      this.used.set(name, { frames: () => this.art.fingerprintsOf(name) });
    }
    const isKnown = this.art.names.has(name) || this.ownNames.has(name);
    if (!isKnown) this.missing.add(name);
    return isKnown ? name : undefined;
  }

  describeMissing(name: string): string {
    return `the art has no clip ${quote(name)}; ${suggest(name, this.art.names.keys())}`;
  }

  /** What the sidecar should remember now. That of a clip which is gone is kept, in case it comes back. */
  remember(): Seen | undefined {
    const present = [...this.used].map(([name, { keys, frames }]) => {
      const alias = this.art.names.get(name) || undefined;
      return [name, { frames: frames().join(" "), keys: keys?.length ? keys : undefined, alias }] as const;
    });
    const kept = [...this.seen].filter(([name]) => this.missing.has(name));
    const clips = [...present.filter(([, { frames }]) => frames !== ""), ...kept];
    const names = [...this.art.names.keys()].map(shortHash).sort().join(" ");
    clips.sort(([first], [second]) => (first < second ? -1 : 1));
    return clips.length > 0 ? { names, clips: Object.fromEntries(clips) } : undefined;
  }

  /** Counts work that a few bytes of sidecar can make large. */
  spend(frames: number): void {
    this.framesLeft -= frames;
    if (this.framesLeft < 0) {
      const reason = `it adds more than the limit of ${grouped(LIMITS.importedFrames)} frames, sockets and boxes in all`;
      throw new CelworkError("limit-exceeded", reason, { file: this.sidecar.location });
    }
  }

  /** Each `take` names frames of the clip that has them all, as that clip's own entry does. */
  private followWhole(entries: readonly (readonly [string, ClipAdditions])[]): void {
    const { whole } = this.art;
    const paths = entries.flatMap(([name, additions]) => [
      ...(additions.take === undefined ? [] : [["clips", name, "take"]]),
      ...this.keysOfLayers(["clips", name], additions, "take"),
    ]);
    if (whole !== undefined && paths.length > 0) {
      this.followFrames(TAKEN, paths, () => this.art.fingerprintsOf(whole), this.art.frameCountOf(whole));
    }
  }

  /** The keys in a clip's layers that count the frames of `all`, or else the clip's own. */
  private keysOfLayers(clip: Path, { layers = [] }: ClipAdditions, kind: "take" | "frame"): Path[] {
    return layers.flatMap(({ frames }, layer): Path[] => {
      const path = [...clip, "layers", layer, "frames"];
      if (Array.isArray(frames)) {
        return frames.flatMap((item, index) => (item[kind] === undefined ? [] : [[...path, index, kind]]));
      }
      return kind === "take" ? [] : this.sidecar.namesAt(path).map((key) => [...path, key]);
    });
  }

  private followClip(written: string, additions: ClipAdditions): void {
    const { art, sidecar } = this;
    const path = ["clips", written];
    const taken = additions.take === undefined ? undefined : this.numbersAt([...path, "take"]);
    const renamed = this.renames.get(written);
    const name = renamed === undefined || sidecar.nodeAt(["clips", renamed]) ? written : renamed;
    const reason = this.describeMisfit(name, additions, taken);
    if (reason !== undefined) {
      this.missing.add(name);
      if (!additions.removed) sidecar.warn(path, `is not applied: ${reason}`);
      return;
    }
    if (name !== written) {
      this.edit(path, keyNodeOf(sidecar.nodeAt(path)), name);
      sidecar.warn(path, `the art now calls this clip ${quote(name)}, and it is played by that name`);
    }
    const keys = sidecar.namesAt([...path, "frames"]);
    const paths = keys.map((key) => [...path, "frames", key]);
    const isEmpty = taken === undefined && isOwnClip(additions);
    const fingerprints = (): readonly string[] => {
      const all = isEmpty ? [] : art.fingerprintsOf(taken ? (art.whole as string) : name);
      return taken?.map((frame) => all[frame]) ?? all;
    };
    const count = isEmpty ? 0 : (taken?.length ?? art.frameCountOf(name));
    this.followFrames(name, [...paths, ...this.keysOfLayers(path, additions, "frame")], fingerprints, count);
    const frames = keys.map((key, index) => {
      return {
        numbers: this.numbersAt(paths[index]) ?? [],
        additions: additions.frames?.[key] ?? {},
        path: paths[index],
      };
    });
    this.clips.push({ name, path, additions, taken, frames });
  }

  private describeMisfit(name: string, additions: ClipAdditions, taken?: number[]): string | undefined {
    if (!isOwnClip(additions)) {
      return this.art.names.has(name) ? undefined : this.describeMissing(name);
    }
    if (this.art.names.get(name) === false) {
      return `the art has a clip ${quote(name)} of its own; remove "${additions.new ? "new" : "take"}", or choose another name`;
    }
    return taken?.length || additions.take === undefined
      ? undefined
      : `"take" finds no frame${taken ? "" : ', since the art has no clip "all"'}`;
  }

  /** Follows the keys at some paths, which all count the same frames. */
  private followFrames(name: string, paths: Path[], frames: () => readonly string[], count: number): void {
    const nodes = paths.map((path) => {
      const node = this.sidecar.nodeAt(path);
      return isValue(path) ? (node as Node) : keyNodeOf(node);
    });
    const written: string[] = nodes.map(({ value }) => value);
    const seen = this.seen.get(name);
    const earlierCount = seen?.frames.split(" ").length ?? 0;
    const sizeOf = (parts: KeyPart[]): number =>
      parts.reduce((sum, { from, to }) => sum + Math.min(to - from + 1, Math.max(count, earlierCount)), 0);
    for (const key of written) this.spend(sizeOf(parseKey(key) ?? []));
    this.spend((seen?.keys ?? []).reduce((sum, key) => sum + sizeOf(parseKey(key) ?? []), 0) / 4);
    // Pixels are read only if there is something to compare them with.
    const compares =
      count > 0 && written.length > 0 && (seen !== undefined || written.join().includes("lost"));
    const followed = compares
      ? followKeys(written, seen, frames())
      : written.map((key) => ({ key, isAmbiguous: false }));
    const keys = new Set<string>();
    this.used.set(name, { keys: followed.map(({ key }) => key.trim()), frames });
    followed.forEach(({ key, isAmbiguous }, index) => {
      const object = nodes[index].parent?.parent?.offset;
      let unique = key;
      // Two names of one object must differ, even where they have come to mean the same frames.
      while (!isValue(paths[index]) && keys.size === keys.add(`${object} ${unique}`).size) {
        unique += " ";
        this.spend(1);
      }
      if (unique !== written[index]) this.edit(paths[index], nodes[index], unique);
      const parts = parseKey(key) as KeyPart[];
      for (const reason of describeDoubts(parts, count, isAmbiguous)) this.sidecar.warn(paths[index], reason);
      this.numbers.set(
        this.sidecar.nodeAt(paths[index]),
        parts.flatMap((part) => framesIn(part, count)),
      );
    });
  }

  private edit(path: Path, node: Node, text: string): void {
    this.edits.set(node, text);
    const shown = text.replace(/ lost [^,]*/g, " lost").trim();
    this.changes.push(
      `${path.slice(0, -1).join(".")}: ${quote(node.value.replace(/ lost [^,]*/g, " lost"))} is now ${quote(shown)}`,
    );
  }
}

/** What the frames that `take` counts are remembered as. No clip can have this name. */
const TAKEN = "";

/** Whether an entry makes a clip, and does not add to one of the art's. */
export function isOwnClip(additions: Pick<ClipAdditions, "take" | "new">): boolean {
  return additions.take !== undefined || additions.new === true;
}

/** Whether the frame numbers at a path are its value. Otherwise they are its name. */
export function isValue(path: Path): boolean {
  return path.at(-1) === "take" || path.at(-1) === "frame";
}

function keyNodeOf(value: Node | undefined): Node {
  return value?.parent?.children?.[0] as Node;
}

function describeDoubts(parts: readonly KeyPart[], count: number, isAmbiguous: boolean): string[] {
  const lost = parts.filter((part) => part.lost !== undefined).map(({ from }) => from);
  const present = parts.filter((part) => part.lost === undefined);
  const beyond = present.find(({ to }) => to >= count);
  const guessed = present
    .filter(({ isGuess }) => isGuess)
    .map(({ from, to }) => (to > from ? `${from}-${to}` : from));
  const doubts = [
    lost.length > 0 &&
      `the clip no longer has what was frame ${lost.slice(0, 20).join(", ")}; this is kept in case that comes back, or until you give another number`,
    beyond &&
      (count > 0
        ? `there is no frame ${beyond.to}: the clip has ${plural(count, "frame")}, counted from 0`
        : 'this clip has keys in place of frames; give "events" with times, and put sockets and boxes on bones'),
    guessed.length > 0 &&
      `the art changed too much to be sure that this is frame ${guessed.slice(0, 20).join(", ")}; check it, and remove the "?" that an update puts after the number`,
    isAmbiguous &&
      "both this number and the clip's frames have changed since they were last seen together; it counts the frames as they are now",
  ];
  return doubts.filter((doubt) => typeof doubt === "string");
}
