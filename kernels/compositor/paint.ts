import { blendRuns, tintRuns } from "./blend";
import { BAND_PIXELS, Canvas, Command, MOST_BAND_ROWS, RUNS, Sampling } from "./records";
import { sampleLinear, sampleNearest, sampleShifted, smoothEdges } from "./sample";
import { clipRuns, clipSpans, findSpans } from "./spans";

/** Vectors overrun the end of a row, writing back what they read, so 16 bytes must follow the canvas. */
export function setCanvas(address: usize, stride: i32, clears: bool, background: u32): void {
  Canvas.address = address;
  Canvas.stride = stride;
  Canvas.clears = clears;
  Canvas.background = background;
}

/** Draws commands within one rectangle. */
export function paint(commands: usize, count: i32, left: i32, top: i32, right: i32, bottom: i32): void {
  const bandRows = min(BAND_PIXELS / (right - left), MOST_BAND_ROWS);
  const end = commands + count * offsetof<Command>();
  for (let bandTop = top; bandTop < bottom; bandTop += bandRows) {
    const bandBottom = min(bandTop + bandRows, bottom);
    if (Canvas.clears) {
      fill(left, bandTop, right, bandBottom);
    }
    const lows = i32x4(left, bandTop, left, bandTop);
    const highs = i32x4(right, bandBottom, right, bandBottom);
    for (let at = commands; at < end; at += offsetof<Command>()) {
      const box = i32x4.min_s(i32x4.max_s(v128.load(at), lows), highs);
      if ((i32x4.bitmask(i32x4.lt_s(box, i32x4.shuffle(box, box, 2, 3, 0, 1))) & 3) === 3) {
        draw(changetype<Command>(at), box);
      }
    }
  }
}

function fill(left: i32, top: i32, right: i32, bottom: i32): void {
  const color = Canvas.background;
  const colors = i32x4.splat(color);
  for (let y = top; y < bottom; y++) {
    let at = Canvas.address + y * Canvas.stride + left * 4;
    const end = at + (right - left) * 4;
    for (; at + 16 <= end; at += 16) {
      v128.store(at, colors);
    }
    for (; at < end; at += 4) {
      store<u32>(at, color);
    }
  }
}

/** `box` is the left, top, right and bottom of the part of it to draw. */
function draw(command: Command, box: v128): void {
  const left = i32x4.extract_lane(box, 0);
  const top = i32x4.extract_lane(box, 1);
  const right = i32x4.extract_lane(box, 2);
  const bottom = i32x4.extract_lane(box, 3);
  if (command.sampling === Sampling.Direct) {
    drawDirect(command, left, top, right, bottom);
    return;
  }
  findSpans(command, left, top, right, bottom);
  if (command.rows !== 0) {
    clipSpans(command, top, bottom);
  }
  let last: usize;
  if (command.sampling === Sampling.Linear) {
    last = sampleLinear(command, top, right, bottom);
    if (!command.upright) {
      smoothEdges(command, top, last);
    }
  } else if (command.sampling === Sampling.Nearest) {
    last = sampleNearest(command, top, right, bottom);
  } else {
    last = sampleShifted(command, top, right, bottom);
  }
  if (command.rows !== 0) {
    clipRuns(command, last);
  }
  if (command.dark !== 0) {
    tintRuns(command, last);
  }
  blendRuns(command, RUNS, last, Canvas.address, left, right);
}

/** The texture's own runs go straight to the blender. */
function drawDirect(command: Command, left: i32, top: i32, right: i32, bottom: i32): void {
  const texture = command.texture;
  const x = command.originX - <i32>floor(command.u);
  const y = command.originY - <i32>floor(command.v);
  const firstRow = max(top - y, texture.top) - texture.top;
  const lastRow = min(bottom - y, texture.bottom) - texture.top;
  if (firstRow < lastRow) {
    const first = load<usize>(texture.rowRuns + firstRow * 4);
    const last = load<usize>(texture.rowRuns + lastRow * 4);
    blendRuns(command, first, last, Canvas.address + y * Canvas.stride + x * 4, left - x, right - x);
  }
}
