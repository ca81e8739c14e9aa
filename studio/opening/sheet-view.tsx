import type { RgbaImage } from "celwork";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { px } from "../ui/px.js";
import { colorAt, gridOf, type Slicing } from "./slicing.js";

interface SheetViewProps {
  readonly image: RgbaImage;
  readonly slicing: Slicing;
  onPick(color: string): void;
}

/** The room that it has, in CSS pixels. */
const [WIDTH, HEIGHT] = [560, 440];

/** A sheet with its grid drawn over it. A click picks a colour. */
export function SheetView({ image, slicing, onPick }: SheetViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = image;
  useEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(new ImageData(image.data.slice(), width, height), 0, 0);
  }, [image]);
  const most = Math.min(WIDTH / width, HEIGHT / height);
  const zoom = most >= 2 ? Math.floor(most) : most;
  const pick = ({ offsetX, offsetY }: MouseEvent): void =>
    onPick(
      colorAt(
        image,
        Math.min(Math.floor(offsetX / zoom), width - 1),
        Math.min(Math.floor(offsetY / zoom), height - 1),
      ),
    );

  const { cell, margin, spacing } = slicing;
  // A cell of no size is refused elsewhere.
  const edges = gridOf(image, slicing).map((count, axis) =>
    Array.from(
      { length: Number.isFinite(count) ? Math.max(count, 0) : 0 },
      (_, index) => margin[axis] + index * (cell[axis] + spacing[axis]),
    ).flatMap((start) => [start, start + cell[axis]]),
  );
  const lines = [
    ...edges[0].map((x) => `M${x} ${margin[1]}V${edges[1].at(-1) ?? 0}`),
    ...edges[1].map((y) => `M${margin[0]} ${y}H${edges[0].at(-1) ?? 0}`),
  ];
  return (
    <div class="sheet-view" style={px({ width: WIDTH, height: HEIGHT })}>
      <div style={px({ width: width * zoom, height: height * zoom })}>
        <canvas
          ref={canvas}
          width={width}
          height={height}
          aria-label="The sheet"
          title="Click a colour to make it transparent"
          style={{ imageRendering: zoom >= 1 ? "pixelated" : "auto" }}
          onClick={pick}
        />
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <path d={lines.join("")} />
        </svg>
      </div>
    </div>
  );
}
