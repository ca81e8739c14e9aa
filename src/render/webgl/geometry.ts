import type { Blend } from "../../base/color.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Device } from "./device.js";
import { NO_SHAPES } from "./shaders.js";

/** Two triangles, from a quad's four vertices. */
const CORNERS = [0, 1, 2, 2, 1, 3];
export const QUAD_INDICES = 6;

/** Quads of one blend, which hold a list's items from `firstItem` to `endItem`. */
export interface DrawCall {
  readonly blend: Blend;
  readonly firstItem: number;
  endItem: number;
  readonly firstQuad: number;
  endQuad: number;
}

/** The triangles of the items. All are drawn as quads, so one index buffer that never changes serves every list. */
export class Geometry {
  /** What it adds to the shaders. */
  readonly shaders = NO_SHAPES;
  /** The heights of the tables of a `ShapeGeometry`. That of the blocks is 0 if they are not in use. */
  readonly rows = { shapes: 0, meshes: 0, blocks: 0 };
  private readonly buffer: WebGLBuffer;
  private readonly array: WebGLVertexArrayObject;
  /** The quads that the buffer holds. */
  private quads = 0;

  constructor(private readonly device: Device) {
    const { gl, arrays } = device;
    this.array = arrays.createVertexArray();
    this.buffer = gl.createBuffer();
    arrays.bindVertexArray(this.array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffer);
    device.numberVertices(4);
  }

  bind(): void {
    this.device.arrays.bindVertexArray(this.array);
  }

  /** The first quad of an item, or the end of them all. Ask for items in rising order. */
  quadOf(item: number): number {
    return item;
  }

  /** Readies `count` items of a list, which from now on are numbered from its item `first`. */
  upload(_list: DrawList, _first: number, count: number): void {
    this.reserve(count);
  }

  dispose(): void {
    this.device.arrays.deleteVertexArray(this.array);
    this.device.gl.deleteBuffer(this.buffer);
  }

  /** Readies so many quads in all. */
  reserve(quads: number): void {
    const { gl } = this.device;
    if (quads > this.quads) {
      this.quads = 2 ** Math.ceil(Math.log2(quads));
      const indices = new Uint32Array(this.quads * QUAD_INDICES);
      for (let at = 0; at < indices.length; at++) {
        indices[at] = 4 * Math.floor(at / QUAD_INDICES) + CORNERS[at % QUAD_INDICES];
      }
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    this.device.numberVertices(4 * quads);
  }
}
