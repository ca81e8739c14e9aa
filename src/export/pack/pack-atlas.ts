import { flag, oneOf, whole } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { encodePng } from "../../codecs/png/encode-png.js";
import type { Bitmap } from "../../image/bitmap.js";
import { encodeLoadable } from "../celwork/snapshot.js";
import type { AtlasFormat, UnplacedAtlas } from "./atlas.js";
import { type LayoutRules, layOut, paintPage } from "./lay-out.js";
import { FEWER_PAGES } from "./page-room.js";
import { actionsFormat } from "./write-actions.js";
import { asepriteFormat } from "./write-aseprite.js";
import { phaserFormat } from "./write-phaser.js";
import { pixiFormat } from "./write-pixi.js";

const ATLAS_FORMATS: Readonly<Record<PackFormat, AtlasFormat | undefined>> = {
  pixi: pixiFormat,
  phaser: phaserFormat,
  aseprite: asepriteFormat,
  actions: actionsFormat,
  celwork: undefined,
};

/** Who will load an atlas: PixiJS, Phaser, a reader of Aseprite's JSON or of action sheets, or Celwork. */
export type PackFormat = "pixi" | "phaser" | "aseprite" | "actions" | "celwork";

/** How sprites are laid out on pages, and the format that describes them. */
export interface AtlasOptions {
  /** Default: "celwork" for a `.cel.json`, "actions" for an `.xml`, and else "pixi". */
  readonly format?: PackFormat;
  /** Clear pixels between sprites, 0..256. Default 2. */
  readonly padding?: number;
  /** How many times each sprite's edge is repeated around it, 0..256. Default 0. */
  readonly extrude?: number;
  /** The longest side of a page, in pixels, up to 16,384. Default 4096. */
  readonly maxSize?: number;
  /** Whether the sides of a page are powers of two. Default false. */
  readonly pot?: boolean;
  /** Whether clear borders are cut off. Default true. */
  readonly trim?: boolean;
}

export const ATLAS_OPTIONS = ["format", "padding", "extrude", "maxSize", "pot", "trim"];

export interface AtlasSettings extends LayoutRules {
  readonly fileName: string;
  readonly stem: string;
  /** Undefined for Celwork's own format. */
  readonly format: AtlasFormat | undefined;
}

/** A file that is made only when it is asked for, so that one page is in memory at a time. */
export interface PendingFile {
  /** Relative to the output's folder. */
  readonly name: string;
  bytes(): Promise<Uint8Array>;
}

const EXTENSION = /(\.cel\.json|\.json|\.xml)$/i;
const MOST_MARGIN = 256;

/** Checks the options, before any work is done. `fileName` has no folder. */
export function atlasSettings(fileName: string, options: AtlasOptions): AtlasSettings {
  const extension = EXTENSION.exec(fileName)?.[0].toLowerCase();
  if (extension === undefined || extension.length === fileName.length) {
    throw new CelworkError("invalid-argument", 'the name must end in ".json", ".cel.json" or ".xml"');
  }
  const usual = extension === ".json" ? "pixi" : extension === ".xml" ? "actions" : "celwork";
  const name = oneOf(options.format ?? usual, Object.keys(ATLAS_FORMATS) as PackFormat[], "the format");
  const fitting = name === "actions" ? ".xml" : ".json";
  if (extension !== fitting && name !== usual) {
    const reason = `a name that ends in "${extension}" does not suit the format "${name}"`;
    const mend = `end it in a plain "${fitting}", or change the format`;
    throw new CelworkError("invalid-argument", `${reason}; ${mend}`);
  }
  const format = ATLAS_FORMATS[name];
  return {
    fileName,
    stem: fileName.replace(EXTENSION, ""),
    format,
    padding: whole(options.padding ?? 2, "padding", 0, MOST_MARGIN),
    extrude: whole(options.extrude ?? 0, "extrude", 0, MOST_MARGIN),
    maxSize: whole(options.maxSize ?? 4096, "the maximum size", 1, LIMITS.side),
    pot: flag(options.pot ?? false, "pot"),
    trim: flag(options.trim ?? true, "trim") && !format?.cannotTrim,
  };
}

/** An atlas's pages, and last its main file. The same atlas always gives the same bytes. With normal maps, each page has a twin. */
export function filesOf(
  atlas: UnplacedAtlas,
  settings: AtlasSettings,
  normalMaps?: ReadonlyMap<Bitmap, Bitmap>,
): PendingFile[] {
  const { format, stem, fileName } = settings;
  if (atlas.sprites.length === 0) {
    throw new CelworkError("invalid-data", "there is nothing to pack: the data has no clips and no sprites");
  }
  if (atlas.sprites.length > LIMITS.steps || atlas.clipCount >= LIMITS.clips) {
    const reason = `an atlas holds at most ${LIMITS.steps} sprites and ${LIMITS.clips - 1} clips; pack fewer inputs`;
    throw new CelworkError("limit-exceeded", reason);
  }
  const layout = layOut(atlas.sprites, settings);
  const count = layout.pages.length;
  if (count > (format?.isOneCanvas ? 1 : LIMITS.images / 2)) {
    const reason = `the frames need ${count} pages, and ${format?.title ?? "a .cel.json"} has ${format?.isOneCanvas ? "one" : "fewer"}`;
    throw new CelworkError("limit-exceeded", `${reason}; ${FEWER_PAGES}`);
  }

  const pages = layout.pages.map((page, index) => {
    const pageStem = count > 1 ? `${stem}-${index}` : stem;
    return { ...page, name: `${pageStem}.png`, normalMap: normalMaps && `${pageStem}_n.png` };
  });
  const texts = atlas.write({ fileName, stem, pages, slotOf: layout.slotOf }).map(({ name, text }) => {
    const bytes = encodeLoadable(name, text, "pack fewer clips");
    return { name, bytes: async () => bytes };
  });
  const images = pages.flatMap((page) => {
    const fileOf = (name: string, substitutes?: ReadonlyMap<Bitmap, Bitmap>): PendingFile => ({
      name,
      bytes: () => encodePng(paintPage(page, settings.extrude, substitutes)),
    });
    return page.normalMap ? [fileOf(page.name), fileOf(page.normalMap, normalMaps)] : [fileOf(page.name)];
  });
  return [...images, ...texts];
}
