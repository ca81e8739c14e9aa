import type { AnimationData } from "celwork";
import { type LoadSource, load, loadRig } from "celwork/web";
import { Editor } from "../state/editor.js";
import type { Studio } from "../state/studio.js";
import type { Origin } from "../state/work.js";

export async function openFrom(
  studio: Studio,
  source: LoadSource,
  origin: Origin,
  options: { path: string },
): Promise<boolean> {
  if (/\.(glb|gltf)$/i.test(origin.name)) {
    return studio.files.show({ rig: await loadRig(source, options), origin });
  }
  return studio.files.show(new Editor(await load(source, { ...options, addins: studio.addins.set }), origin));
}

export function isBareSheet(data: AnimationData): boolean {
  return ["png", "jpeg", "bmp", "gif", "webp"].includes(data.format) && data.clips.get(0).period === 0;
}
