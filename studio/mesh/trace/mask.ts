import type { AnimationData } from "celwork";
import type { AttachmentArtSpec } from "celwork/skeleton";
import { type Picture, pictureOf, sizeOf } from "../../state/pictures.js";
import { byteAt, keyOf, rgbAt } from "../../ui/shrink.js";
import type { Point } from "../plane.js";

/** A grid over an untrimmed picture, with 1 in each cell that has a visible pixel. */
export interface Mask {
  readonly columns: number;
  readonly rows: number;
  readonly cells: Uint8Array;
}

/** A larger picture has several pixels in a cell. */
const MOST_CELLS = 256;

function picturesOf(data: AnimationData, { image, sprite, sequence }: AttachmentArtSpec): Picture[] {
  const frames = sequence?.map((name) => ({ sprite: name })) ?? [{ image, sprite }];
  return frames.map((frame) => pictureOf(data, frame));
}

/** Upright and untrimmed. */
export function sizeOfArt(data: AnimationData, art: AttachmentArtSpec): Point {
  return sizeOf(data, picturesOf(data, art)[0].sprite);
}

/** What shows in any frame of any of the art. All is stretched to the size of the first, as on a mesh. */
export function maskOf(data: AnimationData, arts: readonly AttachmentArtSpec[]): Mask {
  const size = sizeOfArt(data, arts[0]);
  const [columns, rows] = size.map((side) => Math.ceil(side / Math.max(Math.max(...size) / MOST_CELLS, 1)));
  const cells = new Uint8Array(columns * rows);
  for (const picture of arts.flatMap((art) => picturesOf(data, art))) {
    const [width, height] = sizeOf(data, picture.sprite);
    const [pixels, key] = [picture.image.data, keyOf(picture.image)];
    const shows = (column: number, row: number): boolean => {
      for (let y = Math.floor((row * height) / rows); y * rows < (row + 1) * height; y++) {
        for (let x = Math.floor((column * width) / columns); x * columns < (column + 1) * width; x++) {
          const at = byteAt(picture, x, y);
          if (at >= 0 && pixels[at + 3] > 0 && rgbAt(pixels, at) !== key) {
            return true;
          }
        }
      }
      return false;
    };
    for (let cell = 0; cell < cells.length; cell++) {
      cells[cell] ||= Number(shows(cell % columns, Math.floor(cell / columns)));
    }
  }
  return { columns, rows, cells };
}
