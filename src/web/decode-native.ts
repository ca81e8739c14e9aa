import type { RgbaImage } from "../base/rgba-image.js";

export async function decodeNative(
  bytes: Uint8Array,
  admit: (width: number, height: number) => void,
): Promise<RgbaImage> {
  const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  admit(width, height);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}
