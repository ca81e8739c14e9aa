import { type Dirent, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { CelworkError, messageOf } from "../../base/errors.js";
import { IMAGE_EXTENSION, JUNK } from "../../importers/sequence/file-kinds.js";
import { realFolder } from "../reach.js";
import { systemCodeOf } from "../system-error.js";
import { PAGES, RECORD_FILE } from "./names.js";
import { statsAt } from "./stamps.js";

/**
 * What a file's name says that it is. A "doubtful" one is a source only if its content is recognised, and an "atlas"
 * often belongs to a skeleton. A "binary" skeleton is never read.
 */
export type Kind = "bake" | "document" | "doubtful" | "atlas" | "model" | "binary" | "image" | "sequence";

/** A file that may be a source, or numbered images that are one together. */
export interface Candidate {
  /** Within the source folder, with forward slashes. */
  readonly path: string;
  readonly kind: Kind;
  /** The file names of a sequence's images. */
  readonly frames?: readonly string[];
}

export interface Listing {
  /** In the order of their paths. */
  readonly files: readonly Candidate[];
  /** Each folder that was listed, by its absolute path. */
  readonly folders: readonly string[];
}

export const BINARY_SKELETON = /\.(skel|dbbin)$/i;

const KINDS: readonly (readonly [RegExp, Kind])[] = [
  [/\.bake\.json$/i, "bake"],
  [/\.(cel\.json|celz|aseprite|ase|psd|psb)$/i, "document"],
  [/(\.atlas|\.atlas\.txt|_tex(_\d+)?\.json)$/i, "atlas"],
  [/\.(json|xml|plist|txt)$/i, "doubtful"],
  [/\.(glb|gltf|vrm|fbx)$/i, "model"],
  [BINARY_SKELETON, "binary"],
  [IMAGE_EXTENSION, "image"],
];
/** What editors write beside a file while they save it. */
const TEMPORARY = /^~|[.~]te?mp\.\w+$/i;

function kindOf(name: string, extensions: readonly string[]): Kind | undefined {
  const isAdded = extensions.some((ending) => name.toLowerCase().endsWith(ending));
  return KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? (isAdded ? "doubtful" : undefined);
}

/** Walks the source folder, through links too, but never into an output. `extensions` are those of add-ins. */
export function listFiles(source: string, output: string, extensions: readonly string[]): Listing {
  const [files, folders]: [Candidate[], string[]] = [[], []];
  const outputs = [output, join(output, PAGES)].map(realFolder);
  const walk = (prefix: string, above: readonly string[]): void => {
    const folder = join(source, prefix);
    const real = realFolder(folder);
    if (above.includes(real) || (prefix !== "" && outputs.includes(real))) return;
    const entries = entriesOf(folder, prefix === "");
    const isOutput = entries.some(({ name }) => RECORD_FILE.test(name));
    folders.push(resolve(folder));
    for (const entry of entries) {
      const { name } = entry;
      if (JUNK.test(name) || TEMPORARY.test(name) || name === "node_modules") continue;
      const target = entry.isSymbolicLink() ? statsAt(join(folder, name)) : entry;
      const kind = kindOf(name, extensions);
      if (target?.isDirectory()) {
        if (!isOutput || name !== PAGES) walk(`${prefix}${name}/`, [...above, real]);
      } else if (kind !== undefined && target?.isFile()) {
        files.push({ path: prefix + name, kind });
      }
    }
  };
  walk("", []);
  return { files: files.sort((first, second) => (first.path < second.path ? -1 : 1)), folders };
}

function entriesOf(folder: string, isRoot: boolean): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (cause) {
    const code = systemCodeOf(cause);
    const details = { file: folder, cause };
    if (code !== "ENOENT" && code !== "ENOTDIR") {
      throw new CelworkError("io-failed", `the folder cannot be listed (${messageOf(cause)})`, details);
    }
    if (!isRoot) return [];
    const what = code === "ENOENT" ? "there is no such folder" : "this is a file";
    throw new CelworkError("file-not-found", `${what}; name the folder that holds the art`, details);
  }
}
