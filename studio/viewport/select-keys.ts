import { ARROWS, arrowKeys } from "../ui/arrow-keys.js";
import { useShortcuts } from "../ui/shortcuts.js";
import type { Point } from "./camera.js";
import { times } from "./geometry.js";
import { selectAll } from "./picking.js";
import { nudge, startTransform } from "./transform.js";
import type { Action } from "./transformable.js";
import type { ViewProps } from "./view-props.js";

/** CSS pixels for each press of an arrow key. */
const PAN_STEP = 40;

/** One pixel for an arrow key, or with Shift ten; undefined for any other key. */
export function arrowMove({ key, shiftKey }: KeyboardEvent): Point | undefined {
  return Object.hasOwn(ARROWS, key) ? times(ARROWS[key], shiftKey ? 10 : 1) : undefined;
}

/** The keys of the select tool. Another tool may have its own use for them. */
export function SelectKeys(view: ViewProps): null {
  const { editor, camera } = view;
  const within = ".view";
  const onArrow = (event: KeyboardEvent): void => {
    if (!nudge(view, arrowMove(event) ?? [0, 0])) {
      camera.panBy(...times(ARROWS[event.key], -PAN_STEP));
    }
  };
  const start = (action: Action) => (event: KeyboardEvent) => event.repeat || startTransform(view, action);
  useShortcuts([
    { keys: "G", label: "Move the selection with the pointer", run: start("move") },
    { keys: "R", label: "Turn the selection with the pointer", run: start("turn") },
    { keys: "S", label: "Scale the selection with the pointer", run: start("scale") },
    { keys: arrowKeys(""), label: "Viewport: nudge, or pan", within, run: onArrow },
    { keys: arrowKeys("Shift+"), label: "Viewport: nudge by 10", within, run: onArrow },
    { keys: "Ctrl+A", label: "Viewport: select all", within, run: () => selectAll(view) },
    { keys: "Escape", label: "Viewport: select nothing", within, run: () => editor.pick([]) },
  ]);
  return null;
}
