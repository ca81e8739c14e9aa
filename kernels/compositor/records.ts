// The records that the kernels keep in memory. `src/render/software/commands.ts` writes `Command`,
// and `texture.ts` beside it writes a `Texture` as far as its `stride`.

export enum Sampling {
  Direct,
  Shifted,
  Nearest,
  Linear,
}

export const BLEND_OVER = 0;
export const BLEND_ADD = 1;
export const BLEND_MULTIPLY = 2;

export class Canvas {
  static address: usize = 0;
  /** Bytes from one row to the next. */
  static stride: i32 = 0;
  /** Whether painting starts from the premultiplied `background`. */
  static clears: bool = false;
  static background: u32 = 0;
}

/** The canvas is painted in bands of about this many pixels, which stay in the processor's cache. */
export const BAND_PIXELS = 65536;
export const MOST_BAND_ROWS = 256;
/** Scratch for the pixels of one band, whose rows are rounded up to whole vectors. Not a multiple of 4096: such addresses alias. */
export const PIXEL_BYTES = BAND_PIXELS * 4 + MOST_BAND_ROWS * 16 + 2048;

// Scratch memory for one band: the spans of its rows, their runs, their pixels, and a fraction for each pixel.
export const SPANS: usize = 1024;
export const RUNS: usize = SPANS + MOST_BAND_ROWS * 16;
export const PIXELS: usize = RUNS + MOST_BAND_ROWS * offsetof<Run>();
export const SCRATCH_END: usize = PIXELS + PIXEL_BYTES * 2;

/** One item of the draw list. The fields from `sampling` on are those of its `Footprint`. */
@unmanaged
export class Command {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  texture: Texture;
  blend: i32;
  /** The tint, with the opacity as its alpha. */
  color: u32;
  sampling: i32;
  upright: i32;
  originX: i32;
  originY: i32;
  u: f32;
  v: f32;
  uPerX: f32;
  vPerX: f32;
  uPerY: f32;
  vPerY: f32;
  pixelsPerU: f32;
  pixelsPerV: f32;
  width: f32;
  height: f32;
  /** 0, or for each row from `top` the address of two `u16`: the start and the end of the pixels that may be drawn. */
  rows: usize;
  /** What black texels become, or 0. */
  dark: u32;
}

/** A picture made ready to draw: upright, premultiplied, its key removed, with a border of one texel. */
@unmanaged
export class Texture {
  /** The picture's size. */
  width: i32;
  height: i32;
  /** The texels that are stored, border included, so from -1 to one past the size. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  /** Bytes from one row to the next. */
  stride: i32;
  /** The address that texel (0, 0) has, or would have. */
  origin: usize;
  /** The least and the greatest u, v, u + v and u - v of any visible texel: an octagon around them. */
  hullLow: v128;
  hullHigh: v128;
  /** For each stored row and one more, the address of its first `Run`. */
  rowRuns: usize;
}

/** A stretch of one row that has something to draw. */
@unmanaged
export class Run {
  start: u16;
  end: u16;
  y: u16;
  /** Whether all of its pixels are opaque, so that they can be copied. */
  solid: u16;
  pixels: usize;
}

export const RUN_BYTES: usize = offsetof<Run>();
