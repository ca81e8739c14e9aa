import { colourAt, parseColour } from "./colours.js";

/** @import { AddinHost } from "celwork/addin" */
/** @typedef {NonNullable<AddinHost["data"]>} AnimationData */

/**
 * @typedef {object} Outcome
 * @property {number} pixels How many changed
 * @property {Set<number>} matched The colours that were found and replaced
 * @property {Set<string>} nudged The images in which a new colour would have been the key
 */

/** The key of an image that has none of its own, where a layer or a frame is `keyed`. */
const DEFAULT_KEY = 0xff00ff;

/**
 * Each image, with the colour that stands for "clear" in it, if any does.
 * @param {AnimationData} data
 */
export function imagesOf(data) {
  const keyed = keyedImages(data);
  return data.images.names.map((name) => {
    const image = data.images.get(name);
    let key = keyed.has(name) ? DEFAULT_KEY : undefined;
    if (image.colorKey === "corner") {
      key = colourAt(image.data, 0);
    } else if (image.colorKey !== undefined) {
      key = parseColour(withoutAlpha(image.colorKey));
    }
    return { name, image, key };
  });
}

/**
 * How many pixels show each colour.
 * @param {Uint8ClampedArray} pixels RGBA
 */
export function countColours(pixels) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] > 0) {
      const colour = colourAt(pixels, at);
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  }
  return counts;
}

/**
 * Replaces all colours at once, so two can swap. What was clear stays clear, and what showed still shows.
 * @param {AnimationData} data
 * @param {(colour: number) => number | undefined} replace Gives undefined for a colour that stays
 */
export function recolour(data, replace) {
  /** @type {Outcome} */
  const result = { pixels: 0, matched: new Set(), nudged: new Set() };
  for (const { name, image, key } of imagesOf(data)) {
    const pixels = image.data.slice();
    const changedBefore = result.pixels;
    for (let at = 0; at < pixels.length; at += 4) {
      const old = colourAt(pixels, at);
      let colour = pixels[at + 3] === 0 || old === key ? undefined : replace(old);
      if (colour === undefined) {
        continue;
      }
      result.matched.add(old);
      if (colour === key) {
        // The key would make a hole, and one step of blue cannot be seen.
        colour ^= 1;
        result.nudged.add(name);
      }
      pixels[at] = colour >> 16;
      pixels[at + 1] = (colour >> 8) & 0xff;
      pixels[at + 2] = colour & 0xff;
      result.pixels += Number(colour !== old);
    }
    if (result.pixels > changedBefore) {
      data.images.set(name, { width: image.width, height: image.height, data: pixels });
    }
  }
  return result;
}

/** @param {AnimationData} data */
function keyedImages(data) {
  const { clips, sprites = {} } = data.toJSON();
  const frames = clips
    .flatMap((clip) => clip.layers)
    .flatMap((layer) => layer.frames.filter((frame) => frame.keyed ?? layer.keyed));
  return new Set(frames.map(({ image, sprite }) => (sprite === undefined ? image : sprites[sprite].image)));
}

/**
 * A key may be written with alpha, which plays no part.
 * @param {string} hex
 */
function withoutAlpha(hex) {
  const digits = hex.trim().replace("#", "");
  return digits.slice(0, digits.length <= 4 ? 3 : 6);
}
