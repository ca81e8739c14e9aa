import type { RgbaImage } from "../base/rgba-image.js";
import type { Bitmap } from "../image/bitmap.js";
import type { AnimationData } from "../model/animation-data.js";
import type { Given } from "../model/edit/part.js";
import type { AnimationSpec } from "../model/spec.js";
import type { LoadSession } from "./load-session.js";
import type { ImportOptions, SheetOptions } from "./options.js";
import type { SourceFile } from "./source-file.js";

/** A file that is being imported. */
export interface ImportFile {
  /** Its path or URL. */
  readonly location: string;
  /** Its content. */
  readonly bytes: Uint8Array;
  /** From UTF-8, or from UTF-16 with a byte order mark. */
  readonly text: string;
  /** Its value, if it is JSON. */
  readonly json: unknown;
  /** Adds to the data's `warnings`. */
  warn(warning: string): void;
  /** Reads a file that this one names, if that is within its reach. */
  readFile(reference: string): Promise<Uint8Array>;
}

/** What an importer makes of a file. It is then checked like any other. */
export interface Imported {
  /** What a `.cel.json` would hold. Its images are found beside the file. */
  readonly spec: Exclude<Given<AnimationSpec>, string>;
  /** Pixels for those images that are not files, by their `src`. */
  readonly images?: Readonly<Record<string, RgbaImage>>;
}

/** Reads one format. A file must pass each of `extensions` and `recognizes` that it has. */
export interface Importer {
  /** Becomes the data's `format`. */
  readonly name: string;
  /** Such as ".anim". */
  readonly extensions?: readonly string[];
  /** Whether the file is in this format, by its content. */
  recognizes?(file: ImportFile): boolean;
  /** Makes an animation of the file, or throws. */
  read(file: ImportFile): Imported | Promise<Imported>;
}

/** Opens and imports files in place of the usual steps. */
export interface Loader {
  open(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile>;
  importFile(file: SourceFile): Promise<AnimationData>;
}

export function addinLoaderOf({ addins }: ImportOptions): Loader | undefined {
  return addins?.loader as Loader | undefined;
}

/** What a built-in importer gives: it has loaded its images itself, to name the place of any fault in its own terms. */
export interface ImportResult extends Imported {
  /** Becomes the data's `format`. */
  readonly format: string;
  readonly spec: AnimationSpec;
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
  /** True if `spec` is already what `parseAnimation` gave, with its faults in the file's scope. */
  readonly isParsed?: boolean;
}

/** One of Celwork's own. Its `extensions` only keep add-ins from taking them over. */
export interface BuiltInImporter extends Importer {
  /** The sheet options that it heeds. Any other that is given brings a warning. */
  readonly takes?: readonly (keyof SheetOptions)[];
  /** Goes by content alone. */
  recognizes(file: SourceFile): boolean;
  /** Faults are thrown, or added to `file.scope` so that all of them are found. Warnings go there too. */
  read(file: SourceFile): Promise<ImportResult>;
}
