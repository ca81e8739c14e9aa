import { type BoundsData, type Container, Matrix, type Texture } from "pixi.js";
import { UNMOVED } from "../hosting/affine.js";
import type { Layer } from "../hosting/layer.js";
import { BatchElement } from "./batch-element.js";

/** A layer in a batch. */
export class Quad extends BatchElement<Layer<Texture>> {
  /** Only a layer that is turned or flipped needs one. Any other is just a rectangle of the sprite's space. */
  private ownTransform: Matrix | undefined = undefined;

  /** An element for each layer from this one up. It reuses the `old` ones that it can. */
  static chain(view: Container, first: Layer<Texture>, old: BatchElement | undefined): Quad {
    const bottom = Quad.showing(view, first, old);
    let quad = bottom;
    for (let layer = first.next; layer !== undefined; layer = layer.next) {
      quad = quad.next = Quad.showing(view, layer, quad.next);
    }
    quad.next = undefined;
    return bottom;
  }

  private static showing(view: Container, layer: Layer<Texture>, old: BatchElement | undefined): Quad {
    const quad = old instanceof Quad ? old : new Quad(view, layer);
    const isUpright = layer.b === 0 && layer.c === 0 && layer.a > 0 && layer.d > 0;
    quad.source = layer;
    quad.texture = layer.shown.frame;
    quad.ownTransform = isUpright ? undefined : (quad.ownTransform ?? new Matrix());
    return quad;
  }

  get transform(): Matrix {
    const { groupTransform } = this.renderable;
    return this.ownTransform?.appendFrom(this.source as unknown as Matrix, groupTransform) ?? groupTransform;
  }

  get bounds(): BoundsData {
    const { x, y, width, height } = this.texture.trim;
    const { a, d, tx, ty } = this.ownTransform === undefined ? this.source : UNMOVED;
    return { minX: tx + a * x, minY: ty + d * y, maxX: tx + a * (x + width), maxY: ty + d * (y + height) };
  }

  get batcherName(): string {
    return "default";
  }

  get packAsQuad(): true {
    return true;
  }

  get attributeSize(): 4 {
    return 4;
  }

  get indexSize(): 6 {
    return 6;
  }
}
