import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import { px } from "../ui/px.js";
import type { Camera, Point } from "./camera.js";
import type { Picture } from "./picture.js";
import type { ViewSettings } from "./view-settings.js";

interface StageOverlayProps {
  readonly editor: Editor;
  readonly camera: Camera;
  readonly picture: Picture;
  readonly settings: ViewSettings;
  /** In the viewport; undefined while the pointer is outside. */
  readonly pointer: ReadonlySignal<Point | undefined>;
}

/** The data's canvas and anchor, and what the engine makes of the picture. */
export function StageOverlay({ editor, camera, picture, settings }: StageOverlayProps): JSX.Element {
  const { size, anchor } = editor.watch();
  const { x, y, zoom } = camera.view.value;
  const [anchorX, anchorY] = camera.toScreen(anchor);
  const bounds = picture.bounds.value;
  return (
    <svg class="overlay" aria-hidden="true">
      {size && <rect class="canvas-edge" x={x} y={y} width={size[0] * zoom} height={size[1] * zoom} />}
      {settings.handles.value && (
        <path class="anchor" d={`M${anchorX - 8} ${anchorY}h16M${anchorX} ${anchorY - 8}v16`} />
      )}
      {settings.damage.value &&
        picture.damage.value.map((rect) => <rect key={`${rect.x} ${rect.y}`} class="damage" {...rect} />)}
      {bounds && <rect class="bounds" {...bounds} />}
    </svg>
  );
}

/** Where the pointer is in clip space, and with the hit test on, what it hits. */
export function PointerReadout({
  editor,
  camera,
  picture,
  settings,
  pointer,
}: StageOverlayProps): JSX.Element | null {
  const at = pointer.value;
  if (at === undefined) {
    return null;
  }
  const [x, y] = camera.toClip(at).map(Math.floor);
  const layer = settings.hitTest.value ? picture.layerAt(at) : undefined;
  const name =
    layer === undefined ? undefined : (editor.clip.value?.layers.get(layer).name ?? `layer ${layer}`);
  return (
    <>
      {settings.hitTest.value && (
        <span class="hit-ring" data-hit={layer !== undefined} style={px({ left: at[0], top: at[1] })} />
      )}
      <p class="readout">
        {x}, {y}
        {settings.hitTest.value && (
          <b data-hit={layer !== undefined}>{name === undefined ? "Miss" : `Hit: ${name}`}</b>
        )}
      </p>
    </>
  );
}
