import type { JSX } from "preact";
import { px } from "../ui/px.js";
import { subtract } from "./geometry.js";
import type { ViewProps } from "./view-props.js";

/** CSS pixels. A finer grid is drawn with only every second line, or every fourth. */
const FINEST_GRID = 6;

/** The grid, the data's canvas and anchor, and what the engine makes of the picture. */
export function StageOverlay({ editor, camera, picture, settings }: ViewProps): JSX.Element {
  const { size, anchor } = editor.watch();
  const { x, y, zoom } = camera.view.value;
  const [anchorX, anchorY] = camera.toScreen(anchor);
  const bounds = picture.bounds.value;
  const grid = (): string => {
    const [width, height] = camera.size.value;
    const cell = settings.gridSize.value * zoom;
    const gap = cell * 2 ** Math.max(Math.ceil(Math.log2(FINEST_GRID / cell)), 0);
    const lines = (start: number, side: number): number[] =>
      Array.from({ length: side / gap + 2 }, (_, index) => Math.round((start % gap) + index * gap) + 0.5);
    const upright = lines(x, width).map((at) => `M${at} 0V${height}`);
    return [...upright, ...lines(y, height).map((at) => `M0 ${at}H${width}`)].join("");
  };
  return (
    <svg class="overlay" aria-hidden="true">
      {settings.grid.value && <path class="grid" d={grid()} />}
      {size && <rect class="canvas-edge" x={x} y={y} width={size[0] * zoom} height={size[1] * zoom} />}
      {settings.handles.value && (
        <path class="anchor" d={`M${anchorX - 8} ${anchorY}h16M${anchorX} ${anchorY - 8}v16`} />
      )}
      {settings.damage.value &&
        picture.damage.value.map((rect) => <rect key={`${rect.x} ${rect.y}`} class="damage" {...rect} />)}
      {bounds && <rect class="bounds" {...bounds} transform={`translate(${x} ${y}) scale(${zoom})`} />}
    </svg>
  );
}

/** What a drag shows while it lasts: its marquee, and the guides that it has snapped to. */
export function DragOverlay({ camera, handling }: ViewProps): JSX.Element {
  const [guideX, guideY] = handling.guides.value ?? [];
  const [x, y] = camera.toScreen([guideX ?? 0, guideY ?? 0]);
  const [width, height] = camera.size.value;
  const [low, high] = handling.marquee.value?.map((corner) => camera.toScreen(corner)) ?? [];
  const size = low && subtract(high, low);
  return (
    <svg class="overlay" aria-hidden="true">
      {guideX !== undefined && <path class="guide" d={`M${x} 0V${height}`} />}
      {guideY !== undefined && <path class="guide" d={`M0 ${y}H${width}`} />}
      {size && <rect class="marquee" x={low[0]} y={low[1]} width={size[0]} height={size[1]} />}
    </svg>
  );
}

/** Where the pointer is in clip space, what its drag has done, and with the hit test on, what it hits. */
export function PointerReadout({
  editor,
  camera,
  picture,
  settings,
  handling,
}: ViewProps): JSX.Element | null {
  const at = handling.pointer.value;
  if (at === undefined) {
    return null;
  }
  const [x, y] = camera.toClip(at).map(Math.floor);
  const hit = settings.hitTest.value ? picture.partAt(at) : undefined;
  const layer = hit?.layer === undefined ? undefined : editor.shownLayers.value[hit.layer];
  const name = layer ? (layer.name ?? `layer ${layer.index}`) : hit?.slot;
  const [width, height] = camera.size.value;
  const beside = px({ left: Math.min(at[0] + 16, width - 110), top: Math.min(at[1] + 18, height - 28) });
  return (
    <>
      {settings.hitTest.value && (
        <span class="hit-ring" data-hit={hit !== undefined} style={px({ left: at[0], top: at[1] })} />
      )}
      {handling.readout.value && (
        <p class="drag-readout" style={beside}>
          {handling.readout.value}
        </p>
      )}
      <p class="readout">
        {x}, {y}
        {settings.hitTest.value && (
          <b data-hit={hit !== undefined}>{name === undefined ? "Miss" : `Hit: ${name}`}</b>
        )}
      </p>
    </>
  );
}
