import type { RgbaImage } from "celwork";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../state/pictures.js";
import { drag } from "../ui/drag.js";
import { IconButton } from "../ui/icon-button.js";
import { px } from "../ui/px.js";
import { Camera, type Point } from "../viewport/camera.js";
import { colorAt, gridOf, type Slicing } from "./slicing.js";

interface SheetViewProps {
  readonly image: RgbaImage;
  readonly slicing: Slicing;
  /** The pictures that were found, where there is no grid. */
  readonly found: readonly Box[];
  onPick(color: string): void;
}

/** The room that it has, in CSS pixels. */
const [WIDTH, HEIGHT] = [560, 420];
const MOST_FIT_ZOOM = 16;

/** A sheet with its cuts drawn over it. The wheel zooms, a drag pans, and a click picks a colour. */
export function SpriteSheetView({ image, slicing, found, onPick }: SheetViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [camera] = useState(() => new Camera());
  const { width, height } = image;
  const fit = (): void => camera.fit({ x: 0, y: 0, width, height }, MOST_FIT_ZOOM);
  useEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(new ImageData(image.data.slice(), width, height), 0, 0);
    camera.resize(WIDTH, HEIGHT);
    fit();
  }, [image]);
  const view = camera.view.value;
  const placeOf = ({ clientX, clientY, currentTarget }: MouseEvent): Point => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const onPointerDown = (event: PointerEvent): void => {
    const [x, y] = camera.toClip(placeOf(event)).map(Math.floor);
    drag(event, {
      move: (across, down) => camera.panBy(across, down, view),
      end: (hasMoved) =>
        hasMoved || x < 0 || y < 0 || x >= width || y >= height || onPick(colorAt(image, x, y)),
    });
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoomStep(-event.deltaY, placeOf(event));
  };
  const cuts =
    slicing.by === "grid"
      ? gridLines(image, slicing)
      : found.map(([x, y, across, down]) => `M${x} ${y}h${across}v${down}h${-across}z`);
  return (
    <div>
      <div class="bar">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => camera.zoomStep(-1)} />
        <output aria-label="Zoom">{Math.round(view.zoom * 100)}%</output>
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => camera.zoomStep(1)} />
        <IconButton icon={Maximize} label="Fit in view" onClick={fit} />
      </div>
      <div class="sheet-view" style={px({ width: WIDTH, height: HEIGHT })} {...{ onPointerDown, onWheel }}>
        <div style={px({ left: view.x, top: view.y, width: width * view.zoom, height: height * view.zoom })}>
          <canvas
            ref={canvas}
            width={width}
            height={height}
            aria-label="The sheet"
            title="Click a colour to make it transparent"
            style={{ imageRendering: view.zoom >= 1 ? "pixelated" : "auto" }}
          />
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            <path d={cuts.join("")} />
          </svg>
        </div>
      </div>
    </div>
  );
}

function gridLines(image: RgbaImage, slicing: Slicing): string[] {
  const { cell, margin, spacing } = slicing;
  // A cell of no size is refused elsewhere.
  const edges = gridOf(image, slicing).map((count, axis) =>
    Array.from(
      { length: Number.isFinite(count) ? Math.max(count, 0) : 0 },
      (_, index) => margin[axis] + index * (cell[axis] + spacing[axis]),
    ).flatMap((start) => [start, start + cell[axis]]),
  );
  return [
    ...edges[0].map((x) => `M${x} ${margin[1]}V${edges[1].at(-1) ?? 0}`),
    ...edges[1].map((y) => `M${margin[0]} ${y}H${edges[0].at(-1) ?? 0}`),
  ];
}
