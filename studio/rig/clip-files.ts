// Edits of the files that a model takes clips from, and of their bone maps.
import type { BakeSettings } from "celwork/formats";
import type { BoneMatch, RigData } from "celwork/rig";
import { unlessEmpty } from "../state/unless-empty.js";
import type { Change } from "./bake-document.js";
import { boneIndex, boneKey } from "./bones.js";
import type { FittedRig } from "./fitted-rig.js";
import { ROLES } from "./humanoid-roles.js";
import { type ClipFile, clipFileOf, type Key, mapMentions } from "./mentions.js";

type BoneMap = NonNullable<ClipFile["map"]>;

export function changeClipFile(index: number, changes: Partial<ClipFile>): Change {
  return (settings) => ({
    ...settings,
    clipFiles: settings.clipFiles?.map((entry, at) => {
      const changed = { ...clipFileOf(entry), ...changes };
      const isPlain = Object.values(changed).filter((value) => value !== undefined).length === 1;
      return at !== index ? entry : isPlain ? changed.file : changed;
    }),
  });
}

/** Renames, wherever the settings name them, the clips that only that file gives. */
function renameClips(fitted: FittedRig, index: number, rename: (clip: string) => string | undefined): Change {
  const { added } = fitted.clipped.peek();
  const others = [
    ...fitted.bare.peek().clips.map(({ name }) => name),
    ...added.flatMap(({ names }, at) => (at === index ? [] : names)),
  ];
  const own = new Set<Key>(added[index].names.filter((name) => !others.includes(name)));
  return (settings: BakeSettings) =>
    mapMentions(settings, ({ kind, name, file }) =>
      kind === "clip" && file === undefined && own.has(name) ? rename(String(name)) : name,
    );
}

export function removeClipFile(fitted: FittedRig, index: number): Change {
  const forget = renameClips(fitted, index, () => undefined);
  return ({ clipFiles = [], ...settings }) =>
    forget({ ...settings, clipFiles: unlessEmpty(clipFiles.toSpliced(index, 1)) });
}

export function setPrefix(fitted: FittedRig, index: number, prefix: string | undefined): Change {
  return (settings) => {
    const { length } = clipFileOf(settings.clipFiles?.[index] ?? "").prefix ?? "";
    const rename = renameClips(fitted, index, (clip) => (prefix ?? "") + clip.slice(length));
    return rename(changeClipFile(index, { prefix })(settings));
  };
}

/** The bone map of one clip file: what is guessed, with the user's corrections on top. Each edit gives a new `map`. */
export class BoneMapping {
  readonly match: BoneMatch;
  /** Why the corrections cannot be applied. The guess then shows alone. */
  readonly error: unknown;

  /** `map` is as the settings have it, and `fitting` is without the bones that are gone. */
  constructor(
    readonly source: RigData,
    readonly target: RigData,
    private readonly map: BoneMap = {},
    fitting: BoneMap = {},
  ) {
    try {
      this.match = target.matchBones(source, fitting);
    } catch (error) {
      this.error = error;
      this.match = target.matchBones(source);
    }
  }

  isCorrected(side: "source" | "target", role: string): boolean {
    return Object.entries(this.map).some((entry) => this.isFor(side, role, entry));
  }

  isPaired(bone: number): boolean {
    return Object.keys(this.map).some((key) => this.sourceBone(key) === bone);
  }

  /** Without a bone, it goes back to the guess. A bone that had another role hands that to the one which it replaces. */
  withRole(side: "source" | "target", role: string, bone: number | undefined): BoneMap | undefined {
    const { roles } = this.match[side];
    const other =
      bone === undefined
        ? undefined
        : Object.keys(roles).find((each) => each !== role && roles[each] === bone);
    const wanted = new Map([[role, bone]]);
    if (other !== undefined) {
      wanted.set(other, roles[role]);
    }
    let entries = Object.entries(this.map).filter(
      (entry) => ![...wanted.keys()].some((each) => this.isFor(side, each, entry)),
    );
    for (const [each, index] of wanted) {
      if (index !== undefined && side === "source") {
        entries = [
          ...entries.filter(([key]) => this.sourceBone(key) !== index),
          [this.sourceKey(index), each],
        ];
      } else if (index !== undefined) {
        entries = [
          ...entries.filter((entry) => !this.claims(entry, index)),
          [each, boneKey(this.target, index)],
        ];
      }
    }
    return unlessEmpty(Object.fromEntries(entries));
  }

  /** Pairs a bone of the source with one of the model, or without one by its name again. */
  withPair(from: number, to: number | undefined): BoneMap | undefined {
    const others = Object.entries(this.map).filter(
      (entry) => this.sourceBone(entry[0]) !== from && !(to !== undefined && this.claims(entry, to)),
    );
    const key = to === undefined ? undefined : boneKey(this.target, to);
    const value = ROLES.includes(String(key)) ? to : key;
    return unlessEmpty(
      Object.fromEntries(value === undefined ? others : [...others, [this.sourceKey(from), value]]),
    );
  }

  /** An entry gives a role in the model if its key is one, and the model has the bone. */
  private isFor(side: "source" | "target", role: string, [key, value]: [string, Key]): boolean {
    const isOfTarget =
      ROLES.includes(key) && !(ROLES.includes(String(value)) && boneIndex(this.target, value) === undefined);
    return side === "target" ? isOfTarget && key === role : !isOfTarget && value === role;
  }

  private claims([key, value]: [string, Key], bone: number): boolean {
    return (ROLES.includes(key) || !ROLES.includes(String(value))) && boneIndex(this.target, value) === bone;
  }

  private sourceBone(key: string): number | undefined {
    return ROLES.includes(key) ? undefined : (boneIndex(this.source, key) ?? Number(key));
  }

  /** A name that is also a role's would be read as that. */
  private sourceKey(bone: number): string {
    const key = String(boneKey(this.source, bone));
    return ROLES.includes(key) ? String(bone) : key;
  }
}
