import * as Phaser from "phaser";
import { multiplyTints } from "../../base/color.js";
import { type Layer, type Part, WHITE } from "../hosting/layer.js";
import { swapRedAndBlue } from "../hosting/tint.js";
import type { Run } from "../hosting/triangles.js";
import { effectOf } from "./dark-shaders.js";
import type { PageFrame } from "./textures.js";

type Image = Phaser.GameObjects.Image;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** The blend mode of a layer, which is `base` unless it has one of its own. */
export function blendModeOf({ shown }: Part<PageFrame>, base: number): number {
  const { blend } = shown.picture;
  if (blend === "normal" || blend === "copy") {
    return base;
  }
  const { ADD, MULTIPLY, SCREEN } = Phaser.BlendModes;
  return blend === "add" ? ADD : blend === "multiply" ? MULTIPLY : SCREEN;
}

/** One corner's tint and alpha with a layer's colour, as 0xAARRGGBB. */
export function tintOf({ tint: color }: Part<PageFrame>, tint: number, alpha: number): number {
  const rgb = color === WHITE ? tint : multiplyTints(tint, swapRedAndBlue(color));
  return ((alpha * (color >>> 24)) << 24) | rgb;
}

/** A run's dark colour with the sprite's tint, as 0xRRGGBB. */
export function darkOf({ dark }: Run<PageFrame>, sprite: Image): number {
  return multiplyTints(sprite.tintTopLeft, swapRedAndBlue(dark));
}

/** The colours of one layer's corners, as Phaser 4 takes them. It has a second tint from 4.2 on. */
export class Tinter {
  tintEffect = 0;
  tintTopLeft = 0;
  tintTopRight = 0;
  tintBottomLeft = 0;
  tintBottomRight = 0;
  tint2TopLeft = 0;
  tint2TopRight = 0;
  tint2BottomLeft = 0;
  tint2BottomRight = 0;

  read(sprite: Image, layer: Part<PageFrame>): this {
    this.tintEffect = sprite.tintMode;
    // A container fades its children by their corners, and leaves their `alpha` alone.
    this.tintTopLeft = tintOf(layer, sprite.tintTopLeft, sprite.alphaTopLeft);
    this.tintTopRight = tintOf(layer, sprite.tintTopRight, sprite.alphaTopRight);
    this.tintBottomLeft = tintOf(layer, sprite.tintBottomLeft, sprite.alphaBottomLeft);
    this.tintBottomRight = tintOf(layer, sprite.tintBottomRight, sprite.alphaBottomRight);
    this.tint2TopLeft = sprite.tint2TopLeft;
    this.tint2TopRight = sprite.tint2TopRight;
    this.tint2BottomLeft = sprite.tint2BottomLeft;
    this.tint2BottomRight = sprite.tint2BottomRight;
    return this;
  }

  /** A run takes the sprite's top left corner all over. A tint mode of the sprite's own overrules its dark colour. */
  readRun(sprite: Image, run: Run<PageFrame>): this {
    const dark = sprite.tintMode === Phaser.TintModes.MULTIPLY ? darkOf(run, sprite) : 0;
    // A batch starts each quad with this corner.
    this.tintBottomLeft = tintOf(run, sprite.tintTopLeft, sprite.alphaTopLeft);
    this.tint2BottomLeft = dark || sprite.tint2TopLeft;
    this.tint2TopLeft = this.tint2BottomLeft;
    this.tintEffect = dark === 0 ? sprite.tintMode : effectOf(dark);
    return this;
  }
}

/** Works out where the layers of one sprite at a time go on the canvas. Phaser's own objects cannot be skewed. */
export class Quad {
  /** The corners as `x, y` pairs: top left, bottom left, bottom right and top right. */
  readonly quad = new Float32Array(8);
  /** From the sprite's space to the canvas. */
  readonly matrix = new Float64Array(6);

  /** `view` maps the space of the sprite's `x, y` to the canvas. */
  begin(sprite: Image, { a, b, c, d, e, f }: Matrix): void {
    const { matrix } = this;
    const { x, y, rotation } = sprite;
    const scaleX = sprite.flipX ? -sprite.scaleX : sprite.scaleX;
    const scaleY = sprite.flipY ? -sprite.scaleY : sprite.scaleY;
    const cos = rotation === 0 ? 1 : Math.cos(rotation);
    const sin = rotation === 0 ? 0 : Math.sin(rotation);
    matrix[0] = (a * cos + c * sin) * scaleX;
    matrix[1] = (b * cos + d * sin) * scaleX;
    matrix[2] = (c * cos - a * sin) * scaleY;
    matrix[3] = (d * cos - b * sin) * scaleY;
    matrix[4] = a * x + c * y + e;
    matrix[5] = b * x + d * y + f;
  }

  /** Sets the corners of a layer, and returns whether it is only moved, and neither turned nor scaled. */
  place(layer: Layer<PageFrame>): boolean {
    const { matrix, quad } = this;
    const { frame, corner } = layer.shown.frame;
    const a = matrix[0] * layer.a + matrix[2] * layer.b;
    const b = matrix[1] * layer.a + matrix[3] * layer.b;
    const c = matrix[0] * layer.c + matrix[2] * layer.d;
    const d = matrix[1] * layer.c + matrix[3] * layer.d;
    const x = matrix[0] * layer.tx + matrix[2] * layer.ty + matrix[4] + a * corner.x + c * corner.y;
    const y = matrix[1] * layer.tx + matrix[3] * layer.ty + matrix[5] + b * corner.x + d * corner.y;
    const { cutWidth: width, cutHeight: height } = frame;
    quad[0] = x;
    quad[1] = y;
    quad[2] = x + c * height;
    quad[3] = y + d * height;
    quad[4] = x + a * width + c * height;
    quad[5] = y + b * width + d * height;
    quad[6] = x + a * width;
    quad[7] = y + b * width;
    return a === 1 && b === 0 && c === 0 && d === 1;
  }

  round(): void {
    for (let index = 0; index < 8; index++) {
      this.quad[index] = Math.round(this.quad[index]);
    }
  }
}
