import type { DrawList } from "../../draw/draw-list.js";
import { Blocks } from "./blocks.js";
import { type AnyContext, isWebGL2, type VertexArrays, vertexArraysOf } from "./context-kind.js";
import { DataTexture } from "./data-texture.js";
import { MeshTable } from "./mesh-table.js";
import { BLOCK_QUADS } from "./shaders.js";
import type { TextureUnits } from "./texture-units.js";

/** Two triangles, from a quad's four vertices. */
const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * The triangles of the items. All are drawn as quads, so one index buffer that never changes serves every list. Quad `i`
 * is item `i`, but in a list with meshes, where `Blocks` says what it is.
 */
export class Geometry {
  private readonly shapes: DataTexture;
  private readonly meshes: MeshTable;
  private readonly blocks = new Blocks();
  private readonly blockTexture: DataTexture;
  private hasMeshes = false;
  private readonly buffer: WebGLBuffer;
  private readonly arrays: VertexArrays;
  private readonly array: WebGLVertexArrayObject;
  /** WebGL1 does not number vertices, so there this holds 0, 1, 2 and so on. */
  private numbers: WebGLBuffer | null = null;
  private numbered = 0;
  /** The quads that the buffer holds. */
  private quads = 0;

  constructor(
    private readonly gl: AnyContext,
    units: TextureUnits,
  ) {
    this.shapes = new DataTexture(gl, units, "shapes");
    this.meshes = new MeshTable(gl, units);
    this.blockTexture = new DataTexture(gl, units, "blocks");
    this.arrays = vertexArraysOf(gl);
    this.array = this.arrays.createVertexArray();
    this.buffer = gl.createBuffer();
    this.bind();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffer);
    this.numberVertices(4);
  }

  bind(): void {
    this.arrays.bindVertexArray(this.array);
    this.shapes.bind();
    this.meshes.texture.bind();
    this.blockTexture.bind();
  }

  /** The heights of the tables. That of the blocks is 0 if they are not in use. */
  get rows(): { shapes: number; meshes: number; blocks: number } {
    const blocks = this.hasMeshes ? this.blockTexture.rows : 0;
    return { shapes: this.shapes.rows, meshes: this.meshes.texture.rows, blocks };
  }

  /** An item's place in the index buffer. Ask for items in rising order. */
  startOf(item: number): number {
    return (this.hasMeshes ? this.blocks.quadOf(item) : item) * CORNERS.length;
  }

  /** Readies `count` items of a list, which from now on are numbered from its item `first`. */
  upload(list: DrawList, first: number, count: number): void {
    const { gl, blocks, meshes } = this;
    if (list.hasShapes && first === 0) {
      this.shapes.upload(list.shapes.words, list.shapes.rows);
    }
    this.hasMeshes = list.shapes.meshCount > 0;
    if (this.hasMeshes) {
      meshes.begin();
      blocks.fill(list, first, count, meshes);
      meshes.upload();
      this.blockTexture.upload(blocks.words, blocks.count);
    }
    const quads = this.hasMeshes ? blocks.count * BLOCK_QUADS : count;
    if (quads > this.quads) {
      this.quads = 2 ** Math.ceil(Math.log2(quads));
      const indices = new Uint32Array(this.quads * CORNERS.length);
      for (let at = 0; at < indices.length; at++) {
        indices[at] = 4 * Math.floor(at / CORNERS.length) + CORNERS[at % CORNERS.length];
      }
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    this.numberVertices(4 * quads);
  }

  dispose(): void {
    this.shapes.dispose();
    this.meshes.texture.dispose();
    this.blockTexture.dispose();
    this.arrays.deleteVertexArray(this.array);
    this.gl.deleteBuffer(this.buffer);
    this.gl.deleteBuffer(this.numbers);
  }

  private numberVertices(count: number): void {
    const { gl } = this;
    if (count > this.numbered && !isWebGL2(gl)) {
      this.numbered = 2 ** Math.ceil(Math.log2(count));
      this.numbers ??= gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, this.numbers);
      gl.bufferData(
        gl.ARRAY_BUFFER,
        new Float32Array(this.numbered).map((_, at) => at),
        gl.STATIC_DRAW,
      );
      gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(0);
    }
  }
}
