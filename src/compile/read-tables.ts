import type { Bitmap } from "../image/bitmap.js";
import { playlistSteps } from "../model/channel-steps.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import type { Sprite } from "../model/resolve-images.js";
import type { LayerSpec } from "../model/spec.js";
import type { StoredLayer, StoredTables } from "../model/stored-tables.js";
import { ifEnabled, type ResolvedLayer, timeLayer } from "../model/timed-layer.js";
import type { Curve } from "../time/curve.js";
import { features } from "./features.js";

/** Where a picture's top-left corner lies. */
export type PicturePlace = readonly [page: number, x: number, y: number];

/** Joins stored tables to their pages. The features that they need must be in use. */
export function readTables(
  { spec, styles, named, clips, index, ...tables }: StoredTables,
  pages: readonly Bitmap[],
  places: readonly PicturePlace[],
): ReadyAnimation {
  const images = pages.map((bitmap) => styles.map(({ smooth, colorKey }) => ({ bitmap, colorKey, smooth })));
  const sprites = tables.sprites.map(
    ([picture, style, width, height, left, top, right, bottom, ...pivot]): Sprite => {
      const [page, x, y] = places[picture];
      const stepY = pages[page].width;
      const origin = (y - top) * stepY + x - left;
      const image = images[page][style];
      return { region: { image, width, height, left, top, right, bottom, origin, stepX: 1, stepY }, pivot };
    },
  );
  const [namedSprites, namedImages] = [named.sprites, named.images].map(
    (list) => new Map(list.map(([name, number]) => [name, sprites[number]])),
  );
  return {
    spec,
    library: {
      sprites: namedSprites,
      images: namedImages,
      spriteOf: ({ image = "", sprite }) =>
        sprite === undefined ? namedImages.get(image) : namedSprites.get(sprite),
    },
    clips: spec.clips.map((clip, number) => ({
      ...clips[number],
      spec: clip,
      length: clips[number].length ?? Infinity,
      layers: clip.layers.map((layer, at) => readLayer(layer, clips[number].layers[at], sprites)),
    })),
    index: new Map(index),
    extents: tables.extents,
  };
}

function readLayer(spec: LayerSpec, stored: StoredLayer, sprites: readonly Sprite[]): ResolvedLayer {
  const { cells: count = 0, easings = {}, outline } = stored;
  const playlist = ifEnabled(spec.playlist ?? (spec.frames.length > 1 ? {} : undefined));
  const cells = ifEnabled(spec.cells);
  const curve = (name: "fade" | "rotate" | "scale"): Curve | undefined =>
    spec[name] && easings[name] && features.curve(spec[name], easings[name].map(features.easing));
  return timeLayer({
    spec,
    sprites: stored.sprites.map((number) => sprites[number]),
    playlist: playlist && playlistSteps(playlist, spec.frames),
    fade: curve("fade"),
    cells: cells && features.cellSteps(cells, count),
    path:
      spec.path &&
      outline &&
      easings.path &&
      features.path(outline, spec.path, features.easing(easings.path[0])),
    rotate: curve("rotate"),
    scale: curve("scale"),
  });
}
