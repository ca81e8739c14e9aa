import { CelworkError, messageOf, plural, throwFaults } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { decodeDataUri } from "../../loader/data-uri.js";
import { loadAll } from "../../loader/load-session.js";
import type { SourceFile } from "../../loader/source-file.js";
import { describeNonContent } from "../../loader/unsupported.js";
import { isDataUri, isWebUrl } from "../../loader/uri-kind.js";
import type { Scope } from "../../model/scope.js";
import { WIDTHS } from "./components.js";
import type { Gltf, GltfBufferView } from "./schema.js";

type Meshopt = NonNullable<NonNullable<GltfBufferView["extensions"]>["EXT_meshopt_compression"]>;

function meshoptOf({ extensions }: GltfBufferView): Meshopt | undefined {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
}

export function reaches(end: number, holder: string, length: number): string {
  return `reaches byte ${end} of ${holder}, which has ${plural(length, "byte")}; export the model again`;
}

/** Checks the sizes that the file states, before anything is read or allocated. */
export function checkSizes({ buffers, bufferViews, accessors }: Gltf, root: Scope): void {
  let total = 0;
  const admit = (bytes: number, list: string, index: number): void => {
    total += bytes;
    if (total > LIMITS.fileBytes) {
      const reason = `takes ${plural(bytes, "byte")}, and a model's data may unpack to at most ${LIMITS.fileBytes / 2 ** 20} MB in all`;
      throw new CelworkError("limit-exceeded", reason, { place: root.at(list, index).place });
    }
  };
  bufferViews.forEach((view, index) => {
    const meshopt = meshoptOf(view);
    const { buffer, byteOffset, byteLength } = meshopt ?? view;
    if (byteOffset + byteLength > buffers[buffer].byteLength) {
      root
        .at("bufferViews", index)
        .fault(reaches(byteOffset + byteLength, `buffers[${buffer}]`, buffers[buffer].byteLength));
    }
    admit(meshopt ? meshopt.count * meshopt.byteStride : 0, "bufferViews", index);
  });
  accessors.forEach(({ count, type }, index) => {
    admit(count * WIDTHS[type] * Float32Array.BYTES_PER_ELEMENT, "accessors", index);
  });
}

/** The bytes that a `uri` stands for, or why there are none. Only an abort is thrown. */
export async function readUri(
  file: SourceFile,
  uri: string,
  place: Scope,
): Promise<Uint8Array | CelworkError> {
  const explain = (error: unknown): CelworkError => {
    if (!(error instanceof CelworkError) || error.code === "aborted") {
      throw error;
    }
    const what = isDataUri(uri) ? "" : `${quote(uri)} cannot be loaded: `;
    return new CelworkError(error.code, what + error.faults[0].reason);
  };
  try {
    if (isDataUri(uri)) {
      return decodeDataUri(uri);
    }
    const path = pathOf(uri, file).replaceAll("\\", "/");
    // Progress counts the file as done even if it is missing.
    return await file.session.count(file.session.platform.resolve(file.location, path), () =>
      file.follow(path, place, path === uri ? [] : [uri], async ({ bytes }) => bytes).catch(explain),
    );
  } catch (error) {
    return explain(error);
  }
}

/** A `uri` is a URL, and the loader takes a path or a whole URL. */
function pathOf(uri: string, { location, options }: SourceFile): string {
  if (isWebUrl(uri) || Object.hasOwn(options.files ?? {}, uri)) {
    return uri;
  }
  try {
    return isWebUrl(location) ? new URL(uri, location).href : decodeURIComponent(uri);
  } catch {
    // Exporters often leave a name as it is, "%" and all.
    return uri;
  }
}

/** The bytes of each buffer view, unpacked. A buffer that only stands in for packed data is not read. */
export async function readBufferViews(
  gltf: Gltf,
  binary: Uint8Array | undefined,
  file: SourceFile,
): Promise<Uint8Array[]> {
  const { scope } = file;
  const stored = gltf.bufferViews.map((view) => meshoptOf(view) ?? view);
  const buffers: Uint8Array[] = [];
  await loadAll([...new Set(stored.map(({ buffer }) => buffer))], async (index) => {
    const { uri, byteLength } = gltf.buffers[index];
    const place = scope.at("buffers", index);
    const own = index === 0 ? binary : undefined;
    const bytes = uri === undefined ? own : await readUri(file, uri, place);
    if (bytes === undefined) {
      place.fault('has no "uri", and is not the binary chunk of a GLB; export the model again');
    } else if (bytes instanceof CelworkError) {
      place.fault(bytes.message, bytes.code);
    } else if (bytes.length < byteLength) {
      const what = uri === undefined || isDataUri(uri) ? "the buffer" : quote(uri);
      const standIn = describeNonContent(bytes);
      const why = standIn ?? "it is cut off, or is another model's";
      place.fault(
        `${what} has ${plural(bytes.length, "byte")} but needs ${byteLength}: ${why}`,
        standIn === undefined ? "malformed-file" : "unsupported-format",
      );
    } else {
      buffers[index] = bytes;
    }
  });
  throwFaults(scope.faults);

  const views = stored.map(({ buffer, byteOffset, byteLength }) =>
    buffers[buffer].subarray(byteOffset, byteOffset + byteLength),
  );
  for (let index = 0; index < views.length; index++) {
    const meshopt = meshoptOf(gltf.bufferViews[index]);
    if (meshopt !== undefined)
      views[index] = await unpack(views[index], meshopt, scope.at("bufferViews", index));
  }
  throwFaults(scope.faults);
  return views;
}

async function unpack(packed: Uint8Array, meshopt: Meshopt, place: Scope): Promise<Uint8Array> {
  const { count, byteStride, mode, filter } = meshopt;
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(count * byteStride);
  try {
    checkLayout(meshopt);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  } catch (error) {
    const reason = `the meshopt data is damaged (${messageOf(error)}); export the model again`;
    place.fault(reason, "malformed-file");
  }
  return bytes;
}

/** The decoder trusts these numbers, and every load shares its memory. */
function checkLayout({ count, byteStride, mode, filter }: Meshopt): void {
  const strides: Record<string, number[]> = { OCTAHEDRAL: [4, 8], COLOR: [4, 8], QUATERNION: [8] };
  const fits =
    mode === "ATTRIBUTES"
      ? byteStride % 4 === 0 && (strides[filter]?.includes(byteStride) ?? true)
      : filter === "NONE" && [2, 4].includes(byteStride) && (mode === "INDICES" || count % 3 === 0);
  if (!fits) {
    throw new Error("its count, byteStride, mode and filter do not go together");
  }
}
