import { deflateSync } from "node:zlib";

const join = (...parts) => Buffer.concat(parts.flat(Infinity).map((part) => Buffer.from(part)));
const numbers =
  (size) =>
  (...values) =>
    Buffer.from(
      values.flatMap((value) => Array.from({ length: size }, (_, at) => (value >> (8 * at)) & 255)),
    );
const zeros = (count) => Buffer.alloc(count);
const bytesOf = (pixels) => (pixels instanceof Uint8Array ? pixels : Buffer.from(pixels.flat()));

export const [byte, word, dword] = [1, 2, 4].map(numbers);
export const string = (text) => join(word(Buffer.byteLength(text)), Buffer.from(text));

export function chunk(type, ...parts) {
  const body = join(...parts);
  return join(dword(body.length + 6), word(type), body);
}

/** A whole file. Each frame is a list of chunks. */
export function asepriteFile(frames, options = {}) {
  const { size = [1, 1], depth = 32, flags = 1, transparent = 0, ratio = [1, 1], durations = [] } = options;
  const body = Buffer.concat(
    frames.map((chunks, index) => {
      const content = Buffer.concat(chunks);
      const counts = [
        word(0xf1fa, chunks.length, durations[index] ?? 100, 0),
        dword(options.isOld ? 0 : chunks.length),
      ];
      return join(dword(content.length + 16), counts, content);
    }),
  );
  const head = [
    dword(body.length + 128),
    word(0xa5e0, frames.length, ...size, depth),
    dword(flags),
    word(70),
  ];
  return join(head, zeros(8), dword(transparent), word(0), byte(...ratio), zeros(92), body);
}

/** `flags`: 1 is visible, 8 the background and 64 a reference. `type`: 1 is a group and 2 a tilemap. */
export function layer(name, { flags = 1, type = 0, level = 0, blend = 0, opacity = 255 } = {}) {
  const tileset = type === 2 ? dword(0) : [];
  return chunk(0x2004, word(flags, type, level, 0, 0, blend), dword(opacity), string(name), tileset);
}

function celChunk(index, type, { x = 0, y = 0, opacity = 255, z = 0 }, ...parts) {
  return chunk(0x2005, word(index, x, y), byte(opacity), word(type, z), zeros(5), parts);
}

/** One row of pixels, unless `size` says otherwise. */
export function cel(index, pixels, options = {}) {
  const { size = [pixels.length, 1], isRaw = false } = options;
  const data = isRaw ? bytesOf(pixels) : deflateSync(bytesOf(pixels));
  return celChunk(index, isRaw ? 0 : 2, options, word(...size), data);
}

export const link = (index, frame, options = {}) => celChunk(index, 1, options, word(frame));

/** One row of tiles. The top three bits of each flip it across, down and diagonally. */
export function tilemap(index, tiles, { bits = 32, ...options } = {}) {
  const masks = [2 ** (bits - 3) - 1, 2 ** (bits - 1), 2 ** (bits - 2), 2 ** (bits - 3)];
  const data = deflateSync(numbers(bits / 8)(...tiles));
  return celChunk(index, 3, options, word(tiles.length, 1, bits), dword(...masks), zeros(10), data);
}

/** Without `tiles`, it is in the external file 1. */
export function tileset(size, tiles = undefined) {
  const data = tiles && deflateSync(bytesOf(tiles.flat()));
  const head = [dword(0, data ? 6 : 5, tiles?.length ?? 2), word(...size, 1), zeros(14), string("ground")];
  return chunk(0x2023, head, data ? [dword(data.length), data] : dword(1, 0));
}

export function palette(colors, first = 0) {
  const entries = colors.map((color, at) => [word(at % 2), byte(...color), at % 2 ? string("named") : []]);
  return chunk(0x2019, dword(256, first, first + colors.length - 1), zeros(8), entries);
}

/** Each packet is the number of entries to skip, and then colours. */
export function oldPalette(type, ...packets) {
  const parts = packets.map(([skip, ...colors]) => byte(skip, colors.length, ...colors.flat()));
  return chunk(type, word(packets.length), parts);
}

export function tags(...list) {
  const parts = list.map(({ name, from, to, direction = 0, repeat = 0, color = [0, 0, 0] }) => {
    return [word(from, to), byte(direction), word(repeat), zeros(6), byte(...color, 0), string(name)];
  });
  return chunk(0x2018, word(list.length), zeros(8), parts);
}

export function slice(name, ...keys) {
  const flags = (keys[0].center ? 1 : 0) | (keys[0].pivot ? 2 : 0);
  const parts = keys.map(({ frame = 0, box, center = [], pivot = [] }) =>
    dword(frame, ...box, ...center, ...pivot),
  );
  return chunk(0x2022, dword(keys.length, flags, 0), string(name), parts);
}

/** Each entry is a name, the code of a type, and the bytes of the value. */
export function properties(...entries) {
  return join(
    dword(entries.length),
    entries.map(([name, type, ...value]) => [string(name), word(type), value]),
  );
}

/** `maps` has properties by their keys: 0 for the artist's own. */
export function userData({ text, color, maps }) {
  const listed = Object.entries(maps ?? {}).map(([key, map]) => [dword(Number(key)), map]);
  return chunk(
    0x2020,
    dword((text ? 1 : 0) | (color ? 2 : 0) | (maps ? 4 : 0)),
    text ? string(text) : [],
    byte(...(color ?? [])),
    maps ? [dword(join(listed).length + 8, listed.length), listed] : [],
  );
}

export const externalFile = (kind, name) =>
  chunk(0x2008, dword(1, 0, 0, 1), byte(kind), zeros(7), string(name));

/**
 * The untrimmed pixels that the last clip holds for a frame of its named or its first layer.
 * Unlike a render, they have not been through premultiplied alpha.
 */
export function storedFrame(data, index, layerName = undefined) {
  const { layers } = data.resolved.clips.at(-1);
  const { region } = layers.find(({ spec }) => layerName === undefined || spec.name === layerName).sprites[
    index
  ];
  const pixels = new Uint32Array(region.width * region.height);
  for (let y = region.top; y < region.bottom; y++) {
    for (let x = region.left; x < region.right; x++) {
      pixels[y * region.width + x] =
        region.image.bitmap.pixels[region.origin + x * region.stepX + y * region.stepY];
    }
  }
  return new Uint8Array(pixels.buffer);
}
