import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Axis } from "../timeline/axis.js";
import { frameRate } from "../timeline/format-time.js";
import { rulerStep } from "../timeline/ruler.js";
import type { Key } from "./key.js";

/** CSS pixels before the first time that is drawn, where half of a key lies. */
const MARGIN = 10;

interface PlotProps {
  readonly axis: Axis;
  /** Its top and its height among the lanes, in CSS pixels. */
  place(): readonly [top: number | undefined, height: number];
  /** It draws in the lanes' pixels, and again whenever a signal that it read changes. Unless `isBlank`, its last picture is still there. */
  paint(context: CanvasRenderingContext2D, isBlank: boolean): void;
}

/** A canvas over the times that are in view. What is on it scrolls with the lanes. */
export function Plot({ axis, place, paint }: PlotProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const drawn = useRef("");
  useLayoutEffect(
    () =>
      effect(() => {
        const [canvas, context] = [element.current, element.current?.getContext("2d")];
        const [top, height] = place();
        const left = Math.round(axis.x(axis.from.value) - MARGIN);
        const width = Math.ceil(Math.min(axis.x(axis.to.value), axis.length.value) - left);
        if (!canvas || !context) {
          return;
        }
        const [across, down] = [width, height].map((side) =>
          Math.max(Math.round(side * devicePixelRatio), 1),
        );
        const view = String([left, top, across, down, axis.scale.value, frameRate.value]);
        const isBlank = view !== drawn.current;
        drawn.current = view;
        if (isBlank) {
          Object.assign(canvas, { width: across, height: down });
          canvas.style.cssText = `margin: ${top ?? 0}px 0 0 ${left}px; width: ${width}px; height: ${height}px`;
          context.scale(devicePixelRatio, devicePixelRatio);
          context.translate(-left, -(top ?? 0));
        }
        paint(context, isBlank);
      }),
    [axis],
  );
  return <canvas ref={element} />;
}

/** Clears a band, and draws a line under each label of the ruler. */
export function paintTimeGrid(
  context: CanvasRenderingContext2D,
  axis: Axis,
  top: number,
  height: number,
): void {
  const { step } = rulerStep(axis.scale.value);
  context.clearRect(0, top, axis.length.value + 1, height);
  context.fillStyle = "#ffffff0b";
  for (let line = Math.ceil(axis.from.value / step); line * step < axis.to.value; line++) {
    context.fillRect(Math.round(axis.x(line * step)), top, 1, height);
  }
}

/** A key's shape tells its easing: a diamond is linear, a circle curved, and a square holds. */
export type Glyph = "diamond" | "circle" | "square";

export function glyphOf({ ease }: Key, isInterpolated: boolean): Glyph {
  return !isInterpolated || ease === "step" ? "square" : ease === undefined ? "diamond" : "circle";
}

const GLYPH_SIZE = 14;
const glyphs = new Map<string, HTMLCanvasElement>();

/** `selected` is the share of the keys there that are selected. Each look is drawn once, and then copied. */
export function paintKey(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  glyph: Glyph,
  tone: string,
  selected: number,
): void {
  const [fill, stroke] = [selected === 1 ? "#fff" : tone, selected > 0 ? "#5b8cff" : "#14161b"];
  const name = glyph + fill + stroke + devicePixelRatio;
  const picture = glyphs.get(name) ?? drawGlyph(glyph, fill, stroke, selected > 0 ? 2 : 1);
  glyphs.set(name, picture);
  context.drawImage(
    picture,
    Math.round(x) - GLYPH_SIZE / 2,
    Math.round(y) - GLYPH_SIZE / 2,
    GLYPH_SIZE,
    GLYPH_SIZE,
  );
}

function drawGlyph(glyph: Glyph, fill: string, stroke: string, lineWidth: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.round(GLYPH_SIZE * devicePixelRatio);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const outline = new Path2D(
    {
      diamond: "M7.5 2 13 7.5 7.5 13 2 7.5Z",
      circle: "M3 7.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0",
      square: "M3.5 3.5h8v8h-8Z",
    }[glyph],
  );
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth, lineJoin: "round" });
  context.fill(outline);
  context.stroke(outline);
  return canvas;
}
