import { type Shortcut, useShortcuts } from "../ui/shortcuts.js";
import { TimelineCommands } from "./commands.js";
import { selectAlong, selectLane } from "./navigation.js";
import { selectAll, selectedLayerIndices } from "./selected-parts.js";
import type { Sheet } from "./sheet.js";
import { usePartClipboard } from "./use-part-clipboard.js";

export function useSheetKeys(sheet: Sheet): void {
  const commands = new TimelineCommands(sheet);
  const within = ".timeline > .sheet";
  const pair = (
    prefix: string,
    keys: readonly string[],
    label: string,
    run: (way: number) => void,
  ): Shortcut => ({
    keys: keys.map((key) => prefix + key).join(" or "),
    label,
    within,
    run: (event) => run(event.key === keys[0] ? -1 : 1),
  });
  const [across, down] = [
    ["ArrowLeft", "ArrowRight"],
    ["ArrowUp", "ArrowDown"],
  ];
  const rename = (): void => {
    const { layer, event } = sheet.editor.selection.peek();
    if (layer !== undefined) {
      sheet.select({ layer });
      sheet.rename("layer");
    } else if (event !== undefined) {
      sheet.rename("event");
    }
  };
  const hide = (): void => {
    const { layer } = sheet.editor.selection.peek();
    if (layer !== undefined) {
      commands.toggleHidden(layer, selectedLayerIndices(sheet));
    }
  };
  // A key that is held down would go on from a socket to its frame, and then to the layer.
  const remove = ({ repeat }: KeyboardEvent): void => (repeat ? undefined : commands.remove());
  usePartClipboard(sheet);
  useShortcuts([
    { keys: "Ctrl+A", label: "Timeline: select all frames or layers", within, run: () => selectAll(sheet) },
    { keys: "Ctrl+D", label: "Duplicate the selection", run: () => commands.duplicate() },
    { keys: "Delete or Backspace", label: "Remove the selection", run: remove },
    { keys: "F2", label: "Rename the selection", run: rename },
    { keys: "H", label: "Timeline: hide or show the layers", within, run: hide },
    pair("", down, "Timeline: select a row", (way) => selectLane(sheet, way)),
    pair("", across, "Timeline: select a frame or event", (way) => selectAlong(sheet, way)),
    pair("Alt+", down, "Timeline: reorder the layer", (way) => commands.raiseLayer(-way)),
    pair("Alt+", across, "Timeline: move", (way) => commands.shift(way)),
    pair("Shift+", across, "Timeline: retime", (way) => commands.stretch(way)),
  ]);
}
