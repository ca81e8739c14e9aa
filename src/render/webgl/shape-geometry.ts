import type { DrawList } from "../../draw/draw-list.js";
import { Blocks } from "./blocks.js";
import { DataTexture } from "./data-texture.js";
import type { Device } from "./device.js";
import { Geometry } from "./geometry.js";
import { BLOCK_QUADS } from "./layout.js";
import { MeshTable } from "./mesh-table.js";
import { SHAPES } from "./shape-shaders.js";

/** Adds meshes, masks and dark colours. In a list with meshes, `Blocks` says what each quad is. */
export class ShapeGeometry extends Geometry {
  override readonly shaders = SHAPES;
  private readonly shapes: DataTexture;
  private readonly meshes: MeshTable;
  private readonly blocks = new Blocks();
  private readonly blockTexture: DataTexture;
  private hasMeshes = false;

  constructor(device: Device) {
    super(device);
    this.shapes = new DataTexture(device, "shapes");
    this.meshes = new MeshTable(device);
    this.blockTexture = new DataTexture(device, "blocks");
  }

  override bind(): void {
    super.bind();
    this.shapes.bind();
    this.meshes.texture.bind();
    this.blockTexture.bind();
  }

  override quadOf(item: number): number {
    return this.hasMeshes ? this.blocks.quadOf(item) : item;
  }

  override upload(list: DrawList, first: number, count: number): void {
    const { blocks, meshes, rows } = this;
    const { shapes } = list;
    if (shapes?.isEmpty === false && first === 0) {
      this.shapes.upload(shapes.words, shapes.rows);
    }
    this.hasMeshes = (shapes?.meshCount ?? 0) > 0;
    if (this.hasMeshes) {
      meshes.begin();
      blocks.fill(list, first, count, meshes);
      meshes.upload();
      this.blockTexture.upload(blocks.words, blocks.count);
    }
    rows.shapes = this.shapes.rows;
    rows.meshes = meshes.texture.rows;
    rows.blocks = this.hasMeshes ? this.blockTexture.rows : 0;
    this.reserve(this.hasMeshes ? blocks.count * BLOCK_QUADS : count);
  }

  override dispose(): void {
    this.shapes.dispose();
    this.meshes.texture.dispose();
    this.blockTexture.dispose();
    super.dispose();
  }
}
