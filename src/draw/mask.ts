import { crossing, type Polygon } from "./polygon.js";

/** The pixels whose centres lie in all of some polygons, each by the even-odd rule. */
export class Mask {
  /** The edges of a box that holds them. */
  readonly left: number = -Infinity;
  readonly top: number = -Infinity;
  readonly right: number = Infinity;
  readonly bottom: number = Infinity;
  /** Many items and triangles ask for the same rows. */
  private readonly rows = new Map<number, readonly number[]>();

  constructor(private readonly polygons: readonly Polygon[]) {
    for (const polygon of polygons) {
      const [xs, ys] = [0, 1].map((axis) => polygon.filter((_, at) => at % 2 === axis));
      this.left = Math.max(this.left, least(xs));
      this.top = Math.max(this.top, least(ys));
      this.right = Math.min(this.right, greatest(xs));
      this.bottom = Math.min(this.bottom, greatest(ys));
    }
  }

  /** The start and the end of each span of a row, rising. */
  spansAt(y: number): readonly number[] {
    let spans = this.rows.get(y);
    if (spans === undefined) {
      spans = this.polygons.map((polygon) => crossings(polygon, y)).reduce(intersect);
      this.rows.set(y, spans);
    }
    return spans;
  }
}

const least = (values: number[]): number => values.reduce((first, second) => Math.min(first, second));
const greatest = (values: number[]): number => values.reduce((first, second) => Math.max(first, second));

function crossings(polygon: Polygon, y: number): number[] {
  const columns: number[] = [];
  for (let at = 0, previous = polygon.length - 2; at < polygon.length; previous = at, at += 2) {
    const column = crossing(polygon, at, previous, y);
    if (!Number.isNaN(column)) {
      columns.push(column);
    }
  }
  return columns.sort((first, second) => first - second);
}

function intersect(first: readonly number[], second: readonly number[]): number[] {
  const spans: number[] = [];
  for (let mine = 0, theirs = 0; mine < first.length && theirs < second.length; ) {
    const start = Math.max(first[mine], second[theirs]);
    const end = Math.min(first[mine + 1], second[theirs + 1]);
    if (start < end) {
      spans.push(start, end);
    }
    if (first[mine + 1] < second[theirs + 1]) {
      mine += 2;
    } else {
      theirs += 2;
    }
  }
  return spans;
}
