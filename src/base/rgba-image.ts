/** Pixels laid out like `ImageData`: rows from the top, four bytes each, with straight alpha. */
export interface RgbaImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}
