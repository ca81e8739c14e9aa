// Layers are drawn in a fixed order, but a sword may pass behind a helmet and then in front of it. So the pixels of a
// piece that must lie over a later one go into a further layer. Then any choice of pieces is drawn as their depths say.

import { type Rect, unite } from "../base/geometry.js";
import type { PieceImage, RasterImage } from "./raster/scene.js";

/** One layer of a piece, in one clip. */
export interface Stratum {
  readonly piece: number;
  /** 0 for the piece's main layer. */
  readonly level: number;
  /** One for each frame. */
  readonly images: readonly RasterImage[];
}

/** The pixel of one piece, at a place where several have one. */
interface Fragment {
  readonly piece: number;
  /** In the piece's image. */
  readonly at: number;
}

/** The places of a frame where pieces overlap, each with its fragments from back to front. */
type Overlaps = readonly (readonly Fragment[])[];

/** The layers of the pieces of a clip, bottom first. `frames` is indexed by time, then piece. */
export function stackPieces(frames: readonly (readonly PieceImage[])[]): Stratum[] {
  const overlaps = frames.map(overlapsOf);
  const order = bestOrder(overlaps.flat(), frames[0].length);
  const ranks = order.map((_, piece) => order.indexOf(piece));
  const tops = order.map(() => 0);
  const levels = frames.map((pieces, time) => {
    const own = pieces.map(({ colors }) => new Uint8Array(colors.length));
    for (const fragments of overlaps[time]) {
      let level = 0;
      for (const [index, { piece, at }] of fragments.entries()) {
        level += index > 0 && ranks[piece] < ranks[fragments[index - 1].piece] ? 1 : 0;
        own[piece][at] = level;
        tops[piece] = Math.max(tops[piece], level);
      }
    }
    return own;
  });
  return Array.from({ length: Math.max(0, ...tops) + 1 }).flatMap((_, level) =>
    order
      .filter((piece) => level <= tops[piece])
      .map((piece) => {
        const images = frames.map((pieces, time): RasterImage => {
          const { colors, normals, ...area } = pieces[piece];
          const keep = (pixel: number, at: number): number => (levels[time][piece][at] === level ? pixel : 0);
          return tops[piece] === 0
            ? pieces[piece]
            : { ...area, colors: colors.map(keep), normals: normals?.map(keep) };
        });
        return { piece, level, images };
      }),
  );
}

/** The pairs of pieces, `[earlier, later]`, of which the earlier is somewhere in front. */
export function findReversals(pieces: readonly PieceImage[]): [number, number][] {
  const pairs = new Map<number, [number, number]>();
  for (const fragments of overlapsOf(pieces)) {
    for (let index = 1; index < fragments.length; index++) {
      const [front, back] = [fragments[index].piece, fragments[index - 1].piece];
      if (front < back) pairs.set(front * pieces.length + back, [front, back]);
    }
  }
  return [...pairs.values()];
}

function overlapsOf(pieces: readonly PieceImage[]): Overlaps {
  if (pieces.length < 2) {
    return [];
  }
  const whole = pieces.reduce<Rect>(unite, pieces[0]);
  const visit = (use: (place: number, piece: number, at: number) => void): void => {
    for (const [piece, { x, y, width, colors }] of pieces.entries()) {
      for (let at = 0; at < colors.length; at++) {
        if (colors[at] !== 0) {
          use((y - whole.y + Math.floor(at / width)) * whole.width + x - whole.x + (at % width), piece, at);
        }
      }
    }
  };
  const counts = new Uint8Array(whole.width * whole.height);
  const places = new Map<number, Fragment[]>();
  visit((place) => counts[place]++);
  visit((place, piece, at) => {
    if (counts[place] > 1) places.set(place, [...(places.get(place) ?? []), { piece, at }]);
  });
  const colorOf = ({ piece, at }: Fragment): number => pieces[piece].colors[at];
  const depthOf = ({ piece, at }: Fragment): number => pieces[piece].depths[at];
  // Where outlines cross, the order makes no difference.
  return [...places.values()]
    .filter((fragments) => fragments.some((each) => colorOf(each) !== colorOf(fragments[0])))
    .map((fragments) => fragments.sort((first, second) => depthOf(first) - depthOf(second)));
}

/** An order, bottom first, that leaves few pixels for further layers. */
function bestOrder(overlaps: Overlaps, count: number): number[] {
  const inFront = Array.from({ length: count }, () => new Float64Array(count));
  for (const fragments of overlaps) {
    for (let index = 1; index < fragments.length; index++) {
      inFront[fragments[index].piece][fragments[index - 1].piece]++;
    }
  }
  const left = [...inFront.keys()];
  return inFront.map(() => {
    const costs = left.map((piece) => left.reduce((sum, other) => sum + inFront[piece][other], 0));
    return left.splice(costs.indexOf(Math.min(...costs)), 1)[0];
  });
}
