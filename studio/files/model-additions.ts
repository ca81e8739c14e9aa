// Files that are chosen for an open model, or dropped on it: clips, props, and new exports of what it has.
import { viewRig } from "celwork/web";
import { pathOf, rethrowForChosen } from "../opening/chosen-files.js";
import { type Asset, BAKE_SETTINGS, loadModelAsset, MODEL } from "../rig/assets.js";
import type { Change } from "../rig/bake-document.js";
import { boneName } from "../rig/bones.js";
import { filesIn, mapFiles } from "../rig/mentions.js";
import type { Model } from "../rig/model.js";
import {
  fileNameIn,
  folderOf,
  isUnwritten,
  joinPath,
  plainPath,
  relativePath,
  unwrittenPath,
} from "../rig/paths.js";
import { addSocket, newSocket, setProp } from "../rig/sockets.js";
import type { Studio } from "../state/studio.js";
import { choose } from "../ui/questions.js";
import { findCopyInFolder, loadAsset } from "./model-reading.js";

type Loaded = readonly [path: string, asset: Asset];

/** One that lies in the server's folder is named where it is. Any other is copied into `folder` by the next save. */
async function loadChosen(
  studio: Studio,
  model: Model,
  main: File,
  chosen: readonly File[],
  folder: string,
): Promise<Loaded> {
  const { server } = studio.files;
  const read =
    server && ((await studio.files.findInFolder(main, chosen)) ?? (await findCopyInFolder(server, main)));
  if (read) {
    const path = relativePath(folderOf(model.origin.peek().path ?? ""), read.path);
    return [path, await loadModelAsset(read.files, read.files[0].name, read.options)];
  }
  const asset = await loadModelAsset(chosen, pathOf(main)).catch(rethrowForChosen);
  return [unwrittenPath(joinPath(folder, asset.files[0].name)), { ...asset, isAdded: true }];
}

/** With no model among them, loading the first says what is wrong. */
function modelsAmong(chosen: readonly File[]): File[] {
  const models = chosen.filter(({ name }) => MODEL.test(name));
  return models.length > 0 ? models : chosen.slice(0, 1);
}

async function loadEach(
  studio: Studio,
  model: Model,
  chosen: readonly File[],
  folder: string,
): Promise<Loaded[]> {
  const loaded: Loaded[] = [];
  for (const main of modelsAmong(chosen)) {
    loaded.push(await loadChosen(studio, model, main, chosen, folder));
  }
  return loaded;
}

/** `before` is more to do in the same step. */
export async function attachProp(
  studio: Studio,
  model: Model,
  holder: string,
  chosen: readonly File[],
  before: Change = (settings) => settings,
): Promise<void> {
  const [main] = modelsAmong(chosen);
  const loaded = main && (await loadChosen(studio, model, main, chosen, "props"));
  if (loaded?.[1].rig) {
    // One that cannot be drawn fails here, and is not attached.
    await (loaded[1].rig.meshes.length > 0
      ? viewRig(loaded[1].rig)
      : Promise.reject(new Error(`${main.name} has no mesh to attach.`)));
    model.addAssets([loaded]);
    model.edit("attach prop", (settings) => setProp(holder, loaded[0])(before(settings)));
    studio.notices.warn(loaded[1].rig.warnings);
  }
}

export async function addClips(studio: Studio, model: Model, chosen: readonly File[]): Promise<void> {
  addLoadedClips(studio, model, await loadEach(studio, model, chosen, "clips"));
}

/** The first new clip plays. If a file's bones are not recognised, its bone map opens. */
function addLoadedClips(studio: Studio, model: Model, loaded: readonly Loaded[]): void {
  const empty = loaded.find(([, { rig }]) => rig?.clips.length === 0);
  if (empty !== undefined) {
    throw new Error(`${fileNameIn(empty[0])} has no clips.`);
  }
  if (loaded.length === 0) {
    return;
  }
  const { session, fitted } = model;
  const [{ clipFiles = [] }, earlier] = [model.settings.peek(), new Set(model.warnings)];
  model.addAssets(loaded);
  model.edit("add clips", (settings) => ({
    ...settings,
    clipFiles: [...clipFiles, ...loaded.map(([path]) => path)],
  }));
  const added = fitted.clipped.peek().added.slice(clipFiles.length);
  const names = added.flatMap((each) => each.names);
  const refused = added.findIndex(({ refusal }) => refusal !== undefined);
  if (refused >= 0) {
    session.mapped.value = clipFiles.length + refused;
  }
  if (names.length > 0) {
    session.show(names[0]);
    session.clock.play();
    studio.notices.tell(names.length === 1 ? `Added the clip ${names[0]}` : `Added ${names.length} clips`);
  }
  studio.notices.warn(model.warnings.filter((warning) => !earlier.has(warning)));
}

async function loadInPlaceOf(
  studio: Studio,
  model: Model,
  path: string,
  main: File,
  chosen: readonly File[],
): Promise<Loaded> {
  const settings = model.settings.peek();
  const [found, asset]: Loaded =
    path === settings.palette
      ? [unwrittenPath(main.name), await loadAsset(settings, path, chosen, pathOf(main))]
      : await loadChosen(studio, model, main, chosen, "");
  if (!isUnwritten(found)) {
    return [found, asset];
  }
  // A new export most likely lies where the earlier one did, so a download need not bring it along.
  const earlier = model.assets.peek().get(path);
  const isAdded =
    !isUnwritten(path) || earlier?.isAdded || !earlier?.files.length || main.name !== fileNameIn(path);
  const folder = plainPath(path).slice(0, -fileNameIn(path).length);
  return [unwrittenPath(folder + main.name), { ...asset, isAdded }];
}

function putInPlace(model: Model, replacements: ReadonlyMap<string, Loaded>): void {
  const names = [...replacements.keys()].map(fileNameIn).join(", ");
  model.addAssets(replacements.values());
  model.edit(`replace ${names}`, (settings) =>
    mapFiles(settings, (path) => replacements.get(path)?.[0] ?? path),
  );
}

/** Puts a chosen file wherever the settings name `path`. */
export async function replaceFile(
  studio: Studio,
  model: Model,
  path: string,
  chosen: readonly File[],
): Promise<void> {
  const [main] = modelsAmong(chosen);
  if (main !== undefined) {
    putInPlace(model, new Map([[path, await loadInPlaceOf(studio, model, path, main, chosen)]]));
  }
}

/** False if the files are not for this model, and are to be opened in its place. */
export async function dropOnModel(studio: Studio, model: Model, dropped: readonly File[]): Promise<boolean> {
  if (dropped.some(({ name }) => BAKE_SETTINGS.test(name))) {
    return false;
  }
  const replacements = new Map<string, Loaded>();
  const known = new Set<File>();
  for (const path of filesIn(model.settings.peek())) {
    const file = dropped.find(({ name }) => name === fileNameIn(path));
    if (file !== undefined) {
      replacements.set(path, await loadInPlaceOf(studio, model, path, file, dropped));
      known.add(file);
    }
  }
  if (replacements.size > 0) {
    putInPlace(model, replacements);
    studio.notices.tell(`Replaced ${[...known].map(({ name }) => name).join(", ")}, and kept your set-up`);
  }
  const rest = dropped.filter((file) => !known.has(file));
  if (!rest.some(({ name }) => MODEL.test(name))) {
    return replacements.size > 0;
  }
  const loaded = await loadEach(studio, model, rest, "clips");
  const rig = model.fitted.bare.peek();
  const bone = model.session.bone.peek();
  const hasClips = loaded.every(([, asset]) => asset.rig?.clips.length);
  const hasMeshes = loaded.some(([, asset]) => asset.rig?.meshes.length);
  const attach =
    bone !== undefined && hasMeshes && loaded.length === 1 ? `Attach to ${boneName(rig, bone)}` : "";
  const answers = ["Cancel", "Open it", attach, hasClips ? "Add its clips" : ""].filter(Boolean);
  const advice = hasClips || attach ? "" : " To attach it as a prop, select a bone first.";
  const text = `${fileNameIn(loaded[0][0])} is another model.${advice}`;
  const isClipsOnly = hasClips && !hasMeshes && rig.meshes.length > 0;
  const answer = isClipsOnly ? "Add its clips" : await choose(studio, "What is it for?", text, answers);
  if (answer === "Add its clips") {
    addLoadedClips(studio, model, loaded);
  } else if (answer === attach && bone !== undefined) {
    const socket = newSocket(rig, model.settings.peek(), bone);
    await attachProp(studio, model, socket.name, rest, addSocket(socket));
  }
  return answer !== "Open it";
}
