import { toBase64 } from "@exodus/bytes/base64.js";
import { knownOptions, oneOf } from "../../base/arguments.js";
import { throwIfAborted } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { AnimationData } from "../../model/animation-data.js";
import { encodeBundle } from "./encode-bundle.js";
import { checkLoadable, encodeJson, type ImageFile, type Snapshot, takeSnapshot } from "./snapshot.js";

/** Options of `toBytes`. */
export interface ToBytesOptions {
  /** A `.celz` bundle, or a `.cel.json` that holds its images as `data:` URIs. Default "celz". */
  readonly format?: "celz" | "json";
  /** Ends the work, with the error "aborted". */
  readonly signal?: AbortSignal;
}

/**
 * The data and its images as one file, which `load` takes back. The same data always gives the same bytes.
 *
 * @example const blob = new Blob([await toBytes(data, { format: "celz" })]);
 */
export async function toBytes(
  data: AnimationData,
  options: ToBytesOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  knownOptions(options, ["format", "signal"]);
  const format = oneOf(options.format ?? "celz", ["celz", "json"], "the format");
  const snapshot = await takeSnapshot(data, options.signal);
  const bytes = format === "celz" ? await encodeBundle(snapshot) : encodeEmbedded(snapshot);
  throwIfAborted(options.signal);
  return bytes;
}

function encodeEmbedded(snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  const size = snapshot.images.reduce((sum, { file }) => sum + (file.bytes.length * 4) / 3, 0);
  checkLoadable("JSON that holds these images", size, LIMITS.textBytes, 'use the format "celz"');
  return encodeJson(snapshot, new Map(snapshot.images.map(({ name, file }) => [name, dataUriOf(file)])));
}

export function dataUriOf({ bytes, kind }: ImageFile): string {
  return `data:image/${kind};base64,${toBase64(bytes)}`;
}
