import { onDemand } from "../../base/on-demand.js";
import { type DrawList, ITEM_WORDS } from "../../draw/draw-list.js";
import { makeFootprint } from "../../draw/footprint.js";
import { Batch } from "./batch.js";
import { DataTexture } from "./data-texture.js";
import type { AnyContext, Device } from "./device.js";
import { type DrawCall, Geometry, QUAD_INDICES } from "./geometry.js";
import { STORED_LEVEL } from "./layout.js";
import { type Pass, setPassUniforms } from "./pass.js";
import { SpriteProgram, type Uniforms } from "./program.js";
import type { SceneryPainter } from "./scenery-painter.js";
import { IDLE_AFTER, SpriteAtlas } from "./sprite-atlas.js";

/** Items that are uploaded at a time, so that the data textures fit any device. */
const MOST_ITEMS = 2 ** 18;
/** Items of each frame that are checked for a need of mipmaps. */
const SAMPLED_ITEMS = 32;
/** Items of scenery have to be worked out first, so they are checked less often. */
const FRAMES_BETWEEN_SAMPLES = 16;

/** Sets the blend for the items from `first` to `end`, and calls `draw`. */
export type Multiply = (
  gl: AnyContext,
  uniforms: Uniforms,
  pass: Pass,
  list: DrawList,
  first: number,
  end: number,
  draw: () => void,
) => void;

/** Data with shapes replaces the first, and data that multiplies brings the second. */
export const batching: { Geometry: typeof Geometry; multiplyOnClear?: Multiply } = { Geometry };

const sceneryCode = /* @__PURE__ */ onDemand(() => import("./scenery-painter.js"));

/** Whether a batcher can be given lists with scenery yet. */
export function takesScenery(): boolean {
  return sceneryCode() !== undefined;
}

/** All that a renderer or a hosted stage holds in one WebGL context. It is thrown away with the context. */
export class SpriteBatcher {
  /** The one in use. */
  protected program: SpriteProgram;
  private plainProgram: SpriteProgram;
  private painter: SceneryPainter | undefined = undefined;
  private readonly atlas: SpriteAtlas;
  protected readonly batch: Batch;
  private readonly items: DataTexture;
  private geometry: Geometry;
  /** The first of the items that are uploaded. */
  private firstItem = 0;

  constructor(protected readonly device: Device) {
    this.atlas = new SpriteAtlas(device);
    this.batch = new Batch(device, this.atlas);
    this.items = new DataTexture(device, "items");
    this.geometry = new batching.Geometry(device);
    this.program = this.plainProgram = new SpriteProgram(device, this.geometry.shaders);
  }

  /** Draws over what the bound framebuffer holds. The caller sets the viewport, and switches blending on. */
  draw(source: DrawList, pass: Pass): void {
    const { device, atlas } = this;
    // The code for shapes may have come with data that was loaded since the last frame.
    if (this.geometry.constructor !== batching.Geometry) {
      this.geometry.dispose();
      this.plainProgram.dispose();
      this.dropPainter();
      this.geometry = new batching.Geometry(device);
      this.plainProgram = new SpriteProgram(device, this.geometry.shaders);
    }
    let list = source.seenThrough(pass.view);
    atlas.frame++;
    this.storeMipmaps(list);
    if (list.scenery !== undefined && atlas.frame % FRAMES_BETWEEN_SAMPLES === 0) {
      this.storeMipmaps(list.scenery.sample(atlas.frame / FRAMES_BETWEEN_SAMPLES).seenThrough(list.view));
    }
    this.batch.prepare(list.pictures, pass.isOpaque);
    const painter = this.painterFor(list);
    list = painter ? list : list.whole();
    this.program = painter?.program ?? this.plainProgram;
    this.program.use();
    setPassUniforms(device.gl, this.program.uniforms, pass, list.view);
    this.items.bind();
    this.geometry.bind();
    painter?.bind();
    this.drawBackground(pass);
    // Scenery is drawn even with no items.
    for (let first = 0; first < (list.count || Number(painter !== undefined)); first += MOST_ITEMS) {
      this.drawPart(list, first, Math.min(list.count, first + MOST_ITEMS), pass);
    }
    atlas.trim();
  }

  dispose(): void {
    for (const part of [this.atlas, this.batch, this.items, this.geometry, this.plainProgram]) {
      part.dispose();
    }
    this.dropPainter();
  }

  /** Runs before any item is drawn. */
  protected drawBackground(_pass: Pass): void {}

  /** Undefined if the list has no scenery, or if the GPU cannot draw that. */
  private painterFor(list: DrawList): SceneryPainter | undefined {
    const { device, atlas } = this;
    const Painter = list.scenery && sceneryCode()?.SceneryPainter;
    if (Painter && list.count <= MOST_ITEMS && (this.painter || Painter.suits(device))) {
      this.painter ??= new Painter(device, this.batch, this.geometry);
      this.painter.lastUse = atlas.frame;
      return list.scenery && this.painter.accept(list, list.scenery) ? this.painter : undefined;
    }
    if (this.painter !== undefined && this.painter.lastUse < atlas.frame - IDLE_AFTER) {
      this.dropPainter();
    }
    return undefined;
  }

  private dropPainter(): void {
    this.painter?.dispose();
    this.painter = undefined;
  }

  /** A stored mipmap gives the same pixels, and only spares the GPU. So a sample of the items is enough. */
  private storeMipmaps(list: DrawList): void {
    const footprint = makeFootprint();
    const step = Math.ceil(list.count / SAMPLED_ITEMS);
    for (let index = this.atlas.frame % step; index < list.count; index += step) {
      const isSmall =
        footprint.measure(list, index) &&
        Math.min(footprint.picture.levelX, footprint.picture.levelY) >= STORED_LEVEL;
      if (isSmall && this.atlas.storeMipmap(list.pictureAt(index))) {
        this.batch.restart();
      }
    }
  }

  private drawPart(list: DrawList, first: number, end: number, pass: Pass): void {
    const { batch, geometry } = this;
    const { gl } = this.device;
    const { pictures } = list;
    this.firstItem = first;
    this.items.upload(list.words.subarray(first * ITEM_WORDS), ((end - first) * ITEM_WORDS) / 4);
    geometry.upload(list, first, end - first);
    const { width, height } = pass.viewport;
    gl.uniform4f(this.program.uniforms.canvas, width, height, Number(!batch.isOpaque), geometry.rows.blocks);
    let start = first;
    if (batch.size < pictures.size) {
      for (let index = this.findNewPicture(list, first, end); index < end; ) {
        const id = list.pictureIdAt(index);
        if (batch.join(id, pictures.at(id))) {
          index = this.findNewPicture(list, index + 1, end);
        } else {
          this.drawBatch(list, start, index, pass);
          start = index;
          batch.restart();
        }
      }
      batch.fetchAhead(pictures, start === first ? end - first : 0);
    }
    this.drawBatch(list, start, end, pass);
  }

  /** The first item from `from` whose picture is not in the batch, or else `end`. */
  private findNewPicture(list: DrawList, from: number, end: number): number {
    const { members, number } = this.batch;
    let index = from;
    while (index < end && members[list.pictureIdAt(index)] === number) {
      index++;
    }
    return index;
  }

  /** Draws items that are all in the batch, with one call for each run of one blend. */
  private drawBatch(list: DrawList, first: number, end: number, pass: Pass): void {
    const { batch, geometry, firstItem } = this;
    const { gl } = this.device;
    const { blends, isMixed } = batch;
    const { rows, pages, pageSizes } = this.program.uniforms;
    const { shapes, meshes } = geometry.rows;
    batch.upload();
    gl.uniform4f(rows, this.items.rows, batch.texture.rows, shapes, meshes);
    gl.uniform1iv(pages, batch.pageUnits);
    gl.uniform2fv(pageSizes, batch.pageSizes);
    if (list.scenery !== undefined) {
      for (const call of (this.painter as SceneryPainter).plan(list, list.scenery)) {
        this.drawCall(list, pass, call);
      }
      return;
    }
    for (let start = first, index = first; start < end; start = index) {
      const blend = blends[list.pictureIdAt(start)];
      index = isMixed ? start + 1 : end;
      while (index < end && blends[list.pictureIdAt(index)] === blend) {
        index++;
      }
      const firstQuad = geometry.quadOf(start - firstItem);
      const endQuad = geometry.quadOf(index - firstItem);
      this.drawCall(list, pass, { blend, firstItem: start, endItem: index, firstQuad, endQuad });
    }
  }

  private drawCall(
    list: DrawList,
    pass: Pass,
    { blend, firstItem, endItem, firstQuad, endQuad }: DrawCall,
  ): void {
    const { gl } = this.device;
    const draw = (): void =>
      gl.drawElements(
        gl.TRIANGLES,
        (endQuad - firstQuad) * QUAD_INDICES,
        gl.UNSIGNED_INT,
        4 * firstQuad * QUAD_INDICES,
      );
    if (blend === "multiply" && !this.batch.isOpaque) {
      batching.multiplyOnClear?.(gl, this.program.uniforms, pass, list, firstItem, endItem, draw);
    } else {
      pass.useBlend(blend);
      draw();
    }
  }
}
