import type { FBXDocument, FBXNode, FBXProperty } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError } from "../../base/errors.js";
import { ByteReader, cutOffAt, damagedAt } from "../../codecs/byte-reader.js";
import { viewOf } from "../../codecs/encoding/bytes.js";
import { GREATEST_RATIO, inflateExactly, ZLIB_HEADER_BYTES } from "../../codecs/inflate.js";
import { type Budget, checkDepth, checkVersion, LIST, RECORD_COST } from "./document.js";

// Babylon's own parser allocates whatever size a file states, and takes most of three.js's whole loading time.

const BYTE_ORDER_AT = 22;
const POOL_BYTES = 2 ** 16;
const WORDS = 4093;
const FIRST_WIDE_VERSION = 7500;
const ARRAYS = {
  f: ["float32[]", Float32Array],
  d: ["float64[]", Float64Array],
  i: ["int32[]", Int32Array],
  l: ["int64[]", Float64Array],
  b: ["boolean[]", Uint8Array],
  c: ["boolean[]", Uint8Array],
} as const;
/** Large arrays that a rig has no use for, and which are not unpacked. */
const UNUSED = /^(Edges|Smoothing|NormalsW|(Tangents|Binormals)(W|Index)?|BlendWeights)$/;

export function parseBinary(bytes: Uint8Array, budget: Budget): FBXDocument {
  const reader = new ByteReader(bytes, "little").seek(BYTE_ORDER_AT);
  if (reader.uint8() !== 0) {
    throw new CelworkError(
      "unsupported-format",
      "this FBX file is big-endian; export it again on a PC or a Mac",
    );
  }
  const version = reader.uint32();
  checkVersion(version);
  const parser = new BinaryParser(reader, version >= FIRST_WIDE_VERSION, budget);
  return { version, nodes: parser.records(Infinity, 0) };
}

class BinaryParser {
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();
  /** The latest text that was read, for each of some hashes. */
  private readonly words = new Array<string>(WORDS).fill("");
  private pool = new Uint8Array(0);
  private pooled = 0;

  constructor(
    private readonly reader: ByteReader,
    private readonly hasWideSizes: boolean,
    private readonly budget: Budget,
  ) {
    this.view = viewOf(reader.file);
  }

  /** Reads up to `limit`, or to the empty record that ends a list. */
  records(limit: number, depth: number): FBXNode[] {
    const { reader } = this;
    const records: FBXNode[] = [];
    while (reader.offset < limit) {
      const start = reader.offset;
      const end = this.size();
      const count = this.size();
      const valueBytes = this.size();
      const name = this.text(reader.uint8());
      if (end === 0) {
        break;
      }
      if (end > limit || reader.offset + valueBytes > end || count > valueBytes) {
        throw damagedAt(start, "a record's sizes do not fit together");
      }
      if (end > reader.file.length) {
        throw cutOffAt(reader.file.length);
      }
      checkDepth(depth);
      this.budget.spend("values", RECORD_COST);
      if (!UNUSED.test(name)) {
        const valuesEnd = reader.offset + valueBytes;
        const properties = count > 1 && LIST.test(name) ? [this.list(count)] : this.values(count);
        if (reader.offset !== valuesEnd) {
          throw damagedAt(start, "a record's values do not end where it says");
        }
        records.push({ name, properties, children: this.records(end, depth + 1) });
      }
      reader.seek(end);
    }
    return records;
  }

  private size(): number {
    return this.reader.uint32() + (this.hasWideSizes ? this.reader.uint32() * 2 ** 32 : 0);
  }

  private text(length: number): string {
    const start = this.take(length);
    const { file } = this.reader;
    // Most text is one of a few short words, which are made only once.
    const slot = length > 0 ? (file[start] * 31 + file[start + length - 1] * 7 + length * 131) % WORDS : 0;
    const known = this.words[slot];
    let same = 0;
    while (same < length && known.charCodeAt(same) === file[start + same] && file[start + same] < 128) same++;
    if (same !== length || known.length !== length) {
      this.words[slot] = this.decoder.decode(file.subarray(start, start + Math.min(length, 2 ** 27)));
    }
    return this.words[slot];
  }

  /** Moves on by `count` bytes, and returns where they start. */
  private take(count: number): number {
    return this.reader.skip(count).offset - count;
  }

  private values(count: number): FBXProperty[] {
    this.budget.spend("values", count);
    const values = new Array<FBXProperty>(count);
    for (let at = 0; at < count; at++) {
      values[at] = this.value();
    }
    return values;
  }

  private list(count: number): FBXProperty {
    this.budget.spend("arrayBytes", count * Float64Array.BYTES_PER_ELEMENT);
    const value = new Float64Array(count).map(() => {
      const each = this.value().value;
      return typeof each === "number" ? each : NaN;
    });
    return { type: "float64[]", value };
  }

  private value(): FBXProperty {
    const { reader, view } = this;
    const code = String.fromCharCode(reader.uint8());
    switch (code) {
      case "S":
        return { type: "string", value: this.text(reader.uint32()) };
      case "D":
        return { type: "float64", value: view.getFloat64(this.take(8), true) };
      case "F":
        return { type: "float32", value: view.getFloat32(this.take(4), true) };
      case "I":
        return { type: "int32", value: reader.int32() };
      case "Y":
        return { type: "int16", value: reader.int16() };
      case "B":
      case "C":
      case "Z":
        return { type: "int32", value: reader.uint8() };
      case "L": {
        const whole = view.getBigInt64(this.take(8), true);
        const value = Number(whole);
        // An id that a double cannot hold is known by its digits.
        return { type: "int64", value, raw: Number.isSafeInteger(value) ? undefined : String(whole) };
      }
      case "R":
        return { type: "raw", value: reader.bytes(reader.uint32()) };
      default:
        return this.array(code);
    }
  }

  private array(code: string): FBXProperty {
    const { reader } = this;
    const start = reader.offset - 1;
    if (!Object.hasOwn(ARRAYS, code)) {
      throw damagedAt(start, "a value is of no known type");
    }
    const [type, Elements] = ARRAYS[code as keyof typeof ARRAYS];
    const size = reader.uint32() * Elements.BYTES_PER_ELEMENT;
    const isPacked = reader.uint32() !== 0;
    const stored = reader.bytes(reader.uint32());
    if (isPacked ? size > stored.length * GREATEST_RATIO : size !== stored.length) {
      throw damagedAt(start, "an array has another length than it says");
    }
    this.budget.spend("arrayBytes", size);
    const damaged = (problem: string): CelworkError => damagedAt(start, `an array ${problem}`);
    const { buffer, byteOffset } = isPacked
      ? inflateExactly(stored.subarray(ZLIB_HEADER_BYTES), size, damaged)
      : this.aligned(stored);
    const value = new Elements(buffer as ArrayBuffer, byteOffset, size / Elements.BYTES_PER_ELEMENT);
    return { type, value: code === "l" ? fromIntegers(value as Float64Array) : value };
  }

  /** A copy that starts at a multiple of 8. A clip has thousands of tiny arrays, and a buffer for each is slow. */
  private aligned(bytes: Uint8Array): Uint8Array {
    if (this.pooled + bytes.length > this.pool.length) {
      [this.pool, this.pooled] = [new Uint8Array(Math.max(bytes.length, POOL_BYTES)), 0];
    }
    const copy = this.pool.subarray(this.pooled, this.pooled + bytes.length);
    copy.set(bytes);
    this.pooled += Math.ceil(bytes.length / 8) * 8;
    return copy;
  }
}

/** Turns the bits of 64-bit integers into doubles, in place. */
function fromIntegers(doubles: Float64Array): Float64Array {
  const halves = new Int32Array(doubles.buffer, doubles.byteOffset, doubles.length * 2);
  for (let at = 0; at < doubles.length; at++) {
    doubles[at] = halves[at * 2 + 1] * 2 ** 32 + (halves[at * 2] >>> 0);
  }
  return doubles;
}
