import type { RigData } from "celwork/rig";
import { type LoadRigOptions, loadPalette, loadRig } from "celwork/web";
import { folderOf, relativePath } from "./paths.js";

export const MODEL = /\.(glb|gltf|vrm|fbx|bvh)$/i;
export const BAKE_SETTINGS = /\.bake\.json$/i;

/** A file that bake settings name: the model, a prop, a clip file or a palette. */
export interface Asset {
  /** Copies in memory of the file, and then of those that it draws on, named from the folder that holds them all. */
  readonly files: readonly File[];
  readonly rig?: RigData;
  readonly colors?: readonly string[];
  /** Why it has neither of those. */
  readonly error?: unknown;
  /** Whether it came from elsewhere than the model's folder, so that a download must bring it along. */
  readonly isAdded?: boolean;
}

/** By their paths in the settings. */
export type Assets = ReadonlyMap<string, Asset>;

/** Loads the model at a path among some files, and keeps those that it reads. */
export async function loadModelAsset(
  among: readonly File[],
  path: string,
  options: LoadRigOptions = {},
): Promise<Asset> {
  const read = new Map<string, Blob>();
  const noting = among.map((file) => {
    const name = file.webkitRelativePath || file.name;
    const arrayBuffer = async (): Promise<ArrayBuffer> => {
      const bytes = await file.arrayBuffer();
      // A browser cannot read a chosen file again once it has changed.
      read.set(name, new Blob([bytes]));
      return bytes;
    };
    return Object.assign(new File([file], name), { arrayBuffer });
  });
  const rig = await loadRig(noting, { ...options, path, createDracoDecoder });
  const names = [...read.keys()];
  let top = folderOf(names[0]);
  while (top !== "" && !names.every((name) => name.startsWith(`${top}/`))) {
    top = folderOf(top);
  }
  return { rig, files: [...read].map(([name, blob]) => new File([blob], relativePath(top, name))) };
}

export async function loadPaletteAsset(file: File, name: string): Promise<Asset> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { files: [new File([bytes], name)], colors: await loadPalette(bytes) };
}

/** It is fetched only for models that are packed with Draco. */
async function createDracoDecoder(): Promise<object> {
  const [{ default: create }, { default: url }] = await Promise.all([
    import("draco3dgltf/draco_decoder_gltf_nodejs.js"),
    import("draco3dgltf/draco_decoder_gltf.wasm?url"),
  ]);
  return create({ locateFile: () => url });
}
