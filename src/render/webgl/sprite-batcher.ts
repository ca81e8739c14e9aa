import { type DrawList, ITEM_WORDS, PICTURE_WORD } from "../../draw/draw-list.js";
import { Footprint } from "../../draw/footprint.js";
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
      this.drawPart(list, first, Math.min(list.count - first, MOST_ITEMS), pass);
    }
    atlas.trim();
  }

  dispose(): void {
    for (const part of [this.atlas, this.batch, this.items, this.geometry, this.program]) {
      part.dispose();
    }
  }

  private drawBackground({ surface, view, viewport, color, useBlend }: Pass): void {
    const { gl } = this;
    const { fill, fillBox, pages } = this.program.uniforms;
    const background = premultiplied(surface?.background ?? 0, color);
    if (surface !== undefined && background[3] > 0) {
      const { width, height } = viewport;
      const { left, top, right, bottom } = boxOfSurface(surface, view, viewport);
      gl.uniform4f(fillBox, left / width, top / height, right / width, bottom / height);
      gl.uniform4fv(fill, background);
      gl.uniform1iv(pages, this.batch.pageUnits);
      useBlend("normal");
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      gl.uniform4f(fill, 0, 0, 0, 0);
    }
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

  private drawPart(list: DrawList, first: number, count: number, pass: Pass): void {
    const { gl, batch, geometry } = this;
    const { pictures } = list;
    let words = list.words.subarray(first * ITEM_WORDS);
    if (list.hasShapes) {
      words = words.slice(0, count * ITEM_WORDS);
      for (let index = 0; index < count; index++) {
        words[index * ITEM_WORDS + PICTURE_WORD] = list.pictureIdAt(first + index);
      }
    }
    this.items.upload(words, (count * ITEM_WORDS) / 4);
    geometry.upload(list, first, count);
    const { width, height } = pass.viewport;
    const shaped = geometry.hasShapes ? count : 0;
    gl.uniform4f(this.program.uniforms.canvas, width, height, Number(!batch.isOpaque), shaped);
    let start = 0;
    if (batch.size < pictures.size) {
      for (let index = this.findNewPicture(words, 0, count); index < count; ) {
        const id = words[index * ITEM_WORDS + PICTURE_WORD];
        if (batch.join(id, pictures.at(id))) {
          index = this.findNewPicture(words, index + 1, count);
        } else {
          this.drawRun(start, index, pass);
          start = index;
          batch.restart();
        }
      }
      batch.fetchAhead(pictures, start === 0 ? count : 0);
    }
    this.drawRun(start, count, pass);
  }

  /** The first item from `from` whose picture is not in the batch, or else `count`. */
  private findNewPicture(words: Int32Array, from: number, count: number): number {
    const { members, number } = this.batch;
    let index = from;
    while (index < count && members[words[index * ITEM_WORDS + PICTURE_WORD]] === number) {
      index++;
    }
    return index;
  }

  private drawRun(firstItem: number, endItem: number, pass: Pass): void {
    const { gl, batch, geometry } = this;
    const { blend = "normal" } = batch;
    const { rows, pages, pageSizes } = this.program.uniforms;
    const [start, end] = [geometry.startOf(firstItem), geometry.startOf(endItem)];
    batch.upload();
    gl.uniform4f(rows, this.items.rows, batch.texture.rows, geometry.texture.rows, 0);
    gl.uniform1iv(pages, batch.pageUnits);
    gl.uniform2fv(pageSizes, batch.pageSizes);
    pass.useBlend(blend);
    if (blend === "multiply" && !batch.isOpaque) {
      // What falls on clear pixels is a second term, and both must be done before the next quad or triangle.
      const step = geometry.hasShapes ? 3 : 6;
      for (let at = start; at < end; at += step) {
        gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
        gl.drawElements(gl.TRIANGLES, step, gl.UNSIGNED_INT, at * 4);
        gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
        gl.drawElements(gl.TRIANGLES, step, gl.UNSIGNED_INT, at * 4);
      }
    } else if (end > start) {
      gl.drawElements(gl.TRIANGLES, end - start, gl.UNSIGNED_INT, start * 4);
    }
  }
}
