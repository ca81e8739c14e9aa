import type { ComponentChildren, JSX } from "preact";
import type { Edits } from "../state/editor.js";
import { px } from "../ui/px.js";
import { focusQuietly, type Point } from "./camera.js";
import { dragEdit, type Follow, type Modifiers } from "./edit-drag.js";
import { add, mapPoint, rounded, subtract } from "./geometry.js";
import { arrowMove } from "./select-keys.js";
import { Snap } from "./snap.js";
import type { ViewProps } from "./view-props.js";

/** A point of the data that can be dragged. */
export interface Draggable {
  /** Completes "Move …" and "Undo move …". */
  readonly name: string;
  /** In the space that the matrix leads from. */
  readonly value: Point;
  readonly space: DOMMatrixReadOnly;
  /** Whether a drag moves the selected layer, which can then be no guide. */
  readonly movesLayer?: boolean;
  /** Runs before any edit. */
  prepare?(): void;
  set(value: Point, keys: Modifiers): ReturnType<Follow>;
}

interface HandleProps {
  readonly view: ViewProps;
  readonly kind: string;
  readonly target: Draggable;
  /** Default: "Move" and its name. */
  readonly label?: string;
  readonly hint?: string;
  /** Default: where its value is. In the viewport. */
  readonly place?: Point;
  readonly cursor?: string;
  readonly children?: ComponentChildren;
  /** What Delete does, and to what. */
  readonly removal?: { readonly name: string; readonly edits: Edits };
  /** In place of the drag of its value. */
  onDrag?(press: PointerEvent): void;
  onDblClick?(): void;
}

/** A handle takes the focus when it is pressed. The arrow keys then nudge it, and Delete removes it. */
export function Handle(props: HandleProps): JSX.Element {
  const { view, target, removal, label = `Move ${target.name}` } = props;
  const { editor, camera, handling } = view;
  const [left, top] = props.place ?? camera.toScreen(mapPoint(target.space, target.value));
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = arrowMove(event);
    const removes = event.key === "Delete" || event.key === "Backspace";
    if (move === undefined && !removes && event.key !== "Escape") {
      return;
    }
    // The key is the handle's, so the frame or the path that is selected stays.
    event.preventDefault();
    if (move !== undefined) {
      target.prepare?.();
      handling.edit(editor, `move ${target.name}`, target.set(rounded(add(target.value, move)), event).edits);
    } else if (!removes) {
      camera.focus();
    } else if (removal === undefined) {
      handling.notices.tell(`The ${target.name} can be moved, but not removed.`);
    } else if (!event.repeat) {
      handling.edit(editor, `remove ${removal.name}`, removal.edits);
    }
  };
  return (
    <button
      type="button"
      class="handle"
      tabIndex={-1}
      data-kind={props.kind}
      aria-label={label}
      title={[label, props.hint, removal && "Delete removes it"].filter(Boolean).join(". ")}
      style={{ ...px({ left, top }), cursor: props.cursor }}
      onPointerDown={(event) => {
        if (event.button === 0) {
          // Safari gives a pressed button no focus.
          event.preventDefault();
          focusQuietly(event.currentTarget);
          props.onDrag ? props.onDrag(event) : dragPoint(view, event, target);
        }
      }}
      onKeyDown={onKeyDown}
      onDblClick={props.onDblClick}
    >
      {props.children}
    </button>
  );
}

export function dragPoint(view: ViewProps, press: PointerEvent, target: Draggable): void {
  const { camera } = view;
  const { space, value, name, movesLayer = false } = target;
  target.prepare?.();
  const start = camera.toClip(camera.placeOf(press));
  const snap = new Snap(view, movesLayer);
  dragEdit(view, press, `move ${name}`, (at, keys) =>
    target.set(snap.point(space, mapPoint(space, value), subtract(at, start), keys), keys),
  );
}

/** Focuses a handle that an edit has just made, once it is on the page. */
export function focusHandle({ camera }: ViewProps, label: string): void {
  const selector = `.handle[aria-label="${CSS.escape(label)}"]`;
  setTimeout(() => focusQuietly(camera.element?.parentElement?.querySelector<HTMLElement>(selector)));
}
