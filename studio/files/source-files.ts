// The files that imported art was loaded from. A draft keeps them, since its edits mean nothing without that very art.
import type { Addins } from "celwork/addin";
import { type LinkedSource, linkSource } from "celwork/formats";
import { type LoadOptions, load } from "celwork/web";
import { pathOf } from "../opening/chosen-files.js";

/** A folder that was dropped may hold far more than the art. Past this many bytes, a draft goes without them. */
const MOST_BYTES = 2 ** 27;
const MANIFEST = "source/files.json";

export interface SourceFiles {
  /** The name of the art among `files`. */
  readonly path: string;
  /** By their paths. The sidecar is among them, if there is one. */
  readonly files: ReadonlyMap<string, Blob>;
  /** Those that are named by an absolute path or a URL. */
  readonly supplied: Readonly<Record<string, Uint8Array>>;
}

export const sidecarNameOf = (art: string): string => `${art}.cel.json`;

/** They are copied, since a file that was dropped can no longer be read once it has changed on disk. */
export async function sourceFilesOf(given: readonly File[], options: LoadOptions): Promise<SourceFiles> {
  const copies = (isSmall(given) ? given : []).map(async (file) => new Blob([await file.arrayBuffer()]));
  const blobs = await Promise.all(copies);
  const files = new Map(given.map((file, index) => [pathOf(file), blobs[index] ?? file]));
  return { path: options.path ?? pathOf(given[0]), files, supplied: options.files ?? {} };
}

export function hasSidecar({ path, files }: SourceFiles): boolean {
  return files.has(sidecarNameOf(path));
}

export function withSidecar(source: SourceFiles, text: string): SourceFiles {
  return { ...source, files: new Map(source.files).set(sidecarNameOf(source.path), new Blob([text])) };
}

export async function loadSource(
  { path, files, supplied }: SourceFiles,
  addins: Addins,
): Promise<LinkedSource> {
  const named = [...files].map(([name, blob]) => new File([blob], name));
  const source = await linkSource(
    await load(named, { path, files: supplied, allow: Object.keys(supplied), addins }),
  );
  if (source === undefined) {
    throw new Error(`${path} is no longer imported art. Open it again.`);
  }
  return source;
}

/** Entries for a draft's bundle. `text` is the sidecar that its edits were made on. */
export async function packSource(
  { path, files, supplied }: SourceFiles,
  text: string,
): Promise<Record<string, Uint8Array>> {
  if (!isSmall([...files.values()])) {
    return {};
  }
  const read = [...files.values()].map(async (blob) => new Uint8Array(await blob.arrayBuffer()));
  const contents = [...(await Promise.all(read)), ...Object.values(supplied)];
  const manifest = { path, files: [...files.keys()], supplied: Object.keys(supplied), text };
  return {
    ...Object.fromEntries(contents.map((bytes, index) => [`source/${index}`, bytes])),
    [MANIFEST]: new TextEncoder().encode(JSON.stringify(manifest)),
  };
}

export function unpackSource(
  entries: Record<string, Uint8Array>,
): { source: SourceFiles; text: string } | undefined {
  if (entries[MANIFEST] === undefined) {
    return undefined;
  }
  const manifest: { path: string; files: string[]; supplied: string[]; text: string } = JSON.parse(
    new TextDecoder().decode(entries[MANIFEST]),
  );
  const bytesAt = (index: number): Uint8Array<ArrayBuffer> => new Uint8Array(entries[`source/${index}`]);
  const files = new Map(manifest.files.map((name, index) => [name, new Blob([bytesAt(index)])]));
  const supplied = Object.fromEntries(
    manifest.supplied.map((name, index) => [name, bytesAt(files.size + index)]),
  );
  return { source: { path: manifest.path, files, supplied }, text: manifest.text };
}

function isSmall(files: readonly Blob[]): boolean {
  return files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES;
}
