import { CelworkError, plural } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Bitmap } from "../../model/bitmap.js";
import { asPair } from "../../model/cell-grid.js";
import { DEFAULT_FRAME_DURATION } from "../../model/resolve-layer.js";
import { FORMAT_VERSION, type FrameSpec, type LayerSpec } from "../../model/schema/animation.js";
import { imageKindOf, isAnimated } from "../loading/image-kind.js";
import type { Draft, Importer } from "../loading/importer.js";
import type { SheetOptions } from "../loading/options.js";
import { filterFor } from "../loading/pixel-art.js";
import { baseName, type SourceFile } from "../loading/source-file.js";

const IMAGE = "sheet";

/** A bare image: one picture, or a grid of cells that the options describe. */
export const bareSheet: Importer = {
  recognises: ({ bytes }) => imageKindOf(bytes) !== undefined,
  read: readSheet,
};

/** The cells along one side of a sheet. */
interface Axis {
  readonly size: number;
  readonly starts: readonly number[];
  readonly isEven: boolean;
}

async function readSheet(file: SourceFile): Promise<Draft> {
  const { options } = file;
  const bitmap = await file.session.decodeImage(file.bytes);
  if (isAnimated(file.bytes)) {
    file.scope.warn("this image is animated, and only its first frame is read; export it as a sheet");
  }
  const image = {
    src: baseName(file.location),
    colorKey: options.colorKey,
    filter: options.filter ?? filterFor(bitmap),
  };
  const { layer, size } = cut(bitmap, options, (reason) => file.scope.warn(reason));
  return {
    format: imageKindOf(file.bytes) ?? "image",
    spec: {
      celwork: FORMAT_VERSION,
      size,
      images: { [IMAGE]: image },
      clips: [{ name: "all", layers: [layer] }],
    },
    bitmaps: new Map([[IMAGE, bitmap]]),
  };
}

function cut(
  bitmap: Bitmap,
  options: SheetOptions,
  warn: (reason: string) => void,
): { layer: LayerSpec; size: [number, number] } {
  const { cell, grid, frameDuration = DEFAULT_FRAME_DURATION } = options;
  if (cell === undefined && grid === undefined) {
    if (options.margin || options.spacing) {
      warn("a margin or spacing has no effect without a cell size or a grid");
    }
    return { layer: { frames: [{ image: IMAGE }] }, size: [bitmap.width, bitmap.height] };
  }
  const across = axisOf(bitmap, options, 0);
  const down = axisOf(bitmap, options, 1);
  const size: [number, number] = [across.size, down.size];
  const count = across.starts.length * down.starts.length;
  const sheet = `the ${bitmap.width}×${bitmap.height} image`;
  if (count === 0) {
    const asked = cell ? `a cell of ${cell.join("×")}` : `a grid of ${grid?.join("×")}`;
    throw new CelworkError("invalid-data", `${asked} does not fit in ${sheet}`);
  }
  if (count > LIMITS.steps) {
    throw new CelworkError(
      "limit-exceeded",
      `${sheet} would have ${plural(count, "cell")}; the limit is ${LIMITS.steps}`,
    );
  }

  const isEven = across.isEven && down.isEven;
  if (grid !== undefined && !isEven) {
    warn(
      `a grid of ${grid.join("×")} does not divide ${sheet}; each ${size.join("×")} cell starts at the nearest pixel`,
    );
    const frames = down.starts.flatMap((y) =>
      across.starts.map((x): FrameSpec => ({ image: IMAGE, rect: [x, y, ...size], duration: frameDuration })),
    );
    return { layer: { frames }, size };
  }
  if (!isEven) {
    warn(
      `cells of ${size.join("×")} do not divide ${sheet}; what is left at the right or the bottom is not used`,
    );
  }
  const pair = (gap: SheetOptions["margin"]): [number, number] | undefined =>
    gap ? [...asPair(gap)] : undefined;
  const cells = {
    width: size[0],
    height: size[1],
    margin: pair(options.margin),
    spacing: pair(options.spacing),
    duration: count * frameDuration,
  };
  const rect: FrameSpec["rect"] = [0, 0, endOf(across), endOf(down)];
  return { layer: { frames: [{ image: IMAGE, rect }], cells }, size };
}

function endOf({ starts, size }: Axis): number {
  return starts[starts.length - 1] + size;
}

function axisOf(bitmap: Bitmap, { cell, grid, ...gaps }: SheetOptions, axis: 0 | 1): Axis {
  const length = axis === 0 ? bitmap.width : bitmap.height;
  const margin = asPair(gaps.margin ?? 0)[axis];
  const spacing = asPair(gaps.spacing ?? 0)[axis];
  const inner = length - 2 * margin + spacing;
  const pitch = cell ? cell[axis] + spacing : inner / (grid?.[axis] ?? 1);
  const size = Math.floor(pitch - spacing);
  const count = size < 1 ? 0 : (grid?.[axis] ?? Math.floor((inner + margin) / pitch));
  const starts = Array.from({ length: Math.max(count, 0) }, (_, index) => margin + Math.round(index * pitch));
  // A sheet may or may not end with its margin, or with one more spacing.
  const rest = length - margin - count * pitch;
  return { size, starts, isEven: Number.isInteger(pitch) && rest <= Math.max(margin - spacing, 0) };
}
