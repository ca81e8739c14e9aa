import type { AnimationData, ChannelSpec, FrameSpec, RgbaImage, SpriteSpec } from "celwork";
import type { Pair } from "../ui/fields/pair-input.js";

export type Box = [x: number, y: number, width: number, height: number];

export function spriteOf(data: AnimationData, { sprite, image = "", rect }: FrameSpec): SpriteSpec {
  return sprite === undefined ? { image, rect } : data.sprites.get(sprite);
}

export function wholeImage(data: AnimationData, name: string): Box {
  const { width, height } = data.images.get(name);
  return [0, 0, width, height];
}

/** Upright and untrimmed. */
export function sizeOf(data: AnimationData, { image, rect, rotated, size, trim = [0, 0] }: SpriteSpec): Pair {
  const [, , width, height] = rect ?? wholeImage(data, image);
  return size ?? [trim[0] + (rotated ? height : width), trim[1] + (rotated ? width : height)];
}

/** For a change of image: the rectangle stays only if the new one holds it. */
export function withImage(
  data: AnimationData,
  image: string | undefined,
  rect: Box | undefined,
): { image: string | undefined; rect: Box | undefined } {
  if (image === undefined || rect === undefined || !data.images.has(image)) {
    return { image, rect };
  }
  const [, , width, height] = wholeImage(data, image);
  return { image, rect: rect[0] + rect[2] <= width && rect[1] + rect[3] <= height ? rect : undefined };
}

/** Where a frame's pixels are stored, and the part of its upright, untrimmed picture to show. */
export interface Picture {
  readonly image: RgbaImage & { readonly colorKey?: string };
  readonly sprite: SpriteSpec;
  readonly stored: Box;
  readonly shown: Box;
}

/** With `cells`, it is one cell of the frame. Default: the first that the channel uses. */
export function pictureOf(
  data: AnimationData,
  frame: FrameSpec,
  cells?: ChannelSpec<"cells">,
  cell = cells?.order?.[0] ?? cells?.first ?? 0,
): Picture {
  const sprite = spriteOf(data, frame);
  const image = data.images.get(sprite.image);
  const stored = sprite.rect ?? wholeImage(data, sprite.image);
  if (cells !== undefined && cells.enabled !== false) {
    return { image, sprite, stored, shown: cellArea(cells, cell, sizeOf(data, sprite)) };
  }
  const [left, top] = sprite.trim ?? [0, 0];
  const [width, height] = sprite.rotated ? [stored[3], stored[2]] : [stored[2], stored[3]];
  return { image, sprite, stored, shown: [left, top, width, height] };
}

function cellArea(cells: ChannelSpec<"cells">, cell: number, size: readonly number[]): Box {
  const pair = (value: number | readonly number[] = 0): readonly number[] =>
    typeof value === "number" ? [value, value] : value;
  const [margin, spacing] = [pair(cells.margin), pair(cells.spacing)];
  const pitch = [cells.width + spacing[0], cells.height + spacing[1]];
  const along = cells.along === "columns" ? 1 : 0;
  const inLine = Math.floor((size[along] - margin[along] + spacing[along]) / pitch[along]);
  const [first, second] = [cell % inLine, Math.floor(cell / inLine)];
  const [column, row] = along === 0 ? [first, second] : [second, first];
  return [margin[0] + column * pitch[0], margin[1] + row * pitch[1], cells.width, cells.height];
}

/** The size of what a frame shows in its layer, and the place there of its top-left corner. */
export function frameExtentOf(
  data: AnimationData,
  frame: FrameSpec,
  cells?: ChannelSpec<"cells">,
): { size: Pair; corner: Pair } {
  const sprite = spriteOf(data, frame);
  const [[left, top], [pivotX, pivotY]] = [frame.offset ?? [0, 0], sprite.pivot ?? [0, 0]];
  return {
    size: cells !== undefined && cells.enabled !== false ? [cells.width, cells.height] : sizeOf(data, sprite),
    corner: [left - pivotX, top - pivotY],
  };
}
