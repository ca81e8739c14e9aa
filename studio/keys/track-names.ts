// How tracks are named, coloured and grouped for the user.

import { DEFAULT_SKIN } from "../setup/parts.js";
import type { Part } from "../state/selection.js";
import { capitalised } from "../state/words.js";
import { isFraction, type Key, type Track, type Value } from "./key.js";

const TITLES: Readonly<Record<string, string>> = {
  path: "Position",
  rotate: "Rotation",
  fade: "Opacity",
  alpha: "Opacity",
  order: "Draw order",
  play: "Nested clip",
  events: "Skeleton's events",
  clipEvents: "Clip's events",
};

export function trackTitle(track: Track): string {
  const words = track.field
    .replace(/[A-Z][a-z]+/g, (word) => ` ${word.toLowerCase()}`)
    .replace(/[XY]$/, " $&");
  const title = TITLES[track.field] ?? capitalised(words);
  if (!("attachment" in track)) {
    return title;
  }
  return `${title} of ${track.attachment}${track.skin === DEFAULT_SKIN ? "" : ` (${track.skin})`}`;
}

/** The part that a track belongs to. Events and the draw order have none. */
export function ownerOf(track: Track | Part): Part | undefined {
  const { bone, slot, constraint, layer } = track as Part;
  const [entry] = Object.entries({ bone, slot, constraint, layer }).filter(([, each]) => each !== undefined);
  return entry && { [entry[0]]: entry[1] };
}

/** Equal for the tracks of one row, and for the parts that the row stands for. */
export function ownerId(track: Track | Part): string {
  const owner = ownerOf(track);
  const field = "field" in track && track.field;
  return owner ? Object.entries(owner)[0].join(" ") : field === "order" ? field : "events";
}

/** What a number is measured in. Curves of one unit share their scale. */
export function unitOf(track: Track): string {
  if (/^(rotat|shear)/.test(track.field)) {
    return "°";
  }
  return /^(x|y|path|softness)$/.test(track.field) ? "px" : track.field.startsWith("scale") ? "×" : "";
}

/** What an arrow key adds to a value. */
export function stepOf(track: Track): number {
  return isFraction(track) || /^(scale|mix|inertia|damping|position)/.test(track.field) ? 0.05 : 1;
}

const TONES: readonly [RegExp, string, string?][] = [
  [/^(x|path|mixX|red|darkRed)$/, "#ff8585", "#7bd88f"],
  [/^(y|mixY|green|darkGreen)$/, "#7bd88f"],
  [/^(rotat|mixRotation)/, "#6fb7ff"],
  [/^(scaleY|mixScaleY)$/, "#d9a8ff"],
  [/^(scale|mixScaleX)/, "#ff9fd6", "#d9a8ff"],
  [/^(shearX|deform|softness|spacing)$/, "#5fd0c5"],
  [/^(shearY|mixShearY|events|clipEvents)$/, "#f2c55c"],
  [/^(blue|darkBlue)$/, "#8f9dff"],
  [/^(alpha|fade|mix)$/, "#c58af9"],
];
export const PLAIN_TONE = "#b9c1d3";

/** A CSS colour. `axis` is 1 for the y of a pair. */
export function toneOf({ field }: Track, axis = 0): string {
  return TONES.find(([pattern]) => pattern.test(field))?.[axis === 0 ? 1 : 2] ?? PLAIN_TONE;
}

export function formatValue(track: Track, value: Value): string {
  const short = (number: number): number => Number(number.toFixed(3));
  if (typeof value === "number") {
    return `${short(value)}${unitOf(track).replace("px", " px")}`;
  }
  if (typeof value !== "object" || value === null) {
    return value === null ? "none" : value === true ? "on" : value || "off";
  }
  if (Array.isArray(value)) {
    return track.field === "deform"
      ? value.some(Boolean)
        ? "deformed"
        : "at rest"
      : value.map(short).join(", ");
  }
  const moved = Object.keys(value).join(", ");
  return track.field === "order" ? (moved && `moves ${moved}`) || "as set up" : Reflect.get(value, "name");
}

export function easeTitle({ ease }: Key): string {
  return typeof ease === "object" ? "curved" : (ease ?? "linear");
}
