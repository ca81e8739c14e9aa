import type { Box } from "../../draw/dirty-rects.js";
import { type DrawList, ITEM_WORDS } from "../../draw/draw-list.js";
import { Footprint, FRINGE } from "../../draw/footprint.js";
import { Batch } from "./batch.js";
import type { AnyContext } from "./context-kind.js";
import { DataTexture } from "./data-texture.js";
import { Geometry } from "./geometry.js";
import { boxOfSurface, type Pass, premultiplied, setPassUniforms } from "./pass.js";
import { SpriteProgram } from "./program.js";
import { STORED_LEVEL } from "./shaders.js";
import { SpriteAtlas } from "./sprite-atlas.js";
import { TextureUnits } from "./texture-units.js";

/** Items that are uploaded at a time, so that the data textures fit any device. */
const MOST_ITEMS = 2 ** 18;
/** Items of each frame that are checked for a need of mipmaps. */
const SAMPLED_ITEMS = 32;

/** All that a renderer or a hosted stage holds in one WebGL context. It is thrown away with the context. */
export class SpriteBatcher {
  readonly units: TextureUnits;
  private readonly program: SpriteProgram;
  private readonly atlas: SpriteAtlas;
  private readonly batch: Batch;
  private readonly items: DataTexture;
  private readonly geometry: Geometry;
  /** The first of the items that are uploaded. */
  private firstItem = 0;

  constructor(private readonly gl: AnyContext) {
    const units = new TextureUnits(gl);
    this.units = units;
    this.program = new SpriteProgram(gl);
    this.atlas = new SpriteAtlas(gl, units);
    this.batch = new Batch(gl, units, this.atlas);
    this.items = new DataTexture(gl, units, "items");
    this.geometry = new Geometry(gl, units);
  }

  /** Draws over what the bound framebuffer holds. The caller sets the viewport, and switches blending on. */
  draw(source: DrawList, pass: Pass): void {
    const { gl, atlas, program } = this;
    const list = source.seenThrough(pass.view);
    program.use();
    setPassUniforms(gl, program.uniforms, pass, list.view);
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

  private drawBackground(pass: Pass): void {
    const { surface, view, viewport, color } = pass;
    const background = premultiplied(surface?.background ?? 0, color);
    if (surface !== undefined && background[3] > 0) {
      this.gl.uniform1iv(this.program.uniforms.pages, this.batch.pageUnits);
      pass.useBlend("normal");
      this.fill(boxOfSurface(surface, view, viewport), background, pass);
    }
  }

  private fill({ left, top, right, bottom }: Box, color: number[], { viewport }: Pass): void {
    const { gl } = this;
    const { fill, fillBox } = this.program.uniforms;
    const { width, height } = viewport;
    gl.uniform4f(fillBox, left / width, top / height, right / width, bottom / height);
    gl.uniform4fv(fill, color);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.uniform4f(fill, 0, 0, 0, 0);
  }

  /** A stored mipmap gives the same pixels, and only spares the GPU. So a sample of the items is enough. */
  private storeMipmaps(list: DrawList): void {
    const footprint = new Footprint();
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
    const { gl, batch, geometry } = this;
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
    const { gl, batch } = this;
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
        this.multiplyOnClear(list, start, index, pass);
      } else {
        pass.useBlend(blend);
        this.drawItems(start, index);
      }
    }
  }

  /**
   * What multiplies a pixel that is not opaque is no single blend function. But it is one for that pixel seen over white,
   * so white is put behind the items' box, and is taken away afterwards.
   */
  private multiplyOnClear(list: DrawList, first: number, end: number, pass: Pass): void {
    const { gl } = this;
    const footprint = new Footprint();
    const box = { left: pass.viewport.width, top: pass.viewport.height, right: 0, bottom: 0 };
    for (let index = first; index < end; index++) {
      if (footprint.measure(list, index)) {
        box.left = Math.max(Math.min(box.left, footprint.left - FRINGE), 0);
        box.top = Math.max(Math.min(box.top, footprint.top - FRINGE), 0);
        box.right = Math.min(Math.max(box.right, footprint.right + FRINGE), pass.viewport.width);
        box.bottom = Math.min(Math.max(box.bottom, footprint.bottom + FRINGE), pass.viewport.height);
      }
    }
    const fillWhite = (equation: number): void => {
      gl.blendEquationSeparate(equation, gl.FUNC_ADD);
      gl.blendFuncSeparate(gl.ONE_MINUS_DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
      this.fill(box, [1, 1, 1, 1], pass);
      gl.blendEquation(gl.FUNC_ADD);
    };
    if (box.left < box.right && box.top < box.bottom) {
      fillWhite(gl.FUNC_ADD);
      gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      this.drawItems(first, end);
      fillWhite(gl.FUNC_REVERSE_SUBTRACT);
    }
  }

  private drawItems(first: number, end: number): void {
    const { gl, geometry, firstItem } = this;
    const start = geometry.startOf(first - firstItem);
    gl.drawElements(gl.TRIANGLES, geometry.startOf(end - firstItem) - start, gl.UNSIGNED_INT, start * 4);
  }
}
