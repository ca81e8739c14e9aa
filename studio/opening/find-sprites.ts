import type { AnimationData, RgbaImage } from "celwork";
import type { Box } from "../state/pictures.js";
import { backdropOf, guessGrid, inkTest, type Slicing } from "./slicing.js";

/** More than this is noise, or a photograph. */
const MOST_PIECES = 5000;

/** The pictures of an irregular sheet, in rows from the top, each from the left. Pieces within `gap` pixels are one. */
export function findSprites(image: RgbaImage, { colorKey, gap }: Pick<Slicing, "colorKey" | "gap">): Box[][] {
  const rows: Box[][] = [];
  let bottom = 0;
  for (const box of joined(piecesOf(image, colorKey), gap).sort((one, other) => one[1] - other[1])) {
    // A picture that only reaches into the row above starts its own.
    if (rows.length === 0 || box[1] + box[3] / 2 >= bottom) {
      rows.push([]);
    }
    rows.at(-1)?.push(box);
    bottom = Math.max(bottom, box[1] + box[3]);
  }
  return rows.map((row) => row.sort((one, other) => one[0] - other[0]));
}

/** A grid where one fits, or else the sprites, if several lie side by side on a clear ground. */
export function guessSlicing(image: RgbaImage): Slicing {
  const slicing = guessGrid(image);
  if (slicing.cell[0] < image.width || slicing.colorKey !== backdropOf(image)) {
    return slicing;
  }
  try {
    return findSprites(image, slicing).some((row) => row.length > 2)
      ? { ...slicing, by: "sprites" }
      : slicing;
  } catch {
    return slicing;
  }
}

/** Replaces the clip of a whole sheet by the pictures in it, which stand on one line and are centred. */
export function cutSprites(data: AnimationData, rows: readonly Box[][], slicing: Slicing): void {
  const all = rows.flat();
  if (all.length === 0) {
    throw new Error("The sheet has no pictures.");
  }
  const [image] = data.images.names;
  const [width, height] = [2, 3].map((side) => Math.max(...all.map((box) => box[side])));
  const { name } = data.clips.get(0);
  data.batch(() => {
    data.clips.remove(0);
    data.size = [width, height];
    for (const [row, boxes] of (slicing.clipPerRow ? rows : [all]).entries()) {
      const frames = boxes.map((rect) => ({
        image,
        rect,
        offset: [(width - rect[2]) >> 1, height - rect[3]] as [number, number],
        duration: slicing.frameDuration,
      }));
      data.clips.add({ name: slicing.clipPerRow ? `row ${row + 1}` : name, layers: [{ frames }] });
    }
  });
}

/** The box of each group of pixels that touch, at a corner too. */
function piecesOf(image: RgbaImage, colorKey: string | undefined): Box[] {
  const { width, height } = image;
  const isInk = inkTest(image, colorKey);
  const seen = new Uint8Array(width * height);
  const pieces: Box[] = [];
  for (let first = 0; first < seen.length; first++) {
    if (seen[first] || !isInk(first)) {
      continue;
    }
    let [left, top, right, bottom] = [width, height, 0, 0];
    seen[first] = 1;
    for (const waiting = [first]; waiting.length > 0; ) {
      const at = waiting.pop() ?? 0;
      const x = at % width;
      const y = (at - x) / width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      for (let down = Math.max(y - 1, 0); down <= Math.min(y + 1, height - 1); down++) {
        for (let across = Math.max(x - 1, 0); across <= Math.min(x + 1, width - 1); across++) {
          const next = down * width + across;
          if (!seen[next] && isInk(next)) {
            seen[next] = 1;
            waiting.push(next);
          }
        }
      }
    }
    if (pieces.push([left, top, right - left + 1, bottom - top + 1]) > MOST_PIECES) {
      throw new Error(
        `The sheet has over ${MOST_PIECES.toLocaleString("en")} loose pieces. Slice it by a grid.`,
      );
    }
  }
  return pieces;
}

/** A frame is a rectangle, so pieces whose boxes overlap are always one. */
function joined(pieces: readonly Box[], gap: number): Box[] {
  const boxes: Box[] = [];
  for (let box of pieces) {
    const isNear = (other: Box): boolean =>
      [0, 1].every(
        (axis) =>
          box[axis] < other[axis] + other[axis + 2] + gap && other[axis] < box[axis] + box[axis + 2] + gap,
      );
    for (let near = boxes.findIndex(isNear); near >= 0; near = boxes.findIndex(isNear)) {
      const [other] = boxes.splice(near, 1);
      const [x, y] = [0, 1].map((axis) => Math.min(box[axis], other[axis]));
      const [right, bottom] = [0, 1].map((axis) =>
        Math.max(box[axis] + box[axis + 2], other[axis] + other[axis + 2]),
      );
      box = [x, y, right - x, bottom - y];
    }
    boxes.push(box);
  }
  return boxes;
}
