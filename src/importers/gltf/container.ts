import * as v from "valibot";
import { CelworkError, invalidData, plural, throwFaults } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { ByteReader, damagedAt } from "../../codecs/byte-reader.js";
import { hasSignature } from "../../codecs/image-kind.js";
import { decodeText } from "../../codecs/text.js";
import { parseExportedJson } from "../../loader/json.js";
import type { SourceFile } from "../../loader/source-file.js";
import { isObject } from "../../model/schema/parts.js";
import { type Gltf, gltfSchema } from "./schema.js";

export type GltfFormat = "gltf" | "glb";

const CHUNK_HEADER_BYTES = 8;
/** No field that is read lies below this many objects and lists. */
const DEEPEST_FIELD = 10;

/** The file's JSON, with every field of the right type, and a GLB's own buffer. */
export async function openContainer(
  file: SourceFile,
  format: GltfFormat,
): Promise<{ gltf: Gltf; binary?: Uint8Array }> {
  const { json, binary } = format === "glb" ? await openGlb(file) : { json: file.json, binary: undefined };
  checkVersion(json);
  const schema = gltfSchema(json);
  const clean = v.safeParse(schema, json);
  if (clean.success) {
    return { gltf: clean.output, binary };
  }
  const nulls: (string | number)[][] = [];
  dropNulls(json, [], nulls);
  if (nulls.length > 0) {
    const alike = nulls.length > 1 ? `, like ${plural(nulls.length - 1, "other field")}` : "";
    file.scope.at(...nulls[0]).warn(`is null, and is read as absent${alike}`);
  }
  const gltf = file.scope.parse(schema, json);
  throwFaults(file.scope.faults);
  return { gltf, binary };
}

/** Deletes the fields that are null, which some exporters write for absent ones. Adds the path of each to `found`. */
function dropNulls(value: object, path: (string | number)[], found: (string | number)[][]): void {
  const fields = value as Record<string | number, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const field = fields[key];
    if (field === null && typeof key === "string" && delete fields[key]) {
      found.push([...path, key]);
    } else if (field && typeof field === "object" && key !== "extras" && path.length < DEEPEST_FIELD) {
      path.push(key);
      dropNulls(field, path, found);
      path.pop();
    }
  }
}

async function openGlb({ bytes, scope }: SourceFile): Promise<{ json: unknown; binary?: Uint8Array }> {
  const reader = new ByteReader(bytes, "little").skip(4);
  const version = reader.uint32();
  if (version !== 2) {
    refuseVersion(String(version), "byte 4");
  }
  const length = reader.uint32();
  let text: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  while (reader.offset + CHUNK_HEADER_BYTES <= length && binary === undefined) {
    const size = reader.uint32();
    const [kind, chunk] = [reader.bytes(4), reader.bytes(size)];
    text ??= hasSignature(kind, "JSON") ? chunk : undefined;
    binary = hasSignature(kind, "BIN\0") ? chunk : undefined;
  }
  if (text === undefined) {
    throw damagedAt(12, "a GLB must start with a JSON chunk");
  }
  // Some exporters pad the chunk with zeros instead of spaces.
  let end = text.length;
  while (text[end - 1] === 0) end--;
  const warn = (reason: string): void => scope.warn(reason);
  const { json } = await parseExportedJson(decodeText(text.subarray(0, end), warn), warn);
  return { json, binary };
}

function checkVersion(json: unknown): asserts json is Record<string, unknown> {
  const asset = isObject(json) && isObject(json.asset) ? json.asset : {};
  const { version, minVersion } = asset;
  if (typeof version !== "string" && typeof version !== "number") {
    throw invalidData('is missing; a glTF file needs "asset": { "version": "2.0" }', "asset.version");
  }
  if (!/^2(\.|$)/.test(String(version))) {
    refuseVersion(String(version), "asset.version");
  }
  if (typeof minVersion === "string" && minVersion !== "2.0") {
    refuseVersion(minVersion, "asset.minVersion");
  }
}

function refuseVersion(version: string, place: string): never {
  const mend = /^[01]/.test(version)
    ? 'upgrade it with "npx gltf-pipeline -i FILE -o new.glb"'
    : "export it as glTF 2.0";
  const reason = `this is glTF version ${quote(version)}, and Celwork reads 2.0; ${mend}`;
  throw new CelworkError("unsupported-format", reason, { place });
}
