import { type Accessor, type GLTF, Logger, WebIO } from "@gltf-transform/core";
import { CelworkError, messageOf, throwFaults, throwIfAborted } from "../../base/errors.js";
import type { SourceFile } from "../loading/source-file.js";
import type { Gltf, GltfPrimitive } from "./schema.js";

// glTF-Transform is handed only checked storage, already in memory, so that each fault has a place and it fetches nothing.

const DRACO = "KHR_draco_mesh_compression";

/** Every accessor, by its index, with interleaving, sparse values and Draco undone. */
export async function decodeAccessors(
  gltf: Gltf,
  views: readonly Uint8Array[],
  file: SourceFile,
): Promise<Accessor[]> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const strides = gltf.bufferViews.map(({ byteStride }) => byteStride || undefined);
  const accessors = await readAccessors(io, views, strides, { accessors: gltf.accessors });

  const packed = gltf.meshes.flatMap(({ primitives }, mesh) =>
    primitives.flatMap((primitive, index) => {
      const draco = primitive.extensions?.[DRACO];
      return draco ? [{ primitive, draco, place: file.scope.at("meshes", mesh, "primitives", index) }] : [];
    }),
  );
  if (packed.length === 0) {
    return accessors;
  }
  const decoder = await file.session.platform.createDracoDecoder?.();
  if (decoder === undefined) {
    // A file that does not require Draco holds its meshes unpacked as well.
    if (
      packed.every(({ primitive }) => gltf.accessors[primitive.attributes.POSITION]?.bufferView !== undefined)
    ) {
      return accessors;
    }
    const reason =
      "is packed with Draco, and this platform has no decoder for it; give it one, or export the model without Draco";
    throw new CelworkError("tool-failed", reason, { place: packed[0].place.place });
  }
  const { KHRDracoMeshCompression } = await import("@gltf-transform/extensions");
  io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ "draco3d.decoder": decoder });
  for (const { primitive, draco, place } of packed) {
    throwIfAborted(file.options.signal);
    try {
      for (const [index, accessor] of await unpack(
        io,
        gltf,
        primitive,
        views[draco.bufferView],
        draco.attributes,
      )) {
        accessors[index] = accessor;
      }
    } catch (error) {
      place.fault(
        `the Draco data is damaged (${messageOf(error)}); export the model again`,
        "malformed-file",
      );
    }
  }
  throwFaults(file.scope.faults);
  return accessors;
}

/** Unpacks one primitive, as a document of its own. */
async function unpack(
  io: WebIO,
  gltf: Gltf,
  primitive: GltfPrimitive,
  bytes: Uint8Array,
  ids: Readonly<Record<string, number>>,
): Promise<[index: number, accessor: Accessor][]> {
  const names = Object.keys(ids).filter((name) => Object.hasOwn(primitive.attributes, name));
  const wanted = names.map((name) => primitive.attributes[name]);
  const indices = primitive.indices === undefined ? undefined : wanted.push(primitive.indices) - 1;
  const attributes = Object.fromEntries(names.map((name, at) => [name, at]));
  const draco = { bufferView: 0, attributes: Object.fromEntries(names.map((name) => [name, ids[name]])) };
  const accessors = await readAccessors(io, [bytes], [], {
    extensionsUsed: [DRACO],
    accessors: wanted.map((index) => ({
      ...gltf.accessors[index],
      bufferView: undefined,
      sparse: undefined,
    })),
    meshes: [{ primitives: [{ attributes, indices, extensions: { [DRACO]: draco } }] }],
  });
  return wanted.map((index, at) => [index, accessors[at]]);
}

async function readAccessors(
  io: WebIO,
  views: readonly Uint8Array[],
  strides: readonly (number | undefined)[],
  parts: Partial<GLTF.IGLTF>,
): Promise<Accessor[]> {
  const json: GLTF.IGLTF = {
    asset: { version: "2.0" },
    buffers: views.map(({ byteLength }, index) => ({ uri: String(index), byteLength })),
    bufferViews: views.map(({ byteLength }, buffer) => ({ buffer, byteLength, byteStride: strides[buffer] })),
    ...parts,
  };
  const resources = Object.fromEntries((views as Uint8Array<ArrayBuffer>[]).entries());
  return (await io.readJSON({ json, resources })).getRoot().listAccessors();
}
