import { existsSync, readFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { CelworkError } from "../base/errors.js";
import type { ClipFile } from "../node/clip-files.js";
import type { RigData } from "../rig/rig-data.js";
import { printWarnings } from "./terminal.js";
import { collect } from "./values.js";

type BoneMap = NonNullable<ClipFile["map"]>;

/** What the commands take to put other files' clips on a 3D model. */
export interface ClipFileFlags {
  readonly clips?: readonly string[];
  readonly map?: BoneMap;
  readonly allow?: readonly string[];
}

export function withClipFileOptions(command: Command): Command {
  return command
    .option("--clips <file>", "add this file's clips to a 3D model, retargeted; repeat for more", collect)
    .option(
      "--map <FROM=TO>",
      "pair a bone of the clips with one of the model, or read a .json of such pairs; repeat for more",
      collectPairs,
    );
}

function collectPairs(text: string, earlier: BoneMap | undefined): BoneMap {
  const [, from, to] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (from !== undefined && !existsSync(text)) {
    return { ...earlier, [from]: to };
  }
  try {
    const pairs: unknown = JSON.parse(readFileSync(text, "utf8").trimStart());
    if (pairs?.constructor === Object) {
      return { ...earlier, ...pairs };
    }
  } catch (error) {
    throw new InvalidArgumentError(`Expected FROM=TO, or a JSON file: ${(error as Error).message}.`);
  }
  throw new InvalidArgumentError('Expected the file to hold an object, such as { "hips": "pelvis" }.');
}

export function clipFilesOf({ clips = [], map }: ClipFileFlags): ClipFile[] {
  if (map !== undefined && clips.length === 0) {
    throw new CelworkError("invalid-argument", "--map needs --clips");
  }
  return clips.map((file) => ({ file, ...(map && { map }) }));
}

/** Adds the clips that the flags ask for to the input from `file`, which must then be a 3D model. */
export async function addClipsByFlags(
  input: object | { readonly rig: RigData },
  file: string,
  flags: ClipFileFlags,
): Promise<void> {
  const files = clipFilesOf(flags);
  if (files.length === 0) {
    return;
  }
  if (!("rig" in input)) {
    throw new CelworkError("invalid-argument", "--clips is for a 3D model, and this is not one", { file });
  }
  const { addClipFiles } = await import("../node/clip-files.js");
  printWarnings(file, await addClipFiles(input.rig, files, { allow: flags.allow }));
}
