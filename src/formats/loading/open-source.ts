import { rethrowInFile, throwIfAborted } from "../../base/errors.js";
import { LoadSession } from "./load-session.js";
import { checkImportOptions, type ImportOptions } from "./options.js";
import type { Platform } from "./platform.js";
import { SourceFile } from "./source-file.js";

/** A file to load: where it is, and its bytes if they are already in memory. */
export interface Source {
  /** A path or a URL. Messages name it, and the files that it refers to are found from it. */
  readonly location: string;
  readonly bytes?: Uint8Array;
}

/** Opens the file that the user asked for, and hands it to `read`. Failures name the file. */
export async function openSource<Result>(
  source: Source,
  platform: Platform,
  options: ImportOptions,
  read: (file: SourceFile) => Promise<Result>,
): Promise<Result> {
  checkImportOptions(options);
  const { signal } = options;
  try {
    throwIfAborted(signal);
    const session = new LoadSession(platform, options, source.location);
    const work = session.count(source.location, async () => {
      const { bytes, location } = source;
      const found = bytes === undefined ? await session.read(location) : { bytes, location };
      return read(await SourceFile.open(found.bytes, found.location, session));
    });
    await untilSettledOrAborted(work, signal);
    throwIfAborted(signal);
    return await work;
  } catch (error) {
    rethrowInFile(error, source.location);
  }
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
