import { CelworkError, grouped } from "./errors.js";

// These stand alone, so that a bundle which only plays can leave out the `LIMITS` table.
const MOST_SIDE = 16_384;
const MOST_PIXELS = 2 ** 26;
export const TOTAL_STEPS = 5_000_000;
export const EVENTS_PER_UPDATE = 10_000;

/** Past these, input is refused before anything is allocated for it. `docs/reference/limits.md` lists them. */
export const LIMITS = {
  /** Pixels along one side of an image or a canvas. */
  side: MOST_SIDE,
  /** Pixels in one image or canvas: 8192×8192, 256 MB decoded. */
  pixels: MOST_PIXELS,
  /** Pixels in all the images of one animation: 2 GB. Compressed frames count as one pixel for each 4 bytes. */
  totalPixels: 2 ** 29,
  /** Pixels in all the frames that are held compressed, such as those of a GIF: 9,320 frames of 1280×720. */
  framePixels: 2 ** 33,
  fileBytes: 2 ** 29,
  textBytes: 2 ** 26,
  /** Commas and opening brackets in JSON, which is about one for each value. Each can take hundreds of bytes. */
  jsonValues: 4_000_000,
  xmlElements: 1_000_000,
  /** In a libGDX atlas, where a sprite takes up to nine. */
  atlasLines: 1_000_000,
  /** All the files of a bundle, unpacked. */
  bundleBytes: 2 ** 29,
  /** Room for every image, and for the folders and hidden files that zipping by hand adds. */
  bundleEntries: 40_000,
  images: 10_000,
  entities: 100_000,
  clips: 10_000,
  layersPerClip: 10_000,
  /** Frames in a layer, and the length of any list in a channel. */
  steps: 100_000,
  /** Steps in all the channels of one animation. */
  totalSteps: TOTAL_STEPS,
  /** Frames that the tags, layers or animations of an imported file come to. */
  importedFrames: 1_000_000,
  /** Straight pieces in one flattened path. */
  pathPieces: 1_000_000,
  /** Levels of nesting in `userData`, `extensions` and XML. */
  depth: 64,
  /** The size of any coordinate, angle or scale. */
  magnitude: 1e7,
  /** Milliseconds in any one duration or delay: about 31 years. */
  duration: 1e12,
  outputFrames: 100_000,
  /** Milliseconds of output: a day. */
  outputDuration: 86_400_000,
  eventsPerUpdate: EVENTS_PER_UPDATE,
} as const;

/** Refuses an image or a canvas that is too large. `what` starts the message: "the canvas". */
export function checkPixelLimit(what: string, width: number, height: number): void {
  if (width > MOST_SIDE || height > MOST_SIDE || width * height > MOST_PIXELS) {
    const limit = `${MOST_SIDE} pixels a side and ${grouped(MOST_PIXELS)} in all`;
    throw new CelworkError("limit-exceeded", `${what} is ${width}×${height}; the limit is ${limit}`);
  }
}
