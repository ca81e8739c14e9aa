import { clamp } from "../state/clamp.js";
import { useStudio } from "../state/context.js";
import { type Shortcut, useShortcuts } from "../ui/shortcuts.js";
import { arrowMove } from "../viewport/select-keys.js";
import { nudge, startTransform } from "../viewport/transform.js";
import type { Action } from "../viewport/transformable.js";
import type { ViewProps } from "../viewport/view-props.js";
import { BRUSH_SIZES, editingOf, type MeshEditing } from "./editing.js";
import { selectedVertices } from "./moving.js";
import { removeVertices } from "./vertex-edits.js";

const ARROWS = ["Left", "Right", "Up", "Down"]
  .flatMap((way) => [`Arrow${way}`, `Shift+Arrow${way}`])
  .join(" or ");
const BRUSH_STEP = 1.25;

export function removeSelected(editing: MeshEditing): void {
  const selected = editing.selected.peek();
  if (selected.size > 0) {
    editing.edit(selected.size > 1 ? "remove vertices" : "remove vertex", (...given) =>
      removeVertices(...given, selected),
    );
    editing.select([]);
  }
}

/** The keys of the mesh and the weights tools. */
export function useMeshKeys(view: ViewProps): void {
  const { editor } = view;
  const studio = useStudio();
  const editing = editingOf(editor);
  const within = ".view, .mesh-panel";
  const vertices = (): ReturnType<typeof selectedVertices> => {
    editor.clock.pause();
    return selectedVertices(editing);
  };
  const start = (action: Action) => (event: KeyboardEvent) =>
    event.repeat || startTransform(view, action, vertices());
  const resize = (factor: number) => (): void => {
    editing.brushSize.value = clamp(
      Math.round(editing.brushSize.peek() * factor),
      BRUSH_SIZES.min,
      BRUSH_SIZES.max,
    );
  };
  const remove = (): void => {
    if (editor.tool.peek() === "mesh" && editor.mode.peek() === "setup") {
      studio.attempt(() => removeSelected(editing));
    } else if (editing.selected.peek().size > 0) {
      studio.notices.tell("Vertices are removed with the mesh tool, in set-up mode.");
    }
  };
  const leave = (): void => {
    if (editing.selected.peek().size > 0) {
      editing.select([]);
    } else {
      editor.tool.value = "select";
    }
  };
  const onArrow = (event: KeyboardEvent): unknown =>
    studio.attempt(() => nudge(view, arrowMove(event) ?? [0, 0], vertices()));
  const own: Shortcut[] =
    editor.tool.value === "mesh"
      ? [
          { keys: "G", label: "Move the vertices with the pointer", run: start("move") },
          { keys: "R", label: "Turn the vertices with the pointer", run: start("turn") },
          { keys: "S", label: "Scale the vertices with the pointer", run: start("scale") },
          { keys: ARROWS, label: "Nudge the vertices", within: ".view", run: onArrow },
        ]
      : [
          { keys: "[", label: "Smaller brush", run: resize(1 / BRUSH_STEP) },
          { keys: "]", label: "Larger brush", run: resize(BRUSH_STEP) },
        ];
  useShortcuts([
    ...own,
    {
      keys: "Ctrl+A",
      label: "Select all vertices",
      within,
      run: () => editing.select(editing.positions.peek().keys()),
    },
    { keys: "Delete or Backspace", label: "Remove the vertices", within, run: remove },
    { keys: "Escape", label: "Select no vertices, or leave the tool", within, run: leave },
  ]);
}
