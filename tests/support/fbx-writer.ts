import { deflateSync } from "node:zlib";

type Numbers = Float64Array | Float32Array | Int32Array | BigInt64Array;
export type FbxValue = number | bigint | string | Uint8Array | Numbers;
export type FbxRecord = [name: string, values?: FbxValue[], children?: FbxRecord[]];
type Properties = Record<string, number | string | bigint | readonly number[]>;
/** Seconds and a value. */
type Key = readonly [number, number];
export type Curve =
  readonly Key[] | { keys: readonly Key[]; flags?: number; data?: number[]; more?: FbxRecord[] };

export const KEY_FLAGS = { constant: 0x2, linear: 0x4, cubic: 0x408 };
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const ticksOf = (seconds: number, rate = 46_186_158_000): bigint => BigInt(Math.round(seconds * rate));
const ARRAY_CODES: Record<string, string> = {
  Float64Array: "d",
  Float32Array: "f",
  Int32Array: "i",
  BigInt64Array: "l",
};
const CURVE_NAMES: Record<string, string> = {
  "Lcl Translation": "T",
  "Lcl Rotation": "R",
  "Lcl Scaling": "S",
};

function words(...numbers: number[]): Buffer {
  return Buffer.from(Uint32Array.from(numbers).buffer);
}

function binaryValue(value: FbxValue): Buffer[] {
  if (typeof value === "string" || value instanceof Uint8Array) {
    const isText = typeof value === "string";
    const bytes = isText ? Buffer.from(value.replace(/^(\w+)::(.*)$/s, "$2\0\x01$1")) : Buffer.from(value);
    return [Buffer.from(isText ? "S" : "R"), words(bytes.length), bytes];
  }
  if (typeof value === "object") {
    const raw = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    const stored = raw.length > 64 ? deflateSync(raw) : raw;
    return [
      Buffer.from(ARRAY_CODES[value.constructor.name]),
      words(value.length, Number(stored !== raw), stored.length),
      stored,
    ];
  }
  const [code, array] =
    typeof value === "bigint"
      ? (["L", BigInt64Array.of(value)] as const)
      : (value | 0) === value
        ? (["I", Int32Array.of(value)] as const)
        : (["D", Float64Array.of(value)] as const);
  return [Buffer.from(code), Buffer.from(array.buffer)];
}

export function binaryFbx(records: readonly FbxRecord[], version = 7400): Buffer {
  const sizeBytes = version >= 7500 ? 8 : 4;
  const parts = [Buffer.from("Kaydara FBX Binary  \0\x1a\0"), words(version)];
  let length = 27;
  const push = (part: Buffer): void => {
    parts.push(part);
    length += part.length;
  };
  const writeAll = (list: readonly FbxRecord[]): void => {
    for (const [name, values = [], children] of list) {
      const header = Buffer.alloc(sizeBytes * 3 + 1 + name.length);
      const body = Buffer.concat(values.flatMap(binaryValue));
      push(header);
      push(body);
      if (children) writeAll(children);
      for (const [at, size] of [length, values.length, body.length].entries()) {
        header.writeUInt32LE(size, at * sizeBytes);
      }
      header.write(String.fromCharCode(name.length) + name, sizeBytes * 3, "latin1");
    }
    push(Buffer.alloc(sizeBytes * 3 + 1));
  };
  writeAll(records);
  return Buffer.concat([...parts, Buffer.alloc(160)]);
}

export function asciiFbx(records: readonly FbxRecord[], version = 7400): Buffer {
  const textOf = (value: FbxValue, name: string): string => {
    if (value instanceof Uint8Array) {
      return `,\n"${Buffer.from(value)
        .toString("base64")
        .replace(/.{64}(?=.)/g, '$&",\n"')}"`;
    }
    if (typeof value !== "object") {
      return typeof value === "string" ? `"${value.replaceAll('"', "&quot;")}"` : String(value);
    }
    const numbers = name === "KeyAttrDataFloat" ? new Int32Array(value.buffer) : value;
    return `*${value.length} {\na: ${numbers.join()}\n}`;
  };
  const write = ([name, values = [], children]: FbxRecord): string =>
    `${name}: ${values.map((value) => textOf(value, name)).join(", ")}${children ? ` {\n${children.map(write).join("")}}` : ""}\n`;
  return Buffer.from(
    `; FBX ${String(version)[0]}.${String(version)[1]}.0 project file\n${records.map(write).join("")}`,
  );
}

export function properties(given: Properties): FbxRecord {
  const entries = Object.entries(given).map(([name, value]): FbxRecord => {
    const values = Array.isArray(value) ? value : [value];
    const type = name.startsWith("Lcl") ? name : values.length === 3 ? "Vector3D" : "Number";
    return ["P", [name, type, "", "A", ...values]];
  });
  return ["Properties70", [], entries];
}

/** A `LayerElement` record. `arrays` are its values, and perhaps their indices. */
export function layer(kind: string, mapping: string, arrays: Record<string, Numbers | string>): FbxRecord {
  const isIndexed = Object.keys(arrays).some((name) => /Index$|^Materials$/.test(name));
  const fields = {
    MappingInformationType: mapping,
    ReferenceInformationType: isIndexed ? "IndexToDirect" : "Direct",
    ...arrays,
  };
  return [`LayerElement${kind}`, [0], Object.entries(fields).map(([name, value]) => [name, [value]])];
}

/** Builds a file of FBX 7, in metres with y up unless `settings` say otherwise. Objects are known by their ids. */
export class Fbx {
  readonly settings: Properties = { UnitScaleFactor: 100 };
  readonly header: FbxRecord[] = [];
  readonly objects: FbxRecord[] = [];
  readonly connections: FbxRecord[] = [];
  nextId = 1000n;
  ticksPerSecond = 46_186_158_000;

  add(
    type: string,
    name: string,
    kind: string,
    children: FbxRecord[],
    owner?: bigint,
    property?: string,
  ): bigint {
    const id = this.nextId++;
    this.objects.push([type, [id, `${type}::${name}`, kind], children]);
    if (owner !== undefined) this.link(id, owner, property);
    return id;
  }

  link(child: bigint, owner: bigint, property?: string): void {
    this.connections.push(["C", property ? ["OP", child, owner, property] : ["OO", child, owner]]);
  }

  node(name: string, given: Properties = {}, parent = 0n, kind = "LimbNode"): bigint {
    return this.add(
      "Model",
      name,
      kind,
      [properties({ RotationActive: 1, InheritType: 1, ...given })],
      parent,
    );
  }

  geometry(
    node: bigint,
    points: ArrayLike<number>,
    polygons: readonly number[][],
    layers: FbxRecord[] = [],
  ): bigint {
    const corners = polygons.flatMap((polygon) =>
      polygon.map((point, at) => (at === polygon.length - 1 ? ~point : point)),
    );
    const arrays: FbxRecord[] = [
      ["Vertices", [Float64Array.from(points)]],
      ["PolygonVertexIndex", [Int32Array.from(corners)]],
    ];
    return this.add("Geometry", "", "Mesh", [...arrays, ...layers], node);
  }

  /** `bound` is the joint's world matrix, and `toJoint` leads from the mesh to the joint. */
  skin(
    geometry: bigint,
    clusters: readonly {
      joint: bigint;
      points: number[];
      weights: number[];
      bound?: number[];
      toJoint?: number[];
    }[],
  ): void {
    const skin = this.add("Deformer", "", "Skin", [], geometry);
    for (const { joint, points, weights, bound = IDENTITY, toJoint = IDENTITY } of clusters) {
      const fields: FbxRecord[] = [
        ["Indexes", [Int32Array.from(points)]],
        ["Weights", [Float64Array.from(weights)]],
        ["Transform", [Float64Array.from(toJoint)]],
        ["TransformLink", [Float64Array.from(bound)]],
      ];
      this.link(joint, this.add("Deformer", "", "Cluster", fields, skin));
    }
  }

  /** Each shape is the percentage at which it is full, some points, and their offsets. */
  morph(geometry: bigint, percent: number, shapes: readonly [number, number[], number[]][]): bigint {
    const fields: FbxRecord[] = [
      ["DeformPercent", [percent]],
      ["FullWeights", [Float64Array.from(shapes, ([stop]) => stop)]],
    ];
    const channel = this.add(
      "Deformer",
      "smile",
      "BlendShapeChannel",
      fields,
      this.add("Deformer", "", "BlendShape", [], geometry),
    );
    for (const [, points, offsets] of shapes) {
      const arrays: FbxRecord[] = [
        ["Indexes", [Int32Array.from(points)]],
        ["Vertices", [Float64Array.from(offsets)]],
      ];
      this.add("Geometry", "", "Shape", arrays, channel);
    }
    return channel;
  }

  material(node: bigint, given: Properties = {}): bigint {
    return this.add("Material", "paint", "", [["ShadingModel", ["phong"]], properties(given)], node);
  }

  texture(
    material: bigint,
    path: string,
    content?: Uint8Array,
    given: Properties = {},
    slot = "DiffuseColor",
  ): void {
    const named: FbxRecord[] = [["RelativeFilename", [path]]];
    const texture = this.add("Texture", "", "", [...named, properties(given)], material, slot);
    this.add("Video", "", "Clip", content ? [...named, ["Content", [content]]] : named, texture);
  }

  /** Gives the id of its first layer. The take's own is one less. */
  take(name: string, span?: readonly [number, number]): bigint {
    const [LocalStart, LocalStop] = (span ?? [0, 0]).map((time) => ticksOf(time, this.ticksPerSecond));
    const stack = this.add("AnimationStack", name, "", [properties({ LocalStart, LocalStop })]);
    return this.add("AnimationLayer", "Base", "", [], stack);
  }

  /** `curves` are by their channels: X, Y, Z or DeformPercent. Keys are linear, unless a curve has flags. */
  animate(onLayer: bigint, target: bigint, property: string, curves: Record<string, Curve>): void {
    const owner = this.add("AnimationCurveNode", CURVE_NAMES[property] ?? property, "", [], onLayer);
    this.link(owner, target, property);
    for (const [channel, curve] of Object.entries(curves)) {
      const {
        keys,
        flags = KEY_FLAGS.linear,
        data = [0, 0, 0, 0],
        more = [],
      } = "length" in curve ? { keys: curve } : curve;
      const fields: FbxRecord[] = [
        ["KeyTime", [BigInt64Array.from(keys, ([time]) => ticksOf(time, this.ticksPerSecond))]],
        ["KeyValueFloat", [Float32Array.from(keys, ([, value]) => value)]],
        ["KeyAttrFlags", [Int32Array.of(flags)]],
        ["KeyAttrDataFloat", [Float32Array.from(data)]],
        ["KeyAttrRefCount", [Int32Array.of(keys.length)]],
      ];
      this.add("AnimationCurve", "", "", [...fields, ...more], owner, `d|${channel}`);
    }
  }

  records(version = 7400): FbxRecord[] {
    return [
      ["FBXHeaderExtension", [], [["FBXVersion", [version]], ...this.header]],
      ["GlobalSettings", [], [properties(this.settings)]],
      ["Objects", [], this.objects],
      ["Connections", [], this.connections],
    ];
  }

  binary(version = 7400): Buffer {
    return binaryFbx(this.records(version), version);
  }

  ascii(version = 7400): Buffer {
    return asciiFbx(this.records(version), version);
  }
}
