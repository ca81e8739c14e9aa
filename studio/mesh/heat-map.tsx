import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { add, cross, subtract, times } from "../viewport/geometry.js";
import type { ViewProps } from "../viewport/view-props.js";
import { editingOf } from "./editing.js";
import type { Point } from "./plane.js";
import { weightsOf } from "./shape.js";

/** For weights from 0 to 1, in even steps. */
export const HEAT_COLORS = ["#1b2fbf", "#00b4e6", "#35d65a", "#ffd900", "#ff2d20"];

/** The weights of the chosen bone, as colour over the mesh. */
export function HeatMap({ editor, camera }: ViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const editing = editingOf(editor);
    const [shape, bone] = [editing.shape.value, editing.bone.value];
    const points = editing.positions.value.map((point) => camera.toScreen(point));
    const [width, height] = camera.size.value;
    const context = canvas.current?.getContext("2d");
    if (!context) {
      return;
    }
    // Setting its size also clears it.
    Object.assign(context.canvas, { width, height });
    if (shape === undefined || bone === undefined) {
      return;
    }
    const weights = weightsOf(shape).map((own) => own.get(bone) ?? 0);
    const flat = new Map([0, 1].map((weight) => [weight, new Path2D()]));
    for (const triangle of shape.triangles) {
      const [corners, own] = [triangle.map((at) => points[at]), triangle.map((at) => weights[at])];
      const shared = own.every((weight) => weight === own[0]) ? flat.get(own[0]) : undefined;
      const path = shared ?? new Path2D();
      path.moveTo(...corners[0]);
      path.lineTo(...corners[1]);
      path.lineTo(...corners[2]);
      if (shared === undefined) {
        context.fillStyle = gradientOver(context, corners, own);
        context.fill(path);
      }
    }
    for (const [weight, path] of flat) {
      context.fillStyle = HEAT_COLORS[weight * (HEAT_COLORS.length - 1)];
      context.fill(path);
    }
    for (const [vertex, [x, y]] of shape.triangles.length > 0 ? [] : points.entries()) {
      context.fillStyle = HEAT_COLORS[Math.round(weights[vertex] * (HEAT_COLORS.length - 1))];
      context.fill(new Path2D(`M${x - 10} ${y}a10 10 0 1 1 20 0a10 10 0 1 1-20 0`));
    }
  });
  return <canvas ref={canvas} class="overlay heat-map" />;
}

/** A weight changes evenly across a triangle, so one linear gradient shows it exactly. */
function gradientOver(
  context: CanvasRenderingContext2D,
  [a, b, c]: readonly Point[],
  weights: readonly number[],
): CanvasGradient {
  const [[bx, by], [cx, cy]] = [subtract(b, a), subtract(c, a)];
  const [toB, toC, area] = [weights[1] - weights[0], weights[2] - weights[0], cross(a, b, c) || 1];
  const slope: Point = [(toB * cy - toC * by) / area || 1e-5, (toC * bx - toB * cx) / area];
  const whole = times(slope, 1 / (slope[0] ** 2 + slope[1] ** 2));
  const start = subtract(a, times(whole, weights[0]));
  const gradient = context.createLinearGradient(...start, ...add(start, whole));
  for (const [at, color] of HEAT_COLORS.entries()) {
    gradient.addColorStop(at / (HEAT_COLORS.length - 1), color);
  }
  return gradient;
}
