import type { DrawList } from "../../draw/draw-list.js";
import { Footprint } from "../../draw/footprint.js";
import { type AnyContext, isWebGL2, type VertexArrays, vertexArraysOf } from "./context-kind.js";
import { DataTexture, withRoom } from "./data-texture.js";
import type { TextureUnits } from "./texture-units.js";

/** Two triangles, from a quad's four vertices. */
const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * The triangles of the items. Item `i` as a quad has the vertices from `4 * i`, so plain lists all share one index
 * buffer. A list with meshes or masks gets its own, and a table of texels on the canvas:
 * - for each item, the first and the end of its mask's edges, and its mesh's mipmap level;
 * - for each mesh vertex `x, y, u, v`, and then its item. Vertex `4 * items + n` is at texel `n`;
 * - for each mask, its edges from top to bottom, and then a level one.
 */
export class Geometry {
  readonly texture: DataTexture;
  /** For each item and one more, its place in the index buffer. Undefined for a plain list. */
  private starts: number[] | undefined;
  private readonly buffer: WebGLBuffer;
  private readonly arrays: VertexArrays;
  private readonly array: WebGLVertexArrayObject;
  /** WebGL1 does not number vertices, so there this holds 0, 1, 2 and so on. */
  private numbers: WebGLBuffer | null = null;
  private numbered = 0;
  /** The plain quads that the buffer holds. */
  private quads = 0;
  private indices: Int32Array = new Int32Array(0);
  private words: Int32Array = new Int32Array(0);
  private floats: Float32Array = new Float32Array(0);
  private texels = 0;

  constructor(
    private readonly gl: AnyContext,
    units: TextureUnits,
  ) {
    this.texture = new DataTexture(gl, units, "shapes");
    this.arrays = vertexArraysOf(gl);
    this.array = this.arrays.createVertexArray();
    this.buffer = gl.createBuffer();
    this.bind();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffer);
    this.numberVertices(4);
  }

  bind(): void {
    this.arrays.bindVertexArray(this.array);
    this.texture.bind();
  }

  get hasShapes(): boolean {
    return this.starts !== undefined;
  }

  startOf(item: number): number {
    return this.starts?.[item] ?? item * CORNERS.length;
  }

  /** Readies `count` items of a list, which from now on are numbered from its item `first`. */
  upload(list: DrawList, first: number, count: number): void {
    const { gl } = this;
    this.starts = undefined;
    if (list.hasShapes) {
      this.quads = 0;
      this.starts = this.build(list, first, count);
      this.texture.upload(this.words, this.texels);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.indices.subarray(0, this.starts[count]), gl.STREAM_DRAW);
    } else if (count > this.quads) {
      this.quads = 2 ** Math.ceil(Math.log2(count));
      const indices = new Uint32Array(this.quads * CORNERS.length).map(
        (_, at) => 4 * Math.floor(at / CORNERS.length) + CORNERS[at % CORNERS.length],
      );
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    this.numberVertices(4 * count + (list.hasShapes ? this.texels : 0));
  }

  dispose(): void {
    this.texture.dispose();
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

  private build(list: DrawList, first: number, count: number): number[] {
    const footprint = new Footprint();
    const starts = [0];
    let masked = 0;
    let [firstEdge, endEdge] = [0, 0];
    this.texels = count;
    for (let item = 0; item < count; item++) {
      const isPlain = list.shapeAt(first + item) === 0;
      const shows = isPlain || footprint.measure(list, first + item);
      if (shows && list.maskAt(first + item) !== masked) {
        masked = list.maskAt(first + item);
        firstEdge = this.texels;
        this.addEdges(isPlain ? [] : footprint.masks);
        endEdge = this.texels;
      }
      const { vertices } = footprint;
      const mesh = shows ? list.meshAt(first + item) : undefined;
      this.write(item, firstEdge, endEdge, mesh === undefined ? 0 : footprint.picture.levelX, 0);
      const base = mesh === undefined ? 4 * item : 4 * count + this.texels;
      for (let at = 0; mesh !== undefined && at < mesh.uvs.length; at += 2) {
        this.write(this.texels++, vertices[at], vertices[at + 1], mesh.uvs[at], mesh.uvs[at + 1]);
        this.write(this.texels++, item, 0, 0, 0);
      }
      const corners = mesh?.indices ?? CORNERS;
      const length = shows ? corners.length - (corners.length % 3) : 0;
      this.indices = withRoom(this.indices, starts[item] + length);
      for (let at = 0; at < length; at++) {
        this.indices[starts[item] + at] = base + (mesh === undefined ? 1 : 2) * corners[at];
      }
      starts.push(starts[item] + length);
    }
    return starts;
  }

  private addEdges(polygons: Footprint["masks"]): void {
    for (const points of polygons) {
      for (let at = 0, previous = points.length - 2; at < points.length; previous = at, at += 2) {
        const [upper, lower] = points[at + 1] < points[previous + 1] ? [at, previous] : [previous, at];
        if (Math.fround(points[upper + 1]) !== Math.fround(points[lower + 1])) {
          this.write(this.texels++, points[upper], points[upper + 1], points[lower], points[lower + 1]);
        }
      }
      this.write(this.texels++, 0, 0, 0, 0);
    }
  }

  private write(texel: number, x: number, y: number, z: number, w: number): void {
    const at = texel * 4;
    if (at >= this.words.length) {
      this.words = withRoom(this.words, at + 4);
      this.floats = new Float32Array(this.words.buffer);
    }
    this.floats[at] = x;
    this.floats[at + 1] = y;
    this.floats[at + 2] = z;
    this.floats[at + 3] = w;
  }
}
