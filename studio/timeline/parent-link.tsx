import type { Layer } from "celwork";
import { Link2 } from "lucide-preact";
import type { JSX } from "preact";
import { drag } from "../ui/drag.js";
import { layerTitle } from "./lanes.js";
import { possibleParents, reparenting } from "./parenting.js";
import { selectedLayerIndices } from "./selected-parts.js";
import type { Sheet, Track } from "./sheet.js";

/** Dragged onto a layer's row or onto a bone, it makes that the parent. Dropped elsewhere, it takes the parent away. */
export function ParentLink({ sheet, track }: { readonly sheet: Sheet; readonly track: Track }): JSX.Element {
  const { index, spec } = track;
  const how = "Drag onto a layer or a bone to move with it";
  return (
    <button
      type="button"
      class="quiet icon parent-link"
      tabIndex={-1}
      data-linked={spec.parent !== undefined}
      aria-label={`Parent of ${layerTitle(spec, index)}`}
      title={spec.parent === undefined ? how : `Moves with ${spec.parent}. Drag away to set it free`}
      onPointerDown={(event) => event.button === 0 && dragLink(sheet, event, index)}
    >
      <Link2 size={13} aria-hidden />
    </button>
  );
}

function dragLink(sheet: Sheet, start: PointerEvent, index: number): void {
  const { editor, hint } = sheet;
  const selected = selectedLayerIndices(sheet);
  const children = (selected.includes(index) ? selected : [index]).map((each) => sheet.layer(each));
  const allowed = children.map((child) => new Set(possibleParents(editor, child)));
  let parent: Layer | string | undefined;
  const fits = (): boolean => allowed.every((parents) => parent === undefined || parents.has(parent));
  const stop = (): void => {
    hint.value = undefined;
  };
  drag(start, {
    move(_across, _down, { clientX: x, clientY: y }) {
      const target = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-layer], [data-bone]");
      const { layer, bone } = target?.dataset ?? {};
      parent = layer === undefined ? bone : sheet.layer(Number(layer));
      const name = typeof parent === "object" ? layerTitle(parent.toJSON(), parent.index) : parent;
      const text =
        name === undefined ? "No parent" : fits() ? `Move with ${name}` : `${name} cannot be its parent`;
      hint.value = { text, x, y };
    },
    end(hasMoved) {
      stop();
      if (hasMoved && fits()) {
        const edits = children.map((child) => reparenting(editor, child, parent));
        sheet.edit("change parent", () => {
          for (const edit of edits) {
            edit();
          }
        });
      }
    },
    cancel: stop,
  });
}
