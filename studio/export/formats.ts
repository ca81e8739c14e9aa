import type { Addins, Exporter } from "celwork/addin";
import type { PackOptions } from "celwork/web";
import { withoutEnding } from "../state/origin.js";

interface Described {
  readonly id: string;
  readonly group: string;
  readonly label: string;
  readonly description: string;
  /** What follows the stem in the name. */
  readonly ending: string;
}

export type AtlasFormat = Described & {
  readonly kind: "atlas";
  readonly format: PackOptions["format"];
  /** What follows the open file's stem in the default name. */
  readonly suffix: string;
};

/** `exporter` is undefined until its add-in has connected. */
export type ExporterFormat = Described & {
  readonly kind: "exporter";
  readonly addin: string;
  readonly exporter: Exporter | undefined;
};

export type Format = (Described & { readonly kind: "still" | "animation" }) | AtlasFormat | ExporterFormat;

function image(kind: "still" | "animation", ending: string, label: string, description: string): Format {
  return { kind, id: ending, group: "Image", ending, label, description };
}

function atlas(
  format: PackOptions["format"],
  ending: string,
  label: string,
  description: string,
): AtlasFormat {
  const suffix = format === "celwork" ? "atlas" : String(format);
  return { kind: "atlas", id: `${format} atlas`, group: "Atlas", format, suffix, ending, label, description };
}

const IMAGE_FORMATS = [
  image(
    "animation",
    ".gif",
    "GIF",
    "Plays anywhere. It has 256 colours a frame, and no soft edges on a clear background.",
  ),
  image("animation", ".apng", "APNG", "A lossless animation with full transparency."),
  image(
    "animation",
    ".webp",
    "WebP",
    "A lossless animation with full transparency, often smaller than APNG.",
  ),
  image("still", ".png", "PNG", "One instant of a clip."),
  image("animation", "-%04d.png", "Numbered PNGs", "A file for each frame."),
];

const VIDEO_FORMATS = [
  image("animation", ".mp4", "MP4", "Plays anywhere. It has no transparency, and an odd size gains a pixel."),
  image("animation", ".webm", "WebM", "A video for the web, with transparency."),
].map((format) => ({ ...format, group: "Video" }));

export const ATLAS_FORMATS = [
  atlas(
    "celwork",
    ".cel.json",
    "Celwork atlas",
    "Packed frames that keep their events, sockets and headings.",
  ),
  atlas("pixi", ".json", "PixiJS", "A spritesheet with its animations."),
  atlas("phaser", ".json", "Phaser", "A multi-page atlas with its animations."),
  atlas("aseprite", ".json", "Aseprite JSON", "One page, with a tag for each clip. Many engines read it."),
  atlas("actions", ".xml", "Action XML", "Sheets, and an XML file of actions."),
];

/** The id under which Celwork's own exporters are listed. */
const BUILT_IN = "celwork";

/** An add-in's format keeps its id when the add-in connects. */
export function formatsOf({ exporters, list }: Addins): Format[] {
  const entry = (addin: string, ending: string, description: string, exporter?: Exporter): ExporterFormat => {
    const group = addin === BUILT_IN ? "Editable" : "Add-ins";
    return {
      kind: "exporter",
      id: `${addin} ${ending}`,
      group,
      label: ending,
      description,
      ending,
      addin,
      exporter,
    };
  };
  const connected = exporters.flatMap(({ addin, item }) =>
    item.extensions.map((ending) => entry(addin, ending, item.description, item)),
  );
  const announced = list.flatMap(({ id, state, manifest }) =>
    manifest && (state === "waiting" || state === "connecting")
      ? manifest.contributes.exporters.map((ending) => entry(id, ending, manifest.description))
      : [],
  );
  const waiting = announced.filter(({ id }) => !connected.some((other) => other.id === id));
  return [...IMAGE_FORMATS, ...VIDEO_FORMATS, ...ATLAS_FORMATS, ...connected, ...waiting];
}

/** Whether its file says how many times it plays. */
export function hasLoops({ kind, ending, group }: Format): boolean {
  return kind === "animation" && group !== "Video" && !ending.includes("%");
}

/** Whether it can hold a hidden layer. */
export function keepsLayers(format: Format): boolean {
  return format.kind === "atlas" ? format.format === "celwork" : format.group === "Editable";
}

/** A name with that ending, which names no folder and numbers no frames, whatever was typed or a clip is called. */
export function fileName(typed: string, ending: string): string {
  return withoutEnding(typed, ending).replace(/[\p{Cc}/\\:*?"<>|%]/gu, "_") + ending;
}
