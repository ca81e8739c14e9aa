import { asPair } from "../../base/geometry.js";
import { imageKindOf } from "../../codecs/image-kind.js";
import type { Bitmap } from "../../image/bitmap.js";
import { baseName } from "../../loader/file-names.js";
import type { ImportResult } from "../../loader/importer.js";
import type { SheetOptions } from "../../loader/options.js";
import { filterFor } from "../../loader/pixel-art.js";
import type { SourceFile } from "../../loader/source-file.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import { cutGrid } from "../../model/sheet-grid.js";
import { FORMAT_VERSION, type FrameSpec, type LayerSpec } from "../../model/spec.js";

const IMAGE = "sheet";

/** Reads a bare image. */
export async function readSheet(file: SourceFile): Promise<ImportResult> {
  const { options } = file;
  const mend = "leave out the cell size or the grid to play it";
  const bitmap = await file.decodeStill(file.bytes, file.scope, mend);
  const image = {
    src: baseName(file.location),
    colorKey: options.colorKey,
    filter: options.filter ?? filterFor([bitmap]),
  };
  const { layer, size } = cut(bitmap, options, file.sidecar !== undefined, (reason) =>
    file.scope.warn(reason),
  );
  const clips = [{ name: "all", layers: [layer] }];
  const spec = { celwork: FORMAT_VERSION, size, images: { [IMAGE]: image }, clips };
  return { format: imageKindOf(file.bytes) ?? "image", spec, bitmaps: new Map([[IMAGE, bitmap]]) };
}

/** `asFrames` makes each cell a frame, so that a sidecar can add to it. */
function cut(
  bitmap: Bitmap,
  options: SheetOptions,
  asFrames: boolean,
  warn: (reason: string) => void,
): { layer: LayerSpec; size: [number, number] } {
  const { cell, grid, frameDuration = DEFAULT_FRAME_DURATION } = options;
  if (cell === undefined && grid === undefined) {
    if (options.margin || options.spacing) {
      warn("a margin or spacing has no effect without a cell size or a grid");
    }
    return { layer: { frames: [{ image: IMAGE }] }, size: [bitmap.width, bitmap.height] };
  }
  const { size, rects, isEven } = cutGrid(bitmap, options);
  const sheet = `the ${bitmap.width}×${bitmap.height} image`;
  if (grid !== undefined && !isEven) {
    warn(
      `a grid of ${grid.join("×")} does not divide ${sheet}; each ${size.join("×")} cell starts at the nearest pixel`,
    );
  } else if (!isEven) {
    warn(
      `cells of ${size.join("×")} do not divide ${sheet}; what is left at the right or the bottom is not used`,
    );
  }
  if (asFrames || (grid !== undefined && !isEven)) {
    const frames = rects.map((rect) => ({ image: IMAGE, rect, duration: frameDuration }));
    return { layer: { frames }, size };
  }
  const pair = (gap: SheetOptions["margin"]): [number, number] | undefined =>
    gap ? [...asPair(gap)] : undefined;
  const cells = {
    width: size[0],
    height: size[1],
    margin: pair(options.margin),
    spacing: pair(options.spacing),
    duration: rects.length * frameDuration,
  };
  const [lastX, lastY] = rects[rects.length - 1];
  const rect: FrameSpec["rect"] = [0, 0, lastX + size[0], lastY + size[1]];
  return { layer: { frames: [{ image: IMAGE, rect }], cells }, size };
}
