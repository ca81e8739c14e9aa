import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import type { AnimationData, FrameSpec, ImageSpec, SpriteSpec } from "celwork";
import { deflateSync, inflateSync } from "fflate";
import { freeName } from "./free-name.js";

interface CarriedImage extends Partial<ImageSpec> {
  readonly width: number;
  readonly height: number;
  /** RGBA, deflated, in base64. */
  readonly pixels: string;
}

/** The sprites and images that some copied frames show, so that another file can take those frames. */
export interface CarriedArt {
  readonly images: readonly (readonly [name: string, image: CarriedImage])[];
  readonly sprites: readonly (readonly [name: string, sprite: SpriteSpec])[];
}

export function artOf(data: AnimationData, frames: readonly FrameSpec[]): CarriedArt {
  const sprites = [...new Set(frames.flatMap(({ sprite }) => sprite ?? []))].map(
    (name) => [name, data.sprites.get(name)] as const,
  );
  const shown = [...frames, ...sprites.map(([, sprite]) => sprite)].flatMap(({ image }) => image ?? []);
  const images = [...new Set(shown)].map((name) => {
    const { width, height, data: bytes, filter, colorKey } = data.images.get(name);
    const pixels = toBase64(deflateSync(bytesOf(bytes), { level: 1 }));
    return [name, { width, height, filter, colorKey, pixels }] as const;
  });
  return { images, sprites };
}

/** Adds the art that the data lacks. Gives the function that renames what a frame shows to what it is called here. */
export function takeArt(data: AnimationData, art: CarriedArt): (frame: FrameSpec) => FrameSpec {
  const images = new Map(art.images.map(([name, image]) => [name, takeImage(data, name, image)]));
  const sprites = new Map(
    art.sprites.map(([name, sprite]) => {
      const here = { ...sprite, image: images.get(sprite.image) ?? sprite.image };
      return [name, takeSprite(data, name, here)];
    }),
  );
  return ({ sprite, image = "", ...rest }) =>
    sprite === undefined ? { ...rest, image: images.get(image) } : { ...rest, sprite: sprites.get(sprite) };
}

function takeImage(data: AnimationData, name: string, carried: CarriedImage): string {
  const { width, height, filter, colorKey } = carried;
  const bytes = inflateSync(fromBase64(carried.pixels));
  const isSame = (other: string): boolean => {
    const image = data.images.get(other);
    const isAlike = image.width === width && image.height === height && image.colorKey === colorKey;
    return isAlike && bytes.every((byte, at) => byte === image.data[at]);
  };
  const { names } = data.images;
  const known = (data.images.has(name) ? [name, ...names] : names).find(isSame);
  const free = freeName(name, names);
  if (known === undefined) {
    data.images.set(free, { width, height, data: new Uint8ClampedArray(bytes) }, { filter, colorKey });
  }
  return known ?? free;
}

function takeSprite(data: AnimationData, name: string, sprite: SpriteSpec): string {
  const { names } = data.sprites;
  const text = JSON.stringify(sprite);
  const known = (data.sprites.has(name) ? [name, ...names] : names).find(
    (other) => JSON.stringify(data.sprites.get(other)) === text,
  );
  const free = freeName(name, names);
  if (known === undefined) {
    data.sprites.set(free, sprite);
  }
  return known ?? free;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
