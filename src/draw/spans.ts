import type { Footprint } from "./footprint.js";
import type { Mask } from "./mask.js";
import { crossing } from "./polygon.js";
import { type Mesh, OVERHANG_SLACK } from "./shapes.js";

/** A `ShapeFootprint`, after `map`. */
interface Part extends Footprint {
  readonly mesh: Mesh | undefined;
  readonly mask: Mask | undefined;
  readonly vertices: Float64Array;
  readonly p: number;
  readonly q: number;
  readonly r: number;
}

/** The pixels of one row that a mapped part may draw: those in its box, its triangle and its mask. */
export class Spans {
  /** The start and the end of each span, rising. */
  readonly columns: number[] = [];
  private start = 0;
  private end = 0;

  /** Looks between `left` and `right`. Returns how many of `columns` it has set. */
  find(footprint: Part, y: number, left: number, right: number): number {
    const { columns } = this;
    const { mesh, mask } = footprint;
    this.start = Math.max(left, footprint.left);
    this.end = Math.min(right, footprint.right);
    if (mesh !== undefined) {
      this.narrowToTriangle(footprint, y);
      if (mesh.overhangs) {
        this.narrowToPicture(footprint, y);
      }
    }
    if (!(this.start < this.end)) {
      return 0;
    }
    if (mask === undefined) {
      columns[0] = this.start;
      columns[1] = this.end;
      return 2;
    }
    const spans = mask.spansAt(y);
    let count = 0;
    for (let at = 0; at < spans.length; at += 2) {
      columns[count] = Math.max(spans[at], this.start);
      columns[count + 1] = Math.min(spans[at + 1], this.end);
      count += columns[count] < columns[count + 1] ? 2 : 0;
    }
    return count;
  }

  private narrowToTriangle({ vertices, p, q, r }: Part, y: number): void {
    let one = crossing(vertices, p, q, y);
    let other = crossing(vertices, q, r, y);
    if (Number.isNaN(one)) {
      one = crossing(vertices, r, p, y);
    } else if (Number.isNaN(other)) {
      other = crossing(vertices, r, p, y);
    }
    this.narrow(one, other);
  }

  private narrowToPicture(footprint: Footprint, y: number): void {
    const { originX, u, v, uPerX, vPerX, uPerY, vPerY, width, height } = footprint;
    const corner = footprint.picture.smooth ? 0.5 : 0;
    const down = y - footprint.originY;
    this.narrowAlong(originX, u + corner + down * uPerY, uPerX, width);
    this.narrowAlong(originX, v + corner + down * vPerY, vPerX, height);
  }

  /** Keeps the columns where a place, which is `place` at the column `origin`, lies between 0 and `size`. */
  private narrowAlong(origin: number, place: number, slope: number, size: number): void {
    const one = (-OVERHANG_SLACK - place) / slope;
    const other = (size + OVERHANG_SLACK - place) / slope;
    this.narrow(Math.ceil(origin + one), Math.ceil(origin + other));
  }

  private narrow(one: number, other: number): void {
    this.start = Math.max(this.start, Math.min(one, other));
    this.end = Math.min(this.end, Math.max(one, other));
  }
}
