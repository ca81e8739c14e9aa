import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import type { Point } from "../viewport/camera.js";
import { DEFAULT_SKIN, quoted } from "./parts.js";
import { SetupState } from "./setup-state.js";

/** Where pictures go that are dropped in set-up mode. */
export interface DropTarget {
  readonly into: Part;
  /** In clip space. */
  readonly at: Point | undefined;
  readonly hint: string;
}

/**
 * A row of the outline takes them, and so does what the inspector shows. In the viewport they get slots of their own,
 * on the selected bone or in the selected skin.
 */
export function dropTargetOf(editor: Editor, event: DragEvent): DropTarget {
  const element = event.target instanceof Element ? event.target : undefined;
  const row = element?.closest<HTMLElement>("[data-row]")?.dataset.row;
  const camera = element?.closest(".view") ? SetupState.of(editor).camera : undefined;
  const { bone, slot, skin }: Part = row === undefined ? editor.selection.peek() : JSON.parse(row);
  const isMeant = row !== undefined || Boolean(element?.closest(".inspector"));
  const into: Part = slot === undefined || isMeant ? { bone, slot, skin } : {};
  const inSkin = into.skin === undefined || into.skin === DEFAULT_SKIN ? "" : `the skin ${quoted(into.skin)}`;
  const inSlot = into.slot === undefined ? "" : `the slot ${quoted(into.slot)}`;
  const place =
    [inSlot, inSkin].filter(Boolean).join(" in ") || (bone ? `the bone ${quoted(bone)}` : "the skeleton");
  return {
    into,
    at: camera?.toClip(camera.placeOf(event)),
    hint: `Pictures that you drop here join ${place}`,
  };
}
