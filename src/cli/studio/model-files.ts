// The files that bake settings name: the model, its props, its clip files and its palette.
import { posix } from "node:path";
import * as v from "valibot";
import { parseSettings } from "../../bake/settings/parse-settings.js";
import { mapPaths } from "../../bake/settings/spec.js";
import { CelworkError } from "../../base/errors.js";
import { importRig } from "../../importers/model/load-rig-data.js";
import { openWithSidecar } from "../../loader/open-source.js";
import type { SourceFile } from "../../loader/source-file.js";
import { writeFilesAtomically } from "../../node/atomic-file.js";
import { readRegularFile } from "../../node/files.js";
import { statOf } from "../../node/system-error.js";
import type { Folder } from "./folder.js";
import { type Call, jsonIn, Refusal } from "./http.js";

/** Models with their buffers, textures and sidecars, and palettes. */
const KINDS = /\.(glb|gltf|vrm|fbx|bvh|bin|a?png|jpe?g|webp|gif|bmp|tga|avif|ktx2|gpl|hex|cel\.json)$/i;

/** Reads each of them, with all that it draws on. The page reports those that fail, and keeps them in the settings. */
export async function readNamedFiles(file: SourceFile): Promise<void> {
  const settings = parseSettings(file.json);
  const paths = new Set<string>();
  mapPaths({ ...settings, output: undefined }, (path) => {
    paths.add(path);
    return path;
  });
  for (const path of paths) {
    await file
      .follow(path, file.scope, [], async ({ bytes, location }) =>
        path === settings.palette
          ? undefined
          : importRig(await openWithSidecar(bytes, location, file.session)),
      )
      .catch((error) => {
        if (!(error instanceof CelworkError)) throw error;
      });
  }
}

/**
 * Puts a model's files into a folder, the model first, and answers with its path. It replaces nothing: if another file
 * is in the way of one, they all go into a new folder below.
 */
export async function addModelFiles(folder: Folder, call: Call): Promise<Response> {
  const names = v.safeParse(
    v.pipe(v.array(v.string()), v.nonEmpty()),
    jsonIn((await call.parts("about"))[0]),
  );
  const contents = await call.parts("file");
  if (!names.success || names.output.length !== contents.length) {
    throw new Refusal(400, "each file needs a name");
  }
  const [main] = names.output;
  for (let number = 1; ; number++) {
    const place = [call.query("folder"), number > 1 && `${posix.parse(main).name}-${number}`].filter(Boolean);
    const paths = names.output.map((name) => [...place, name].join("/"));
    const files = await Promise.all(paths.map((path) => locate(folder, path)));
    const found = await Promise.all(files.map((file) => statOf(file) && readRegularFile(file)));
    if (found.every((bytes, index) => !bytes || Buffer.compare(bytes, contents[index]) === 0)) {
      const pending = files.map((file, index) => ({
        name: folder.nameOf(file),
        bytes: async () => contents[index],
      }));
      await writeFilesAtomically(
        folder.root,
        pending.filter((_, index) => !found[index]),
      );
      return Response.json({ path: paths[0] });
    }
  }
}

async function locate(folder: Folder, path: string): Promise<string> {
  const file = await folder.locate(path);
  if (!KINDS.test(file)) {
    throw new Refusal(403, "this is no part of a model, so the studio does not copy it", path);
  }
  return file;
}
