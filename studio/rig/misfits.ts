import { CelworkError } from "celwork";
import type { BakeSettings } from "celwork/formats";
import type { RigData } from "celwork/rig";
import { reasonOf } from "../state/errors.js";
import type { Assets } from "./assets.js";
import type { Change } from "./bake-document.js";
import { type Key, type Mention, mapMentions } from "./mentions.js";
import { fileNameIn } from "./paths.js";

/** Something that the settings name, and that is not there. */
export interface Misfit {
  readonly id: string;
  readonly mention: Mention;
  readonly text: string;
  /** What it is named for. */
  readonly uses: readonly string[];
  /** What could take its place. */
  readonly choices: readonly string[];
}

const nounOf = ({ kind }: Mention): string => (kind === "holder" || kind === "mapped" ? "bone" : kind);
const idOf = (mention: Mention): string => JSON.stringify([nounOf(mention), mention.name, mention.file]);

/** The settings without what does not fit the rig and the files, and a list of that. */
export function fitSettings(
  settings: BakeSettings,
  rig: RigData,
  assets: Assets,
): { readonly settings: BakeSettings; readonly misfits: readonly Misfit[] } {
  const misfits = new Map<string, Misfit>();
  const fitting = mapMentions(settings, (mention) => {
    const { kind, name, file, use } = mention;
    const asset = kind === "file" ? assets.get(String(name)) : undefined;
    const names = namesFor(mention, (file !== undefined && assets.get(file)?.rig) || rig);
    const isIndex = typeof name === "number" || (kind === "mapped" && /^\d+$/.test(name));
    const isLoaded = name === settings.palette ? asset?.colors : asset?.rig;
    if (isLoaded || names.includes(String(name)) || (isIndex && Number(name) < names.length)) {
      return name;
    }
    const id = idOf(mention);
    const uses = [...new Set([...(misfits.get(id)?.uses ?? []), use])];
    const choices = [...new Set(names)].filter(Boolean);
    misfits.set(id, { id, mention, text: describe(mention, asset?.error), uses, choices });
    return undefined;
  });
  return { settings: fitting, misfits: [...misfits.values()] };
}

/** Puts another name wherever the misfit's is, or without one takes out all that names it. */
export function mend({ id }: Misfit, name?: Key): Change {
  return (settings) => mapMentions(settings, (mention) => (idOf(mention) === id ? name : mention.name));
}

function namesFor({ kind }: Mention, { bones, meshes, clips, sockets }: RigData): string[] {
  const parts = { bone: bones, mapped: bones, holder: bones, mesh: meshes, clip: clips, file: [] }[kind];
  return [...parts.map(({ name }) => name), ...(kind === "holder" ? sockets : [])];
}

function describe(mention: Mention, error: unknown): string {
  const { kind, name, file } = mention;
  if (kind !== "file") {
    const owner = file === undefined ? "The model" : fileNameIn(file);
    return `${owner} has no ${nounOf(mention)} ${typeof name === "number" ? `number ${name}` : `“${name}”`}.`;
  }
  const isMissing = error === undefined || (error instanceof CelworkError && error.code === "file-not-found");
  const state = isMissing ? "or a file that it needs was not found" : `cannot be read: ${reasonOf(error)}`;
  return `${fileNameIn(String(name))} ${state}.`;
}
