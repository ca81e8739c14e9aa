import { AnimationData } from "celwork";

/** An image whose pixel at (x, y) is `paint(x, y)`: [red, green, blue, alpha]. */
export function image(width, height, paint = () => [255, 255, 255, 255]) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      data.set(paint(x, y), (y * width + x) * 4);
    }
  }
  return { width, height, data };
}

export function pixelAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4)];
}

/** Data whose image "sheet" is `sheet`, opaque white and 64×32 by default. */
export function dataOf(spec, sheet = image(64, 32)) {
  return new AnimationData({ celwork: 1, images: { sheet: "sheet.png" }, ...spec }, { "sheet.png": sheet });
}

/** Data with one clip, "a", of one layer. */
export function layerData(layer, sheet = undefined) {
  return dataOf({ clips: [{ name: "a", layers: [{ frames: [{ image: "sheet" }], ...layer }] }] }, sheet);
}

/** `count` frames of the whole sheet. */
export function frames(count, duration = 100) {
  return Array.from({ length: count }, () => ({ image: "sheet", duration }));
}
