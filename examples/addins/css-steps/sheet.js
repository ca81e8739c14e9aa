/** @import { Film } from "celwork/addin" */
/** @typedef {Film["frames"][number]["image"]} Image */
/** @typedef {{ image: Image, x: number, y: number }} Cell */
/**
 * A film on the sheet: a cell for each frame, and the one that shows when nothing plays.
 * @typedef {{ film: Film, cells: Cell[], rest: Cell }} Strip
 */
/** @typedef {{ width: number, height: number, strips: Strip[] }} Layout */

/** Pixels. Wider images are slow on some phones. */
const WIDEST = 4096;
/** Clear pixels between frames, so that a zoomed page does not show the edge of the next. */
export const GAP = 2;

/**
 * Puts each film in a row of its own, or in several if it is long.
 * @param {readonly Film[]} films
 * @returns {Layout}
 */
export function layOut(films) {
  let [width, top] = [0, 0];
  const strips = films.map((film) => {
    const images = film.frames.map((frame) => frame.image);
    const resting = film.held ?? images[film.loopStart];
    const all = images.includes(resting) ? images : [...images, resting];
    const [across, down] = [film.width + GAP, film.height + GAP];
    const columns = Math.min(Math.max(Math.floor(WIDEST / across), 1), all.length);
    const cells = all.map((image, index) => ({
      image,
      x: (index % columns) * across,
      y: top + Math.floor(index / columns) * down,
    }));
    width = Math.max(width, columns * across - GAP);
    top += Math.ceil(all.length / columns) * down;
    return { film, cells: cells.slice(0, images.length), rest: cells[all.indexOf(resting)] };
  });
  return { width, height: top - GAP, strips };
}

/**
 * @param {Layout} layout
 * @returns {Image}
 */
export function paintSheet({ width, height, strips }) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (const { image, x, y } of strips.flatMap(({ cells, rest }) => [...cells, rest])) {
    const rowBytes = image.width * 4;
    for (let row = 0; row < image.height; row++) {
      data.set(image.data.subarray(row * rowBytes, (row + 1) * rowBytes), ((y + row) * width + x) * 4);
    }
  }
  return { width, height, data };
}
