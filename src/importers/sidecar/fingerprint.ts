// A fingerprint is 29 characters: a hash of a frame's pixels, one of its duration, and two MinHash sketches, of its
// coloured pixels and of its silhouette. The share of places at which two sketches agree estimates how much the
// pictures have in common. Sidecars store fingerprints, so nothing here may change.
import type { Region } from "../../image/region.js";

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** A bin of a sketch that no pixel fell into. */
const EMPTY = ".";
const [COLOR_BINS, SHAPE_BINS, HASH_LENGTH] = [16, 8, 4];
const SKETCH_START = HASH_LENGTH + 1;
const UNSET = 2 ** 32;

/** MurmurHash3's finaliser. */
function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

function spell(value: number, length: number): string {
  return Array.from({ length }, (_, at) => DIGITS[Math.floor(value / 62 ** at) % 62]).join("");
}

function hashText(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash + text.charCodeAt(index));
  return hash;
}

/** Four characters that stand for a name. */
export function shortHash(text: string): string {
  return spell(hashText(text), HASH_LENGTH);
}

/** Gathers the features of one frame, in any order. */
class Sketch {
  private sum = 0;
  private readonly least = new Float64Array(COLOR_BINS + SHAPE_BINS).fill(UNSET);

  add(position: number, value: number): void {
    const { least } = this;
    const shape = mix(position + 0x9e3779b9);
    const color = mix(shape ^ value);
    const [colorBin, shapeBin] = [color % COLOR_BINS, COLOR_BINS + (shape % SHAPE_BINS)];
    this.sum = (this.sum + color) >>> 0;
    if (color < least[colorBin]) least[colorBin] = color;
    if (shape < least[shapeBin]) least[shapeBin] = shape;
  }

  spell(): string {
    const bins = [...this.least].map((least) => (least === UNSET ? EMPTY : spell(mix(least), 1)));
    return `${spell(this.sum, HASH_LENGTH)}0${bins.join("")}`;
  }
}

/** Of some layers' pictures, bottom first. The top one wins at each pixel, so opaque layers count as flattened ones do. */
export function fingerprintOfPictures(regions: readonly Region[]): string {
  const sketch = new Sketch();
  const pixels = regions.map((region) => region.image.bitmap.pixels);
  const colorAt = (layer: number, x: number, y: number): number => {
    const { left, top, right, bottom, origin, stepX, stepY, image } = regions[layer];
    const isInside = x >= left && x < right && y >= top && y < bottom;
    const color = isInside ? pixels[layer][origin + x * stepX + y * stepY] : 0;
    return color >>> 24 === 0 || (color & 0xffffff) === image.colorKey ? 0 : color;
  };
  regions.forEach(({ left, top, right, bottom }, layer) => {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        let color = colorAt(layer, x, y);
        for (let above = layer + 1; above < regions.length && color !== 0; above++) {
          if (colorAt(above, x, y) !== 0) color = 0;
        }
        if (color !== 0) sketch.add((y << 16) | x, color);
      }
    }
  });
  return sketch.spell();
}

/** Of a clip that has keys in place of frames. Each track is a name, and its keys as text. */
export function fingerprintOfTracks(tracks: Iterable<readonly [name: string, keys: string]>): string {
  const sketch = new Sketch();
  for (const [name, keys] of tracks) sketch.add(hashText(name), hashText(keys));
  return sketch.spell();
}

export function withDuration(fingerprint: string, duration: number): string {
  const digit = spell(hashText(String(duration)), 1);
  return fingerprint.slice(0, HASH_LENGTH) + digit + fingerprint.slice(SKETCH_START);
}

/** The same for frames that look the same, however long they show. */
export function withoutDuration(fingerprint: string): string {
  return fingerprint.slice(0, HASH_LENGTH) + fingerprint.slice(SKETCH_START);
}

export function isBlank(fingerprint: string): boolean {
  return fingerprint.endsWith(EMPTY.repeat(COLOR_BINS + SHAPE_BINS));
}

/** From 0 to 1. A frame in wholly new colours keeps a third. */
export function similarity(first: string, second: string): number {
  let [same, used] = [0, 0];
  for (let at = SKETCH_START; at < first.length; at++) {
    const isSame = first[at] === second[at];
    used += Number(!isSame || first[at] !== EMPTY);
    same += Number(isSame && first[at] !== EMPTY);
  }
  return used === 0 ? 1 : same / used;
}
