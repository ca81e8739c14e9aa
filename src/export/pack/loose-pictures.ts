import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Bitmap } from "../../image/bitmap.js";
import type { Region } from "../../image/region.js";
import { CellGrid } from "../../model/cell-grid.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";
import { attachmentArtOf } from "../flatten/skeleton-parts.js";

export interface LoosePicture {
  readonly name: string;
  readonly region: Region;
}

/** Each sprite or attached image by its name, and each other distinct frame or cell by its first clip and its number there. */
export function loosePictures({ library, clips, spec: whole }: ResolvedAnimation): LoosePicture[] {
  const pictures: LoosePicture[] = [...library.sprites].flatMap(([name, sprite]) => {
    return sprite ? [{ name, region: sprite.region }] : [];
  });
  for (const image of new Set(attachmentArtOf(whole).flatMap((art) => art.image ?? []))) {
    const sprite = library.spriteOf({ image });
    if (sprite) pictures.push({ name: image.replace(/\.png$/i, ""), region: sprite.region });
  }
  const seen = new Map<Bitmap, Set<string>>();
  for (const { spec, layers } of clips) {
    let number = 0;
    for (const layer of layers) {
      for (const region of unnamedRegionsOf(layer)) {
        const { image, ...place } = region;
        const keys = seen.get(image.bitmap) ?? new Set<string>();
        const key = JSON.stringify([place, image.colorKey]);
        if (!keys.has(key)) pictures.push({ name: `${spec.name}_${number}`, region });
        if (pictures.length > LIMITS.outputFrames) {
          const reason = `there are more than the limit of ${LIMITS.outputFrames} pictures`;
          throw new CelworkError("limit-exceeded", reason);
        }
        seen.set(image.bitmap, keys.add(key));
        number++;
      }
    }
  }
  if (pictures.reduce((sum, { region }) => sum + region.width * region.height, 0) > MOST_PIXELS) {
    const reason = `untrimmed, the pictures hold more than the limit of ${grouped(MOST_PIXELS)} pixels`;
    throw new CelworkError("limit-exceeded", reason);
  }
  return pictures;
}

/** They are never in memory together, so this bounds only the time. */
const MOST_PIXELS = 8 * LIMITS.totalPixels;

/** Cells that are never stepped through are there for a player to choose from, so all of those count. */
function* unnamedRegionsOf({ spec, sprites, cells }: ResolvedLayer): Generator<Region> {
  for (const { region } of sprites.filter((_, frame) => spec.frames[frame].sprite === undefined)) {
    if (cells === undefined) {
      yield region;
      continue;
    }
    const grid = new CellGrid(cells.spec, region);
    const stepped = cells.steps && [...new Set(cells.steps.items)].sort((first, second) => first - second);
    for (let index = 0; index < (stepped?.length ?? grid.count); index++) {
      yield grid.cell(stepped?.[index] ?? index);
    }
  }
}
