import { unzipSync, zipSync } from "fflate";
import type { Asset } from "../rig/assets.js";
import { checkedSettings } from "../rig/bake-document.js";
import { filesIn } from "../rig/mentions.js";
import { Model } from "../rig/model.js";
import { isUnwritten } from "../rig/paths.js";
import type { DraftSource } from "./draft-keeper.js";
import { MODEL_DRAFT_VERSION, type ModelRecord } from "./draft-record.js";
import { loadAsset, readInFolder, readOthers } from "./model-reading.js";
import type { Server } from "./server.js";

/** A model's unsaved settings. The bundle is a zip of the files that are only in memory, each asset's in a folder. */
export function modelDraft(model: Model): DraftSource {
  // An asset keeps its folder, since a bundle is not written again when one leaves.
  const folders = new Map<string, number>();
  const held = (): { path: string; folder: number; asset: Asset }[] =>
    filesIn(model.settings.peek()).flatMap((path) => {
      const asset = isUnwritten(path) && model.assets.peek().get(path);
      const folder = folders.get(path) ?? folders.size;
      folders.set(path, folder);
      return asset && asset.files.length > 0 ? [{ path, folder, asset }] : [];
    });
  const bundled = (): Map<string, File> =>
    new Map(
      held().flatMap(({ folder, asset }) => asset.files.map((file) => [`${folder}/${file.name}`, file])),
    );
  return {
    content() {
      const [origin, settings] = [model.origin.value, model.settings.value];
      const files = held().map(({ path, folder, asset }) => ({
        path,
        folder,
        main: asset.files[0].name,
        isAdded: asset.isAdded,
      }));
      const record = {
        version: MODEL_DRAFT_VERSION,
        origin,
        settings,
        settingsStamp: model.settingsStamp,
        files,
      } as const;
      return model.isDirty.value ? record : undefined;
    },
    bundled,
    async bundle() {
      const entries = [...bundled()].map(async ([name, file]) => [
        name,
        new Uint8Array(await file.arrayBuffer()),
      ]);
      const zip = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 });
      return new Blob([new Uint8Array(zip)]);
    },
  };
}

/** Gives the files in each numbered folder of a bundle. */
export async function unpack(bundle: Blob): Promise<(folder: number) => File[]> {
  const entries = Object.entries(unzipSync(new Uint8Array(await bundle.arrayBuffer())));
  return (folder) =>
    entries
      .filter(([name]) => name.startsWith(`${folder}/`))
      .map(([name, bytes]) => new File([new Uint8Array(bytes)], name.slice(`${folder}/`.length)));
}

/** The files that lie in the server's folder are read as they are now. */
export async function restoreModel(
  server: Server | undefined,
  record: ModelRecord,
  bundle: Blob,
): Promise<Model> {
  const { origin, settingsStamp } = record;
  const settings = checkedSettings(record.settings);
  const filesInFolder = await unpack(bundle);
  const onDisk =
    server === undefined || origin.path === undefined
      ? undefined
      : await server
          .read(origin.path)
          .then((read) => readInFolder(server, read))
          .catch(() => undefined);
  const known = new Map(onDisk?.assets);
  for (const path of filesIn(settings).filter(isUnwritten)) {
    const held = record.files.find((each) => each.path === path);
    const asset = held && (await loadAsset(settings, path, filesInFolder(held.folder), held.main));
    known.set(path, { files: [], ...asset, isAdded: held?.isAdded });
  }
  const assets = server ? await readOthers(server, origin, settings, known) : known;
  const { rig, error } = assets.get(settings.model) ?? {};
  if (rig === undefined) {
    throw error ?? new Error(`The model of ${origin.name} was not found.`);
  }
  const model = new Model({ origin: onDisk?.origin ?? origin, settings, assets, settingsStamp });
  model.saved.value = onDisk && checkedSettings(onDisk.settings);
  return model;
}
