import type { JSX } from "preact";
import { circle } from "../pose/bone-shapes.js";
import type { Point } from "../viewport/camera.js";
import { clickOrDrag } from "../viewport/edit-drag.js";
import { add, angleOf, turned } from "../viewport/geometry.js";
import { dragTransform } from "../viewport/transform.js";
import type { ViewProps } from "../viewport/view-props.js";
import { attachmentOutline, shownMatrices, slotSpaceOf } from "./attachment-space.js";
import { worldOf } from "./bone-space.js";
import { type Placed, placeOf, shownAttachments, wornSkins } from "./parts.js";

const SHAPES: readonly string[] = ["point", "box", "clipping", "path"];
/** CSS pixels. */
const POINT_RADIUS = 5;
const POINT_ARM = 16;

/** The attachments that draw no pixels, to be seen and selected by their outlines. */
export function ShapeOverlay(view: ViewProps): JSX.Element | null {
  const { editor, camera } = view;
  const data = editor.watch();
  const shown = shownAttachments(editor.version.value.spec.skeleton ?? {}, wornSkins(editor));
  const shapes = [...shown.values()].filter(({ spec }) => SHAPES.includes(spec.type));
  const matrices = shownMatrices(editor);
  const pathOf = (placed: Placed): string => {
    const { spec } = placed;
    const points = attachmentOutline(data, placed, matrices).map((point) => camera.toScreen(point));
    if (spec.type === "point") {
      const { a, b } = worldOf(spec, slotSpaceOf(data, placed.slot, matrices));
      const end = add(points[0], turned([POINT_ARM, 0], angleOf([a, b])));
      return `${circle(points[0], POINT_RADIUS)}M${points[0]}L${end}`;
    }
    return spec.type === "path" ? curveOf(points, spec.closed) : `M${points.join("L")}Z`;
  };
  const onPress = (press: PointerEvent, placed: Placed, isSelected: boolean): void => {
    if (press.button === 0) {
      press.preventDefault();
      camera.focus();
      const pick = (): void => editor.pick([placeOf(placed)], press);
      clickOrDrag(press, pick, () => {
        if (!isSelected) pick();
        dragTransform(view, press, "move");
      });
    }
  };
  return (
    <svg class="overlay setup-shapes" data-tool={editor.tool.value} aria-hidden="true">
      {shapes.map((placed) => {
        const [d, isSelected] = [pathOf(placed), editor.parts.value.some(({ slot }) => slot === placed.slot)];
        return (
          <g key={placed.slot} data-type={placed.spec.type} data-selected={isSelected}>
            <path class="grip" d={d} onPointerDown={(press) => onPress(press, placed, isSelected)}>
              <title>{placed.slot}</title>
            </path>
            <path d={d} />
          </g>
        );
      })}
    </svg>
  );
}

/** Each knot lies between its two handles. */
function curveOf(points: readonly Point[], isClosed = false): string {
  const controls = isClosed ? [...points.slice(2), ...points.slice(0, 2)] : points.slice(2, -1);
  return `M${points[1]}C${controls.join(" ")}`;
}
