import { ContentMap } from "../../base/content-map.js";
import { clamp } from "../../base/geometry.js";
import { LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { encodePng } from "../../codecs/png/encode-png.js";
import type { AtlasSprite } from "../../export/pack/atlas.js";
import type { Size } from "../../export/pack/fit-pages.js";
import { blockSizeOf, type LayoutRules, layOut, paintPage } from "../../export/pack/lay-out.js";
import { Bitmap } from "../../image/bitmap.js";
import { TABLES_VERSION } from "../../model/stored-tables.js";
import type { Content } from "./cache.js";
import { declarationText, moduleText, pageText } from "./module-text.js";
import { moduleOf, PAGES } from "./names.js";
import type { PageSettings } from "./options.js";
import { digestOf } from "./stamps.js";

const USUAL_SIZE = 4096;

/**
 * The pages and the modules of sources that share their pages, by their paths within the output. A page is named by
 * its content, so that no cache can give a module a page of another time.
 */
export async function filesOfGroup(
  contents: ReadonlyMap<string, Content>,
  settings: PageSettings,
): Promise<Map<string, Uint8Array>> {
  const sprites = spritesOf(contents);
  const all = [...sprites.values()].flat();
  const layout = layOut(
    all,
    rulesFor(
      all.map(({ box }) => box),
      settings,
    ),
  );

  const files = new Map<string, Uint8Array>();
  const paths: string[] = [];
  for (const page of layout.pages) {
    const png = await encodePng(paintPage(page, settings.extrude));
    const isInline = settings.pages === "inline";
    const path = `${PAGES}/${digestOf(png).slice(0, 16)}.${isInline ? "js" : "png"}`;
    files.set(path, isInline ? Buffer.from(pageText(png)) : png);
    paths.push(path);
  }
  for (const [name, content] of contents) {
    const slots = sprites.get(name)?.map(layout.slotOf) ?? [];
    const used = [...new Set(slots.map(({ page }) => page))];
    const places = slots.map(({ page, rect }) => [used.indexOf(page), rect[0], rect[1]] as const);
    const placement = { pages: used.map((page) => paths[page]), places };
    files.set(`${moduleOf(name)}.d.ts`, Buffer.from(declarationText(content)));
    files.set(`${moduleOf(name)}.js`, Buffer.from(moduleText(name, TABLES_VERSION, content, placement)));
  }
  return files;
}

/** Throws if no page may hold one of them. */
export function checkPictures({ pictures }: Content, settings: PageSettings): void {
  const rules = rulesFor(pictures, settings);
  for (const picture of pictures) blockSizeOf(picture, rules, "a picture");
}

function rulesFor(sizes: readonly Size[], { padding, extrude, maxSize }: PageSettings): LayoutRules {
  const longest = sizes.reduce((most, { width, height }) => Math.max(most, width, height), 0) + 2 * extrude;
  const usual = clamp(longest, USUAL_SIZE, LIMITS.side);
  return { padding, extrude, maxSize: maxSize ?? usual, pot: false, trim: true };
}

/** A picture that several sources show is one bitmap, and so is stored once. */
function spritesOf(contents: ReadonlyMap<string, Content>): Map<string, AtlasSprite[]> {
  const bitmaps = new ContentMap<Bitmap>();
  const spriteOf = (name: string, picture: RgbaImage): AtlasSprite => {
    const { width, height, data } = picture;
    const bitmap = bitmaps.obtain(data, () => new Bitmap(picture), String(width));
    return { name, bitmap, isGiven: false, smooth: true, trim: [0, 0], box: { x: 0, y: 0, width, height } };
  };
  return new Map(
    [...contents].map(([name, { pictures }]) => [name, pictures.map((each) => spriteOf(name, each))]),
  );
}
