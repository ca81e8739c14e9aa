import { batch } from "@preact/signals";
import { type BakeSettings, formatBakeSettings } from "celwork/formats";
import type { Asset } from "../rig/assets.js";
import { checkedSettings } from "../rig/bake-document.js";
import { filesIn, mapFiles } from "../rig/mentions.js";
import type { Model } from "../rig/model.js";
import { folderOf, isAbsolute, isUnwritten, joinPath, plainPath, relativePath } from "../rig/paths.js";
import { nameIn, stemOf } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import { download, zipOf } from "./downloads.js";
import { settingsPathOf } from "./model-reading.js";
import { askForName } from "./name-dialog.js";
import { wantsDownload } from "./save-questions.js";
import { ABSENT, type Server } from "./server.js";

const FORMATS = { ".bake.json": "settings for celwork bake" };

/** Writes a model's settings, with the files that they need. Gives the words for what it did, or undefined for a cancel. */
export async function saveModel(
  studio: StudioState,
  server: Server | undefined,
  model: Model,
  asksForName: boolean,
): Promise<string | undefined> {
  const { name, path } = model.origin.peek();
  const ask = (suggestion: string): Promise<string | undefined> => {
    const hint = server
      ? "It goes in the studio's folder, or in one below: art/hero. Files that are not there yet are copied along."
      : "It goes to your browser's downloads.";
    return askForName(studio, { suggestion, formats: FORMATS, hint });
  };
  const asks = asksForName || (server !== undefined && path === undefined);
  let target = asks ? await ask(path ?? name) : settingsPathOf(path ?? name);
  try {
    while (server !== undefined && target !== undefined) {
      const { stamp } = await server.readCompanion(target);
      const isOwn = path !== undefined && target === settingsPathOf(path) && model.settingsStamp !== ABSENT;
      const text = isOwn
        ? `${target} has changed on disk since you opened it.`
        : `There is already a file called ${target}.`;
      const answer =
        stamp === ABSENT || (isOwn && stamp === model.settingsStamp)
          ? "Replace"
          : await choose(studio, "Replace the file?", text, ["Cancel", "Replace", "Choose another name"]);
      if (answer !== "Replace") {
        target = answer === "Choose another name" ? await ask(target) : undefined;
      } else if (await write(server, model, target, stamp)) {
        return `Saved ${target}`;
      }
    }
  } catch (error) {
    if ((await wantsDownload(studio, error, "work")) && target) {
      const [origin, saved] = [model.origin.peek(), model.saved.peek()];
      studio.notices.tell(await downloadModel(model, nameIn(target)));
      // The disk still lacks it.
      [model.origin.value, model.saved.value] = [origin, saved];
    }
    return undefined;
  }
  return target && downloadModel(model, nameIn(target));
}

/** The folder for an asset's files that puts it at the path which it has, unless that leads out of the settings' folder. */
function folderFor(path: string, { files }: Asset): string {
  const wanted = joinPath(plainPath(path));
  const fits =
    `/${wanted}`.endsWith(`/${files[0].name}`) && !wanted.startsWith("../") && !isAbsolute(plainPath(path));
  return fits ? joinPath(wanted.slice(0, -files[0].name.length)) : "";
}

/** False if the file there no longer has that stamp. */
async function write(server: Server, model: Model, target: string, expected: string): Promise<boolean> {
  const [origin, settings, assets] = [model.origin.peek(), model.settings.peek(), model.assets.peek()];
  const [from, to] = [folderOf(origin.path ?? ""), folderOf(target)];
  const isCurrent = origin.path === undefined || (await server.stamp(origin.path)) === origin.stamp;
  const written = new Map<string, string>();
  for (const path of filesIn(settings).filter(isUnwritten)) {
    const asset = assets.get(path);
    const copy =
      asset?.files.length && (await server.addModelFiles(joinPath(to, folderFor(path, asset)), asset.files));
    written.set(path, copy ? relativePath(to, copy) : plainPath(path));
  }
  const moved = (path: string): string =>
    written.get(path) ??
    (from === to || isUnwritten(path) || isAbsolute(path) ? path : relativePath(to, joinPath(from, path)));
  const saved = checkedSettings(mapFiles(settings, moved));
  const { isSaved, stamp } = await server.writeCompanion(
    { path: target, stamp: expected },
    formatBakeSettings(saved),
  );
  if (isSaved) {
    // Without a stamp, a change on disk that had not been noticed yet still is.
    const whole = isCurrent ? await server.stamp(target) : undefined;
    batch(() => {
      model.moveFiles(moved);
      model.origin.value = { name: nameIn(target), path: target, stamp: whole };
      model.saved.value = saved;
      model.settingsStamp = stamp;
    });
  }
  return isSaved;
}

/** The settings alone, to go where they or the model came from; or once files have been added, a zip with all of them. */
async function downloadModel(model: Model, name: string): Promise<string> {
  const [settings, assets] = [model.settings.peek(), model.assets.peek()];
  const isZipped = filesIn(settings).some((path) => assets.get(path)?.isAdded);
  const files = new Map<string, File>();
  const paths = new Map<string, string>();
  for (const path of isZipped ? filesIn(settings) : []) {
    const asset = assets.get(path);
    if (asset?.files.length) {
      const [wanted, main] = [folderFor(path, asset), asset.files[0].name];
      let folder = wanted;
      for (let number = 2; asset.files.some((file) => files.has(joinPath(folder, file.name))); number++) {
        folder = joinPath(wanted, `${stemOf(nameIn(main))}-${number}`);
      }
      for (const file of asset.files) files.set(joinPath(folder, file.name), file);
      paths.set(path, joinPath(folder, main));
    }
  }
  const whole: BakeSettings = mapFiles(settings, (path) => paths.get(path) ?? plainPath(path));
  const own = new File([formatBakeSettings(whole)], name, { type: "application/json" });
  const others = [...files].map(([path, file]) => new File([file], path));
  const done = download(isZipped ? await zipOf([...others, own]) : own);
  batch(() => {
    model.origin.value = { ...model.origin.peek(), name };
    model.saved.value = settings;
  });
  return done;
}
