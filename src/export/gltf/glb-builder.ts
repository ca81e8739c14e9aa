import { CelworkError } from "../../base/errors.js";

type Components = Float32Array | Uint32Array | Uint16Array;
type Collection =
  | "accessors"
  | "animations"
  | "bufferViews"
  | "images"
  | "materials"
  | "meshes"
  | "nodes"
  | "samplers"
  | "skins"
  | "textures";

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const TARGETS = { vertices: 34962, indices: 34963 };
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

const padded = (length: number): number => Math.ceil(length / 4) * 4;

/** Collects the parts of a glTF document, and its one buffer. */
export class GlbBuilder {
  /** Each extension that is used, and whether a reader must know it. */
  readonly extensions = new Map<string, boolean>();
  private readonly collections: Partial<Record<Collection, object[]>> = {};
  private readonly indices = new Map<string, number>();
  private readonly blocks: Uint8Array[] = [];
  private byteLength = 0;

  /** Gives the entry's index. */
  add(collection: Collection, entry: object): number {
    this.collections[collection] ??= [];
    return this.collections[collection].push(entry) - 1;
  }

  /** The same, but equal entries are one. */
  share(collection: Collection, entry: object): number {
    const key = collection + JSON.stringify(entry);
    const index = this.indices.get(key) ?? this.add(collection, entry);
    this.indices.set(key, index);
    return index;
  }

  addView(data: ArrayBufferView, use?: keyof typeof TARGETS): number {
    const { byteLength } = data;
    const view = { buffer: 0, byteOffset: this.byteLength, byteLength, target: use && TARGETS[use] };
    this.blocks.push(new Uint8Array(data.buffer, data.byteOffset, byteLength));
    this.byteLength += padded(byteLength);
    return this.add("bufferViews", view);
  }

  /** Positions and the times of keys need `hasBounds`. */
  addAccessor(
    numbers: Components,
    type: keyof typeof WIDTHS,
    use?: keyof typeof TARGETS,
    hasBounds = false,
  ): number {
    const width = WIDTHS[type];
    const [min, max] = [Infinity, -Infinity].map((start) => new Array<number>(width).fill(start));
    for (let at = 0; hasBounds && at < numbers.length; at++) {
      min[at % width] = Math.min(min[at % width], numbers[at]);
      max[at % width] = Math.max(max[at % width], numbers[at]);
    }
    return this.add("accessors", {
      bufferView: this.addView(numbers, use),
      componentType: numbers instanceof Float32Array ? 5126 : numbers instanceof Uint32Array ? 5125 : 5123,
      count: numbers.length / width,
      type,
      ...(hasBounds && { min, max }),
    });
  }

  /** `roots` are the nodes of the scene. */
  encode(roots: readonly number[]): Uint8Array<ArrayBuffer> {
    const used = [...this.extensions.keys()];
    const json = JSON.stringify({
      asset: { version: "2.0", generator: "Celwork" },
      extensionsUsed: unlessEmpty(used),
      extensionsRequired: unlessEmpty(used.filter((name) => this.extensions.get(name))),
      scene: 0,
      scenes: [{ nodes: unlessEmpty(roots) }],
      ...this.collections,
      buffers: this.byteLength > 0 ? [{ byteLength: this.byteLength }] : undefined,
    });
    const text = new TextEncoder().encode(json);
    const binaryStart = 20 + padded(text.length);
    const length = binaryStart + (this.byteLength && 8 + this.byteLength);
    if (length >= 2 ** 32) {
      throw new CelworkError("limit-exceeded", "this model is larger than the 4 GiB that a GLB can hold");
    }
    const bytes = new Uint8Array(length).fill(0x20, 20, binaryStart);
    const putWords = (start: number, words: readonly number[]): void => {
      for (const [at, word] of words.entries())
        new DataView(bytes.buffer).setUint32(start + at * 4, word, true);
    };
    putWords(0, [MAGIC, 2, length, binaryStart - 20, JSON_CHUNK]);
    bytes.set(text, 20);
    putWords(binaryStart, this.byteLength > 0 ? [this.byteLength, BINARY_CHUNK] : []);
    let offset = binaryStart + 8;
    for (const block of this.blocks) {
      bytes.set(block, offset);
      offset += padded(block.length);
    }
    return bytes;
  }
}

/** glTF allows no empty list. */
export function unlessEmpty<Item>(list: readonly Item[]): readonly Item[] | undefined {
  return list.length > 0 ? list : undefined;
}
