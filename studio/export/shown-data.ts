import { AnimationData, type Clip, type Layer } from "celwork";
import type { Editor } from "../state/editor.js";
import { keepingGraphsWhole } from "../states/model/clip-uses.js";

/** The layers of a clip that the viewport does not show: those whose eye is closed, and their children. */
export function unseenLayers(editor: Editor, clip: Clip): Layer[] {
  const layers = [...clip.layers];
  const unseen = new Set(layers.filter((layer) => editor.isHidden(layer)));
  for (const { name } of unseen) {
    for (const child of name === undefined ? [] : layers) {
      if (child.toJSON().parent === name) unseen.add(child);
    }
  }
  return [...unseen];
}

/** The skins that the viewport shows, if the user has chosen any. */
export function shownSkins({ data, skins }: Editor): string[] | undefined {
  return data.skeleton && skins.peek()?.filter((name) => data.skeleton?.skins.find({ name }));
}

/** A copy of the data that looks as the viewport does. Each clip keeps its length. */
export function shownData(editor: Editor, keepsHidden = false): AnimationData {
  const data = new AnimationData();
  data.restore(editor.version.peek());
  const clips = keepsHidden ? [] : [...editor.data.clips];
  const skins = shownSkins(editor);
  const switchLayers = (): void => {
    for (const clip of clips) {
      const copy = data.clips.get(clip.index);
      const unseen = unseenLayers(editor, clip);
      for (const layer of [...clip.layers].filter((each) => each.hidden && !unseen.includes(each))) {
        // Without its fade of 0, a hidden layer is an ordinary one.
        copy.layers.get(layer.index).set("fade", undefined);
      }
      for (const layer of unseen.map(({ index }) => copy.layers.get(index))) {
        copy.layers.remove(layer);
      }
      if (unseen.length > 0 && clip.get("next") !== undefined && clip.length > 0) {
        // A round of clips that lead to each other must take time.
        copy.set("duration", clip.length);
      }
    }
  };
  data.batch(() => {
    if (skins !== undefined) {
      data.skeleton?.set("wears", skins);
    }
    keepingGraphsWhole(data, switchLayers);
  });
  for (const { index, length } of clips) {
    const copy = data.clips.get(index);
    if (length > 0 && length < Infinity && copy.length !== length) {
      copy.set("duration", length);
    }
  }
  return data;
}
