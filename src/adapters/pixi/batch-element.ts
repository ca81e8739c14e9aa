import type { Batch, Batcher, BLEND_MODES, Container, Texture } from "pixi.js";
import type { PackedColor } from "../../base/color.js";
import { type Part, WHITE } from "../hosting/layer.js";
import { multiplyColors } from "../hosting/tint.js";

/** A part of one sprite, as an element of a PixiJS batch, which it shares with any other sprites. */
export abstract class BatchElement<Source extends Part<Texture> = Part<Texture>> {
  next: BatchElement | undefined = undefined;
  texture: Texture;
  roundPixels: 0 | 1 = 0;
  // The batcher sets these.
  _textureId = 0;
  _attributeStart = 0;
  _indexStart = 0;
  _batcher = undefined as unknown as Batcher;
  _batch = undefined as unknown as Batch;

  abstract readonly batcherName: string;
  abstract readonly packAsQuad: boolean;
  abstract readonly attributeSize: number;
  abstract readonly indexSize: number;

  constructor(
    readonly renderable: Container,
    protected source: Source,
  ) {
    this.texture = source.shown.frame;
  }

  get color(): number {
    return this.colored(this.source.tint);
  }

  /** The texture of a `copy` picture is opaque already. */
  get blendMode(): BLEND_MODES {
    const { blend } = this.source.shown.picture;
    return blend === "normal" || blend === "copy" ? this.renderable.groupBlendMode : blend;
  }

  get topology(): "triangle-list" {
    return "triangle-list";
  }

  /** A colour times the sprite's. */
  protected colored(tint: PackedColor): PackedColor {
    const { renderGroup, groupColorAlpha } = this.renderable;
    // A render group is drawn with the colour of its root.
    const color = renderGroup ? WHITE : groupColorAlpha;
    return tint === WHITE ? color : multiplyColors(color, tint);
  }
}
