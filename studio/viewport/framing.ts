import { Player, type Rect } from "celwork";
import type { Editor } from "../state/editor.js";
import type { Camera, Point, View } from "./camera.js";
import { add, boundsOf, cornersOf, subtract, times } from "./geometry.js";

/** A smooth picture blurs when it is magnified. */
const MOST_ZOOM = { pixelArt: 12, smooth: 3 };
const MEASURED_MOMENTS = 24;
/** What is shown of data that has nothing yet. A skeleton grows around its origin. */
const EMPTY = { sprites: [0, 0, 128, 128], skeleton: [-128, -192, 256, 256] };

/** Shows the canvas, or all that the clip covers as it plays. */
export function fitView(editor: Editor, camera: Camera): void {
  const { images } = editor.data;
  const isPixelArt = images.names.some((name) => images.get(name).filter === "nearest");
  camera.fit(measure(editor), isPixelArt ? MOST_ZOOM.pixelArt : MOST_ZOOM.smooth);
}

/** Fits a skeleton anew if the viewport's new size has cut off what was all in view. */
export function keepInView(editor: Editor, camera: Camera, earlier: { view: View; size: Point }): void {
  const points = editor.data.skeleton === undefined ? [] : covered(editor);
  const holdsAll = ({ x, y, zoom }: View, size: Point): boolean =>
    points.every((point) => add(times(point, zoom), [x, y]).every((at, axis) => at >= 0 && at <= size[axis]));
  if (holdsAll(earlier.view, earlier.size) && !holdsAll(camera.view.peek(), camera.size.peek())) {
    fitView(editor, camera);
  }
}

/** It changes when the view should be fitted anew. The mode has no part in it. */
export function framingOf(editor: Editor): readonly unknown[] {
  const { size, skeleton } = editor.version.value.spec;
  const clip = editor.clip.value;
  if (skeleton !== undefined) {
    return [skeleton.skins?.some(({ attachments = {} }) => Object.keys(attachments).length > 0) ?? false];
  }
  // Clips on one canvas are compared in one view; without a canvas, each may lie anywhere.
  return size === undefined ? [clip, clip?.layers.count === 0] : [];
}

function measure(editor: Editor): Rect {
  const { size, skeleton } = editor.data;
  const canvas = size === undefined ? [] : cornersOf([0, 0, ...size]);
  const points = size !== undefined && skeleton === undefined ? canvas : [...canvas, ...covered(editor)];
  const [low, high] = boundsOf(
    points.length > 0 ? points : cornersOf(EMPTY[skeleton ? "skeleton" : "sprites"]),
  );
  const [width, height] = subtract(high, low);
  return { x: low[0], y: low[1], width, height };
}

function covered(editor: Editor): Point[] {
  const probe = new Player(editor.data, { anchor: [0, 0] });
  const moments = editor.mode.peek() === "setup" ? 1 : MEASURED_MOMENTS;
  return Array.from({ length: moments }, (_, moment) => {
    editor.pose(probe, (editor.clock.span.peek() * moment) / moments);
    const { x, y, width, height } = probe.bounds;
    return width > 0 ? cornersOf([x, y, width, height]) : [];
  }).flat();
}
