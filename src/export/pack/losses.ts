import { listSome, quote } from "../../base/suggest.js";
import { facingsOf } from "../../importers/headings.js";
import type { FlatAnimation, FlatClip, FlatFrame } from "../flatten/flat-animation.js";
import type { AtlasFormat } from "./atlas.js";
import { leadsToItself, loops } from "./playing.js";

const inFrames = (has: (frame: FlatFrame) => unknown) => (clip: FlatClip) => clip.frames.some(has);
export const hasOwnValues = (part: { userData?: unknown; extensions?: unknown }): unknown =>
  part.userData || part.extensions;

/** What a clip may have that a format cannot hold: the words for it, and how to tell. */
const FEATURES = {
  add: ['the blend "add" (set it in the game)', inFrames(({ blend }) => blend === "add")],
  multiply: ['the blend "multiply" (set it in the game)', inFrames(({ blend }) => blend === "multiply")],
  screen: ['the blend "screen" (set it in the game)', inFrames(({ blend }) => blend === "screen")],
  events: [
    "events",
    (clip) =>
      clip.events?.length ||
      clip.hasKeyedEvents ||
      clip.sourceLayers?.some(({ frames }) => frames.some(({ event }) => event)),
  ],
  sockets: ["sockets", inFrames(({ sockets }) => sockets)],
  angles: [
    "the angles of sockets",
    inFrames(({ sockets = {} }) => Object.values(sockets).some((at) => at[2])),
  ],
  boxes: ["boxes", inFrames(({ boxes }) => boxes)],
  next: ['"next"', (clip) => clip.next !== undefined && !leadsToItself(clip)],
  aliases: ["aliases", ({ aliases = [] }) => aliases.some((alias) => alias !== "default")],
  headings: ["headings", ({ heading }) => heading !== undefined],
  userData: [
    "userData or extensions",
    (clip) =>
      hasOwnValues(clip) ||
      clip.sourceLayers?.some((layer) => hasOwnValues(layer) || layer.frames.some(hasOwnValues)),
  ],
  stopping: [
    "that a clip stops at its end (turn its loop off in the game)",
    (clip) => !loops(clip) && !clip.isStill,
  ],
  hiding: [
    "that a clip disappears at its end (hide it in the game)",
    (clip) => !clip.next && clip.after?.frames.length === 0,
  ],
  resting: [
    "the picture that a clip comes to rest on (its last frame stays)",
    ({ after }) => after?.loops === false && after.frames.length > 0,
  ],
  opening: ["an opening that plays only once (it is part of the loop)", ({ after }) => after?.loops],
} satisfies Record<string, [string, (clip: FlatClip) => unknown]>;

/** One warning for each thing that is left out, with the clips that have it. */
export function describeLosses(
  animations: readonly FlatAnimation[],
  { title, holds }: AtlasFormat,
): string[] {
  const all = animations.flatMap((animation) => animation.clips);
  // A heading and an alias that a clip's name implies are found again when the atlas is loaded.
  const facings = facingsOf(all.map(({ name }) => name));
  const clips = all.map((clip) => {
    const { heading, alias } = facings.get(clip.name) ?? {};
    const isImplied = heading !== undefined && heading === clip.heading;
    return isImplied
      ? { ...clip, heading: undefined, aliases: clip.aliases?.filter((each) => each !== alias) }
      : clip;
  });
  // Where sockets are lost, their angles need no warning of their own.
  const kept = new Set<string>(holds.includes("sockets") ? holds : [...holds, "angles"]);
  const warnings = Object.entries(FEATURES).flatMap(([feature, [words, has]]) => {
    const affected = kept.has(feature) ? [] : clips.filter(has);
    return affected.length > 0 ? [`${nameClips(affected)}: ${title} cannot hold ${words}`] : [];
  });
  const hasExtensions = animations.some(({ extensions }) => extensions !== undefined);
  return hasExtensions
    ? [...warnings, `${title} cannot hold the data's custom fields ("extensions")`]
    : warnings;
}

export function nameClips(clips: readonly { readonly name: string }[]): string {
  return `${clips.length > 1 ? "clips" : "clip"} ${listSome(clips.map(({ name }) => quote(name)))}`;
}
