// The records that the kernel keeps in memory. `src/stage/flock` writes the same fields, in the same order.

/** A boundary this close, in milliseconds, counts as reached. */
export const EPSILON: f64 = 1e-6;

/** A player's own `numbers`, which live here while it is in a flock. */
@unmanaged
export class Member {
  since: f64;
  base: f64;
  speed: f64;
  x: f64;
  y: f64;
  rotation: f64;
  scaleX: f64;
  scaleY: f64;
  alpha: f64;
}

@unmanaged
export class Clip {
  anchorX: f64;
  anchorY: f64;
  firstLayer: usize;
  layerCount: i32;
  /** The kernel's own, and 0 between calls: 1 more than the place in the batch of its latest member. */
  latest: i32;
}

@unmanaged
export class Layer {
  /** What holds where a channel is absent, disabled or constant. */
  alpha: v128;
  angle: v128;
  scale: v128;
  path: v128;
  origin: v128;
  rotateCenter: v128;
  scaleCenter: v128;
  delay: f64;
  freezeAt: f64;
  hideAt: f64;
  isEndless: i32;
  orients: i32;
  /** Addresses, or 0. */
  playlist: usize;
  cells: usize;
  frames: usize;
  cell: i32;
  firstCurve: usize;
  endOfCurves: usize;
}

@unmanaged
export class Frame {
  offset: v128;
  /** The number of its first cell's picture. */
  picture: i32;
  ignoresFade: i32;
  padding: i64;
}

@unmanaged
export class Breakpoints {
  bucketsPerUnit: f64;
  lastBucket: f64;
  positions: usize;
  lastBefore: usize;
}

@unmanaged
export class Steps {
  end: f64;
  period: f64;
  stepsPerUnit: f64;
  lastStep: i32;
  lastItem: i32;
  items: usize;
  starts: Breakpoints;
}

@unmanaged
export class Curve {
  duration: f64;
  rate: f64;
  lastPass: f64;
  evenStretches: f64;
  turns: i32;
  firstWay: i32;
  /** 0 to 3, for alpha, angle, scale and path. */
  channel: i32;
  hasDirection: i32;
  table: usize;
  starts: Breakpoints;
  /** The numbers of easings, or -1: that of the whole pass, and that of the first stretch, which the others follow. */
  passEasing: i32;
  firstEasing: i32;
}

/** A stretch of a curve. */
@unmanaged
export class Row {
  from: v128;
  change: v128;
  direction: f64;
  turn: f64;
  start: f64;
  rate: f64;
}

export const LAYER_BYTES: i32 = <i32>offsetof<Layer>();
export const FRAME_BYTES: i32 = <i32>offsetof<Frame>();
export const CURVE_BYTES: i32 = <i32>offsetof<Curve>();
export const ROW_BYTES: i32 = <i32>offsetof<Row>();
