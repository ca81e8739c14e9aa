import { flag, refuse } from "../base/arguments.js";
import { CelworkError, messageOf } from "../base/errors.js";
import { openSource } from "../loader/open-source.js";
import type { ImportOptions } from "../loader/options.js";
import type { SourceFile } from "../loader/source-file.js";
import { type Lease, leaseCache } from "./cache.js";
import type { Kind } from "./main-file.js";
import { readerWith, resolveUrl, webPlatform } from "./platform.js";

/** A URL, which may be relative to the page or the worker; a file in memory; or the files of a drop or an input. */
export type LoadSource = string | URL | Blob | Uint8Array | ArrayBuffer | FileList | readonly File[];

/** What every load in a browser takes. */
export interface BrowserLoadOptions {
  /**
   * For bytes, a `Blob` or a `File`: the URL that it stands for, beside which its images are fetched.
   * For a list of files: the name or the path of the main one.
   */
  readonly path?: string;
  /** False shares nothing with other loads, and has the browser ask the server for changes. Default true. */
  readonly cache?: boolean;
  /**
   * Where files really are, by the paths that they are loaded and named under: for assets that a bundler renames or
   * inlines. A file that is not listed is fetched from its path.
   * @example
   * const urls = import.meta.glob<string>("./art/**", { query: "?url", import: "default", eager: true });
   * const hero = await load("./art/hero.cel.json", { urls });
   */
  readonly urls?: Readonly<Record<string, string | URL>>;
}

/** What to make of a source. */
interface Reader<Result> {
  /** Decides which of several files is the main one. */
  readonly kind: Kind;
  read(file: SourceFile, lease: Lease | undefined): Promise<Result>;
  /** The part of the result that keeps its files in the cache. */
  ownerOf(result: Result): object;
}

/** How engines and bundlers word the failure of a dynamic import. */
const FAILED_IMPORT = /imported module|module script|loading chunk/i;

export async function openInBrowser<Result>(
  given: LoadSource,
  options: ImportOptions & BrowserLoadOptions,
  reader: Reader<Result>,
  basePlatform = webPlatform,
): Promise<Result> {
  if (typeof options !== "object" || options === null) {
    refuse("the options", "an object", options);
  }
  const { path, cache = true, urls, ...importOptions } = options;
  const lease = flag(cache, "cache") ? leaseCache() : undefined;
  const fetching = { ...basePlatform, ...(lease ?? { read: readerWith("no-cache") }) };
  const url = typeof given === "string" || given instanceof URL ? resolveUrl(given) : undefined;
  const held = snapshotOf(given);
  let namesOthers = false;
  fetching.resolve = (file, reference) => {
    namesOthers = true;
    return basePlatform.resolve(file, reference);
  };
  try {
    if (urls !== undefined) {
      Object.assign(fetching, (await import("./bundled-files.js")).platformThrough(urls, fetching.read));
    }
    const { source, platform } =
      url === undefined
        ? await (await import("./local-source.js")).openLocal(held, path, reader.kind, fetching)
        : { source: { location: url }, platform: fetching };
    const result = await openSource(source, platform, importOptions, (file) => reader.read(file, lease));
    lease?.keepWith(reader.ownerOf(result));
    return result;
  } catch (cause) {
    lease?.release(options.signal?.aborted === true);
    if (!(cause instanceof CelworkError) && FAILED_IMPORT.test(messageOf(cause))) {
      const reason = `the code for this file did not load (${messageOf(cause)}); reload the page`;
      throw new CelworkError("io-failed", reason, { file: url, cause });
    }
    if (cause instanceof CelworkError && namesOthers && url !== undefined && urls === undefined) {
      // The network may be what failed, and then the error stands as it is.
      const advice = await import("./bundled-files.js").catch(() => undefined);
      throw advice?.withBundlerAdvice(cause, url) ?? cause;
    }
    throw cause;
  }
}

/** The caller may reuse a buffer, or reset a file input, as soon as the call returns. */
function snapshotOf(given: LoadSource): LoadSource {
  if (given instanceof ArrayBuffer || given instanceof Uint8Array) {
    return new Uint8Array(given instanceof ArrayBuffer ? given.slice(0) : given);
  }
  return globalThis.FileList && given instanceof FileList ? [...given] : given;
}
