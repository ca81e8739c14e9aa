/** Pixels laid out like `ImageData`: rows from the top, four bytes each, with straight alpha. */
export interface RgbaImage {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** `width × height × 4` bytes: red, green, blue and alpha. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Converts colours with straight alpha from a file's own colour space to sRGB, in place. */
export type ToSrgb = (rgba: Uint8Array | Uint8ClampedArray) => void;
