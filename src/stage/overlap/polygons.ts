// The geometry of a slot's box, which is any polygon whose sides do not cross.
import type { Point } from "../../base/geometry.js";

export type Polygon = readonly Point[];

/** As `Separation.gap`, where the second lies at `x, y` from the first. Either way, it may be nearer to 0 than is true. */
export function gapBetween(first: Polygon, second: Polygon, x: number, y: number): number {
  const others = convexPieces(second);
  let gap = Infinity;
  for (const one of convexPieces(first)) {
    for (const other of others) {
      gap = Math.min(gap, Math.max(gapBeyondSides(one, other, x, y), gapBeyondSides(other, one, -x, -y)));
    }
  }
  return gap;
}

/** How far a convex piece lies outside the side of another that it is furthest outside of. */
function gapBeyondSides(piece: Polygon, other: Polygon, x: number, y: number): number {
  let gap = -Infinity;
  for (let index = 0, from = piece[piece.length - 1]; index < piece.length; from = piece[index++]) {
    const outX = piece[index].y - from.y;
    const outY = from.x - piece[index].x;
    let nearest = Infinity;
    for (const point of other) {
      nearest = Math.min(nearest, (point.x + x - from.x) * outX + (point.y + y - from.y) * outY);
    }
    gap = Math.max(gap, nearest / Math.sqrt(outX * outX + outY * outY));
  }
  return gap;
}

/** Above 0 where the way through three points bends clockwise. */
function bend(from: Point, corner: Point, to: Point): number {
  return (corner.x - from.x) * (to.y - corner.y) - (corner.y - from.y) * (to.x - corner.x);
}

/** Cuts triangles off until what is left is convex. Each piece runs clockwise, and has an area. */
function convexPieces(polygon: Polygon): Polygon[] {
  const area = polygon.reduce(
    (sum, point, at) => sum + bend(polygon[0], polygon.at(at - 1) as Point, point),
    0,
  );
  const rest = area < 0 ? polygon.toReversed() : [...polygon];
  const pieces: Polygon[] = [];
  const corner = (at: number): [Point, Point, Point] => [
    rest.at(at - 1) as Point,
    rest[at],
    rest[(at + 1) % rest.length],
  ];
  while (rest.length >= 3) {
    const bends = rest.map((_, at) => bend(...corner(at)));
    const dents = rest.filter((_, at) => bends[at] < 0);
    const flat = bends.indexOf(0);
    if (flat < 0 && dents.length === 0) {
      return [...pieces, rest];
    }
    const ear = flat >= 0 ? flat : bends.findIndex((each, at) => each > 0 && isClear(corner(at), dents));
    // Only a polygon that crosses itself has none.
    const cut = ear >= 0 ? ear : bends.findIndex((each) => each < 0);
    if (bends[cut] > 0) pieces.push(corner(cut));
    rest.splice(cut, 1);
  }
  return pieces;
}

function isClear([a, b, c]: readonly Point[], points: Polygon): boolean {
  return points.every(
    (point) =>
      point === a || point === c || Math.min(bend(a, b, point), bend(b, c, point), bend(c, a, point)) < 0,
  );
}
