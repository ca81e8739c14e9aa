// A model with its bake settings, from the server's folder or from chosen files.
import { CelworkError } from "celwork";
import { type BakeSettings, parseBakeSettings } from "celwork/formats";
import type { LoadSource } from "celwork/web";
import { haveSameBytes, pathOf } from "../opening/chosen-files.js";
import {
  type Asset,
  type Assets,
  BAKE_SETTINGS,
  loadModelAsset,
  loadPaletteAsset,
  MODEL,
} from "../rig/assets.js";
import type { Contents } from "../rig/bake-document.js";
import { filesIn, mapFiles } from "../rig/mentions.js";
import { Model } from "../rig/model.js";
import { fileNameIn, folderOf, isAbsolute, joinPath, unwrittenPath } from "../rig/paths.js";
import type { Editor } from "../state/editor.js";
import { reasonOf } from "../state/errors.js";
import { nameIn, type Origin, stemOf } from "../state/origin.js";
import { ABSENT, type DiskFile, type Server } from "./server.js";

type Options = DiskFile["options"];
type Read = Contents & { readonly warnings?: readonly string[] };

export const isModelFile = (name: string): boolean => MODEL.test(name) || BAKE_SETTINGS.test(name);

/** Where the settings of a model lie. Settings give their own path. */
export function settingsPathOf(path: string): string {
  return BAKE_SETTINGS.test(path) ? path : joinPath(folderOf(path), `${stemOf(nameIn(path))}.bake.json`);
}

/** The file of the server's folder that has a chosen file's name and bytes, if just one has. */
export async function findCopyInFolder(server: Server, file: File): Promise<DiskFile | undefined> {
  const listing = await server.folder().catch(() => undefined);
  const copies: DiskFile[] = [];
  for (const path of listing?.files.filter((each) => nameIn(each) === file.name) ?? []) {
    const read = await server.read(path);
    if (await haveSameBytes(read.files[0], file)) copies.push(read);
  }
  return copies.length === 1 ? copies[0] : undefined;
}

/** The files of a model that is `open` stand in for any that the settings name and that were not chosen with them. */
export async function readModel(
  server: Server | undefined,
  source: LoadSource,
  origin: Origin,
  options: Options,
  open: Editor | Model | undefined,
): Promise<Read> {
  const { name, path, stamp = ABSENT } = origin;
  const isFetched = source instanceof URL;
  const files = isFetched
    ? [new File([await (await fetch(source)).blob()], name)]
    : (source as readonly File[]);
  const read =
    path === undefined
      ? server && !isFetched && files.length === 1 && (await findCopyInFolder(server, files[0]))
      : { path, stamp, files, options, failure: undefined };
  if (server && read) {
    return readInFolder(server, read);
  }
  const main = options.path ?? name;
  const chosen = new Set(files.map((file) => file.name));
  const held =
    open instanceof Model
      ? filesIn(open.settings.peek()).flatMap((each) => open.assets.peek().get(each)?.files ?? [])
      : [];
  const spare = new Map(held.map((file) => [fileNameIn(file.name), file]));
  const among = [
    ...files,
    ...[...spare].flatMap(([own, file]) => (chosen.has(own) ? [] : new File([file], own))),
  ];
  const settingsFile = BAKE_SETTINGS.test(name) && files.find((file) => pathOf(file) === main);
  const { settings, assets } = settingsFile
    ? await withAssets(await parse(settingsFile, name), among, { path: main })
    : await alone(name, files, { path: main });
  const paths = new Map(filesIn(settings).map((each) => [each, unwrittenPath(each)]));
  const unwritten = (each: string): string => paths.get(each) ?? each;
  return {
    origin,
    settings: mapFiles(settings, unwritten),
    assets: new Map([...assets].map(([each, asset]) => [unwritten(each), { ...asset, isAdded: isFetched }])),
    settingsStamp: ABSENT,
  };
}

/** A model opens with the settings beside it, if they are its own. */
export async function readInFolder(server: Server, read: DiskFile): Promise<Read> {
  const path = settingsPathOf(read.path);
  const { file, stamp: settingsStamp } = await server.readCompanion(path);
  const withSettings = async (
    settings: BakeSettings,
    { files, options, stamp }: DiskFile,
  ): Promise<Read> => ({
    ...(await withAssets(settings, files, options)),
    origin: { name: nameIn(path), path, stamp },
    settingsStamp,
  });
  if (path === read.path) {
    return withSettings(await parse(file ?? read.files[0], path), read);
  }
  const warnings: string[] = [];
  const settings =
    file &&
    (await parse(file, path).catch((error) => {
      const place = error instanceof CelworkError ? error.faults[0].place : undefined;
      warnings.push(`${path} was not applied.`, [place, reasonOf(error)].filter(Boolean).join(": "));
    }));
  if (settings && joinPath(folderOf(path), settings.model) === read.path) {
    return withSettings(settings, await server.read(path));
  }
  const origin = { name: nameIn(read.path), path: read.path, stamp: read.stamp };
  return { ...(await alone(origin.name, read.files, read.options)), origin, settingsStamp: ABSENT, warnings };
}

/** Loads those of the settings' files that are not among `known`, from the server's folder. */
export async function readOthers(
  server: Server,
  origin: Origin,
  settings: BakeSettings,
  known: Assets,
): Promise<Assets> {
  const assets = new Map(known);
  for (const path of filesIn(settings).filter((each) => !known.has(each))) {
    const asset = await server
      .read(joinPath(folderOf(origin.path ?? ""), path))
      .then(({ files, options }) => loadAsset(settings, path, files, files[0].name, options))
      .catch((error): Asset => ({ files: [], error }));
    assets.set(path, asset);
  }
  return assets;
}

async function parse(file: Blob, name: string): Promise<BakeSettings> {
  try {
    return parseBakeSettings(JSON.parse(await file.text()));
  } catch (cause) {
    const [{ code, reason, place }, ...others] =
      cause instanceof CelworkError
        ? cause.faults
        : [
            {
              code: "malformed-file",
              reason: `this is not JSON (${reasonOf(cause)})`,
              place: undefined,
            } as const,
          ];
    throw new CelworkError(code, reason, { file: name, place, others, cause });
  }
}

/** The first settings of a model mark the sockets of its sidecar. */
async function alone(
  model: string,
  files: readonly File[],
  options: Options,
): Promise<Pick<Contents, "settings" | "assets">> {
  const asset = await loadModelAsset(files, options.path ?? model, options);
  const sockets = asset.rig?.sockets.length ? asset.rig.sockets : undefined;
  return { settings: { celwork: "bake", version: 1, model, sockets }, assets: new Map([[model, asset]]) };
}

/** `options.path` is that of the settings among the files. Only the model must load. */
async function withAssets(
  settings: BakeSettings,
  files: readonly File[],
  options: Options,
): Promise<Pick<Contents, "settings" | "assets">> {
  const assets = new Map<string, Asset>();
  for (const path of filesIn(settings)) {
    const name = fileNameIn(path);
    const supplied = /^https?:/i.test(path) ? options.files?.[path] : undefined;
    const among = supplied ? [new File([new Uint8Array(supplied)], name)] : files;
    // The page fetches nothing that a file names: it has only what the server or the user gave it.
    const location = isAbsolute(path)
      ? (among.map(pathOf).find((each) => path.replaceAll("\\", "/").endsWith(`/${each}`)) ?? name)
      : joinPath(folderOf(options.path ?? ""), path);
    const asset = await loadAsset(settings, path, among, location, options).catch((error): Asset => {
      if (path !== settings.model) return { files: [], error };
      if (among.some((file) => fileNameIn(pathOf(file)) === name)) throw error;
      throw new Error(
        `The model ${path}, which these settings are for, was not found. Open the two together, or their folder.`,
      );
    });
    assets.set(path, asset);
  }
  return { settings, assets };
}

/** Loads what the settings call `path`, which lies at `location` among the files. */
export async function loadAsset(
  { palette }: BakeSettings,
  path: string,
  files: readonly File[],
  location: string,
  options: Options = {},
): Promise<Asset> {
  if (path !== palette) {
    return loadModelAsset(files, location, options);
  }
  const name = fileNameIn(location);
  const file = files.find((each) => pathOf(each) === location) ?? files.find((each) => each.name === name);
  return file ? loadPaletteAsset(file, name) : { files: [] };
}
