import type { RgbaImage } from "../../base/rgba-image.js";
import { CompiledAnimation } from "../../compile/compiled-animation.js";
import type { AnimationData } from "../../model/animation-data.js";
import { foundEasingsOf } from "../../model/edit/document.js";
import { attachmentsOf } from "../../model/mark-names.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import { type AddedEasings, outlineOf } from "../../model/resolve-channels.js";
import type { Sprite } from "../../model/resolve-images.js";
import type { AttachmentArtSpec } from "../../model/skeleton-spec.js";
import type { AnimationSpec, LayerSpec } from "../../model/spec.js";
import type { StoredEasing, StoredLayer, StoredOutline, StoredTables } from "../../model/stored-tables.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";
import { MOST_LAYERS } from "../../stage/player-layer.js";
import { Cursor } from "../../time/cursor.js";
import { parseEasing } from "../../time/easing.js";
import { featuresOf } from "./features.js";
import { type NameLists, namesOf } from "./names.js";
import { SpriteTable } from "./sprite-table.js";

/** The straight pieces that stand for an add-in's easing, since the game does not have its code. */
const EASING_PIECES = 512;

/** Some data in the form that "celwork/runtime" plays. */
export interface CompiledTables {
  /** Plain JSON. */
  readonly tables: StoredTables;
  /** The distinct pictures that it shows, trimmed, to be put on pages upright and with their bytes unchanged. */
  readonly pictures: readonly RgbaImage[];
  /** Names of functions that "celwork/runtime" exports. */
  readonly features: readonly string[];
  readonly names: NameLists;
}

export function tablesOf(data: AnimationData): CompiledTables {
  const { resolved } = data;
  const { spec } = resolved;
  const layers = spec.clips.flatMap((clip) => clip.layers);
  const table = new SpriteTable(
    layers.some((layer) => [layer, ...layer.frames].some(({ blend }) => blend === "copy")),
  );
  const added = foundEasingsOf(data.document.contents);
  const clips = resolved.clips.map(({ layers, length, period, isSeamless, settled }) => ({
    layers: layers.map((layer) => storeLayer(layer, table, added)),
    length,
    period,
    isSeamless,
    settled,
  }));
  const named = namedSprites(resolved, table);
  const { skeleton } = CompiledAnimation.of(data);
  const tables: StoredTables = {
    spec: withoutPictures(spec),
    styles: table.styles.values,
    sprites: table.sprites.values,
    named,
    clips,
    index: [...resolved.index],
    extents: skeleton
      ? Array.from({ length: MOST_LAYERS + 1 }, (_, count) => skeleton.extentWith(count))
      : [],
  };
  return {
    // This also turns `Infinity` and NaN into null.
    tables: JSON.parse(JSON.stringify(tables)),
    pictures: table.pictures.values,
    features: featuresOf(resolved),
    names: namesOf(data),
  };
}

function storeLayer(layer: ResolvedLayer, table: SpriteTable, added: AddedEasings | undefined): StoredLayer {
  const { spec, sprites, cells, path } = layer;
  const eased = (["fade", "rotate", "scale", "path"] as const).filter((name) => layer[name] !== undefined);
  const easings = eased.map((name) => [
    name,
    [spec[name]?.ease ?? "linear"].flat().map((ease) => storeEasing(ease, added)),
  ]);
  return {
    sprites: sprites.map((sprite) => table.numberOf(sprite)),
    cells: cells?.steps?.items.reduce((most, cell) => Math.max(most, cell - cells.first + 1), 0),
    easings: eased.length > 0 ? Object.fromEntries(easings) : undefined,
    outline: path && spec.path && storeOutline(outlineOf(spec.path)),
  };
}

function storeEasing(name: string, added: AddedEasings | undefined): StoredEasing {
  const easing = parseEasing(name) ? undefined : added?.().get(name.trim().toLowerCase());
  if (easing === undefined) {
    return name;
  }
  const cursor = new Cursor();
  return Array.from({ length: EASING_PIECES + 1 }, (_, index) => {
    cursor.progress = index / EASING_PIECES;
    easing(cursor);
    return Math.round(cursor.progress * 1e6) / 1e6;
  });
}

function storeOutline({ stops, closed }: ReturnType<typeof outlineOf>): StoredOutline {
  return {
    stops: stops.map(({ x, y, dwell, pieces }) => [
      x,
      y,
      dwell,
      ...pieces.flatMap((piece) => [piece.x, piece.y, piece.length, piece.startAngle, piece.endAngle]),
    ]),
    closed,
  };
}

/** All sprites and images, since any skeleton may borrow them, but for images that only serve to be cut up. */
function namedSprites({ spec, library }: ResolvedAnimation, table: SpriteTable): StoredTables["named"] {
  const layers = spec.clips.flatMap((clip) => clip.layers);
  const skeletons = [spec.skeleton ?? [], Object.values(spec.nested ?? {})].flat();
  const attached = new Set(
    skeletons.flatMap(attachmentsOf).map(({ spec }) => (spec as AttachmentArtSpec).image),
  );
  const sheets = new Set([
    ...Object.values(spec.sprites ?? {}).map(({ image }) => image),
    ...layers.flatMap(({ frames }) => frames.map(({ image, rect }) => rect && image)),
  ]);
  const images = [...library.images.keys()].filter((image) => attached.has(image) || !sheets.has(image));
  return {
    sprites: [...library.sprites].map(([name, sprite]) => [name, table.numberOf(sprite as Sprite)]),
    images: images.map((image) => [image, table.numberOf(library.spriteOf({ image }) as Sprite)]),
  };
}

function withoutPictures({ $schema, images, sprites, ...spec }: AnimationSpec): AnimationSpec {
  const slim = ({ frames, path, ...layer }: LayerSpec): LayerSpec => ({
    ...layer,
    path: path && { ...path, points: undefined, svg: undefined },
    frames: frames.map(({ image, rect, sprite, ...frame }) => frame),
  });
  return { ...spec, clips: spec.clips.map((clip) => ({ ...clip, layers: clip.layers.map(slim) })) };
}
