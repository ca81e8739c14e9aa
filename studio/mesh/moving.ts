import type { AnimationData } from "celwork";
import { setKey, shiftTrack } from "../keys/tracks.js";
import { add, between, distance, subtract, turned } from "../viewport/geometry.js";
import type { Transformable } from "../viewport/transformable.js";
import { deformTrackOf, type MeshEditing } from "./editing.js";
import { mapDirection, meanOf, type Point } from "./plane.js";
import { inverseOf, poseOf, rounded, type Shape } from "./shape.js";
import { OutlineError } from "./triangulate.js";
import { moveVertices } from "./vertex-edits.js";
import { falloff } from "./weights/painting.js";

type Moves = ReadonlyMap<number, Point>;

/** The selected vertices, as one thing to move, turn or scale. `held` is the one that snaps. */
export function selectedVertices(editing: MeshEditing, held?: number): Transformable[] {
  const [shape, positions, selected] = [
    editing.shape.peek(),
    editing.positions.peek(),
    editing.selected.peek(),
  ];
  if (shape === undefined || selected.size === 0) {
    return [];
  }
  const isSetUp = editing.editor.mode.peek() === "setup";
  const stretches = !isSetUp || editing.stretches.peek() || shape.spec.type !== "mesh";
  const shares = sharesOf(shape, positions, selected, stretches ? editing.softness.peek() : 0);
  const pivot = meanOf([...selected].map((vertex) => positions[vertex]));
  const position = held === undefined ? pivot : positions[held];
  const write = isSetUp ? reshaper(editing, shape, stretches) : deformer(editing, shape);
  return [
    {
      noun: selected.size > 1 ? "vertices" : "vertex",
      matrix: new DOMMatrix().translate(...pivot),
      position,
      outline: [position],
      apply({ move, turn, scale }, data) {
        const moved = (point: Point): Point => {
          const [x, y] = subtract(point, pivot);
          return add(add(pivot, move), turned([x * scale[0], y * scale[1]], turn));
        };
        write(
          data,
          new Map(
            [...shares].map(([at, share]) => [at, between(positions[at], moved(positions[at]), share)]),
          ),
        );
      },
    },
  ];
}

/** How much of a movement each vertex takes. A path's knot brings its handles. */
function sharesOf(
  { spec }: Shape,
  positions: readonly Point[],
  selected: ReadonlySet<number>,
  softness: number,
): Map<number, number> {
  const chosen = [...selected].map((vertex) => positions[vertex]);
  const shareOf = (point: Point, vertex: number): number => {
    if (selected.has(vertex) || (spec.type === "path" && selected.has(vertex - (vertex % 3) + 1))) {
      return 1;
    }
    return softness > 0
      ? chosen.reduce((most, each) => Math.max(most, falloff(distance(each, point) / softness)), 0)
      : 0;
  };
  return new Map(
    positions
      .map((point, vertex) => [vertex, shareOf(point, vertex)] as const)
      .filter(([, share]) => share > 0),
  );
}

/** Vertices that would tangle the outline wait at the last place where they did not. */
function reshaper(
  editing: MeshEditing,
  shape: Shape,
  stretches: boolean,
): (data: AnimationData, moves: Moves) => void {
  const pose = poseOf(editing.setUp());
  let allowed: Moves | undefined;
  return (data, moves) => {
    try {
      moveVertices(data, shape, pose, moves, stretches);
      allowed = moves;
    } catch (error) {
      if (!(error instanceof OutlineError)) {
        throw error;
      }
      if (allowed !== undefined) {
        moveVertices(data, shape, pose, allowed, stretches);
      }
    }
  };
}

/** Each bone of a vertex gets the movement in its own space, as it stands at the playhead. */
function deformer(editing: MeshEditing, shape: Shape): (data: AnimationData, moves: Moves) => void {
  const { editor } = editing;
  const [pose, positions, offsets = []] = [
    poseOf(editor.showing.peek()),
    editing.positions.peek(),
    editing.offsets.peek(),
  ];
  const [clip, time] = [editor.clip.peek()?.index, editor.clock.time.peek()];
  const write = editor.autoKey.peek() ? setKey : shiftTrack;
  return (data, moves) => {
    if (clip === undefined) {
      throw new Error("Add a clip first, to hold the keys.");
    }
    const value = offsets.flatMap((own, vertex) => {
      const to = moves.get(vertex);
      return own.flatMap((offset, at) => {
        const { bone } = shape.influences[vertex][at];
        return to
          ? add(offset, mapDirection(inverseOf(pose, bone), subtract(to, positions[vertex])))
          : offset;
      });
    });
    write(
      data,
      clip,
      deformTrackOf(shape),
      time,
      value.map((number) => rounded(number)),
    );
  };
}
