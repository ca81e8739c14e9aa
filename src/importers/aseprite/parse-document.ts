import { checkPixelLimit } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { ByteReader } from "../../codecs/byte-reader.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { Scope } from "../../model/scope.js";
import { ChunkReader, damagedAt } from "./chunk-reader.js";
import type { AsepriteDocument, Frame, Header } from "./document.js";
import { PALETTE_SIZE, readColorProfile, readOldPalette, readPalette } from "./parse-colors.js";
import { groupsAround, readCel, readLayer, readTileset } from "./parse-layers.js";
import { readSlice, readTags } from "./parse-marks.js";
import { readUserData } from "./parse-user-data.js";
import type { Annotated, UserData } from "./user-data.js";
import { STEPS, type Work } from "./work.js";

const HEADER_BYTES = 128;
const FRAME_HEADER_BYTES = 16;
const FRAME_SIGNATURE = 0xf1fa;
const HEADER_FLAGS = { layerOpacity: 1, groupEffects: 2 } as const;
const EXTERNAL_PALETTE = 0;
const CHUNKS = {
  oldPalette: 0x0004,
  sixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  celExtra: 0x2006,
  colorProfile: 0x2007,
  externalFiles: 0x2008,
  tags: 0x2018,
  palette: 0x2019,
  userData: 0x2020,
  slice: 0x2022,
  tileset: 0x2023,
} as const;

/** Reads all of a file but its pixels, which stay packed. */
export function parseDocument({ bytes, scope, warnOnce, options }: SourceFile, work: Work): AsepriteDocument {
  const reader = new ByteReader(bytes, "little");
  const { frameCount, defaultDuration, ...header } = readHeader(reader, scope);
  const document: AsepriteDocument = {
    ...header,
    keepsLayers: options.layers === true,
    layers: [],
    frames: [],
    tilesets: new Map(),
    tags: [],
    slices: [],
  };
  const readChunk = chunkParserFor(document, scope, work);
  for (let index = 0; index < frameCount; index++) {
    const start = reader.offset;
    const [size, signature, oldCount] = [reader.uint32(), reader.uint16(), reader.uint16()];
    if (signature !== FRAME_SIGNATURE || size < FRAME_HEADER_BYTES) {
      throw damagedAt(start, `frame ${index} does not start where it should`);
    }
    const palette = document.frames.at(-1)?.palette ?? { id: 0, colors: new Int32Array(PALETTE_SIZE) };
    const frame: Frame = { duration: reader.uint16() || defaultDuration, cels: new Map(), palette };
    document.frames.push(frame);
    for (let count = reader.skip(2).uint32() || oldCount; count > 0; count--) {
      const chunkStart = reader.offset;
      const [end, type] = [chunkStart + reader.uint32(), reader.uint16()];
      if (end < reader.offset || end > start + size) {
        throw damagedAt(chunkStart, `a chunk does not fit in frame ${index}`);
      }
      readChunk(type, new ChunkReader(bytes, reader.offset, reader.seek(end).offset, warnOnce), frame);
    }
    reader.seek(start + size);
  }
  return document;
}

function readHeader(
  reader: ByteReader,
  scope: Scope,
): Header & { frameCount: number; defaultDuration: number } {
  reader.skip(6);
  const [frameCount, width, height] = [reader.uint16(), reader.uint16(), reader.uint16()];
  const [depth, flags, defaultDuration] = [reader.uint16(), reader.uint32(), reader.uint16() || 100];
  const transparentIndex = reader.skip(8).uint8();
  reader.skip(5);
  const [pixelWidth, pixelHeight] = [reader.uint8(), reader.uint8()];
  reader.seek(HEADER_BYTES);
  if (frameCount === 0 || width === 0 || height === 0) {
    throw damagedAt(6, `it states ${frameCount} frames of ${width}×${height} pixels`);
  }
  if (![8, 16, 32].includes(depth)) {
    throw damagedAt(12, `it states ${depth} bits a pixel, not 8, 16 or 32`);
  }
  checkPixelLimit("the canvas", width, height);
  if (pixelWidth > 0 && pixelHeight > 0 && pixelWidth !== pixelHeight) {
    scope.warn(`the pixel ratio of ${pixelWidth}:${pixelHeight} is not applied; scale the player to match`);
  }
  return {
    frameCount,
    defaultDuration,
    width,
    height,
    bytesPerPixel: depth / 8,
    transparentIndex,
    hasLayerOpacity: (flags & HEADER_FLAGS.layerOpacity) !== 0,
    composesGroups: (flags & HEADER_FLAGS.groupEffects) !== 0,
  };
}

type ChunkParser = (type: number, reader: ChunkReader, frame: Frame) => void;

/** Makes a function that adds chunks to a document, and remembers what later chunks refer to. */
function chunkParserFor(document: AsepriteDocument, scope: Scope, work: Work): ChunkParser {
  const externalNames = new Map<number, string>();
  let hasNewPalette = false;
  /** The parts that the next chunks of user data belong to, the first one last; or the name of their tileset. */
  let owners: Annotated[] | string = [document];

  return (type, reader, frame) => {
    const holdsPixels = type === CHUNKS.cel || type === CHUNKS.tileset;
    work.add(STEPS.chunk + (holdsPixels ? 0 : STEPS.byte * reader.remaining));
    if (type === CHUNKS.cel) {
      const cel = readCel(reader, document);
      owners = [cel ?? {}];
      if (document.composesGroups) work.add(STEPS.group * groupsAround(cel?.layer).length);
      if (cel !== undefined) frame.cels.set(cel.layer, cel);
    } else if (type === CHUNKS.layer) {
      document.layers.push(readLayer(reader, document));
      owners = document.layers.slice(-1);
    } else if (type === CHUNKS.tags) {
      const tags = readTags(reader, scope);
      for (const tag of tags) document.tags.push(tag);
      owners = tags.reverse();
    } else if (type === CHUNKS.slice) {
      document.slices.push(readSlice(reader, scope));
      owners = document.slices.slice(-1);
    } else if (type === CHUNKS.tileset) {
      owners = readTileset(reader, document, externalNames);
    } else if (type === CHUNKS.userData) {
      annotate(owners, readUserData(reader, externalNames), reader);
    } else if (type === CHUNKS.palette || type === CHUNKS.oldPalette || type === CHUNKS.sixBitPalette) {
      owners = document.frames.length === 1 ? [document] : owners;
      hasNewPalette ||= type === CHUNKS.palette;
      if (document.bytesPerPixel === 1 && (type === CHUNKS.palette || !hasNewPalette)) {
        changePalette(frame, reader, type);
      }
    } else if (type === CHUNKS.colorProfile) {
      work.add(STEPS.profile);
      document.toSrgb = readColorProfile(reader);
    } else if (type === CHUNKS.externalFiles) {
      readExternalNames(reader, externalNames);
    } else if (type !== CHUNKS.celExtra) {
      // A cel's extra chunk only places the picture of a reference layer.
      reader.warn(`chunks of the unknown type 0x${type.toString(16).padStart(4, "0")} are left out`);
      owners = [{}];
    }
  };
}

function annotate(owners: Annotated[] | string, userData: UserData | undefined, reader: ChunkReader): void {
  const owner = Array.isArray(owners) ? owners.pop() : undefined;
  if (owner !== undefined) {
    owner.userData = userData;
  } else if (userData !== undefined) {
    const whose = Array.isArray(owners) ? "no part" : `the tileset ${quote(owners)} or its tiles`;
    reader.warn(`user data that belongs to ${whose} is left out`);
  }
}

function changePalette(frame: Frame, reader: ChunkReader, type: number): void {
  const colors = frame.palette.colors.slice();
  if (type === CHUNKS.palette) {
    readPalette(reader, colors);
  } else {
    readOldPalette(reader, colors, type === CHUNKS.oldPalette ? 8 : 6);
  }
  if (colors.some((color, index) => color !== frame.palette.colors[index])) {
    frame.palette = { id: reader.start, colors };
  }
}

function readExternalNames(reader: ChunkReader, names: Map<number, string>): void {
  const count = reader.uint32();
  reader.skip(8);
  for (let index = 0; index < count; index++) {
    const [key, kind, name] = [reader.uint32(), reader.uint8(), reader.skip(7).text()];
    names.set(key, name);
    if (kind === EXTERNAL_PALETTE) {
      reader.warn(`the external palette ${quote(name)} is not read; the file's own colours are used`);
    }
  }
}
