import type { FrameSpec, LayerSpec } from "celwork";
import { artOf, type CarriedArt, takeArt } from "../state/carried-art.js";
import { useClipboard } from "../ui/clipboard.js";
import { TimelineCommands } from "./commands.js";
import { selectedFrames, selectedLayerIndices } from "./selected-parts.js";
import type { Sheet } from "./sheet.js";

/** Copy, cut and paste of layers and frames. */
export function usePartClipboard(sheet: Sheet): void {
  const { data } = sheet.editor;
  const commands = new TimelineCommands(sheet);
  // The clip list and the views of keys copy things of their own.
  const isElsewhere = (): boolean =>
    Boolean(
      document.activeElement?.closest(
        sheet.view.peek() === "layers" ? ".clip-list" : ".clip-list, .timeline",
      ),
    );
  useClipboard<{ layers: LayerSpec[]; art: CarriedArt }>({
    kind: "layers",
    copy() {
      const layers = isElsewhere() ? [] : selectedLayerIndices(sheet).map((index) => sheet.track(index).spec);
      const frames = layers.flatMap((layer) => layer.frames);
      return layers.length > 0 ? { layers, art: artOf(data, frames) } : undefined;
    },
    remove: () => commands.removeParts([], selectedLayerIndices(sheet)),
    paste: ({ layers, art }) =>
      commands.addLayers("paste layers", () => {
        const rename = takeArt(data, art);
        return layers.map((layer) => ({ ...layer, frames: layer.frames.map(rename) }));
      }),
  });
  useClipboard<{ runs: FrameSpec[][]; art: CarriedArt }>({
    kind: "frames",
    copy() {
      const runs = (isElsewhere() ? [] : selectedFrames(sheet)).map(({ layer, frames }) =>
        frames.map((frame) => sheet.track(layer).spec.frames[frame]),
      );
      return runs.length > 0 ? { runs, art: artOf(data, runs.flat()) } : undefined;
    },
    remove: () => commands.removeParts(selectedFrames(sheet), []),
    paste: ({ runs, art }) =>
      commands.addFrames("paste frames", () => {
        const rename = takeArt(data, art);
        return runs.map((frames) => frames.map(rename));
      }),
  });
}
