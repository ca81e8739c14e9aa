// Celwork's own format holds layers and channels, so only their pictures are replaced. A player sees the same clip.

import svgpath from "svgpath";
import { unlessZero } from "../../base/geometry.js";
import { checkPixelLimit } from "../../base/limits.js";
import { blankBitmap, paste } from "../../image/pixels.js";
import { CellGrid } from "../../model/cell-grid.js";
import type { CellsSpec, PathSpec } from "../../model/channel-spec.js";
import { isHiddenLayer } from "../../model/hidden-layer.js";
import type { ClipSpec, FrameSpec, LayerSpec } from "../../model/spec.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";
import type { ClipJob, PlanClip } from "../flatten/draw-inputs.js";
import { movedMarks, type TrimmedImage } from "../flatten/flat-animation.js";

/** A frame with its picture drawn. Unless that is a named `sprite`, it is still to be given a name. */
export type CopiedFrame = FrameSpec & { readonly pixels: TrimmedImage };
export type CopiedLayer = Omit<LayerSpec, "frames"> & { readonly frames: readonly CopiedFrame[] };
export type LayeredClip = Omit<ClipSpec, "layers"> & { readonly layers: readonly CopiedLayer[] };

export const planLayeredClip: PlanClip<LayeredClip> = ({ spec, layers }) => ({
  frameCount: layers.reduce((sum, layer) => sum + pictureCountOf(layer), 0),
  async draw(job) {
    const copies: CopiedLayer[] = [];
    for (const layer of layers) {
      copies.push({ ...channelsOf(layer, job), ...(await picturesOf(layer, job)) });
    }
    return { ...spec, layers: copies };
  },
});

function pictureCountOf(layer: ResolvedLayer): number {
  const cellCounts = layer.sprites.map((_, frame) => cellCountOf(layer, frame));
  return sequenceOf(layer)?.length ?? cellCounts.reduce((sum, count) => sum + count);
}

function cellCountOf({ cells, sprites }: ResolvedLayer, frame: number): number {
  return cells ? new CellGrid(cells.spec, sprites[frame].region).count : 1;
}

/**
 * The cells of a layer that only steps through them, as that of a bare sheet does. They become frames, which pack
 * tighter. A layer with a name keeps its grid, since a game may override its cell.
 */
function sequenceOf(layer: ResolvedLayer): number[] | undefined {
  const { spec, cells, playlist } = layer;
  const isLoneFrame = !playlist && spec.frames.length === 1 && !spec.frames[0].event;
  if (!cells?.steps || !isLoneFrame || spec.name !== undefined) {
    return undefined;
  }
  const { order, count = cellCountOf(layer, 0) - cells.first } = cells.spec;
  return order ?? Array.from({ length: count }, (_, step) => cells.first + step);
}

async function picturesOf(
  layer: ResolvedLayer,
  job: ClipJob,
): Promise<Pick<CopiedLayer, "frames" | "cells" | "playlist">> {
  const { renderer } = job;
  const copy = async (frame: number, cell: number): Promise<TrimmedImage> => {
    await job.onFrame();
    return renderer.copy(renderer.pictureOf(layer, frame, cell));
  };
  const frames: CopiedFrame[] = [];
  const sequence = sequenceOf(layer);
  if (sequence !== undefined) {
    const { duration = 0, direction, repeat } = layer.spec.cells ?? {};
    for (const cell of sequence) {
      const pixels = await copy(0, cell);
      frames.push({ ...frameOf(layer, 0, job), pixels, duration: duration / sequence.length });
    }
    return { frames, cells: undefined, playlist: { direction, repeat } };
  }
  let cells: CellsSpec | undefined;
  for (const frame of layer.sprites.keys()) {
    const images: TrimmedImage[] = [];
    while (images.length < cellCountOf(layer, frame)) {
      images.push(await copy(frame, images.length));
    }
    frames.push({ ...frameOf(layer, frame, job), pixels: layer.cells ? gridOf(images, job) : images[0] });
    if (layer.cells !== undefined) {
      const { along: _, margin: __, spacing: ___, ...rest } = layer.cells.spec;
      const { width, height } = images[0].box;
      cells ??= { count: rest.order ? undefined : images.length - layer.cells.first, ...rest, width, height };
    }
  }
  return { frames, cells };
}

/** Cells in rows, without gaps. It is about square, so that a long strip still fits a page. */
function gridOf(cells: readonly TrimmedImage[], { renderer }: ClipJob): TrimmedImage {
  const { width, height } = cells[0].box;
  const columns = Math.min(Math.ceil(Math.sqrt((cells.length * height) / width)), cells.length);
  const size = [columns * width, Math.ceil(cells.length / columns) * height] as const;
  checkPixelLimit("a layer's cells", ...size);
  const grid = blankBitmap(...size);
  for (const [index, { bitmap, trim }] of cells.entries()) {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    if (bitmap !== undefined) {
      paste(grid, bitmap, column * width + trim[0], row * height + trim[1]);
    }
  }
  return renderer.trimmer.trim(grid, 0, 0, cells[0].smooth);
}

/** A frame without its picture. The colour key, `copy` and the base scale are in the packed pixels. */
function frameOf(layer: ResolvedLayer, index: number, { renderer, shownSprites }: ClipJob): FrameSpec {
  const { scale, baseScale } = renderer;
  const { image: _, rect: __, keyed: ___, ...frame } = layer.spec.frames[index];
  const sprite = renderer.spriteNameOf(layer, index);
  shownSprites.add(sprite);
  const pivot = sprite === undefined ? layer.sprites[index].pivot : [0, 0];
  const center = layer.spec.scale?.center ?? [0, 0];
  const [x, y] = (frame.offset ?? [0, 0]).map((offset, axis) => {
    return ((offset - pivot[axis]) * baseScale + center[axis] * (1 - baseScale)) * scale;
  });
  const blend = frame.blend === "copy" ? "normal" : frame.blend;
  const marks = movedMarks(frame, 0, 0, scale * baseScale);
  return { ...frame, ...marks, sprite, offset: unlessZero([x, y]), blend };
}

/** A layer's own settings, with each length multiplied by the output's scale. */
function channelsOf({ spec }: ResolvedLayer, { renderer: { scale, baseScale }, warn }: ClipJob): LayerSpec {
  const scaled = (point: readonly number[] | undefined): [number, number] | undefined =>
    point && [point[0] * scale, point[1] * scale];
  const copyCount = spec.frames.filter(({ blend = spec.blend }) => blend === "copy").length;
  const ignoresFade = copyCount === spec.frames.length || isHiddenLayer(spec);
  if (spec.fade && spec.fade.enabled !== false && copyCount > 0 && !ignoresFade) {
    warn('its "copy" frames now fade with the other frames of their layer');
  }
  return {
    ...spec,
    keyed: undefined,
    blend: spec.blend === "copy" ? undefined : spec.blend,
    origin: scaled(spec.origin),
    // A fade that does not show still counts for when the layer ends.
    fade:
      spec.fade && ignoresFade && !isHiddenLayer(spec)
        ? { ...spec.fade, values: spec.fade.values.map(() => 1) }
        : spec.fade,
    path: spec.path && scale !== 1 ? scaledPath(spec.path, scale) : spec.path,
    rotate: spec.rotate && { ...spec.rotate, center: scaled(spec.rotate.center) },
    scale: spec.scale && baseScale === 1 ? { ...spec.scale, center: scaled(spec.scale.center) } : undefined,
  };
}

function scaledPath(path: PathSpec, scale: number): PathSpec {
  return {
    ...path,
    points: path.points?.map(([x, y, ...dwell]) => [x * scale, y * scale, ...dwell]),
    svg: path.svg && svgpath(path.svg).scale(scale).toString(),
    speed: path.speed && path.speed * scale,
  };
}
