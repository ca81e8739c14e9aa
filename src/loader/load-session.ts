import { ContentMap } from "../base/content-map.js";
import { CelworkError, throwIfAborted } from "../base/errors.js";
import { isPlainPng } from "../codecs/png/split-png.js";
import { Bitmap } from "../image/bitmap.js";
import { ImageMemory } from "./image-memory.js";
import type { ImportOptions } from "./options.js";
import type { Platform } from "./platform.js";
import { checkOrigin, checkReach } from "./reach.js";
import { isWebUrl } from "./uri-kind.js";

export interface FoundFile {
  readonly bytes: Uint8Array;
  readonly location: string;
  readonly differsInCase: boolean;
}

/** One call of `load`. However often a file is named it is read once, and equal images are decoded once. */
export class LoadSession {
  /** What the platform said of each file that is not there, by its location. */
  readonly absences = new Map<string, string>();
  readonly memory = new ImageMemory();
  private readonly supplied = new Map<string, Promise<FoundFile>>();
  /** By the file that names one and its location, since what is within reach depends on both. */
  private readonly searches = new Map<string, Promise<FoundFile | undefined>>();
  private readonly files = new Map<string, Promise<FoundFile | undefined>>();
  private readonly bitmaps = new ContentMap<Promise<Bitmap>>();
  private readonly counted = new Set<string>();
  private doneCount = 0;

  constructor(
    readonly platform: Platform,
    readonly options: ImportOptions,
  ) {}

  /** Makes a file that is in memory stand for the one at `location`. */
  supply(location: string, bytes: Uint8Array): void {
    this.supplied.set(location, Promise.resolve({ bytes, location, differsInCase: false }));
  }

  isSupplied(location: string): boolean {
    return this.supplied.has(location);
  }

  /** Whether it costs no request to find that there is nothing at `location`. */
  canProbe(location: string): boolean {
    return this.supplied.has(location) || this.platform.canProbe?.(location) === true;
  }

  /** Like `read`, but a file that is in memory stands for the one at `location`. */
  readSupplied(location: string, file?: string): Promise<FoundFile> {
    return this.supplied.get(location) ?? this.read(location, file);
  }

  /** Reads what `file` names, in any letter case. It throws if the file may not reach it. */
  async readIfPresent(file: string, reference: string): Promise<FoundFile | undefined> {
    const location = this.platform.resolve(file, reference);
    const key = `${file}\0${location}`;
    const found = this.supplied.get(location) ?? this.searches.get(key) ?? this.search(location, file);
    this.searches.set(key, found);
    return found;
  }

  /** `file` is the one that names it, if the user did not. A redirect must stay within that file's reach. */
  async read(wanted: string, file?: string): Promise<FoundFile> {
    const { platform, options } = this;
    throwIfAborted(options.signal);
    let location = wanted;
    const bytes = await platform.read(wanted, options.signal, (moved) => {
      if (file !== undefined && isWebUrl(moved)) {
        checkOrigin(file, moved, this);
      }
      location = moved;
    });
    return { bytes, location, differsInCase: false };
  }

  /** Reports the progress of all the work on one file, unless that file was counted before. */
  async count<Result>(location: string, work: () => Promise<Result>): Promise<Result> {
    if (this.counted.has(location)) {
      return work();
    }
    this.counted.add(location);
    this.reportProgress();
    const result = await work();
    this.doneCount++;
    this.reportProgress();
    return result;
  }

  decodeImage(bytes: Uint8Array): Promise<Bitmap> {
    return this.bitmaps.obtain(bytes, () => this.decode(bytes));
  }

  private reportProgress(): void {
    throwIfAborted(this.options.signal);
    this.options.onProgress?.(this.doneCount, this.counted.size);
  }

  private async search(location: string, file: string): Promise<FoundFile | undefined> {
    const found = await this.readOnce(location, file);
    const similar = found === undefined && (await this.platform.findIgnoringCase?.(location));
    const other = similar && (await this.readOnce(similar, file));
    return other ? { ...other, differsInCase: true } : found;
  }

  private async readOnce(location: string, file: string): Promise<FoundFile | undefined> {
    await checkReach(file, location, this);
    const noteAbsence = (error: unknown): undefined => {
      if (!(error instanceof CelworkError) || error.code !== "file-not-found") throw error;
      this.absences.set(location, error.message);
    };
    const found = this.files.get(location) ?? this.read(location, file).catch(noteAbsence);
    this.files.set(location, found);
    return found;
  }

  private async decode(bytes: Uint8Array): Promise<Bitmap> {
    throwIfAborted(this.options.signal);
    return this.memory.keep(async (admit) =>
      isPlainPng(bytes)
        ? new Bitmap(await this.platform.decodeImage(bytes, admit), bytes)
        : (await import("./decode-any-image.js")).decodeAnyImage(bytes, this.platform, admit),
    );
  }
}

/** Enough to keep a disk or a connection busy, without opening thousands of files at once. */
const CONCURRENT_LOADS = 8;

/** Like `Promise.all` over `items.map(load)`, but a few at a time. */
export async function loadAll<Item, Result>(
  items: readonly Item[],
  load: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of waiting) {
      results[index] = await load(item);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENT_LOADS }, worker));
  return results;
}
