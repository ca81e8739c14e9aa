import * as v from "valibot";
import {
  choice as anyChoice,
  flag as anyFlag,
  text as anyText,
  list,
  mustBe,
  numberFrom,
  someFields,
  wholeFrom,
} from "../../model/schema/parts.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import { quickFields, testOf, withTest } from "./quick-fields.js";

// The parts of glTF 2.0 that a rig is made from. Any other field is passed over.

const MOST_PARTS = 1_000_000;

function parts<Output>(item: v.GenericSchema<unknown, Output>, most: number = MOST_PARTS) {
  return v.optional(list(item, 0, most), () => []);
}

function code<const Codes extends readonly number[]>(codes: Codes) {
  const schema = v.picklist(codes, mustBe(`one of ${codes.join(", ")}`));
  return withTest(schema, (input) => codes.includes(input as number));
}

function choice<const Names extends readonly string[]>(names: Names) {
  return withTest(anyChoice(names), (input) => names.includes(input as string));
}

function wholeIn(min: number, max: number, expected?: string) {
  const isWithin = (input: unknown): boolean =>
    Number.isInteger(input) && Number(input) >= min && Number(input) <= max;
  return withTest(wholeFrom(min, max, expected), isWithin);
}

const flag = withTest(anyFlag, (input) => typeof input === "boolean");
const text = withTest(anyText, (input) => typeof input === "string");
const whole = wholeIn(0, Number.MAX_SAFE_INTEGER, "a whole number, 0 or more");
const index = v.optional(whole);
const offset = v.optional(whole, 0);
const name = v.optional(text);
/** A bad one, such as the null that JSON makes of NaN, becomes NaN and is repaired later, with a warning. */
const real = v.fallback(numberFrom(-RIG_LIMITS.magnitude, RIG_LIMITS.magnitude), NaN);
const numbers = (count: number) =>
  v.optional(v.pipe(v.array(real, mustBe("a list")), v.length(count, `must have ${count} numbers`)));
const weights = v.optional(list(real, 0, RIG_LIMITS.morphTargets));
const record = (value: typeof whole) => v.record(v.string(), value, mustBe("an object"));
const extensions = <Entries extends v.ObjectEntries>(entries: Entries) => v.optional(someFields(entries));

const textureUse = someFields({
  index: whole,
  texCoord: offset,
  extensions: extensions({
    KHR_texture_transform: v.optional(
      someFields({ offset: numbers(2), rotation: v.optional(real), scale: numbers(2), texCoord: index }),
    ),
  }),
});

const material = someFields({
  pbrMetallicRoughness: v.optional(
    someFields({ baseColorFactor: numbers(4), baseColorTexture: v.optional(textureUse) }),
  ),
  emissiveFactor: numbers(3),
  emissiveTexture: v.optional(textureUse),
  alphaMode: v.optional(choice(["OPAQUE", "MASK", "BLEND"]), "OPAQUE"),
  alphaCutoff: v.optional(real, 0.5),
  doubleSided: v.optional(flag, false),
  extensions: extensions({
    KHR_materials_emissive_strength: v.optional(someFields({ emissiveStrength: v.optional(real) })),
    KHR_materials_unlit: v.optional(someFields({})),
    KHR_materials_pbrSpecularGlossiness: v.optional(
      someFields({ diffuseFactor: numbers(4), diffuseTexture: v.optional(textureUse) }),
    ),
  }),
});

export function missingEntry(name: string, index: unknown, count: number): string {
  return `there is no ${name}[${index}]; that list has ${count}, counted from 0`;
}

/**
 * The schema for one file. It checks each index that shape or movement depends on against that file's own lists.
 * One that leads to a material or a texture only warns, when it is read.
 */
export function gltfSchema(json: Record<string, unknown>) {
  const indexOf = (name: string): typeof whole => {
    const entries = json[name] ?? [];
    // A list that is no list has a fault of its own.
    const count = Array.isArray(entries) ? entries.length : Infinity;
    const message = ({ input }: { input: unknown }): string => missingEntry(name, input, count);
    const isWhole = testOf(whole);
    return withTest(
      v.pipe(whole, v.ltValue(count, message)),
      (input) => isWhole(input) && Number(input) < count,
    );
  };
  const [view, data] = [indexOf("bufferViews"), indexOf("accessors")];
  const attributes = record(data);

  const meshopt = someFields({
    buffer: indexOf("buffers"),
    byteOffset: offset,
    byteLength: whole,
    byteStride: wholeFrom(1, 256),
    count: whole,
    mode: choice(["ATTRIBUTES", "TRIANGLES", "INDICES"]),
    filter: v.optional(choice(["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"]), "NONE"),
  });

  const bufferView = quickFields({
    buffer: indexOf("buffers"),
    byteOffset: offset,
    byteLength: whole,
    byteStride: v.optional(wholeIn(0, 256)),
    extensions: extensions({
      EXT_meshopt_compression: v.optional(meshopt),
      KHR_meshopt_compression: v.optional(meshopt),
    }),
  });

  const accessor = quickFields({
    bufferView: v.optional(view),
    byteOffset: offset,
    componentType: code([5120, 5121, 5122, 5123, 5125, 5126]),
    normalized: v.optional(flag),
    count: whole,
    type: choice(["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]),
    sparse: v.optional(
      someFields({
        count: whole,
        indices: someFields({
          bufferView: view,
          byteOffset: offset,
          componentType: code([5121, 5123, 5125]),
        }),
        values: someFields({ bufferView: view, byteOffset: offset }),
      }),
    ),
  });

  const primitive = someFields({
    attributes,
    indices: v.optional(data),
    material: index,
    mode: v.optional(wholeFrom(0, 6), 4),
    targets: parts(attributes, RIG_LIMITS.morphTargets),
    extensions: extensions({
      KHR_draco_mesh_compression: v.optional(someFields({ bufferView: view, attributes: record(whole) })),
    }),
  });

  const node = someFields({
    name,
    children: parts(indexOf("nodes")),
    mesh: v.optional(indexOf("meshes")),
    skin: v.optional(indexOf("skins")),
    matrix: numbers(16),
    translation: numbers(3),
    rotation: numbers(4),
    scale: numbers(3),
    weights,
    extensions: extensions({ EXT_mesh_gpu_instancing: v.optional(someFields({ attributes })) }),
  });

  const event = v.strictObject({
    at: numberFrom(0, RIG_LIMITS.magnitude),
    name: v.pipe(v.string(), v.nonEmpty()),
    userData: v.optional(v.any()),
  });

  const animation = someFields({
    name,
    channels: parts(
      quickFields({
        sampler: whole,
        target: quickFields({ node: v.optional(indexOf("nodes")), path: text }),
      }),
    ),
    samplers: parts(
      quickFields({
        input: data,
        output: data,
        interpolation: v.optional(choice(["LINEAR", "STEP", "CUBICSPLINE"]), "LINEAR"),
      }),
    ),
    // Where `toGlb` keeps a clip's events. Other tools' extras may be anything.
    extras: v.fallback(v.optional(someFields({ events: parts(event) })), undefined),
  });

  return someFields({
    extensions: v.fallback(
      extensions({ VRM: v.optional(v.unknown()), VRMC_vrm: v.optional(v.unknown()) }),
      undefined,
    ),
    extensionsUsed: parts(text),
    extensionsRequired: parts(text),
    buffers: parts(someFields({ uri: v.optional(text), byteLength: whole })),
    bufferViews: parts(bufferView),
    accessors: parts(accessor),
    images: parts(someFields({ uri: v.optional(text), bufferView: index })),
    samplers: parts(someFields({ magFilter: index, wrapS: index, wrapT: index })),
    textures: parts(
      someFields({
        source: index,
        sampler: index,
        extensions: extensions({ EXT_texture_webp: v.optional(someFields({ source: index })) }),
      }),
    ),
    materials: parts(material),
    meshes: parts(someFields({ name, primitives: parts(primitive), weights })),
    nodes: parts(node, RIG_LIMITS.bones),
    skins: parts(
      someFields({
        joints: list(indexOf("nodes"), 1, RIG_LIMITS.skinMatrices),
        inverseBindMatrices: v.optional(data),
      }),
      RIG_LIMITS.bones,
    ),
    scene: v.optional(indexOf("scenes")),
    scenes: parts(someFields({ nodes: parts(indexOf("nodes")) })),
    animations: parts(animation, RIG_LIMITS.clips),
  });
}

export type Gltf = v.InferOutput<ReturnType<typeof gltfSchema>>;
export type GltfAccessor = Gltf["accessors"][number];
export type GltfBufferView = Gltf["bufferViews"][number];
export type GltfPrimitive = Gltf["meshes"][number]["primitives"][number];
export type GltfTextureUse = v.InferOutput<typeof textureUse>;
