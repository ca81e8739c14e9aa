import { refuse } from "../base/arguments.js";
import { CelworkError, messageOf, rethrowInFile } from "../base/errors.js";
import { listNames, quote } from "../base/suggest.js";
import { folderOf, foldName, pathWithin } from "../codecs/zip/entry-names.js";
import { checkFileSize } from "../loader/download.js";
import { baseName } from "../loader/file-names.js";
import type { Source } from "../loader/open-source.js";
import type { Platform } from "../loader/platform.js";
import type { NamedFile } from "../loader/sequence.js";
import { escapePath, isWebUrl } from "../loader/uri-kind.js";
import { chooseMain, type Kind } from "./main-file.js";
import { resolveUrl } from "./platform.js";

interface Opened {
  readonly source: Source;
  readonly platform: Platform;
}

/** Makes a source of what is not a URL. `fetching` is the platform for all that lies on the web. */
export async function openLocal(
  given: unknown,
  path: string | undefined,
  kind: Kind,
  fetching: Platform,
): Promise<Opened> {
  if (path !== undefined && typeof path !== "string") {
    refuse("path", "text", path);
  }
  if (Array.isArray(given) || (given instanceof File && path === undefined)) {
    return openFiles(byPath([given].flat()), path, kind, fetching);
  }
  const location = resolveUrl(path ?? "(bytes)");
  if (given instanceof Blob) {
    return { source: { location, bytes: await readNamed(given, location) }, platform: fetching };
  }
  if (given instanceof Uint8Array) {
    return { source: { location, bytes: given }, platform: fetching };
  }
  return refuse("what is loaded", "a URL, a Blob, bytes or a list of files", given);
}

function byPath(list: readonly unknown[]): Map<string, File> {
  const files = new Map<string, File>();
  for (const file of list) {
    if (!(file instanceof File)) {
      refuse("each of the files", "a File", file);
    }
    const path = (file.webkitRelativePath || file.name).replaceAll("\\", "/").replace(/^\.?\//, "");
    if (files.has(path)) {
      const reason = `two files are called ${quote(path)}; choose their folder instead, or rename one`;
      throw new CelworkError("invalid-argument", reason);
    }
    files.set(path, file);
  }
  if (files.size === 0) {
    throw new CelworkError("invalid-argument", "the list of files is empty; choose at least one");
  }
  return files;
}

async function openFiles(
  files: ReadonlyMap<string, File>,
  path: string | undefined,
  kind: Kind,
  fetching: Platform,
): Promise<Opened> {
  const platform = platformAmong(files, fetching);
  const main = path === undefined ? await chooseMain(files, kind) : (findAmong(files, path)?.[0] ?? path);
  if (typeof main === "string") {
    return { source: { location: main }, platform };
  }
  // The folder that was chosen is no part of the clips' names.
  const folder = main[0][0].replace(/[^/]*$/, "");
  const skipped = main.every(([name]) => name.startsWith(folder)) ? folder.length : 0;
  const images: NamedFile[] = [];
  for (const [name, file] of main) {
    images.push({ name: name.slice(skipped), bytes: await readNamed(file, name) });
  }
  return { source: { location: folder.slice(0, skipped) || "(files)", images }, platform };
}

function platformAmong(files: ReadonlyMap<string, File>, fetching: Platform): Platform {
  return {
    ...fetching,
    resolve(file, reference) {
      if (isWebUrl(file) || isWebUrl(reference)) {
        return resolveUrl(escapePath(reference), isWebUrl(file) ? file : undefined);
      }
      return pathWithin(file.replace(/[^/]*$/, "") + reference) ?? reference;
    },
    canProbe: (location) => findAmong(files, location) !== undefined,
    async list(location) {
      const folder = location && `${location}/`;
      const within = [...files.keys()].filter((path) => folderOf(path) === folder);
      return within.length > 0 ? within.map((path) => ({ name: baseName(path), location: path })) : undefined;
    },
    async read(location, signal, onMoved) {
      if (isWebUrl(location)) {
        return fetching.read(location, signal, onMoved);
      }
      const [path, file] = findAmong(files, location) ?? [];
      if (path === undefined || file === undefined) {
        throw new CelworkError(
          "file-not-found",
          `it is not among the files; ${listNames([...files.keys()])}`,
        );
      }
      onMoved?.(path);
      return readBlob(file);
    },
  };
}

/** The file at a path, or else, in a drop of loose files, which has no folders, the only one of that name. */
function findAmong(files: ReadonlyMap<string, File>, path: string): [path: string, file: File] | undefined {
  const exact = files.get(path);
  if (exact !== undefined) {
    return [path, exact];
  }
  const isLoose = [...files.keys()].every((name) => !name.includes("/"));
  const keys = [foldName, (name: string): string => foldName(isLoose ? baseName(name) : name)];
  const matches = keys.map((keyOf) => [...files].filter(([name]) => keyOf(name) === keyOf(path)));
  return matches.find((found) => found.length === 1)?.[0];
}

function readNamed(blob: Blob, name: string): Promise<Uint8Array> {
  return readBlob(blob).catch((error) => rethrowInFile(error, name));
}

async function readBlob(blob: Blob): Promise<Uint8Array> {
  checkFileSize(blob.size);
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    const reason = `it cannot be read (${messageOf(cause)}); if it is a folder, or has changed, choose its files again`;
    throw new CelworkError("io-failed", reason, { cause });
  }
}
