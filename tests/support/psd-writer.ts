import { writePsdBuffer } from "ag-psd";
import { image } from "./data.js";

/** A rectangle of one colour. */
export function block(name, [left, top, width, height], color, fields = {}) {
  return { name, left, top, imageData: image(width, height, () => color), ...fields };
}

/** `shade` gives the grey of each of its pixels. */
export function maskOf([left, top, width, height], shade, defaultColor = 0) {
  const imageData = image(width, height, (x, y) => [...Array(3).fill(shade(x, y)), 255]);
  return { left, top, right: left + width, bottom: top + height, defaultColor, imageData };
}

/** Layers are bottom first. */
export function psdFile(children, fields = {}, options = {}) {
  return writePsdBuffer({ width: 16, height: 12, children, ...fields }, { noBackground: true, ...options });
}
