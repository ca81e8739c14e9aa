import { type AnimationData, Player, Stage } from "celwork";
import { CanvasRenderer } from "celwork/web";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface HeadingGridProps {
  /** A bake of one clip. */
  readonly data: AnimationData;
  readonly size: readonly [number, number];
  readonly isPaused: boolean;
}

/** Milliseconds for which a clip that ends shows its end, before it starts again. */
const HOLD_MS = 500;

/** Plays every heading, each at the bake's own pixels. */
export function HeadingGrid({ data, size: [width, height], isPaused }: HeadingGridProps): JSX.Element {
  const grid = useRef<HTMLDivElement>(null);
  const clips = [...data.clips];
  const isCrisp = data.images.get(data.images.names[0]).filter === "nearest";
  useLayoutEffect(() => {
    const cells = [...(grid.current?.querySelectorAll("canvas") ?? [])].map((canvas, index) => {
      const stage = new Stage({ width, height });
      const [x, y] = data.anchor;
      stage.add(new Player(data, { x, y })).play(data.clips.get(index).name, { startTime: 0 });
      return { stage, renderer: new CanvasRenderer(canvas) };
    });
    const round = data.clips.get(0).length + HOLD_MS;
    let request = 0;
    const draw = (): void => {
      for (const { stage, renderer } of cells) {
        stage.update(performance.now() % round);
        stage.draw(renderer);
      }
      request = isPaused ? 0 : requestAnimationFrame(draw);
    };
    draw();
    return () => {
      cancelAnimationFrame(request);
      for (const { renderer } of cells) {
        renderer.dispose();
      }
    };
  }, [data, width, height, isPaused]);
  return (
    <div
      ref={grid}
      class={isCrisp ? "heading-grid crisp" : "heading-grid"}
      style={{ "--columns": Math.ceil(Math.sqrt(clips.length)) }}
    >
      {clips.map((clip) => (
        <figure key={clip.name}>
          <canvas />
          <figcaption>{Math.round(clip.get("heading") ?? 0)}°</figcaption>
        </figure>
      ))}
    </div>
  );
}
