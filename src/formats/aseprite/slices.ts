import { plural } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { FrameSpec } from "../../model/schema/animation.js";
import type { Scope } from "../../model/scope.js";
import { UniqueNames } from "../loading/unique-names.js";

/** A slice's place from one frame on, in pixels of the canvas. One with no area hides the slice. */
export interface SliceKey {
  readonly frame: number;
  readonly box: [x: number, y: number, width: number, height: number];
  /** Relative to the box. */
  readonly pivot: readonly [number, number] | undefined;
}

export interface Slice {
  readonly name: string;
  readonly keys: readonly SliceKey[];
  readonly place: Scope;
}

/** Gives each frame a box for every slice that it has, and a socket for every slice with a pivot. */
export function withSlices(frames: readonly FrameSpec[], slices: readonly Slice[]): FrameSpec[] {
  const boxes = frames.map(() => new Map<string, SliceKey["box"]>());
  const sockets = frames.map(() => new Map<string, [number, number]>());
  const names = new UniqueNames(slices.map((slice) => slice.name));
  for (const slice of slices) {
    const name = names.take(slice.name || "slice");
    const keys = slice.keys.toSorted((first, second) => first.frame - second.frame);
    keys.forEach(({ frame: first, box, pivot }, index) => {
      if (first >= frames.length) {
        const key = `the slice ${quote(slice.name)} has a key for frame ${first}`;
        slice.place.warn(`${key}, but there are only ${plural(frames.length, "frame")}; the key is not used`);
      }
      const end = box[2] > 0 && box[3] > 0 ? Math.min(keys[index + 1]?.frame ?? Infinity, frames.length) : 0;
      for (let frame = first; frame < end; frame++) {
        boxes[frame].set(name, box);
        if (pivot !== undefined) {
          sockets[frame].set(name, [box[0] + pivot[0], box[1] + pivot[1]]);
        }
      }
    });
  }
  const record = <Value>(map: Map<string, Value>): Record<string, Value> | undefined =>
    map.size > 0 ? Object.fromEntries(map) : undefined;
  return frames.map((frame, index) => ({
    ...frame,
    sockets: record(sockets[index]),
    boxes: record(boxes[index]),
  }));
}
