import type { Point } from "./camera.js";
import type { Modifiers } from "./edit-drag.js";
import { add, between, boundsOf, pointWithin, rounded, roundTo, subtract } from "./geometry.js";
import { followsSelection, placedLayers } from "./placed-layers.js";
import type { ViewProps } from "./view-props.js";

/** CSS pixels from which a guide attracts. */
const REACH = 6;
/** What is left of a drag's precision without snapping, in pixels. */
const FINE = 0.1;

/** Snaps one drag, to what lay in the view when it began. Alt suspends it, and Shift keeps it to one axis. */
export class Snap {
  /** The points whose `x` and `y` are guides. */
  private readonly marks: readonly Point[];

  /** With `movesSelection`, the selected layers and those that they carry give no guides. */
  constructor(
    private readonly view: ViewProps,
    movesSelection: boolean,
  ) {
    const { editor } = view;
    const { size, anchor } = editor.data;
    const outlines = placedLayers(editor)
      .filter(({ layer, isVisible }) => isVisible && !(movesSelection && followsSelection(editor, layer)))
      .map(({ outline }) => outline);
    const canvas: Point[][] = size === undefined ? [] : [[[0, 0], size]];
    this.marks = [anchor, ...[...canvas, ...outlines].flatMap(edgesAndMiddle)];
  }

  isOn(keys: Modifiers): boolean {
    return this.view.settings.snap.peek() && !keys.altKey;
  }

  /** What a place is a multiple of, in pixels. */
  stepOf(keys: Modifiers): number {
    return this.isOn(keys) && this.view.settings.snapsToPixels.peek() ? 1 : FINE;
  }

  /** A movement in clip space that puts `position` on a pixel or on the grid, or the outline on a guide. */
  move(position: Point, outline: readonly Point[], wanted: Point, keys: Modifiers): Point {
    const move = this.attract(position, outline, wanted, keys);
    const step = this.stepOf(keys);
    const held = heldAxis(wanted, keys);
    const [x, y] = step === 1 ? subtract(rounded(add(position, move), 1), position) : rounded(move, 0.01);
    return [held === 0 ? 0 : x, held === 1 ? 0 : y];
  }

  /** Where a point of clip space goes, in the space that a matrix leads from, and on that one's pixels. */
  point(space: DOMMatrixReadOnly, from: Point, wanted: Point, keys: Modifiers): [number, number] {
    return rounded(
      pointWithin(space, add(from, this.attract(from, [from], wanted, keys))),
      this.stepOf(keys),
    );
  }

  private attract(position: Point, outline: readonly Point[], wanted: Point, keys: Modifiers): Point {
    const { settings, camera, handling } = this.view;
    const isOn = this.isOn(keys);
    const own = edgesAndMiddle(outline);
    const [across, down] = [0, 1].map((axis): { move: number; guide?: number } => {
      if (axis === heldAxis(wanted, keys)) {
        return { move: 0 };
      }
      let nearest: { move: number; guide: number } | undefined;
      let least = REACH / camera.view.peek().zoom;
      for (const mark of isOn && settings.snapsToGuides.peek() ? this.marks : []) {
        for (const move of own.map((point) => mark[axis] - point[axis])) {
          if (Math.abs(move - wanted[axis]) < least) {
            [nearest, least] = [{ move, guide: mark[axis] }, Math.abs(move - wanted[axis])];
          }
        }
      }
      const onGrid = roundTo(position[axis] + wanted[axis], settings.gridSize.peek()) - position[axis];
      return nearest ?? { move: isOn && settings.grid.peek() ? onGrid : roundTo(wanted[axis], FINE) };
    });
    handling.guides.value = [across.guide, down.guide];
    return [across.move, down.move];
  }
}

/** The axis along which Shift allows no movement. */
function heldAxis([across, down]: Point, { shiftKey }: Modifiers): number | undefined {
  return shiftKey ? Number(Math.abs(across) > Math.abs(down)) : undefined;
}

function edgesAndMiddle(outline: readonly Point[]): Point[] {
  const bounds = boundsOf(outline);
  return [between(...bounds), ...bounds];
}
