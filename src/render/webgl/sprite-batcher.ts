import { type DrawList, ITEM_WORDS } from "../../draw/draw-list.js";
import { makeFootprint } from "../../draw/footprint.js";
import { Batch } from "./batch.js";
import { DataTexture } from "./data-texture.js";
import type { AnyContext, Device } from "./device.js";
import { Geometry, QUAD_INDICES } from "./geometry.js";
import { STORED_LEVEL } from "./layout.js";
import { type Pass, setPassUniforms } from "./pass.js";
import { SpriteProgram, type Uniforms } from "./program.js";
import { SpriteAtlas } from "./sprite-atlas.js";

/** Items that are uploaded at a time, so that the data textures fit any device. */
const MOST_ITEMS = 2 ** 18;
/** Items of each frame that are checked for a need of mipmaps. */
const SAMPLED_ITEMS = 32;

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

/** All that a renderer or a hosted stage holds in one WebGL context. It is thrown away with the context. */
export class SpriteBatcher {
  protected program: SpriteProgram;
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
    this.program = new SpriteProgram(device, this.geometry.shaders);
  }

  /** Draws over what the bound framebuffer holds. The caller sets the viewport, and switches blending on. */
  draw(source: DrawList, pass: Pass): void {
    const { device, atlas } = this;
    // The code for shapes may have come with data that was loaded since the last frame.
    if (this.geometry.constructor !== batching.Geometry) {
      this.geometry.dispose();
      this.program.dispose();
      this.geometry = new batching.Geometry(device);
      this.program = new SpriteProgram(device, this.geometry.shaders);
    }
    const { program } = this;
    const list = source.seenThrough(pass.view);
    program.use();
    setPassUniforms(device.gl, program.uniforms, pass, list.view);
    this.items.bind();
    this.geometry.bind();
    atlas.frame++;
    this.storeMipmaps(list);
    this.batch.prepare(list.pictures, pass.isOpaque);
    this.drawBackground(pass);
    for (let first = 0; first < list.count; first += MOST_ITEMS) {
      this.drawPart(list, first, Math.min(list.count, first + MOST_ITEMS), pass);
    }
    atlas.trim();
  }

  dispose(): void {
    for (const part of [this.atlas, this.batch, this.items, this.geometry, this.program]) {
      part.dispose();
    }
  }

  /** Runs before any item is drawn. */
  protected drawBackground(_pass: Pass): void {}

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
    const { batch } = this;
    const { gl } = this.device;
    const { blends, isMixed } = batch;
    const { rows, pages, pageSizes } = this.program.uniforms;
    const { shapes, meshes } = this.geometry.rows;
    batch.upload();
    gl.uniform4f(rows, this.items.rows, batch.texture.rows, shapes, meshes);
    gl.uniform1iv(pages, batch.pageUnits);
    gl.uniform2fv(pageSizes, batch.pageSizes);
    for (let start = first, index = first; start < end; start = index) {
      const blend = blends[list.pictureIdAt(start)];
      index = isMixed ? start + 1 : end;
      while (index < end && blends[list.pictureIdAt(index)] === blend) {
        index++;
      }
      if (blend === "multiply" && !batch.isOpaque) {
        batching.multiplyOnClear?.(
          gl,
          this.program.uniforms,
          pass,
          list,
          start,
          index,
          this.drawItems.bind(this, start, index),
        );
      } else {
        pass.useBlend(blend);
        this.drawItems(start, index);
      }
    }
  }

  private drawItems(first: number, end: number): void {
    const { geometry, firstItem } = this;
    const { gl } = this.device;
    const start = geometry.quadOf(first - firstItem) * QUAD_INDICES;
    gl.drawElements(
      gl.TRIANGLES,
      geometry.quadOf(end - firstItem) * QUAD_INDICES - start,
      gl.UNSIGNED_INT,
      start * 4,
    );
  }
}
