import type { RgbaImage } from "../base/rgba-image.js";

/** One file or folder that `list` gives. */
export interface FolderEntry {
  /** Without its folder. */
  readonly name: string;
  /** What to hand to `read`. */
  readonly location: string;
  /** Default false. */
  readonly isFolder?: boolean;
}

/** All that loading needs of the outside world. A location is a path or a URL. */
export interface Platform {
  /** The location of what a file refers to. `reference` is a path with forward slashes, or a whole URL. */
  resolve(file: string, reference: string): string;
  /**
   * Throws a `CelworkError`, whose code is "file-not-found" if there is no such file.
   * It calls `onMoved` if a redirect led elsewhere, since the file's references start from there. That may throw.
   */
  read(location: string, signal?: AbortSignal, onMoved?: (location: string) => void): Promise<Uint8Array>;
  /**
   * Whether `file` may read the path at `location`, given the option `allow`. A platform that has this also keeps
   * a served file to its own origin. Default: any path may be read.
   */
  mayReach?(file: string, location: string, allow: readonly string[]): Promise<boolean>;
  /**
   * Gives the stored pixels of a still PNG, JPEG or WebP: the loader applies colour profiles and Exif itself.
   * It calls `admit`, which may throw, before it allocates the pixels.
   */
  decodeImage(bytes: Uint8Array, admit: (width: number, height: number) => void): Promise<RgbaImage>;
  /** Whether trying to read `location` costs no request if nothing is there. Only then is a sidecar looked for unasked. */
  canProbe?(location: string): boolean;
  /** Where a file is whose path differs from `location` only in letter case, if the platform can tell. */
  findIgnoringCase?(location: string): Promise<string | undefined>;
  /** What a folder holds, or undefined if `location` is not one. Without it, no folder or pattern can be loaded. */
  list?(location: string): Promise<readonly FolderEntry[] | undefined>;
  /** Makes the module that draco3dgltf's `createDecoderModule` gives. Only a glTF packed with Draco calls it. */
  createDracoDecoder?(): Promise<object>;
}
