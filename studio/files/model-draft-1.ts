// Version 1 of a model's draft held a set-up that no file could. It comes back as unsaved settings when its model is opened.
import type { BakeSettings } from "celwork/formats";
import { ATLAS_FORMATS } from "../export/formats.js";
import { loadModelAsset } from "../rig/assets.js";
import { type Change, checkedSettings } from "../rig/bake-document.js";
import { layerChoicesOf, toggleLayer } from "../rig/bake-layers.js";
import { boneKey } from "../rig/bones.js";
import { meshGroups, setHidden } from "../rig/meshes.js";
import type { Model } from "../rig/model.js";
import { fileNameIn, folderOf, isUnwritten, joinPath, unwrittenPath } from "../rig/paths.js";
import { addSocket, setProp } from "../rig/sockets.js";
import { reasonOf } from "../state/errors.js";
import { unlessEmpty } from "../state/unless-empty.js";
import type { SetUpRecord } from "./draft-record.js";
import { unpack } from "./model-draft.js";

/** A file that was chosen or dropped has no path, so it is known by its name and by most of its bones. */
export function isSetUpOf(model: Model, record: SetUpRecord): boolean {
  const [{ path }, { model: file }] = [model.origin.peek(), model.settings.peek()];
  if (path !== undefined && !isUnwritten(file) && record.origin.path !== undefined) {
    return joinPath(folderOf(path), file) === record.origin.path;
  }
  const names = new Set(model.fitted.bare.peek().bones.map(({ name }) => name));
  const shared = record.bones.filter((name) => names.has(name));
  return fileNameIn(file) === record.origin.name && shared.length > record.bones.length / 2;
}

/** Lays it over the model's settings, as one step. Gives a warning for each option that no bake would have taken. */
export async function restoreSetUp(
  model: Model,
  { bones, setUp }: SetUpRecord,
  bundle: Blob,
): Promise<string[]> {
  const rig = model.fitted.bare.peek();
  const filesInFolder = await unpack(bundle);
  const warnings: string[] = [];
  let settings = model.settings.peek();
  const apply = (what: string, change: Change): void => {
    try {
      settings = checkedSettings(change(settings));
    } catch (error) {
      warnings.push(`Your earlier ${what} was not restored: it ${reasonOf(error)}.`);
    }
  };

  for (const [index, { name, bone, position, rotation, scale, prop }] of setUp.sockets.entries()) {
    const key = rig.bones[bone]?.name === bones[bone] ? boneKey(rig, bone) : bones[bone] || bone;
    const socket = {
      name,
      bone: key,
      translation: position,
      angles: rotation,
      scale: scale === 1 ? undefined : scale,
    };
    apply(`socket ${name}`, addSocket(socket));
    if (prop !== undefined) {
      const asset = await loadModelAsset(filesInFolder(index), prop);
      const path = unwrittenPath(`props/${asset.files[0].name}`);
      model.addAssets([[path, { ...asset, isAdded: true }]]);
      apply(`prop on ${name}`, setProp(name, path));
    }
  }
  for (const name of setUp.hidden) {
    const meshes = meshGroups(rig).get(name);
    apply(`hidden mesh ${name}`, (each) =>
      meshes
        ? setHidden(rig, each, meshes, true)
        : { ...each, hideMeshes: [...(each.hideMeshes ?? []), name] },
    );
  }
  const { stem, format, clips = [], normals, layers = [], loops } = setUp.output;
  for (const choice of layerChoicesOf(rig, settings)) {
    if (layers.includes(choice.key) && !choice.isEquipment)
      apply(`equipment ${choice.name}`, toggleLayer(choice));
  }
  const those = (verdict: boolean): string[] | undefined =>
    unlessEmpty(loops.flatMap(([clip, does]) => (does === verdict ? [clip] : [])));
  const options: Partial<Record<keyof BakeSettings, unknown>> = {
    ...setUp.picture,
    ...setUp.pages,
    inPlace: setUp.inPlace || undefined,
    clips: unlessEmpty(clips),
    loop: those(true),
    once: those(false),
    normals: format === undefined ? undefined : normals,
  };
  for (const [key, value] of Object.entries(options).filter(([, each]) => each !== undefined)) {
    apply(`option “${key}”`, (each) => ({ ...each, [key]: value }));
  }
  if (stem !== undefined || format !== undefined) {
    const atlas = ATLAS_FORMATS.find((each) => each.format === format);
    apply("output", model.form.outputAs(stem, atlas));
  }
  model.edit("restore set-up", () => settings);
  return warnings;
}
