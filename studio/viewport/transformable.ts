import type { AnimationData } from "celwork";
import type { Point } from "./camera.js";
import { angleOf, between, boundsOf, subtract, turned } from "./geometry.js";

export type Action = "move" | "turn" | "scale";

/** All that a gesture has done to one thing since it began. */
export interface Change {
  readonly action: Action;
  /** Of its pivot, in clip space. Things that turn or scale as a group move too. See `moveWithin`. */
  readonly move: Point;
  /** Degrees clockwise in clip space, past any number of whole turns. See `turnWithin`. */
  readonly turn: number;
  /** Factors along its own axes. */
  readonly scale: Point;
}

/** Something that the gizmo moves, turns and scales, as it is when a gesture begins. */
export interface Transformable {
  /** For "Undo move layer". */
  readonly noun: string;
  /** Its axes in clip space, and at `e, f` the pivot that it turns about. */
  readonly matrix: DOMMatrixReadOnly;
  /** What it scales about, in clip space. Default: the pivot. */
  readonly scalePivot?: Point;
  /** The point that snaps to pixels and to the grid, in clip space. Default: the pivot. */
  readonly position?: Point;
  /**
   * Its corners in clip space, which snap to guides. Several things that all have one turn and scale as a group, about
   * their middle. Others, such as bones, each keep to their own pivot.
   */
  readonly outline?: readonly Point[];
  /** For a bone: how far along its x axis its tip lies, which no handle may cover. */
  readonly length?: number;
  /** Default: all three. */
  readonly actions?: readonly Action[];
  /** Edits the data, which is each time as it was when the gesture began. `editor.showing` and `editor.version` are not. */
  apply(change: Change, data: AnimationData): void;
}

/** Where the gizmo of some things stands, in clip space. */
export interface GizmoPlace {
  readonly pivot: Point;
  readonly scalePivot: Point;
  /** Of its x axis, in degrees. */
  readonly angle: number;
  readonly isMirrored: boolean;
  readonly isGroup: boolean;
  /** False for a group with turned members, which only a shear could stretch. */
  readonly stretches: boolean;
}

export function gizmoPlaceOf(items: readonly Transformable[]): GizmoPlace {
  if (items.length > 1 && items.every(({ outline }) => outline?.length)) {
    const pivot = between(...boundsOf(items.flatMap(({ outline = [] }) => outline)));
    const stretches = items.every(({ matrix: { b, c } }) => Math.hypot(b, c) < 1e-6);
    return { pivot, scalePivot: pivot, angle: 0, isMirrored: false, isGroup: true, stretches };
  }
  const latest = items[items.length - 1];
  const { a, b, c, d, e, f } = latest.matrix;
  return {
    pivot: [e, f],
    scalePivot: latest.scalePivot ?? [e, f],
    angle: angleOf([a, b]),
    isMirrored: a * d < b * c,
    isGroup: false,
    stretches: true,
  };
}

/** One thing's share of what is done at the gizmo. */
export function changeOf(item: Transformable, place: GizmoPlace, change: Change): Change {
  if (!place.isGroup || change.action === "move") {
    return change;
  }
  const pivot: Point = [item.matrix.e, item.matrix.f];
  const arm = subtract(change.action === "scale" ? (item.scalePivot ?? pivot) : pivot, place.pivot);
  const moved = turned([arm[0] * change.scale[0], arm[1] * change.scale[1]], change.turn);
  return { ...change, move: subtract(moved, arm) };
}

export function allowing(items: readonly Transformable[], action: Action): Transformable[] {
  return items.filter(({ actions }) => actions?.includes(action) ?? true);
}
