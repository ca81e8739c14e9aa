import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../codecs/text.js";
import { IMAGE_EXTENSION } from "../../importers/sequence/file-kinds.js";
import { SIDECAR_ENDING } from "../../loader/file-names.js";
import { naturalOrder } from "../../loader/name-order.js";
import { isSidecar } from "../../loader/sidecar/recognise.js";
import type { Folder } from "./folder.js";

/** The folder may be someone's whole home. */
const [MOST_FILES, MOST_FOLDERS] = [2000, 500];
const PEEKED_BYTES = 2 ** 16;

const OPENABLE = /\.(cel\.json|bake\.json|celz|aseprite|ase|psd|psb|atlas|atlas\.txt|glb|gltf|vrm|fbx|bvh)$/i;
/** Most files with these names are something else, so their text decides. */
const DOUBTFUL = /(?<!\.anims)\.(json|xml|plist)$/i;
const CLUE =
  /"(clips|frames|textures|ATLAS|armature)"\s*:|"spine"\s*:\s*"\d|<(TextureAtlas|action)\b|<key>frames</;

/** A folder with those below it, and the ordinary files in them: nearest first, as absolute paths. No link is followed. */
export async function treeOf(start: string): Promise<{ folders: string[]; files: string[] }> {
  const files: string[] = [];
  const folders = [start];
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((first, second) => naturalOrder(first.name, second.name))) {
      const [list, most] = entry.isFile() ? [files, MOST_FILES] : [folders, MOST_FOLDERS];
      const isSkipped = entry.name.startsWith(".") || entry.name === "node_modules";
      if (!isSkipped && list.length < most && (entry.isFile() || entry.isDirectory())) {
        list.push(join(folder, entry.name));
      }
    }
  }
  return { folders, files };
}

/** The paths of what the studio can open: animations and models, and then images. `extensions` are add-ins'. */
export async function listOpenable(folder: Folder, extensions: readonly string[]): Promise<string[]> {
  const animations: string[] = [];
  const images: string[] = [];
  for (const file of (await treeOf(folder.root)).files) {
    // A sidecar is listed as its art.
    if (await isSidecarAt(file)) continue;
    const isNamed = OPENABLE.test(file) || extensions.some((ending) => file.toLowerCase().endsWith(ending));
    if (isNamed || (DOUBTFUL.test(file) && CLUE.test(await startOf(file).catch(() => "")))) {
      animations.push(file);
    } else if (IMAGE_EXTENSION.test(file)) {
      images.push(file);
    }
  }
  return [...animations, ...images].map((file) => folder.nameOf(file));
}

/** It goes by the start of the file, where the version is written. */
export async function isSidecarAt(file: string): Promise<boolean> {
  const start = SIDECAR_ENDING.test(file) ? await startOf(file).catch(() => "") : "";
  return isSidecar(file, new TextEncoder().encode(start));
}

async function startOf(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(PEEKED_BYTES)).finally(() => handle.close());
  return decodeText(buffer.subarray(0, bytesRead), () => undefined);
}
