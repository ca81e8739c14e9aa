import type { AnimationData, SpriteSpec } from "celwork";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface ThumbnailProps {
  readonly data: AnimationData;
  readonly sprite: SpriteSpec;
  /** CSS pixels along its longer side. */
  readonly size: number;
}

/** What turns a stored sprite upright. */
const TURNS = { cw: "-90deg", ccw: "90deg" };

/** The stored pixels, with the colour key left in. It reads only those that it shows, however large the image. */
export function Thumbnail({ data, sprite, size }: ThumbnailProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = data.images.get(sprite.image);
  const [left, top, width, height] = sprite.rect ?? [0, 0, image.width, image.height];
  const zoom = (2 * size) / Math.max(width, height);
  const [columns, rows] = [Math.ceil(width * zoom), Math.ceil(height * zoom)];
  useEffect(() => {
    const small = new ImageData(columns, rows);
    for (let row = 0; row < rows; row++) {
      const start = (top + Math.floor((row * height) / rows)) * image.width + left;
      for (let column = 0; column < columns; column++) {
        const from = 4 * (start + Math.floor((column * width) / columns));
        for (let part = 0; part < 4; part++) {
          small.data[4 * (row * columns + column) + part] = image.data[from + part];
        }
      }
    }
    canvas.current?.getContext("2d")?.putImageData(small, 0, 0);
  }, [image.data.buffer, image.width, left, top, width, height, columns, rows]);
  return (
    <span class="inspector-thumbnail" style={{ "--size": `${size}px` }} aria-hidden>
      <canvas
        ref={canvas}
        width={columns}
        height={rows}
        style={{ rotate: sprite.rotated && TURNS[sprite.rotated] }}
      />
    </span>
  );
}
