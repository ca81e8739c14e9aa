import { throwIfAborted } from "../../base/errors.js";
import { unlessZero } from "../../base/geometry.js";
import { nextTask } from "../../base/next-task.js";
import { createGrid, imageOf } from "../../codecs/encoding/pixel-grid.js";
import { stemOf } from "../../loader/file-names.js";
import type { ImportResult } from "../../loader/importer.js";
import type { SourceFile } from "../../loader/source-file.js";
import { FORMAT_VERSION, type LayerSpec, type SpriteSpec } from "../../model/spec.js";
import type { AsepriteDocument } from "./document.js";
import { Painter } from "./painter.js";
import { parseDocument } from "./parse-document.js";
import { SheetSet, type TrimmedPicture } from "./sheets.js";
import type { Stack } from "./stack.js";
import { checkTotalSteps, timelineOf } from "./timeline.js";
import { flatTrackOf, type Track, tracksOfLayers } from "./tracks.js";
import { layerNamesOf, recordOf } from "./user-data.js";
import { Work } from "./work.js";

/** Pixels that are painted between two chances to abort. */
const PIXELS_AT_A_TIME = 2 ** 21;

/** Makes sheets and clips of an Aseprite file. */
export async function importDocument(file: SourceFile): Promise<ImportResult> {
  const work = new Work();
  const document = parseDocument(file, work);
  const names = layerNamesOf(document.layers);
  const kept = document.layers.filter((layer) => document.keepsLayers && layer.isKept && !layer.isGroup);
  // Slices need a layer that shows, even if all of the file's are hidden.
  const flatCount = kept.some((layer) => layer.isShown) ? 0 : 1;
  const extrasPerFrame = document.slices.length + flatCount + kept.length - 1;
  checkTotalSteps(document.frames.length, document.tags, extrasPerFrame);
  const tracks = [
    ...(flatCount > 0 ? [flatTrackOf(document, names)] : []),
    ...tracksOfLayers(kept, document, names, file.scope),
  ];

  const sheets = new SheetSet();
  const pictures = await paintAll(tracks, document, sheets, work, file.options.signal);
  const bitmaps = sheets.layOut(file.session.memory.admit);
  const size: [number, number] = [document.width, document.height];
  const { layers, sprites } = layersOf(tracks, pictures, size);

  const others =
    flatCount === 0
      ? document.layers.filter((layer) => !layer.isShown || !layer.isKept || layer.isGroup)
      : [];
  const notes = {
    sprite: document.userData,
    layers: recordOf(others.map(({ index, userData }) => [names[index], userData])),
  };
  const images = bitmaps.map((_, index) => {
    const src = `${stemOf(file.location)}${index > 0 ? `-${index + 1}` : ""}.png`;
    return [sheetName(index), { src, filter: file.options.filter ?? "nearest" }];
  });
  const spec = {
    celwork: FORMAT_VERSION,
    size,
    images: Object.fromEntries(images),
    sprites,
    ...timelineOf(layers, document.tags, document.slices, notes),
  };
  return { format: "aseprite", spec, bitmaps: new Map(bitmaps.map((sheet, at) => [sheetName(at), sheet])) };
}

function sheetName(index: number): string {
  return index > 0 ? `sheet ${index + 1}` : "sheet";
}

/** The picture of each stack, by its key. That of a clear frame has no key. */
async function paintAll(
  tracks: readonly Track[],
  document: AsepriteDocument,
  sheets: SheetSet,
  work: Work,
  signal: AbortSignal | undefined,
): Promise<Map<string | undefined, TrimmedPicture>> {
  const stacks = new Map(tracks.flatMap(({ frames }) => frames.map(({ stack }) => [stack?.key, stack])));
  const toPaint = [...stacks.values()].filter((stack) => stack !== undefined);
  work.addPainting(toPaint, document, document.toSrgb !== undefined);

  const painter = new Painter(document);
  const pictures = new Map<string | undefined, TrimmedPicture>();
  let painted = 0;
  for (const { key, area, items, palette } of toPaint) {
    const grid = painter.paint(area, items, palette);
    document.toSrgb?.(imageOf(grid).data);
    pictures.set(key, sheets.add(grid));
    painted += area.width * area.height * items.length;
    if (signal !== undefined && painted > PIXELS_AT_A_TIME) {
      await nextTask();
      throwIfAborted(signal);
      painted = 0;
    }
  }
  return stacks.has(undefined) ? pictures.set(undefined, sheets.add(createGrid(1, 1))) : pictures;
}

/** A sprite is named after the first frame that shows it. */
function layersOf(
  tracks: readonly Track[],
  pictures: ReadonlyMap<string | undefined, TrimmedPicture>,
  size: [number, number],
): { layers: LayerSpec[]; sprites: Record<string, SpriteSpec> } {
  const sprites = new Map<string, [name: string, sprite: SpriteSpec]>();
  const spriteNameOf = (stack: Stack | undefined, name: string): string => {
    const [{ sheet, x, y, bitmap }, left, top] = pictures.get(stack?.key) as TrimmedPicture;
    const trim = unlessZero([left + (stack?.area.x ?? 0), top + (stack?.area.y ?? 0)]);
    const key = `${sheet} ${x} ${y} ${trim}`;
    const rect: SpriteSpec["rect"] = [x, y, bitmap.width, bitmap.height];
    const entry = sprites.get(key) ?? [name, { image: sheetName(sheet), rect, size, trim }];
    sprites.set(key, entry);
    return entry[0];
  };
  const layers = tracks.map((track) => ({
    ...track,
    frames: track.frames.map(({ stack, duration, userData }, index) => {
      const name = track.name === undefined ? String(index) : `${track.name}/${index}`;
      return { sprite: spriteNameOf(stack, name), duration, userData };
    }),
  }));
  return { layers, sprites: Object.fromEntries(sprites.values()) };
}
