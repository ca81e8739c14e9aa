import { useComputed } from "@preact/signals";
import {
  ChevronFirst,
  ChevronLast,
  Copy,
  DiamondPlus,
  Flag,
  KeyRound,
  ListFilter,
  Magnet,
  ScanLine,
  Trash2,
} from "lucide-preact";
import type { JSX } from "preact";
import { flip } from "../state/flip.js";
import { TimelineCommands } from "../timeline/commands.js";
import { ZoomButtons } from "../timeline/zoom-buttons.js";
import { IconButton } from "../ui/icon-button.js";
import { type Shortcut, useShortcuts } from "../ui/shortcuts.js";
import type { CurveGraph } from "./graph.js";
import {
  activeRows,
  addKeys,
  duplicate,
  goToKey,
  nudge,
  nudgeValues,
  remove,
  selectNextKey,
  selectNextRow,
  tracksToKey,
} from "./key-commands.js";
import type { KeySheet } from "./key-sheet.js";

/** The buttons and the shortcuts of the dope sheet and the curve editor. */
export function KeyTools({ graph }: { readonly graph: CurveGraph }): JSX.Element {
  const { keys } = graph;
  const { sheet, editor, axis, showsOnlySelected, showsOnlyKeyed, snapsToKeys } = keys;
  const hasSelection = useComputed(
    () => keys.selection.value.length > 0 || editor.selection.value.event !== undefined,
  ).value;
  const canKey = useComputed(() =>
    activeRows(keys).some((row) => row.tracks.length + row.firstTracks.length > 0),
  ).value;
  const hasClip = useComputed(() => sheet.clip.value !== undefined).value;
  const add = (): void => addKeys(keys, tracksToKey(activeRows(keys)), editor.clock.time.peek());
  const addEvent = (): void => {
    new TimelineCommands(sheet).addEvent(editor.clock.time.peek());
    sheet.rename("event");
  };
  const fit = (): void => {
    axis.fit();
    graph.fit();
  };
  useKeyShortcuts(keys, add, fit);
  return (
    <>
      <IconButton icon={ChevronFirst} label="Previous key" keys="Shift+J" onClick={() => goToKey(keys, -1)} />
      <IconButton
        icon={DiamondPlus}
        label="Add keys at the playhead"
        keys="Insert"
        disabled={!canKey}
        onClick={add}
      />
      <IconButton icon={ChevronLast} label="Next key" keys="J" onClick={() => goToKey(keys, 1)} />
      <IconButton icon={Flag} label="Add event" disabled={!hasClip} onClick={addEvent} />
      <IconButton
        icon={Copy}
        label="Duplicate at the playhead"
        keys="Ctrl+D"
        disabled={!hasSelection}
        onClick={() => duplicate(keys)}
      />
      <IconButton
        icon={Trash2}
        label="Remove keys"
        keys="Delete"
        disabled={!hasSelection}
        onClick={() => remove(keys)}
      />
      <span class="divider" />
      <IconButton
        icon={ListFilter}
        label="List only the selection"
        pressed={showsOnlySelected.value}
        onClick={flip(showsOnlySelected)}
      />
      <IconButton
        icon={KeyRound}
        label="List only what has keys"
        pressed={showsOnlyKeyed.value}
        onClick={flip(showsOnlyKeyed)}
      />
      <IconButton
        icon={Magnet}
        label="Snap to keys and the playhead"
        keys="Ctrl drags freely"
        pressed={snapsToKeys.value}
        onClick={flip(snapsToKeys)}
      />
      <span class="divider" />
      <ZoomButtons sheet={keys.sheet} />
      <IconButton icon={ScanLine} label="Fit the timeline" keys="F" onClick={fit} />
    </>
  );
}

function useKeyShortcuts(keys: KeySheet, add: () => void, fit: () => void): void {
  // Removing keys may take away the control that has the focus, and the next Delete must not reach a layer.
  const within = ".timeline, body:not(:has(:focus))";
  const inRows = ".keys-view > .sheet";
  const arrows = (
    prefix: string,
    [back, on]: string[],
    label: string,
    run: (way: number) => void,
  ): Shortcut => ({
    keys: `${prefix}Arrow${back} or ${prefix}Arrow${on}`,
    label: `Keys: ${label}`,
    within: inRows,
    run: ({ key }) => run(key === `Arrow${on}` ? 1 : -1),
  });
  const [across, down] = [
    ["Left", "Right"],
    ["Up", "Down"],
  ];
  const open = (): void => {
    const row = keys.rows.peek().find(({ id }) => id === keys.cursor.peek());
    if (row?.isOpen !== undefined) {
      keys.toggleOpen(row);
    }
  };
  const rename = (): unknown =>
    keys.editor.selection.peek().event === undefined || keys.sheet.rename("event");
  useShortcuts([
    { keys: "J", label: "Go to the next key", run: () => goToKey(keys, 1) },
    { keys: "Shift+J", label: "Go to the previous key", run: () => goToKey(keys, -1) },
    { keys: "Insert or I", label: "Keys: add at the playhead", within, run: add },
    {
      keys: "Delete or Backspace",
      label: "Keys: remove",
      within,
      run: ({ repeat }) => repeat || remove(keys),
    },
    { keys: "Ctrl+D", label: "Keys: duplicate at the playhead", within, run: () => duplicate(keys) },
    { keys: "Ctrl+A", label: "Keys: select all", within, run: () => keys.selectAll() },
    { keys: "Escape", label: "Keys: select none", within: inRows, run: () => keys.select([]) },
    { keys: "F", label: "Keys: fit the view", within, run: fit },
    { keys: "F2", label: "Keys: rename the event", within, run: rename },
    { keys: "Enter", label: "Keys: open or close the row", within: inRows, run: open },
    arrows("", down, "select a row", (way) => selectNextRow(keys, way)),
    arrows("", across, "select a key", (way) => selectNextKey(keys, way, false)),
    arrows("Shift+", across, "select a further key", (way) => selectNextKey(keys, way, true)),
    arrows("Alt+", across, "move", (way) => nudge(keys, way)),
    arrows("Alt+", down, "change the values", (way) => nudgeValues(keys, -way)),
  ]);
}
