import { batch } from "@preact/signals";
import { checkedSettings, isSameJson } from "../rig/bake-document.js";
import type { Model } from "../rig/model.js";
import { isUnwritten } from "../rig/paths.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import { readInFolder, readOthers } from "./model-reading.js";
import type { Server } from "./server.js";

/** Takes up a change on disk. New files keep the set-up, and new settings are a step that can be undone. */
export async function reloadModel(studio: StudioState, server: Server, model: Model): Promise<void> {
  const origin = model.origin.peek();
  const read = await readInFolder(server, await server.read(origin.path ?? ""));
  const unwritten = [...model.assets.peek()].filter(([path]) => isUnwritten(path));
  const own = model.settings.peek();
  const assets = await readOthers(server, origin, own, new Map([...unwritten, ...read.assets]));
  const { error } = assets.get(own.model) ?? {};
  if (error !== undefined) {
    throw error;
  }
  const settings = checkedSettings(read.settings);
  const isNew = read.settingsStamp !== model.settingsStamp && !isSameJson(settings, model.saved.peek());
  const text = `${read.origin.path} has changed on disk, and you have unsaved edits. If you reload, Undo brings them back.`;
  const takesSettings =
    isNew &&
    (!model.isDirty.peek() ||
      (await choose(studio, "Changed on disk", text, ["Reload", "Keep my edits"])) === "Reload");
  if (model.origin.peek() !== origin) {
    return;
  }
  batch(() => {
    model.addAssets(assets);
    model.origin.value = read.origin;
    if (takesSettings) model.edit("reload", () => settings);
    if (isNew) model.saved.value = takesSettings ? settings : undefined;
  });
  // A save over settings that were not taken up still asks.
  if (takesSettings || !isNew) model.settingsStamp = read.settingsStamp;
  studio.notices.tell(`Reloaded ${read.origin.path}, or a file of it, which changed on disk`);
  studio.notices.warn(read.warnings ?? []);
}
