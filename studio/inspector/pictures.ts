import type { AnimationData, FrameSpec, SpriteSpec } from "celwork";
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
