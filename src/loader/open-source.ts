import { refuse } from "../base/arguments.js";
import { rethrowInFile, throwIfAborted } from "../base/errors.js";
import { baseName, SIDECAR_ENDING } from "./file-names.js";
import { addinLoaderOf } from "./importer.js";
import { LoadSession } from "./load-session.js";
import type { ImportOptions } from "./options.js";
import type { Platform } from "./platform.js";
import type { NamedFile, Sequence } from "./sequence.js";
import { SourceFile } from "./source-file.js";

/** A file to load: where it is, and its bytes if they are already in memory. */
export interface Source {
  /** A path or a URL. Messages name it, and the files that it refers to are found from it. */
  readonly location: string;
  /** Default: they are read from `location`. */
  readonly bytes?: Uint8Array;
  /** Numbered images in memory, such as were dropped on a page. `location` is then only a name for messages. */
  readonly images?: readonly NamedFile[];
}

/** Opens the file that the user asked for, and hands it to `read`. Failures name the file. */
export async function openSource<Result>(
  source: Source,
  platform: Platform,
  options: ImportOptions,
  read: (file: SourceFile) => Promise<Result>,
): Promise<Result> {
  for (const name of ["resolve", "read"] as const) {
    if (typeof platform?.[name] !== "function") {
      refuse(`platform.${name}`, "a function", platform?.[name]);
    }
  }
  // Copied at once, since the data keeps the bytes of its images. A `Buffer`'s `slice` would not make a copy.
  const files = Object.entries(options?.files ?? {}).map(([path, bytes]): [string, Uint8Array] => [
    path,
    bytes instanceof Uint8Array ? new Uint8Array(bytes) : bytes,
  ]);
  if (!isPlain(options)) {
    (await import("./options.js")).checkImportOptions(options);
  }
  const { signal } = options;
  let { location } = source;
  try {
    throwIfAborted(signal);
    const session = new LoadSession(platform, options);
    for (const [path, bytes] of files) {
      session.supply(platform.resolve(source.location, path.replaceAll("\\", "/")), bytes);
    }
    const work = session.count(source.location, async () => {
      const file = await open(source, session);
      // Where a sidecar was asked for, the faults that follow lie in its art.
      location = file.sidecar === undefined ? location : file.location;
      return read(file);
    });
    await untilSettledOrAborted(work, signal);
    throwIfAborted(signal);
    return await work;
  } catch (error) {
    rethrowInFile(error, location);
  }
}

/** Whether there is nothing in the options but a valid `signal` and `onProgress`. */
function isPlain(options: ImportOptions): boolean {
  const isValid = ([name, value]: [string, unknown]): boolean =>
    (name === "signal" && (value === undefined || value instanceof AbortSignal)) ||
    (name === "onProgress" && (value === undefined || typeof value === "function"));
  return options instanceof Object && Object.entries(options).every(isValid);
}

async function open(
  { location, bytes, images }: Source,
  session: LoadSession,
  openBytes = openWithSidecar,
): Promise<SourceFile> {
  const openSequence = (sequence: Sequence): SourceFile | Promise<SourceFile> => {
    const file = Object.assign(new SourceFile(new Uint8Array(0), location, session), { sequence });
    return openBytes === openAlone ? file : withSidecar(file, location);
  };
  if (images !== undefined) {
    return openSequence((await import("./sequence.js")).sequenceOfFiles(images));
  }
  let found: { bytes: Uint8Array; location: string };
  try {
    found = bytes === undefined ? await session.readSupplied(location) : { bytes, location };
  } catch (error) {
    // Only now, so that a real file wins even if its name has a "*" or a "%".
    const { platform } = session;
    const sequence =
      platform.list && (await (await import("./sequence.js")).findSequence(location, platform));
    if (sequence === undefined) {
      throw error;
    }
    return openSequence(sequence);
  }
  return openBytes(found.bytes, found.location, session);
}

function openAlone(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile> {
  return (addinLoaderOf(session.options) ?? SourceFile).open(bytes, location, session);
}

/** Opens a file with the sidecar that lies beside it, or a sidecar with its file. */
export async function openWithSidecar(
  bytes: Uint8Array,
  location: string,
  session: LoadSession,
): Promise<SourceFile> {
  const opening = openAlone(bytes, location, session);
  if (!SIDECAR_ENDING.test(baseName(location))) {
    return withSidecar(await opening, location);
  }
  const { celwork, clips } = Object((await opening.catch(() => undefined))?.json);
  if (
    (celwork && Array.isArray(clips)) ||
    (await import("./sidecar/recognise.js")).kindOf(bytes) !== "sidecar"
  ) {
    return opening;
  }
  const { openThroughSidecar } = await import("./sidecar/open.js");
  return openThroughSidecar(location, bytes, session, (source) =>
    open({ location: source }, session, openAlone),
  );
}

async function withSidecar(file: SourceFile, location: string): Promise<SourceFile> {
  const { session } = file;
  const { sidecar: isWanted = Boolean(session.platform.canProbe ?? session.options.files) } = session.options;
  const sidecar = isWanted && (await (await import("./sidecar/find.js")).findSidecar(location, session));
  return sidecar ? (await import("./sidecar/open.js")).attachSidecar(file, sidecar) : file;
}

/** Decoding and reading from disk cannot be interrupted, so an abort does not wait for them. */
function untilSettledOrAborted(work: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      signal?.removeEventListener("abort", end);
      resolve();
    };
    signal?.addEventListener("abort", end);
    work.then(end, end);
    if (signal?.aborted) {
      end();
    }
  });
}
