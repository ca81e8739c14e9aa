import type { Bitmap } from "../../model/bitmap.js";
import type { AnimationSpec } from "../../model/schema/animation.js";
import type { SheetOptions } from "./options.js";
import type { SourceFile } from "./source-file.js";

/** What an importer makes of a file. Its spec is then checked like any other. */
export interface Draft {
  /** Becomes the data's `format`. */
  readonly format: string;
  readonly spec: AnimationSpec;
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
  /** True if `spec` is already what `parseAnimation` gave, with its faults in the file's scope. */
  readonly isParsed?: boolean;
}

/** Reads one format. */
export interface Importer {
  /** The sheet options that it heeds. Any other that is given brings a warning. */
  readonly takes?: readonly (keyof SheetOptions)[];
  /** Goes by content alone. */
  recognises(file: SourceFile): boolean;
  /** Faults are thrown, or added to `file.scope` so that all of them are found. Warnings go there too. */
  read(file: SourceFile): Promise<Draft>;
}
