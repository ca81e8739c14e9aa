import type { RgbaImage } from "celwork";
import type { Picture } from "../state/pictures.js";

/** Samples along each side of a thumbnail's pixel, where the picture is shrunk. */
const SAMPLES = 3;

/** Fits a picture into a square. It reads only what it shows, so a large atlas costs no more than a small one. */
export function shrink(picture: Picture, side: number): ImageData {
  const [left, top, width, height] = picture.shown;
  const pitch = Math.max(width, height) / side;
  const samples = pitch > 1 ? SAMPLES : 1;
  const result = new ImageData(Math.ceil(width / pitch - 0.01) || 1, Math.ceil(height / pitch - 0.01) || 1);
  const { data } = picture.image;
  const key = keyOf(picture.image);
  for (let pixel = 0; pixel < result.width * result.height; pixel++) {
    let [red, green, blue, alpha] = [0, 0, 0, 0];
    for (let sample = 0; sample < samples * samples; sample++) {
      const x = ((pixel % result.width) + ((sample % samples) + 0.5) / samples) * pitch;
      const y = (Math.floor(pixel / result.width) + (Math.floor(sample / samples) + 0.5) / samples) * pitch;
      const at = x < width && y < height ? byteAt(picture, Math.floor(left + x), Math.floor(top + y)) : -1;
      if (at >= 0 && rgbAt(data, at) !== key) {
        red += data[at] * data[at + 3];
        green += data[at + 1] * data[at + 3];
        blue += data[at + 2] * data[at + 3];
        alpha += data[at + 3];
      }
    }
    result.data.set([red / alpha, green / alpha, blue / alpha, alpha / samples ** 2], pixel * 4);
  }
  return result;
}

/** Where a pixel of the upright picture is stored; -1 if it was trimmed away. */
export function byteAt({ image, sprite, stored }: Picture, across: number, down: number): number {
  const [left, top, width, height] = stored;
  let [x, y] = [across - (sprite.trim?.[0] ?? 0), down - (sprite.trim?.[1] ?? 0)];
  if (sprite.rotated) {
    [x, y] = sprite.rotated === "cw" ? [width - 1 - y, x] : [y, height - 1 - x];
  }
  return x < 0 || y < 0 || x >= width || y >= height ? -1 : ((top + y) * image.width + left + x) * 4;
}

export function rgbAt(data: RgbaImage["data"], at: number): number {
  return (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
}

export function keyOf({ colorKey, data }: Picture["image"]): number | undefined {
  if (colorKey === undefined || colorKey === "corner") {
    return colorKey && rgbAt(data, 0);
  }
  const digits = colorKey.replace("#", "");
  return Number.parseInt((digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).slice(0, 6), 16);
}
