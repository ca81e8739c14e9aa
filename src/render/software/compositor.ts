import { compileKernel, Workspace } from "../../base/wasm.js";
import type { Box, DirtyRects } from "../../draw/dirty-rects.js";
import type { DrawList } from "../../draw/draw-list.js";
import { type Footprint, makeFootprint } from "../../draw/footprint.js";
import type { Picture } from "../../draw/picture.js";
import { isCutOut, type ShapeFootprint } from "../../draw/shape-footprint.js";
import { darkAt } from "../../draw/shaped-items.js";
import { Spans } from "../../draw/spans.js";
import { COMMAND_BYTES, writeCommand } from "./commands.js";
import { WASM_HEX } from "./compositor.generated.js";
import { type CompositorSpace, MOST_BYTES } from "./kernel.js";
import { textureBytes, writeTexture } from "./texture.js";

/** Longer lists are painted in batches, so memory does not grow with the number of players. */
const BATCH = 4096;
/** For the spans of clipped commands: twice the rows of the tallest canvas, at 4 bytes each. */
const ROWS_BYTES = 2 ** 17;

const LEAST_TEXTURE_BYTES = 4 * 2 ** 20;
/** Room for textures grows to this. Past it, it is emptied and refilled, unless one frame needs more. */
const TEXTURE_BUDGET = 64 * 2 ** 20;

/** A canvas of premultiplied pixels in WebAssembly memory, and the textures that were drawn on it. */
export class Compositor {
  width = 0;
  height = 0;
  private readonly module = compileKernel(WASM_HEX);
  private workspace: CompositorSpace = new Workspace(this.module, 1);
  // After the kernel's scratch, memory holds the commands, the rows of clipped ones, the canvas, and the textures.
  private readonly commands: number = this.workspace.kernel.SCRATCH_END.value;
  private readonly rows = this.commands + BATCH * COMMAND_BYTES;
  private readonly canvas = this.rows + ROWS_BYTES;

  private textures = new WeakMap<Picture, number>();
  private texturesStart = 0;
  private texturesEnd = 0;
  private textureRoom = LEAST_TEXTURE_BYTES;

  private readonly spans = new Spans();
  private boxes: readonly Box[] = [];
  private background = 0;
  private queued = 0;
  private rowsEnd = 0;
  private isCleared = false;
  private emptiedThisFrame = false;

  /** Rows from the top, with no gaps between them. */
  get pixels(): Int32Array {
    return this.workspace.words.subarray(this.canvas >> 2, (this.canvas >> 2) + this.width * this.height);
  }

  /** The canvas must be painted in full afterwards. */
  resize(width: number, height: number): void {
    const texturesStart = (this.canvas + width * height * 4 + 31) & ~15;
    if (texturesStart > this.texturesStart) {
      this.workspace = new Workspace(this.module, texturesStart + this.textureRoom);
      this.texturesStart = texturesStart;
      this.emptyTextures();
    }
    this.width = width;
    this.height = height;
  }

  /** Repaints the dirty rectangles. `background` is premultiplied. */
  paint(list: DrawList, dirty: DirtyRects, background: number): void {
    const footprint = makeFootprint();
    this.boxes = dirty.boxes;
    this.background = background;
    this.queued = 0;
    this.rowsEnd = this.rows;
    this.isCleared = false;
    this.emptiedThisFrame = false;
    for (let index = 0; index < list.count; index++) {
      if (!footprint.measure(list, index) || !dirty.touches(footprint)) {
        continue;
      }
      const { picture, parts } = footprint;
      const texture = this.textures.get(picture) ?? this.addTexture(picture);
      const color = list.colorAt(index);
      const dark = darkAt(list, index);
      for (let part = 0; part < parts; part++) {
        if (!footprint.map(part)) {
          continue;
        }
        if (!isCutOut(footprint)) {
          this.queue(footprint, color, dark, texture, 0);
        } else if (dirty.touches(footprint)) {
          this.queueClipped(footprint, color, dark, texture);
        }
      }
    }
    this.flush();
  }

  private queue(footprint: Footprint, color: number, dark: number, texture: number, rows: number): void {
    const address = this.commands + this.queued * COMMAND_BYTES;
    writeCommand(this.workspace, address, footprint, color, dark, texture, rows);
    if (++this.queued === BATCH) {
      this.flush();
    }
  }

  /** A command takes one span for each row, so a concave mask may need several. */
  private queueClipped(footprint: ShapeFootprint, color: number, dark: number, texture: number): void {
    const { words } = this.workspace;
    const { spans, width } = this;
    const top = Math.max(footprint.top, 0);
    const bottom = Math.min(footprint.bottom, this.height);
    footprint.top = top;
    footprint.bottom = bottom;
    for (let at = 0, longest = 2; at < longest; at += 2) {
      if (this.rowsEnd + (bottom - top) * 4 > this.canvas) {
        this.flush();
      }
      const address = this.rowsEnd;
      for (let y = top; y < bottom; y++) {
        const count = spans.find(footprint, y, 0, width);
        words[(address >> 2) + y - top] = at < count ? spans.columns[at] | (spans.columns[at + 1] << 16) : 0;
        longest = Math.max(longest, count);
      }
      this.rowsEnd += (bottom - top) * 4;
      this.queue(footprint, color, dark, texture, address);
    }
  }

  private flush(): void {
    const { kernel } = this.workspace;
    kernel.setCanvas(this.canvas, this.width * 4, !this.isCleared, this.background);
    for (const { left, top, right, bottom } of this.boxes) {
      kernel.paint(this.commands, this.queued, left, top, right, bottom);
    }
    this.isCleared = true;
    this.queued = 0;
    this.rowsEnd = this.rows;
  }

  private addTexture(picture: Picture): number {
    const bytes = textureBytes(this.workspace, picture);
    const needed = this.texturesEnd - this.texturesStart + bytes;
    if (needed > this.textureRoom) {
      // Running out twice in one frame means that the frame itself needs the room.
      const most = this.emptiedThisFrame ? MOST_BYTES - this.texturesStart : TEXTURE_BUDGET;
      if (needed <= most) {
        this.grow(Math.min(needed * 3, most));
      } else {
        this.flush();
        this.emptyTextures();
        this.emptiedThisFrame = true;
        this.grow(bytes);
      }
    }
    const address = this.texturesEnd;
    this.texturesEnd = writeTexture(this.workspace, picture, address);
    this.textures.set(picture, address);
    return address;
  }

  private grow(room: number): void {
    if (room > this.textureRoom) {
      const used = this.workspace.words.subarray(0, this.texturesEnd >> 2);
      this.workspace = new Workspace(this.module, this.texturesStart + room);
      this.workspace.words.set(used);
      this.textureRoom = room;
    }
  }

  private emptyTextures(): void {
    this.textures = new WeakMap();
    this.texturesEnd = this.texturesStart;
  }
}
