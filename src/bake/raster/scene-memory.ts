import type { RgbaImage } from "../../base/rgba-image.js";
import {
  ALPHA_MODES,
  ENCODE_STEPS,
  FACE_BYTES,
  LAYER_BYTES,
  LEVEL_BYTES,
  PART,
  type RasterSpace,
  SCENE,
  SURFACE,
  VERTEX,
  WRAPS,
} from "./records.js";
import type { DecodedTexture, Part, RasterScene } from "./scene.js";

/** The buffers of a band this large stay in the processor's cache. */
const BAND_SAMPLES = 65_536;
/** Address 0 means "none", and the compiler keeps the first bytes for itself. */
const FIRST_ADDRESS = 1024;

/** Lays out a rasteriser's memory. A memory cannot grow, so what is to be written there waits until its size is known. */
export class SceneMemory {
  bytes = FIRST_ADDRESS;
  /** They fill in all that stays the same from one picture to the next, and must run in order. */
  readonly writers: ((space: RasterSpace) => void)[] = [];
  readonly scene = this.allocate(SCENE.words * 4);
  readonly scratch = this.allocate(48);
  readonly parts: number;
  readonly positions: number;
  readonly normals: number;
  readonly colorPixels: number;
  readonly normalPixels: number;
  readonly surfaces: number;
  private readonly vertices: number;
  /** The address of each image's `Level` records. */
  private readonly textures = new Map<RgbaImage, number>();

  constructor({ parts, look, width, height, hasNormals, pieceCount }: RasterScene) {
    const vertexCount = parts.reduce((sum, part) => sum + part.vertexCount, 0);
    const bandSamples = Math.max(BAND_SAMPLES, width * look.supersample ** 2);
    this.parts = this.allocate(parts.length * PART.words * 4);
    this.vertices = this.allocate(vertexCount * VERTEX.words * 4);
    this.positions = this.allocate(vertexCount * 12);
    this.normals = this.allocate(vertexCount * 12);
    const faces = this.allocate(parts.reduce((sum, part) => sum + (part.indices.length / 3) * FACE_BYTES, 0));
    // Strips reach up to three rows past each end of the band, and the last block up to three columns past a strip.
    const room = bandSamples + 6 * width * look.supersample + 12;
    const [depths, owners] = [0, 1].map(() => this.allocate(room * 4));
    const blends = parts.some((part) => part.alphaMode === "blend");
    const [layerCounts, layers] = [1, LAYER_BYTES].map((size) => (blends ? this.allocate(room * size) : 0));
    this.colorPixels = this.allocate(width * height * 4);
    this.normalPixels = hasNormals ? this.allocate(width * height * 4) : 0;
    this.surfaces = look.isCrisp || pieceCount > 0 ? this.allocate(width * height * SURFACE.words * 4) : 0;
    const record = [
      ...[look.bands, Number(look.isCrisp), look.supersample, width, height, bandSamples],
      ...[this.parts, parts.length, this.vertices, this.positions, this.normals],
      ...[faces, depths, owners, layerCounts, layers, ...this.addTables()],
      ...[this.colorPixels, this.normalPixels, this.surfaces],
    ];
    this.writers.push(({ words, floats }) => {
      floats.set([...look.light, 0, look.ambient, look.intensity], (this.scene >> 2) + SCENE.light);
      words.set(record, (this.scene >> 2) + SCENE.bands);
    });
    let firstVertex = 0;
    for (const [index, part] of parts.entries()) {
      this.addPart(part, (this.parts >> 2) + index * PART.words, firstVertex);
      firstVertex += part.vertexCount;
    }
  }

  /** The sRGB curve, both ways. */
  private addTables(): [decode: number, encode: number] {
    const [decode, encode] = [this.allocate(256 * 4), this.allocate(ENCODE_STEPS + 1)];
    const linearOf = (value: number): number =>
      value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    this.writers.push(({ floats }) => {
      const table = new Uint8Array(floats.buffer, encode, ENCODE_STEPS + 1);
      for (let byte = 0, from = 0; byte < 256; byte++) {
        const to = Math.ceil(linearOf((byte + 0.5) / 255) * ENCODE_STEPS);
        floats[(decode >> 2) + byte] = linearOf(byte / 255);
        table.fill(byte, from, to);
        from = to;
      }
    });
    return [decode, encode];
  }

  /** `first` is the place of its record, in words. */
  private addPart(part: Part, first: number, firstVertex: number): void {
    const { color = [1, 1, 1, 1], emissive = [0, 0, 0], alphaMode = "opaque", alphaCutoff = 0.5 } = part;
    const indices = this.allocate(part.indices.byteLength);
    const flags = [part.doubleSided, part.unlit, part.isFlat, part.colors].map((flag) => (flag ? 1 : 0));
    const samplers = [...this.samplerOf(part.texture), ...this.samplerOf(part.emissiveTexture)];
    this.writers.push(({ words, floats }) => {
      floats.set([...Array.from(color), ...Array.from(emissive)], first + PART.color);
      words.set(
        [indices, part.indices.length / 3, ALPHA_MODES.indexOf(alphaMode), ...flags],
        first + PART.indices,
      );
      floats[first + PART.alphaCutoff] = alphaCutoff;
      words.set([firstVertex, part.vertexCount, part.node, ...samplers], first + PART.firstVertex);
      const corners = part.indices.map((vertex) => vertex + firstVertex);
      words.set(corners, indices >> 2);
      const writeAttribute = (values: Float32Array | undefined, size: number, field: number): void => {
        const start = (this.vertices >> 2) + firstVertex * VERTEX.words + field;
        for (let at = 0, to = start; values !== undefined && at < values.length; to += VERTEX.words) {
          for (let lane = 0; lane < size; lane++) floats[to + lane] = values[at++];
        }
      };
      writeAttribute(part.colors, 4, VERTEX.color);
      writeAttribute(part.uvs, 2, VERTEX.uv);
      writeAttribute(part.emissiveTexture && (part.emissiveUvs ?? part.uvs), 2, VERTEX.emissiveUv);
    });
  }

  /** The words of a `Sampler` record. */
  private samplerOf(texture: DecodedTexture | undefined): number[] {
    if (texture === undefined) {
      return [0, 0, 0, 0, 0];
    }
    const { image, wrap, filter } = texture;
    const levelCount = 32 - Math.clz32(Math.max(image.width, image.height));
    const address = this.textures.get(image) ?? this.addLevels(image, levelCount);
    const wraps = [0, 1].map((axis) => WRAPS.indexOf(wrap?.[axis] ?? "repeat"));
    // Smaller levels would mix the colours that a nearest filter is there to keep apart.
    return [address, filter === "nearest" ? 1 : levelCount, ...wraps, Number(filter === "nearest")];
  }

  private addLevels(image: RgbaImage, count: number): number {
    const levels = Array.from({ length: count }, (_, level) => {
      const [width, height] = [image.width, image.height].map((side) => Math.max(side >> level, 1));
      return [this.allocate(width * height * 4), width, height];
    });
    const address = this.allocate(count * LEVEL_BYTES);
    this.textures.set(image, address);
    this.writers.push(({ words, kernel }) => {
      words.set(levels.flat(), address >> 2);
      new Uint8Array(words.buffer).set(image.data, levels[0][0]);
      for (let level = 1; level < count; level++) {
        const to = address + level * LEVEL_BYTES;
        for (let row = 0; row < levels[level][2]; row++) {
          kernel.halve(this.scene, to - LEVEL_BYTES, to, row);
        }
      }
    });
    return address;
  }

  private allocate(bytes: number): number {
    const address = this.bytes;
    this.bytes += Math.ceil(bytes / 16) * 16;
    return address;
  }
}
